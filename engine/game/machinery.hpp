// Trigger actions, and the per-tick updates of the movers and sector effects that they start.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Runs only the trigger's action, without its key, delay, message or sound. False if it has no
/// effect.
bool run_action(GameState& play, const MapTrigger& trigger, const Activator& cause);

/// Moves the player, or a drone, at once. False, and nothing happens, if it does not fit there.
bool teleport(GameState& play, std::optional<std::size_t> drone, const Place& to, double yaw);

/// One tick of movers, flickering sectors and harmful floors.
void advance_machinery(GameState& play);

} // namespace lintel
