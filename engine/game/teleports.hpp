// The action of a teleport trigger.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// False, and nothing happens, if there is no such marker or the actor does not fit there.
bool teleport(GameState& play, const MapTrigger& trigger, ActorId id);

} // namespace lintel
