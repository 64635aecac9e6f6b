// Relates the coordinates of sectors that adjoin one another, through any portals.
#pragma once

#include "world/world.hpp"

namespace lintel {

/// For each of the sectors, the transform to it from the first that is joined to it, by way of
/// these sectors alone. Ordinary openings are followed before portals.
std::unordered_map<SectorIndex, Transform> frames_among(const World& world,
                                                        std::span<const SectorIndex> sectors);

} // namespace lintel
