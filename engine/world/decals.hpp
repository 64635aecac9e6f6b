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

/// Round a loop of portals, a decal lies on one sector no more often than this, the nearest first.
constexpr int max_decal_images = 16;

/// `is_over_budget`, if given, is told whether that left any of it out.
std::vector<DecalPiece> project_decal(const World& world, const Decal& decal,
                                      bool* is_over_budget = nullptr);

} // namespace lintel
