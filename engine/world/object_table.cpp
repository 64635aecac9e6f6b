// Adds, changes and removes objects, and keeps the sectors' lists of them up to date.
#include "world/object_table.hpp"
#include "core/angle.hpp"
#include "world/sector_links.hpp"
#include "world/world.hpp"

namespace lintel {

Transform Object::frame() const {
    return {direction_of(yaw), scale, place.position};
}

std::vector<ObjectId> ObjectTable::ids() const {
    std::vector<ObjectId> all;
    for (const Entry& entry : entries_) {
        if (entry.is_in_use) {
            all.push_back(entry.id);
        }
    }
    return all;
}

ObjectId ObjectTable::add(const World& world, const Object& object) {
    std::size_t position = entries_.size();
    if (free_.empty()) {
        const std::uint64_t number = slot(first_slot_) + position;
        entries_.push_back({static_cast<ObjectId>(number << generation_bits)});
    } else {
        position = free_.back();
        free_.pop_back();
        entries_[position].id = ObjectId{static_cast<std::int64_t>(entries_[position].id) + 1};
    }
    Entry& entry = entries_[position];
    entry.is_in_use = true;
    entry.object = object;
    relink(world, entry.id);
    return entry.id;
}

void ObjectTable::set(const World& world, ObjectId id, const Object& object) {
    if (Object& own = entry_of(id).object; own != object) {
        own = object;
        relink(world, id);
    }
}

void ObjectTable::remove(ObjectId id) {
    Entry& entry = entry_of(id);
    unlink(entry);
    entry.is_in_use = false;
    free_.push_back(position_of(id));
}

void ObjectTable::take_out_of_sectors(ObjectId id) {
    Entry& entry = entry_of(id);
    entry.object.place = {};
    unlink(entry);
}

void ObjectTable::unlink(Entry& entry) {
    for (const auto& old : entry.links) {
        std::erase_if(links_[slot(old.first)],
                      [&](const SectorLink& link) { return link.object == entry.id; });
    }
    entry.links.clear();
}

void ObjectTable::relink(const World& world, ObjectId id) {
    Entry& entry = entry_of(id);
    unlink(entry);
    if (entry.object.place.sector == SectorIndex::none) {
        return;
    }
    links_.resize(world.sectors().size());
    entry.links = find_sector_links(world, id, entry.object, entry.clipped_parts);
    for (const auto& [sector, link] : entry.links) {
        links_[slot(sector)].push_back(link);
    }
}

} // namespace lintel
