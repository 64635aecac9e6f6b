// Picks out the few actors that doors and movers have to mind, so that the rest cost them nothing.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// The player, and then the dynamic actors that a mover may carry or squeeze in this tick.
std::vector<Actor*> actors_by_movers(const GameState& play);

/// The player, and then the dynamic actors that may be near a door which cares.
std::vector<Actor*> actors_by_doors(const GameState& play);

/// Whether the player or a dynamic actor is in one of the map's sectors.
bool is_occupied(const GameState& play, SectorIndex sector);

} // namespace lintel
