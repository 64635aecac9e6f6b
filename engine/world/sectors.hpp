// The compiled forms of sectors, their flats and their sides.
#pragma once

#include "common/appearance.hpp"
#include "common/walls.hpp"
#include "core/geometry.hpp"
#include "core/transform.hpp"

#include <vector>

namespace lintel {

/// A quantity that varies evenly over the map: a height, or a texture coordinate.
struct Plane {
    Vec2 slope;
    double at_origin = 0;

    [[nodiscard]] double at(Vec2 p) const { return at_origin + dot(slope, p); }
};

/// Takes a height plane from the destination coordinates of `transform` back to its source's.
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

struct Flat {
    Plane height;
    double z = 0; ///< The height that wall textures are anchored to.
    MaterialIndex material{};
    bool is_sky = false;
    bool has_parameters = false;
    int light = 0; ///< Added to the sector's.
    Plane u;       ///< Texture coordinates, in repeats.
    Plane v;
    Vec2 scroll; ///< In repeats a second.
    std::uint64_t appearance_hash =
        0; ///< Equal for flats with equal material, mapping, slope and fog.
    SlabIndex slab = SlabIndex::none; ///< The one that it is a face of.

    // For a portal, a mirror, or a face of a see-through slab.
    SectorIndex leads_to = SectorIndex::none;
    PortalIndex portal = PortalIndex::none; ///< None where the transform is the identity.
    int matches = -1; ///< In the level's side_matches; -1 if both sectors have the same sides.
    /// It is the far end of a one-way portal, so only what is still coming out leads back.
    bool is_exit_only = false;

    SectorIndex light_from = SectorIndex::none;
    int clock = -1; ///< What its scrolling and carrying go by; see World::clock().
    Vec2 carry;     ///< In its sector's coordinates.
    double friction = 1;
    double pace = 1;

    [[nodiscard]] bool is_open() const { return leads_to != SectorIndex::none && !is_exit_only; }
};

struct Water : WaterSettings {
    std::uint64_t appearance_hash = 0; ///< Equal for waters that differ only in their level.
};

/// A prism with one floor and one ceiling. A map's sector that has slabs becomes several of these,
/// its storeys, which share its id and its outline.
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
    std::uint64_t revision = 0; ///< The world's revision when its openings last changed.

    SectorIndex home{}; ///< The lowest storey, whose index is that of the map's sector.
    SectorIndex top{};  ///< The highest.
    SectorIndex above = SectorIndex::none;
    SectorIndex below = SectorIndex::none;
    bool is_solid = false;        ///< It is the inside of a see-through slab.
    bool has_own_light = false;   ///< A slab gives it its light, in place of the map's sector.
    bool takes_look = false;      ///< It is drawn with the materials and light of `drawn_as`.
    bool has_own_ceiling = false; ///< Only its floor is drawn at the height of `drawn_as`.
    SectorIndex drawn_as =
        SectorIndex::none; ///< Whose heights it is drawn at; see shown_flats.hpp.
    Pixel tint = no_tint;
    int sky = 0; ///< In the level's skies.

    [[nodiscard]] const Flat& flat(FlatSide which) const {
        return which == FlatSide::floor ? floor : ceiling;
    }
    Flat& flat(FlatSide which) { return which == FlatSide::floor ? floor : ceiling; }
    /// The sector at whose height that flat is drawn; none for its own.
    [[nodiscard]] SectorIndex drawn_at(FlatSide which) const {
        return has_own_ceiling && which == FlatSide::ceiling ? SectorIndex::none : drawn_as;
    }

    [[nodiscard]] bool has_open_flat() const { return floor.is_open() || ceiling.is_open(); }
};

/// The kinds of thing that a side can stop. Sight is none of them.
enum class Traveller : std::uint8_t { other, player, drone, shot };

/// A bit for each Traveller.
using Travellers = std::uint8_t;

constexpr Travellers bit_of(Traveller traveller) {
    return static_cast<Travellers>(1U << slot(traveller));
}

/// One face of a wall. Its sector lies to the left of a -> b.
struct Side : Segment {
    SectorIndex sector{};
    SideIndex leads_to = SideIndex::none;   ///< The side that one comes out of; none if solid.
    PortalIndex portal = PortalIndex::none; ///< None where the transform is the identity.
    ApertureIndex aperture = ApertureIndex::none; ///< The first. With any, only they are open.
    /// Index in the world's state, once it differs from the level's SideDetail.
    int own_detail = -1;
    SideIndex next = SideIndex::none; ///< The tier above; see tiers.hpp.
    bool is_tiered = false;           ///< For a listed side: it has more tiers, or a backing.
    bool is_limited = false;          ///< Its SideDetail has limits.
    bool forks = false; ///< For a listed side: a portal may take some of its height, and not all.
    bool has_grate = false;
    bool has_solid_grate = false;
    Travellers blocks = 0; ///< What it stops, though it may be seen through.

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
    std::array<WallTexture, 3> parts; ///< By WallPart.
    Grate grate;
    Vec2 scroll;                               ///< Added to the offsets each second.
    int clock = -1;                            ///< What that goes by; see World::clock().
    ApertureIndex owner = ApertureIndex::none; ///< The shaped portal whose own side this is.
    SideIndex home{}; ///< The map's side that it is a part of. A shaped portal's is itself.
    Range limits = all_heights; ///< Where a portal of limited height starts or ends the tier.
    /// A solid side that stands for an open one's upper and lower walls, to hold their apertures.
    SideIndex backing = SideIndex::none;
};

struct Portal {
    Transform transform; ///< From the entry's coordinates to the exit's.
    bool is_mirror = false;
};

/// A level mirror.
inline Portal mirror_at(double z) {
    return {{.offset = {0, 0, 2 * z}, .flips_z = true}, true};
}

/// What changes about a slab.
struct Slab {
    Flat bottom;
    Flat top;
};

/// What never changes about a slab.
struct SlabDefinition {
    SectorIndex sector{};
    WallTexture edge;
    ObjectId object = ObjectId::none; ///< Its mesh, if it is see-through or not solid.
    double thickness = 0;             ///< Of that mesh.
};

/// The solid slabs of one of the map's sectors.
struct Stack {
    std::vector<SlabIndex> slabs; ///< From the lowest. They never change places.
    Vec2 middle;                  ///< Where their heights are compared.
};

} // namespace lintel
