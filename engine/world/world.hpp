// A world is a level's fixed data together with a state. It answers questions about the two, and
// makes the changes that have to keep several parts of the state consistent.
#pragma once

#include "core/function_ref.hpp"
#include "world/level_data.hpp"
#include "world/world_state.hpp"

namespace lintel {

struct Map;

class World {
public:
    /// The map must have passed validate(), and `materials` must hold all that it names.
    World(const Map& map, const Materials& materials);

    /// The state must have come from a world of the same level.
    World(std::shared_ptr<const LevelData> level, WorldState state);

    // These are defined once, in world.cpp, because they are slow to compile.
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] const LevelData& level() const { return *level_; }
    [[nodiscard]] const WorldState& state() const { return state_; }

    /// Goes back to a state that this world, or another of the same level, has had.
    void restore(WorldState state);

    [[nodiscard]] std::span<const Sector> sectors() const { return state_.sectors; }
    [[nodiscard]] std::span<const Side> sides() const { return state_.sides; }
    [[nodiscard]] const Sector& sector(SectorIndex index) const {
        return state_.sectors[slot(index)];
    }
    [[nodiscard]] const Side& side(SideIndex index) const { return state_.sides[slot(index)]; }
    [[nodiscard]] const SideDetail& detail(SideIndex index) const {
        const int own = side(index).own_detail;
        return own < 0 ? level_->side_details[slot(index)] : state_.own_details[slot(own)];
    }
    [[nodiscard]] std::span<const Side> sides_of(SectorIndex index) const {
        return sides().subspan(slot(sector(index).first_side), slot(sector(index).side_count));
    }

    /// Visits the sector's sides, in no set order. It may skip those whose boxes fail `test`.
    template <class Test, class Visit>
    void for_each_side(SectorIndex index, const Test& test, const Visit& visit) const {
        const std::span<const Side> all = sides_of(index);
        if (const int tree = sector(index).side_tree; tree >= 0) {
            level_->side_trees[slot(tree)].for_each_where(test,
                                                          [&](std::size_t i) { visit(all[i]); });
            return;
        }
        // Backward, which is from left to right as seen from inside.
        for (std::size_t i = all.size(); i-- > 0;) {
            visit(all[i]);
        }
    }

    [[nodiscard]] SideIndex index_of(const Side& side) const {
        return static_cast<SideIndex>(&side - state_.sides.data());
    }
    [[nodiscard]] SectorIndex index_of(const Sector& sector) const {
        return static_cast<SectorIndex>(&sector - state_.sectors.data());
    }

    /// Gives the lowest storey.
    [[nodiscard]] SectorIndex find(SectorId id) const;

    /// The map's sector that a storey is a part of, and the map's side that a tier is.
    [[nodiscard]] SectorIndex home_of(SectorIndex index) const { return sector(index).home; }
    [[nodiscard]] SideIndex home_of(SideIndex index) const { return detail(index).home; }

    /// Visits all the storeys of the map's sector, from the lowest.
    template <class Visit>
    void for_each_storey(SectorIndex index, const Visit& visit) const {
        for (index = home_of(index); index != SectorIndex::none; index = sector(index).above) {
            visit(index);
        }
    }

    /// Visits the side and the tiers above it.
    template <class Visit>
    void for_each_tier(const Side& first, const Visit& visit) const {
        visit(first);
        for (SideIndex index = first.next; index != SideIndex::none; index = side(index).next) {
            visit(side(index));
        }
    }

    /// Visits every tier of every side of one storey.
    template <class Visit>
    void for_each_tier(SectorIndex index, const Visit& visit) const {
        for (const Side& listed : sides_of(index)) {
            for_each_tier(listed, visit);
        }
    }

    /// How many sides come before it in its sector's list. Not for a shaped portal's side.
    [[nodiscard]] int number_in_sector(SideIndex index) const {
        return number_of(home_of(index)) -
               number_of(sector(home_of(side(index).sector)).first_side);
    }

    /// The lowest tier.
    [[nodiscard]] SideIndex listed_side(const Side& tier) const {
        return SideIndex{number_of(sector(tier.sector).first_side) +
                         number_in_sector(index_of(tier))};
    }

    [[nodiscard]] Range limits_of(const Side& tier) const {
        return tier.is_limited ? detail(index_of(tier)).limits : all_heights;
    }

    /// Null unless the tier is open, and has shaped portals in its walls.
    [[nodiscard]] const Side* backing_of(const Side& tier) const {
        const SideIndex index =
            tier.own_detail < 0 ? SideIndex::none : detail(index_of(tier)).backing;
        return index == SideIndex::none || side(index).aperture == ApertureIndex::none
                   ? nullptr
                   : &side(index);
    }

    /// Whether both faces of the side's wall are in one sector.
    [[nodiscard]] bool is_free_standing(const Side& face) const {
        const SideIndex back = detail(index_of(face)).back;
        return back != SideIndex::none && side(back).sector == home_of(face.sector);
    }

    /// The floor or the ceiling of the map's sector, whatever slabs there are.
    [[nodiscard]] const Flat& outer_flat(SectorIndex index, FlatSide which) const {
        return sector(which == FlatSide::floor ? home_of(index) : sector(index).top).flat(which);
    }

    [[nodiscard]] const Slab& slab(SlabIndex index) const { return state_.slabs[slot(index)]; }
    [[nodiscard]] Falloff falloff() const { return level_->falloff; }

    [[nodiscard]] Filter filter() const { return level_->filter; }

    /// Null if it has none.
    [[nodiscard]] const Water* water_in(SectorIndex index) const {
        const WaterIndex water = sector(index).water;
        return water == WaterIndex::none ? nullptr : &level_->waters[slot(water)];
    }

    [[nodiscard]] bool has_water() const { return !level_->waters.empty(); }

    /// For an open side. An ordinary opening has a portal too: the identity.
    [[nodiscard]] const Portal& portal_of(const Side& side) const {
        return state_.portals[slot(number_of(side.portal) + 1)];
    }
    [[nodiscard]] const Portal& portal_of(const Flat& flat) const {
        return state_.portals[slot(number_of(flat.portal) + 1)];
    }

    [[nodiscard]] bool has_open_flats() const { return level_->has_open_flats; }

    /// The storey that an open floor or ceiling leads into.
    [[nodiscard]] SectorIndex beyond(const Flat& flat, FlatSide which) const;

    /// Visits the sides that lie along a tier, beyond one of its sector's open flats, from a to b.
    void for_each_match(const Side& tier, FlatSide which,
                        FunctionRef<void(const Side&)> visit) const;

    [[nodiscard]] bool has_had_portals() const { return state_.portals.size() > 1; }
    [[nodiscard]] SectorIndex beyond(const Side& open_side) const {
        assert(open_side.is_open());
        return side(open_side.leads_to).sector;
    }

    /// Makes `from` lead out of `to`, one way. The height offset is fixed now, from the floors at
    /// the sides' midpoints, so a floor that moves later does not drag the portal along.
    void connect(SideIndex from, SideIndex to, double floor_step = 0);

    /// The same, by a transform that has been worked out already.
    void connect(SideIndex from, SideIndex to, const Transform& transform);

    /// Makes the side what it is without a portal: an ordinary opening, or solid.
    void disconnect(SideIndex index);

    /// Visits the sector, and every other in its group.
    template <class Visit>
    void for_each_in_group(SectorIndex index, const Visit& visit) const {
        index = home_of(index);
        SectorIndex member = index;
        do {
            visit(member);
            member = level_->next_in_group[slot(member)];
        } while (member != index);
    }

    /// The first sector of its group.
    [[nodiscard]] SectorIndex leader_of(SectorIndex index) const {
        return level_->leaders[slot(home_of(index))];
    }

    /// How many of its units make one of its leader's, by the portals that join the two.
    [[nodiscard]] double scale_in_group(SectorIndex index) const {
        return level_->scales_in_group[slot(home_of(index))];
    }

    /// Raises the floor and ceiling of the sector, and of every other in its group, with the
    /// objects that ride on them. The rises are in this sector's units.
    void move(SectorIndex index, double floor_rise, double ceiling_rise);

    /// False for a floor or a ceiling of the map's sector that is an end of a portal.
    [[nodiscard]] bool can_move(SectorIndex index, FlatSide which) const {
        const Flat& flat = outer_flat(index, which);
        return flat.portal == PortalIndex::none || portal_of(flat).is_mirror;
    }

    /// Raises a slab's faces, with the objects that ride on it.
    void move(SlabIndex index, double bottom_rise, double top_rise);

    /// Puts one flat back exactly where it once was, without moving its group. `heights` has its
    /// height at the origin, and its z.
    void put_back(SectorIndex index, FlatSide which, Vec2 heights);
    void put_back(SlabIndex index, Vec2 bottom, Vec2 top);

    /// Sets the light of the sector, and of every other in its group.
    void set_light(SectorIndex index, int light);

    /// Makes the floors or the ceilings of the sector's group look like the model's.
    void copy_flat(SectorIndex index, SectorIndex model, FlatSide which);

    /// Gives each part of the side the material that its own turns into when pressed. False if none
    /// does.
    bool press(SideIndex index, const Materials& materials);

    /// For one of the map's sides, on all its storeys and tiers.
    void set_material(SideIndex index, WallPart part, MaterialIndex material);

    /// The texture of a part of a side: its own, or that of the slab whose edge the part is.
    [[nodiscard]] WallTexture texture_of(SideIndex index, WallPart part) const;

    /// The height that a part's texture, and any decal on it, is fixed to.
    [[nodiscard]] double anchor_of(SideIndex index, WallPart part) const;

    [[nodiscard]] const Aperture& aperture(ApertureIndex index) const {
        return state_.apertures[slot(index)];
    }

    /// Null if the side has no door.
    [[nodiscard]] const Aperture* doorway_in(const Side& side) const {
        const bool has_door =
            side.aperture != ApertureIndex::none && aperture(side.aperture).door != DoorIndex::none;
        return has_door ? &aperture(side.aperture) : nullptr;
    }

    template <class Visit>
    void for_each_aperture(const Side& host, const Visit& visit) const {
        for (ApertureIndex index = host.aperture; index != ApertureIndex::none;
             index = aperture(index).next) {
            visit(aperture(index));
        }
    }

    /// Each end must fit on its wall, which may run on in a straight line past its mount's side.
    /// `walls` makes a portal again as it was, though floors have since moved and ended its walls.
    ShapedPortal open_portal(const Shape& shape, const Mount& a, const Mount& b,
                             bool is_one_way = false, std::optional<PortalWalls> walls = {});
    void close_portal(const ShapedPortal& portal);

    [[nodiscard]] const ObjectTable& objects() const { return state_.objects; }
    [[nodiscard]] const Object& object(ObjectId id) const { return state_.objects[id]; }
    [[nodiscard]] std::span<const SectorLink> links_in(SectorIndex index) const {
        return state_.objects.links_in(index);
    }

    /// How far the object is into its clip or its sprite's frames, in seconds.
    [[nodiscard]] double clip_time_of(const Object& object) const;

    /// For an object that has a model.
    [[nodiscard]] Posture posture_of(const Object& object) const;

    ObjectId add_object(const Object& object) { return state_.objects.add(*this, object); }
    void set_object(ObjectId id, const Object& object) { state_.objects.set(*this, id, object); }
    void move_object(ObjectId id, const Place& place, double yaw, double scale) {
        state_.objects.move(*this, id, place, yaw, scale);
    }
    void pose_object(ObjectId id, ClipIndex clip, std::optional<double> seconds,
                     const FadingClip& fading) {
        state_.objects.set_pose(id, object(id).model, clip, seconds, fading);
    }

    /// Sets `id` to none, which it may be already.
    void remove_object(ObjectId& id);

    [[nodiscard]] std::span<const Door> doors() const { return state_.doors; }
    [[nodiscard]] const Door& door(DoorIndex index) const { return state_.doors[slot(index)]; }
    Door& door(DoorIndex index) { return state_.doors[slot(index)]; }
    [[nodiscard]] const DoorDefinition& door_definition(DoorIndex index) const {
        return level_->doors[slot(index)];
    }

    /// Whether the door is shut, and nothing can be seen through it.
    [[nodiscard]] bool door_hides(DoorIndex index) const {
        return door(index).open == 0 && door_definition(index).is_opaque;
    }

    /// What the door's leaves leave free, in the coordinates of its shape.
    [[nodiscard]] Box door_gap(DoorIndex index) const;

    void set_open(DoorIndex index, double open);

    // These parts of the state may be changed freely between frames, except that a baked light must
    // not move.
    [[nodiscard]] double seconds() const { return state_.seconds; }
    double& seconds() { return state_.seconds; }
    std::span<DrivenClock> clocks() { return state_.clocks; }
    [[nodiscard]] const std::vector<Light>& lights() const { return state_.lights; }
    std::vector<Light>& lights() { return state_.lights; }
    [[nodiscard]] const DecalStore& decals() const { return state_.decals; }
    DecalStore& decals() { return state_.decals; }
    [[nodiscard]] const Particles& particles() const { return state_.particles; }
    Particles& particles() { return state_.particles; }

    /// One of the driven clocks, or for -1 the world's own.
    [[nodiscard]] DrivenClock clock(int index) const {
        return index < 0 ? DrivenClock{state_.seconds, 1} : state_.clocks[slot(index)];
    }

    [[nodiscard]] std::uint64_t revision() const { return state_.revision; }

private:
    friend class WorldBuilder;
    friend class StoreyBuilder;
    friend class Spawner;

    /// Moves the side's detail into the state, if it is not there yet.
    SideDetail& own_detail(SideIndex index);

    /// The slab whose edge a part of a side is, or none.
    [[nodiscard]] SlabIndex slab_at(const Side& tier, WallPart part) const;

    /// Sets the flats of the map's sector's storeys from its slabs.
    void restack(SectorIndex home);

    /// Lets `change` move flats of the map's sector, and then updates all that depends on them.
    void reshape(SectorIndex home, FunctionRef<void()> change);

    /// The side that holds a tier's shaped portals: itself if it is solid, or else its backing.
    SideIndex host_for(SideIndex tier);

    ApertureIndex attach(Aperture aperture);
    ApertureIndex open_end(Aperture aperture, SideIndex host, SideIndex exit,
                           const Transform& transform);

    /// Call it after a sector's openings or portals have changed.
    void relink_objects_in(SectorIndex index);

    void revise(SectorIndex index) { state_.sectors[slot(index)].revision = ++state_.revision; }
    void clear_portal(SideIndex index);
    void set_portal(SideIndex from, SideIndex to, const Portal& portal);

    std::shared_ptr<const LevelData> level_;
    WorldState state_;
};

} // namespace lintel
