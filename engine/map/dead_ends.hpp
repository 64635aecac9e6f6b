// Warns of what would stop a player: locks without keys, and triggers that cannot fire or act.
#pragma once

#include "map/validate.hpp"

namespace lintel {

/// Works on any map. A game module can give keys, fire triggers and move the player, so with
/// `has_module` less is certain.
std::vector<Fault> find_dead_ends(const Map& map, const Topology& topology, bool has_module);

} // namespace lintel
