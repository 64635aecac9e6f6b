// Adds, changes and removes objects, and keeps the sectors' lists of them up to date.
#include "world/object_table.hpp"

#include "core/angle.hpp"
#include "world/locate.hpp"
#include "world/sector_links.hpp"

namespace lintel {
namespace {

double collision_radius_of(const Object& object) {
    double radius = object.cylinder ? object.cylinder->radius : 0;
    for (const Vec2 corner : object.footprint) {
        radius = std::max(radius, length(corner));
    }
    return radius;
}

Box bounds_of(const World& world, SectorIndex sector) {
    Box box = empty_box;
    for (const Side& side : world.sides_of(sector)) {
        box = box_around(box, side.a);
    }
    return box;
}

/// Where the object's links start in a sector's list.
auto first_link_of(std::vector<SectorLink>& links, std::uint64_t serial) {
    return std::ranges::lower_bound(links, serial, {}, &SectorLink::serial);
}

} // namespace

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

std::vector<ObjectId> ObjectTable::ids_in(SectorIndex sector) const {
    std::vector<std::pair<std::uint64_t, ObjectId>> found;
    for (const SectorLink& link : links_in(sector)) {
        found.emplace_back(link.serial, link.object);
    }
    for (const Collider& collider : colliders_in(sector).all()) {
        found.emplace_back(collider.serial, collider.object);
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    std::vector<ObjectId> all(found.size());
    std::ranges::transform(found, all.begin(), [](const auto& entry) { return entry.second; });
    return all;
}

const ColliderGrid& ObjectTable::colliders_in(SectorIndex sector) const {
    static const ColliderGrid none;
    return slot(sector) < colliders_.size() ? colliders_[slot(sector)] : none;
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
    entry.serial = added_++;
    replace(world, entry, object);
    return entry.id;
}

void ObjectTable::set(const World& world, ObjectId id, const Object& object) {
    if (Entry& entry = entry_of(id); entry.object != object) {
        unlink(entry);
        replace(world, entry, object);
    }
}

void ObjectTable::replace(const World& world, Entry& entry, const Object& object) {
    entry.object = object;
    entry.reach = reach_of(world.level(), object);
    entry.collision_radius = collision_radius_of(object);
    relink(world, entry.id);
}

void ObjectTable::move(const World& world, ObjectId id, const Place& place, double yaw,
                       double scale) {
    Entry& entry = entry_of(id);
    Object& object = entry.object;
    if (object.place != place || object.yaw != yaw || object.scale != scale) {
        std::tie(object.place, object.yaw, object.scale) = std::tie(place, yaw, scale);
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

Collider ObjectTable::collider_of(const Entry& entry, std::size_t link) {
    const Transform& frame = entry.links[link].second.frame;
    return {frame.offset.xy(),
            entry.collision_radius * frame.scale,
            entry.id,
            entry.serial,
            static_cast<int>(link),
            entry.object.actor,
            entry.object.solidity};
}

void ObjectTable::unlink(Entry& entry) {
    for (std::size_t i = 0; i < entry.links.size(); ++i) {
        const std::size_t sector = slot(entry.links[i].first);
        if (entry.object.is_shown()) {
            links_[sector].erase(first_link_of(links_[sector], entry.serial));
        }
        if (entry.collision_radius > 0) {
            colliders_[sector].remove(collider_of(entry, i));
        }
    }
    entry.links.clear();
}

void ObjectTable::link(const World& world, const Entry& entry, std::size_t number) {
    const auto& [sector, link] = entry.links[number];
    if (entry.object.is_shown()) {
        std::vector<SectorLink>& list = links_[slot(sector)];
        list.insert(first_link_of(list, entry.serial + 1), link);
    }
    if (entry.collision_radius > 0) {
        ColliderGrid& grid = colliders_[slot(sector)];
        grid.add(collider_of(entry, number));
        if (grid.needs_cells()) {
            grid.make_cells(bounds_of(world, sector));
        }
    }
}

void ObjectTable::update_link(Entry& entry, std::size_t number, const SectorLink& link) {
    const SectorIndex sector = entry.links[number].first;
    const Collider old = collider_of(entry, number);
    entry.links[number].second = link;
    if (entry.object.is_shown()) {
        const auto earlier = std::span(entry.links).first(number);
        first_link_of(links_[slot(sector)],
                      entry.serial)[std::ranges::count(earlier, sector, &Link::first)] = link;
    }
    if (entry.collision_radius > 0) {
        colliders_[slot(sector)].move(old, collider_of(entry, number));
    }
}

void ObjectTable::relink(const World& world, ObjectId id) {
    Entry& entry = entry_of(id);
    if (entry.object.place.sector == SectorIndex::none) {
        return unlink(entry);
    }
    links_.resize(world.sectors().size());
    colliders_.resize(world.sectors().size());
    find_sector_links(world, {id, entry.serial}, entry.object, entry.reach, entry.clipped_parts,
                      found_);

    // Most moves leave an object in the sectors that it was in.
    if (std::ranges::equal(found_, entry.links, {}, &Link::first, &Link::first)) {
        for (std::size_t i = 0; i < found_.size(); ++i) {
            update_link(entry, i, found_[i].second);
        }
        return;
    }
    unlink(entry);
    entry.links = found_;
    for (std::size_t i = 0; i < found_.size(); ++i) {
        link(world, entry, i);
    }
}

} // namespace lintel
