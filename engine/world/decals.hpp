// Lays a decal on a surface, and wraps it over those beside it.
#pragma once

#include "world/world.hpp"

namespace lintel {

struct Decal {
    Place place; ///< On the surface.
    Vec3 normal;
    double roll = 0; ///< Counter-clockwise. At 0 its top is up a wall, or toward a sector's north.
    Vec2 size;
    MaterialIndex material{};
};

std::vector<Imprint> imprints_of(const World& world, const Decal& decal);

} // namespace lintel
