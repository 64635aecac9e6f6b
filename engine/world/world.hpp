// A map compiled for queries. Heights, lights and portals can change between frames at no cost.
#pragma once

#include "core/segment_bvh.hpp"
#include "world/decal_store.hpp"
#include "world/lights.hpp"
#include "world/particles.hpp"

#include <span>
#include <unordered_map>

namespace lintel {

/// A quantity that varies evenly over the map: a height, or a texture coordinate.
struct Plane {
    Vec2 slope;
    double at_origin = 0;

    [[nodiscard]] double at(Vec2 p) const { return at_origin + dot(slope, p); }
};

/// A plane of heights that is given after `transform`, as it lies before it.
inline Plane plane_back(const Transform& transform, const Plane& plane) {
    const Vec2 slope{dot(plane.slope, transform.x_axis), dot(plane.slope, transform.y_axis())};
    return {transform.flips_z ? -slope : slope,
            transform.height_back(plane.at(transform.offset.xy()))};
}

/// Texture coordinates, in repeats.
struct Mapping {
    Plane u;
    Plane v;
};

/// For a material of which one repeat covers `size`.
Mapping mapping_of(const MapSector& sector, const MapFlat& flat, Vec2 size);

struct Flat {
    Plane height;
    double z = 0; ///< The height that wall textures are anchored to.
    MaterialIndex material{};
    bool is_sky = false;
    bool has_parameters = false;
    int light = 0; ///< Added to the sector's.
    Plane u;       ///< Texture coordinates, in repeats.
    Plane v;
    Vec2 scroll;            ///< In repeats a second.
    std::uint64_t look = 0; ///< Equal for flats with equal material, mapping, slope and fog.
};

struct Water : MapWater {
    std::uint64_t look = 0; ///< Equal for waters that differ only in their level.
};

struct Sector {
    SectorId id{};
    SideIndex first_side{};
    int side_count = 0;
    int side_tree = -1; ///< Only a sector with many sides has one.
    int light = 0;
    WaterIndex water = WaterIndex::none;
    Flat floor;
    Flat ceiling;
    Fog fog;
    Vec2 east{1, 0}; ///< Which way the sky and the contrast of walls take as east.
    Vec2 origin;     ///< With `east` and `scale`, the frame that lightmaps are laid out in.
    double scale = 1;
    std::uint64_t revision = 0; ///< The world's, when the ways out of it last changed.
};

/// One face of a wall. Its sector lies to the left of a -> b.
struct Side : Segment {
    SectorIndex sector{};
    SideIndex leads_to = SideIndex::none;   ///< The side that one comes out of; none if solid.
    PortalIndex portal = PortalIndex::none; ///< None where the transform is the identity.
    ApertureIndex aperture = ApertureIndex::none; ///< The first. With any, only they are open.
    bool has_grate = false;
    bool blocks = false; ///< Stops bodies, though it may be seen through.

    [[nodiscard]] bool is_open() const { return leads_to != SideIndex::none; }
};

struct WallTexture {
    MaterialIndex material{};
    Anchor anchor = Anchor::floor;
    bool is_left_out = false; ///< Flats run on in its place; `material` is for where they cannot.
    Vec2 offset;
    Vec2 repeats_per_unit;
    bool is_sky = false;
};

struct Grate : WallTexture {
    bool repeats = true;
};

/// What visibility and movement seldom need, kept apart so that sides stay small.
struct SideDetail {
    Wall wall;
    SideIndex back = SideIndex::none; ///< The other face of the same wall.
    bool opens_to_back = false;       ///< When no portal is on it.
    int light = 0;                    ///< Added to the sector's.
    std::array<WallTexture, 3> parts;       ///< By WallPart.
    Grate grate;
    Vec2 scroll;                               ///< Added to the offsets each second.
    ApertureIndex owner = ApertureIndex::none; ///< The shaped portal whose own side this is.
};

struct Portal {
    Transform transform; ///< From the entry's coordinates to the exit's.
    bool is_mirror = false;
};

class World {
public:
    /// The map must have passed validate(), and `materials` must hold all that it names.
    World(const Map& map, const Materials& materials);

    [[nodiscard]] std::span<const Sector> sectors() const { return sectors_; }
    [[nodiscard]] std::span<const Side> sides() const { return sides_; }
    [[nodiscard]] const Sector& sector(SectorIndex index) const { return sectors_[slot(index)]; }
    [[nodiscard]] const Side& side(SideIndex index) const { return sides_[slot(index)]; }
    [[nodiscard]] const SideDetail& detail(SideIndex index) const { return details_[slot(index)]; }
    [[nodiscard]] std::span<const Side> sides_of(SectorIndex index) const {
        return sides().subspan(slot(sector(index).first_side), slot(sector(index).side_count));
    }

    /// Visits the sector's sides, in no set order. It may skip those whose boxes fail `test`.
    template <class Test, class Visit>
    void for_each_side(SectorIndex index, const Test& test, const Visit& visit) const {
        const std::span<const Side> all = sides_of(index);
        if (const int tree = sector(index).side_tree; tree >= 0) {
            side_trees_[slot(tree)].for_each_where(test, [&](std::size_t i) { visit(all[i]); });
            return;
        }
        // Backward, which is from left to right as seen from inside.
        for (std::size_t i = all.size(); i-- > 0;) {
            visit(all[i]);
        }
    }

    [[nodiscard]] SideIndex index_of(const Side& side) const {
        return static_cast<SideIndex>(&side - sides_.data());
    }
    [[nodiscard]] SectorIndex find(SectorId id) const;
    [[nodiscard]] Falloff falloff() const { return falloff_; }

    [[nodiscard]] Filter filter() const { return filter_; }

    /// Null if it has none.
    [[nodiscard]] const Water* water_in(SectorIndex index) const {
        const WaterIndex water = sector(index).water;
        return water == WaterIndex::none ? nullptr : &waters_[slot(water)];
    }

    [[nodiscard]] bool has_water() const { return !waters_.empty(); }

    /// For an open side. An ordinary opening has a portal too: the identity.
    [[nodiscard]] const Portal& portal_of(const Side& side) const {
        return portals_[slot(number_of(side.portal) + 1)];
    }
    [[nodiscard]] bool has_had_portals() const { return portals_.size() > 1; }
    [[nodiscard]] SectorIndex beyond(const Side& open_side) const {
        return side(open_side.leads_to).sector;
    }

    /// Makes `from` lead out of `to`, one way. The height offset is fixed now, from the floors at
    /// the sides' midpoints, so a floor that moves later does not drag the portal along.
    void link(SideIndex from, SideIndex to, double floor_step = 0);

    /// Makes the side what it is without a portal: an ordinary opening, or solid.
    void unlink(SideIndex index);

    /// Visits the sector, and every other in its group.
    template <class Visit>
    void for_each_in_group(SectorIndex index, const Visit& visit) const {
        SectorIndex member = index;
        do {
            visit(member);
            member = next_in_group_[slot(member)];
        } while (member != index);
    }

    /// The first sector of its group.
    [[nodiscard]] SectorIndex leader_of(SectorIndex index) const { return leaders_[slot(index)]; }

    /// How many of its units make one of its leader's, by the portals that join the two.
    [[nodiscard]] double scale_in_group(SectorIndex index) const {
        return scales_in_group_[slot(index)];
    }

    /// Raises the floor and ceiling of the sector, and of every other in its group, with the
    /// objects that ride on them. The rises are in this sector's units.
    void move(SectorIndex index, double floor_rise, double ceiling_rise);

    /// Sets the light of the sector, and of every other in its group.
    void set_light(SectorIndex index, int light);

    /// Makes the floors of the sector's group look like the model's.
    void copy_floor(SectorIndex index, SectorIndex model);

    /// Gives each part of the side the material that its own turns into when pressed. False if none
    /// does.
    bool press(SideIndex index, const Materials& materials);

    /// The height that a part's texture, and any decal on it, is fixed to.
    [[nodiscard]] double anchor_of(SideIndex index, WallPart part) const;

    [[nodiscard]] const Aperture& aperture(ApertureIndex index) const {
        return apertures_[slot(index)];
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
    ShapedPortal open_portal(const std::shared_ptr<const Shape>& shape, const Mount& a,
                             const Mount& b, bool is_one_way = false);
    void close_portal(const ShapedPortal& portal);

    [[nodiscard]] std::span<const Object> objects() const { return objects_; }
    [[nodiscard]] const Object& object(ObjectIndex index) const { return objects_[slot(index)]; }
    [[nodiscard]] const ClippedPart& clipped_part_of(ObjectIndex index, int clipped_part) const {
        return reaches_[slot(index)].clipped_parts[slot(clipped_part)];
    }
    [[nodiscard]] std::span<const SectorLink> links_in(SectorIndex index) const {
        return links_[slot(index)];
    }

    /// Visits each sector that the object reaches into, with each way that it does.
    template <class Visit>
    void for_each_link(ObjectIndex index, const Visit& visit) const {
        for (const auto& [sector, link] : reaches_[slot(index)].links) {
            visit(sector, link);
        }
    }
    ObjectIndex add_object(const Object& object);
    void set_object(ObjectIndex index, const Object& object);

    /// Its animation moves on. That is far cheaper than setting it.
    void set_clip_time(ObjectIndex index, double clip_time) { objects_[slot(index)].clip_time = clip_time; }

    /// Adds the object if `index` is none, and otherwise sets it.
    void show_object(ObjectIndex& index, const Object& object);

    /// Sets `index` to none, which it may be already. The object is left in no sector, until its
    /// index is used again.
    void remove_object(ObjectIndex& index);

    /// The object that was made for a thing of the map, by its position there; or none.
    [[nodiscard]] ObjectIndex object_of_thing(std::size_t thing) const { return things_[thing]; }

    [[nodiscard]] std::span<const Door> doors() const { return doors_; }
    [[nodiscard]] const Door& door(DoorIndex index) const { return doors_[slot(index)]; }
    Door& door(DoorIndex index) { return doors_[slot(index)]; }
    void set_open(DoorIndex index, double open);

    /// The clock that animations follow.
    double seconds = 0;

    /// They may be changed or added to between frames. One that is baked must not move.
    std::vector<Light> lights;

    DecalStore decals;
    Particles particles;

    /// Grows whenever a height or a portal changes, or a door starts or stops hiding what is
    /// behind.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    friend class WorldBuilder;
    friend class Spawner;

    /// Where an object is present.
    struct Reach {
        std::vector<std::pair<SectorIndex, SectorLink>> links;
        std::vector<ClippedPart> clipped_parts;
    };

    ApertureIndex attach(Aperture aperture);
    ApertureIndex open_end(Aperture aperture, SideIndex host, SideIndex exit,
                           const Transform& transform);
    void relink(ObjectIndex index);

    /// After the ways out of a sector have changed.
    void relink_objects_in(SectorIndex index);

    void revise(SectorIndex index) { sectors_[slot(index)].revision = ++revision_; }
    void clear_portal(SideIndex index);
    void set_portal(SideIndex from, SideIndex to, const Portal& portal);

    std::vector<Sector> sectors_;
    std::vector<Side> sides_;
    std::vector<SideDetail> details_;
    std::vector<SegmentBvh> side_trees_;
    std::vector<Portal> portals_{Portal{}}; ///< The identity, and then each by its index.
    std::vector<PortalIndex> spare_portals_;
    std::vector<SectorIndex> next_in_group_; ///< Rings; a lone sector is its own next.
    std::vector<SectorIndex> leaders_;
    std::vector<double> scales_in_group_;
    std::vector<std::vector<SideIndex>> portals_into_; ///< By sector.
    std::unordered_map<SectorId, SectorIndex> sectors_by_id_;
    std::vector<Aperture> apertures_;
    std::vector<ApertureIndex> spare_apertures_; ///< Of shaped portals; each keeps its side.
    std::vector<Object> objects_;
    std::vector<ObjectIndex> spare_objects_;
    std::vector<ObjectIndex> things_;
    std::vector<Reach> reaches_;
    std::vector<std::vector<SectorLink>> links_; ///< By sector.
    std::vector<Door> doors_;
    std::vector<Water> waters_;
    Falloff falloff_;
    Filter filter_;
    std::uint64_t revision_ = 0;
};

} // namespace lintel
