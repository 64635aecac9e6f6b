// Finds room on a wall for one end of a shaped portal that is opened during play.
#pragma once

#include "sim/body.hpp"

namespace lintel {

/// The side under a point of a wall that faces `outward`. None if there is no wall there.
SideIndex wall_under(const World& world, const Place& place, Vec2 outward, double scale);

/// The nearest place to `aimed` where a shape of that size fits on its wall. One that would be just
/// off the floor is put on it, so that it can be walked through.
std::optional<Mount> mount_near(const World& world, const Mount& aimed, Vec2 size);

/// Whether the wall runs straight, and unbroken, for the whole of the shape's width.
bool spans_wall(const World& world, const Mount& mount, Vec2 size);

/// Whether the shape would be clear of every doorway and open portal.
bool is_clear_of_apertures(const World& world, const Mount& mount, Vec2 size);

/// Whether two ends that are not open yet would be clear of each other.
bool are_apart(const World& world, const Mount& a, const Mount& b, Vec2 size);

/// Whether the body overlaps the portal. Closing it then would leave the body in a wall.
bool stands_in(const World& world, const Body& body, const ShapedPortal& portal);

} // namespace lintel
