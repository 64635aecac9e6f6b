// Finds the direction and distance from one place to another through portals. One place may have
// several images.
#pragma once

#include "world/flood.hpp"
#include "world/trace.hpp"

namespace lintel {

struct SectorImage {
    SectorIndex sector{};
    Transform transform; ///< From the viewer's sector's coordinates to this one's.
};

/// Adds the image unless the list has an equivalent one. Returns whether it was added.
bool add_image(std::vector<SectorImage>& images, const SectorImage& image);

/// The sector images that straight lines from the place may reach, through open flats and any side
/// that is not shut. The place's own sector comes first.
std::vector<SectorImage> sectors_near(const World& world, const Place& from, double radius);

/// Adds the images that open sides within `radius` of p lead to, and so on, whatever walls are in
/// the way. p is in the viewer's coordinates.
void add_adjoining_images(const World& world, Vec2 p, double radius,
                          std::vector<SectorImage>& images);

struct Bearing {
    Vec3 offset; ///< From the viewer, in its coordinates.
    Transform transform;
};

/// The nearest image of `target` that is within `radius` and that `ray` reaches. `near` is what
/// sectors_near() gave for `from`.
std::optional<Bearing> bearing_of(const World& world, const Place& from,
                                  std::span<const SectorImage> near, const Place& given,
                                  double radius, const Hull& ray = {.meets_objects = false});

struct Glide {
    Place end;
    Transform transform;
    bool is_whole = false; ///< If false, it ends on the side that stopped it.
};

/// Called for each side that a glide reaches, with the point and the transform from its start.
using SideVisitor = FunctionRef<Flow(const Side& side, Vec3 at, const Transform& transform)>;

/// Whether a line that meets a shut tier may go on by an open one above or below it.
enum class Detours { none, up_and_down };

/// Follows a line in plan through openings, doorways and shaped portals. Its height picks among
/// tiers and the sectors of a shaft, but no step or lintel stops it.
Glide glide(const World& world, const Place& from, Vec3 motion, SideVisitor visit,
            Detours detours = Detours::none);
Glide glide(const World& world, const Place& from, Vec3 motion);

/// Whether the side has a door, and this point of it is beside the doorway.
bool meets_wall_by_door(const World& world, const Side& side, Vec2 at);

/// Whether a glide ended at the place, but for rounding.
bool arrives_at(const Glide& line, const Place& place);

} // namespace lintel
