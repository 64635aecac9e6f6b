// What sectors do to the bodies in them: conveyors, currents, wind, damage and `stand` triggers.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// One tick. It also runs the clocks of driven surfaces.
void advance_floor_effects(GameState& play);

} // namespace lintel
