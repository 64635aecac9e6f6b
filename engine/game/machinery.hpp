// What triggers do, and what they set going.
#pragma once

#include "game/play.hpp"

namespace lintel {

/// The trigger's action alone. False if it finds nothing to do.
bool do_deed(Play& play, const MapTrigger& trigger, const Cause& cause);

/// Moves the player, or a drone, at once. False, and nothing happens, if it does not fit there.
bool teleport(Play& play, std::optional<std::size_t> drone, const Place& to, double yaw);

/// One tick of movers, flickering sectors and harmful floors.
void advance_machinery(Play& play);

} // namespace lintel
