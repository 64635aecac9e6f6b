// Shows actors part-way through a tick, as the eye is, so that they move smoothly on any display.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Moves the objects of the actors that moved in the last tick back, to `fraction` of the way
/// through it. At 1 each is exactly where it was, as it must be before anything else is done with
/// the game.
void show_between_ticks(GameState& play, double fraction);

} // namespace lintel
