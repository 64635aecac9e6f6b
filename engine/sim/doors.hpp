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

/// Whether the door takes any notice of who is near it now.
bool watches_bodies(const World& world, DoorIndex index);

struct DoorVisitor {
    const Body* body = nullptr;
    bool opens_doors = true; ///< If not, it can only be in a door's way.
};

/// Moves every door, and gives those that have just started to move. One that would shut on a body
/// opens again. One whose key is not among `keys` does not open by itself. `is_occupied` says
/// whether a body is in one of the map's sectors.
std::vector<DoorIndex> advance_doors(World& world, std::span<const DoorVisitor> visitors,
                                     const std::set<std::string>& keys,
                                     FunctionRef<bool(SectorIndex)> is_occupied);

} // namespace lintel
