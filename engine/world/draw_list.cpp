// Fills and empties a draw list.
#include "world/draw_list.hpp"

namespace lintel {

void DrawList::clear() {
    for (const ObjectId id : ids_) {
        objects_.take_out_of_sectors(id);
    }
    in_use_ = 0;
    lights_.clear();
}

ObjectId DrawList::add(const World& world, const Object& object) {
    assert(object.footprint.empty());
    if (in_use_ == ids_.size()) {
        ids_.push_back(objects_.add(world, object));
    } else {
        objects_.set(world, ids_[in_use_], object);
    }
    return ids_[in_use_++];
}

} // namespace lintel
