// The last step of compiling a world.
#pragma once

#include "map/topology.hpp"
#include "world/world.hpp"

namespace lintel {

/// Adds the map's shaped portals, doors, things and lights to a world that has its sectors and
/// sides.
void furnish(World& world, const Map& map, const Topology& topology, const Materials& materials);

} // namespace lintel
