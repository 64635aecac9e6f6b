// Finds how far a wall runs straight, however it is cut into sides, sectors and portals.
#pragma once

#include "world/world.hpp"

namespace lintel {

/// The mount's side and those that run on from it, in order from a to b, for `reach` each way. The
/// wall ends at a corner, an opening, the sky, a door, or a change in the floor or the ceiling.
std::vector<WallStretch> straight_wall(const World& world, const Mount& mount, double reach);

} // namespace lintel
