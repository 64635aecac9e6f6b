// What moving floors and ceilings sound like, and what they tell the actors that do not stop them.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

void sound_mover(GameState& play, const MoverEvent& event);

/// Calls `crushed` for those in the sector's group that no longer fit it.
void crush_remains(GameState& play, SectorIndex sector);

} // namespace lintel
