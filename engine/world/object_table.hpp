// Holds objects by generational id, and lists those that reach into each sector.
#pragma once

#include "world/collider_grid.hpp"

#include <cassert>
#include <span>

namespace lintel {

class World;

/// Plain data. A world's state has one, and so has a draw list.
class ObjectTable {
public:
    /// Its slots are numbered from `first_slot`, so that two tables' ids can be told apart.
    explicit ObjectTable(int first_slot = 0) : first_slot_(first_slot) {}

    /// Whether the id is of an object that is here now.
    [[nodiscard]] bool contains(ObjectId id) const {
        const std::size_t position = position_of(id);
        return position < entries_.size() && entries_[position].id == id &&
               entries_[position].is_in_use;
    }

    [[nodiscard]] const Object& operator[](ObjectId id) const { return entry_of(id).object; }

    [[nodiscard]] const ClippedPart& clipped_part_of(ObjectId id, int part) const {
        return entry_of(id).clipped_parts[slot(part)];
    }

    /// Only those of objects that are shown.
    [[nodiscard]] std::span<const SectorLink> links_in(SectorIndex sector) const {
        return slot(sector) < links_.size() ? links_[slot(sector)] : std::span<const SectorLink>{};
    }

    /// Each sector that the object reaches into, once for each portal path that it does so by.
    [[nodiscard]] std::span<const std::pair<SectorIndex, SectorLink>> links_of(ObjectId id) const {
        return entry_of(id).links;
    }

    [[nodiscard]] const ColliderGrid& colliders_in(SectorIndex sector) const;

    /// For one of the object's links. Its radius is 0 if the object has no collider.
    [[nodiscard]] Collider collider_of(ObjectId id, std::size_t link) const {
        return collider_of(entry_of(id), link);
    }

    [[nodiscard]] std::vector<ObjectId> ids() const;

    /// Those that reach into the sector, shown or not, in the order that they were added.
    [[nodiscard]] std::vector<ObjectId> ids_in(SectorIndex sector) const;

    /// An object in no sector has no links.
    ObjectId add(const World& world, const Object& object);
    void set(const World& world, ObjectId id, const Object& object);
    void move(const World& world, ObjectId id, const Place& place, double yaw, double scale);
    void remove(ObjectId id);

    /// Leaves the object in no sector, but keeps its id.
    void take_out_of_sectors(ObjectId id);

    /// Far cheaper than set(), because the links stay. So the model must reach no further than the
    /// one that the object was linked with.
    void set_pose(ObjectId id, ModelIndex model, ClipIndex clip, std::optional<double> clip_time,
                  const FadingClip& fading = {}) {
        Object& object = entry_of(id).object;
        object.model = model;
        object.clip = clip;
        object.clip_time = clip_time;
        object.fading = fading;
    }

    /// Finds the object's links again, after it has moved or the sides round it have changed.
    void relink(const World& world, ObjectId id);

private:
    static constexpr unsigned generation_bits = 32;

    using Link = std::pair<SectorIndex, SectorLink>;

    struct Entry {
        ObjectId id{};
        bool is_in_use = true;
        std::uint64_t serial = 0;
        double reach = 0; ///< In plan, in the object's own frame, as is the next.
        double collision_radius = 0;
        Object object;
        std::vector<Link> links;
        std::vector<ClippedPart> clipped_parts;
    };

    [[nodiscard]] std::size_t position_of(ObjectId id) const {
        return slot((static_cast<std::uint64_t>(id) >> generation_bits) - slot(first_slot_));
    }
    [[nodiscard]] const Entry& entry_of(ObjectId id) const {
        assert(contains(id));
        return entries_[position_of(id)];
    }
    Entry& entry_of(ObjectId id) {
        assert(contains(id));
        return entries_[position_of(id)];
    }
    static Collider collider_of(const Entry& entry, std::size_t link);

    /// The entry must have no links.
    void replace(const World& world, Entry& entry, const Object& object);
    void link(const World& world, const Entry& entry, std::size_t number);
    void update_link(Entry& entry, std::size_t number, const SectorLink& link);
    void unlink(Entry& entry);

    int first_slot_;
    std::vector<Entry> entries_;
    std::vector<std::size_t> free_;
    std::vector<std::vector<SectorLink>> links_; ///< By sector, as is the next.
    std::vector<ColliderGrid> colliders_;
    std::uint64_t added_ = 0;
    std::vector<Link> found_; ///< Scratch.
};

} // namespace lintel
