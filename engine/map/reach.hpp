// Reachability: which keys and triggers a player might get to from the start.
#pragma once

#include "map/topology.hpp"

#include <set>

namespace lintel {

struct Reach {
    std::set<std::string> keys;
    std::set<std::string> fired; ///< The names that the sectors, sides and things in reach fire.
};

/// An upper bound: only solid walls, keys and locks stop the player, and heights do not. Nothing if
/// the start is in no sector. `exits` is exits_of() the map.
std::optional<Reach> reach_from_start(const Map& map, const Topology& topology,
                                      std::span<const SideIndex> exits);

} // namespace lintel
