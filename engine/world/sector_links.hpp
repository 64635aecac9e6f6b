// Finds the sectors that an object reaches into, through any portals.
#pragma once

#include "world/objects.hpp"

namespace lintel {

class World;

/// Also sets `clipped_parts`, which the links refer to by number.
std::vector<std::pair<SectorIndex, SectorLink>>
find_sector_links(const World& world, ObjectId id, const Object& object,
                  std::vector<ClippedPart>& clipped_parts);

} // namespace lintel
