// Where one place lies from another, by the flood and the trace. One place may have several images.
#pragma once

#include "world/flood.hpp"
#include "world/trace.hpp"

namespace lintel {

struct SectorImage {
    SectorIndex sector{};
    Transform transform; ///< From the viewer's sector's coordinates to this one's.
};

/// Adds it unless the list has one alike. Says whether it did.
bool add_image(std::vector<SectorImage>& images, const SectorImage& image);

/// All that straight lines from the place reach in plan, through anything that is not shut. Its
/// own sector is the first.
std::vector<SectorImage> sectors_near(const World& world, const Place& from, double radius);

struct Bearing {
    Vec3 offset; ///< From the viewer, in its coordinates.
    Transform transform;
};

/// The nearest image of `target` that is within `radius` and that `ray` reaches. `near` is what
/// sectors_near() gave for `from`.
std::optional<Bearing> bearing_of(const World& world, const Place& from,
                                  std::span<const SectorImage> near, const Place& target,
                                  double radius, const Hull& ray = {.meets_objects = false});

struct Glide {
    Place end;
    Transform transform;
    bool is_whole = false; ///< Or else it ends on the side that stopped it.
};

/// Told of each side that a glide comes to, where, and by what transform from its start.
using SideVisitor = FunctionRef<Flow(const Side& side, Vec3 at, const Transform& transform)>;

/// Follows a line in plan through openings, doorways and shaped portals, whatever their heights.
Glide glide(const World& world, const Place& from, Vec3 motion, SideVisitor visit);
Glide glide(const World& world, const Place& from, Vec3 motion);

/// Whether the side has a door, and this point of it is beside the doorway.
bool meets_wall_by_door(const World& world, const Side& side, Vec2 at);

/// Whether a glide ended at the place, but for rounding.
bool arrives_at(const Glide& line, const Place& place);

} // namespace lintel
