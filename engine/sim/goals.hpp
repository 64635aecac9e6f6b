// Measures the heights and light levels that triggers name, among a sector's neighbours.
#pragma once

#include "map/map_script.hpp"
#include "world/world.hpp"

namespace lintel {

/// Heights nearer than this are the same.
constexpr double same_height = 1e-6;

/// The height of the sector's floor or ceiling, or its light.
double level_of(const World& world, SectorIndex sector, TriggerAction what);

/// How far a floor, a ceiling or a light level is from a goal.
struct GoalDistance {
    double change = 0;
    SectorIndex model = SectorIndex::none; ///< The neighbour that decided it.
};

/// For a trigger whose action is a floor, a ceiling or a light. The neighbours are those of the
/// sector's whole group, as they look through any portals. With a slab, the distance is from its
/// top in place of the floor, or from its bottom in place of the ceiling.
GoalDistance distance_to_goal(const World& world, SectorIndex sector, TriggerAction action,
                              const Goal& goal, SlabIndex slab = SlabIndex::none,
                              bool with_own = false);

/// The first neighbour whose floor or ceiling is so far over the sector's own; or none.
SectorIndex neighbour_at(const World& world, SectorIndex sector, TriggerAction plane,
                         double change);

} // namespace lintel
