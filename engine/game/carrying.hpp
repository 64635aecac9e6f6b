// One actor carrying another in front of it.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// False if either is in a carrying already, or the load is the player.
bool pick_up(GameState& play, Actor& carrier, Actor& load);

/// Drops what the actor carries, if anything, at `speed` along its line of sight. Gives that.
Actor* let_go(GameState& play, Actor& carrier, double speed = 0);

/// Moves each load to its place, which may be through a portal.
void hold_loads(GameState& play);

} // namespace lintel
