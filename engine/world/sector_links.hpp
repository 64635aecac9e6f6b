// Finds the sectors that an object reaches into, through any portals.
#pragma once

#include "world/objects.hpp"

namespace lintel {

class World;
struct LevelData;

/// Colliders that are this near, as a fraction of their radii, touch.
constexpr double touch_margin = 1.0 / 16;

/// How far the object's look and collider go from its origin, in plan, in its own frame.
double reach_of(const LevelData& level, const Object& object);

/// Fills `found` with copies of `blank`, and sets `clipped_parts`, which they refer to by number.
void find_sector_links(const World& world, const SectorLink& blank, const Object& object,
                       double reach, std::vector<ClippedPart>& clipped_parts,
                       std::vector<std::pair<SectorIndex, SectorLink>>& found);

} // namespace lintel
