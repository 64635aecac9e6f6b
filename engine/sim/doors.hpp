// Doors opening and shutting, one tick at a time.
#pragma once

#include "sim/body.hpp"

#include <set>

namespace lintel {

// For a body of size 1.
constexpr double use_reach = 96;
constexpr double approach_distance = 96;

/// The door that a body faces, within reach and through any portals; or none.
DoorIndex door_ahead(const World& world, const Body& body);

/// Starts the door opening, or shutting if it is open or opening. A locked one stays.
void toggle_door(World& world, DoorIndex index);

/// Moves every door, and gives those that have just started to move. One that would shut on a body
/// opens again. One whose key is not among `keys` does not open by itself.
std::vector<DoorIndex> advance_doors(World& world, std::span<const Body> bodies,
                                     const std::set<std::string>& keys);

} // namespace lintel
