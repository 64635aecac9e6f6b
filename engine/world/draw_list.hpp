// What a frame shows that is no part of the world's state, such as the player's figure, weapon and
// flashlight. Nothing in it is solid, so what is shown never changes what happens.
#pragma once

#include "world/world.hpp"

namespace lintel {

class DrawList {
public:
    /// Reuses its memory. The objects that are added next get the same ids as the last time, so
    /// that their shadows stay cached from frame to frame.
    void clear();

    ObjectId add(const World& world, const Object& object);
    void add(const Light& light) { lights_.push_back(light); }

    [[nodiscard]] const ObjectTable& objects() const { return objects_; }
    [[nodiscard]] std::span<const Light> lights() const { return lights_; }

private:
    static constexpr int first_slot = 1 << 30; ///< Past any of a world's.

    ObjectTable objects_{first_slot};
    std::vector<ObjectId> ids_;
    std::size_t in_use_ = 0;
    std::vector<Light> lights_;
};

/// A view of the objects that a frame may show: the world's and the draw list's.
class SceneObjects {
public:
    SceneObjects() = default;

    /// `draw_list` may be null.
    SceneObjects(const World& world, const DrawList* draw_list)
        : own_(&world.objects()), extra_(draw_list != nullptr ? &draw_list->objects() : nullptr) {}

    [[nodiscard]] const Object& operator[](ObjectId id) const { return table_of(id)[id]; }

    [[nodiscard]] const ClippedPart& clipped_part_of(ObjectId id, int part) const {
        return table_of(id).clipped_part_of(id, part);
    }

    [[nodiscard]] std::span<const std::pair<SectorIndex, SectorLink>> links_of(ObjectId id) const {
        return table_of(id).links_of(id);
    }

    [[nodiscard]] std::size_t count_in(SectorIndex sector) const {
        return own_->links_in(sector).size() + extra_in(sector).size();
    }

    template <class Visit>
    void for_each_link_in(SectorIndex sector, const Visit& visit) const {
        for (const std::span<const SectorLink> links : {own_->links_in(sector), extra_in(sector)}) {
            for (const SectorLink& link : links) {
                visit(link);
            }
        }
    }

private:
    [[nodiscard]] const ObjectTable& table_of(ObjectId id) const {
        return extra_ != nullptr && extra_->contains(id) ? *extra_ : *own_;
    }
    [[nodiscard]] std::span<const SectorLink> extra_in(SectorIndex sector) const {
        return extra_ != nullptr ? extra_->links_in(sector) : std::span<const SectorLink>{};
    }

    const ObjectTable* own_ = nullptr;
    const ObjectTable* extra_ = nullptr;
};

} // namespace lintel
