// Imports Doom's things as stationary sprites, pickups and barrels.
#pragma once

#include "doom/textures.hpp"
#include "map/topology.hpp"

namespace lintel {

/// Adds the things of a single-player game at the middle skill. Unknown types are left out.
/// Teleport destinations become markers, which are yet to be named.
void add_things(const DoomMap& doom, const Topology& topology, TextureImporter& textures, Map& map);

} // namespace lintel
