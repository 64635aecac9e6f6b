// The portals that scripts open, close and rejoin during play.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

constexpr std::size_t max_open_portals = 256;

/// Why it cannot be opened, whatever the heights of its walls. Empty if it can.
std::string fault_of_portal(const World& world, const OpenPortal& portal);

void make_portal(World& world, OpenPortal& portal);

/// Why the side cannot be made to lead out of `to`, or disconnected if that is none. Empty if it
/// can.
std::string fault_of_joining(const World& world, SideIndex side, SideIndex to);

/// `rise` is the transform's change of height. By default the two floors meet.
void rejoin(GameState& play, SideIndex side, SideIndex to, std::optional<double> rise = {});

} // namespace lintel
