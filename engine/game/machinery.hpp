// Trigger actions, and the per-tick updates of the movers, doors and sector effects that they
// start.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Runs only the trigger's action, without its key, delay, message or sound. False if it has no
/// effect.
bool run_action(GameState& play, const MapTrigger& trigger, const Activator& cause);

/// One tick of movers, flickering sectors, harmful floors and doors.
void advance_machinery(GameState& play);

/// Raises "explode" for each marker that a trigger has set off since the last call.
void raise_detonations(GameState& play);

/// Gives the sector's whole group the look of the model's flat.
void change_flat(GameState& play, const FlatChange& change);

} // namespace lintel
