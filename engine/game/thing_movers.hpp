// Things that triggers slide and turn: swinging doors, gates and sliding walls.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// For a trigger whose action is `move` or `turn`. False if every thing with its tag is busy.
bool start_things(GameState& play, const MapTrigger& trigger);

/// Pauses the things with that tag. False if none was moving.
bool stop_things(GameState& play, const std::string& tag);

/// One tick.
void move_things(GameState& play);

} // namespace lintel
