// The compiled forms of sectors, their flats and their sides.
#pragma once

#include "common/appearance.hpp"
#include "common/walls.hpp"
#include "core/geometry.hpp"
#include "core/transform.hpp"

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
};

struct Water : WaterSettings {
    std::uint64_t appearance_hash = 0; ///< Equal for waters that differ only in their level.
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
    std::uint64_t revision = 0; ///< The world's revision when its openings last changed.
};

/// One face of a wall. Its sector lies to the left of a -> b.
struct Side : Segment {
    SectorIndex sector{};
    SideIndex leads_to = SideIndex::none;   ///< The side that one comes out of; none if solid.
    PortalIndex portal = PortalIndex::none; ///< None where the transform is the identity.
    ApertureIndex aperture = ApertureIndex::none; ///< The first. With any, only they are open.
    /// Index in the world's state, once it differs from the level's SideDetail.
    int own_detail = -1;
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
    std::array<WallTexture, 3> parts; ///< By WallPart.
    Grate grate;
    Vec2 scroll;                               ///< Added to the offsets each second.
    ApertureIndex owner = ApertureIndex::none; ///< The shaped portal whose own side this is.
};

struct Portal {
    Transform transform; ///< From the entry's coordinates to the exit's.
    bool is_mirror = false;
};

} // namespace lintel
