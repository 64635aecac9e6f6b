// Finds all who are in the same open space as a place, however far away.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// The actors in the sectors that openings, portals and groups join to this one, in order of id.
/// What is shut stops it, and so does the second side that blocks noise.
std::vector<Actor*> actors_in_earshot(const GameState& play, SectorIndex from);

} // namespace lintel
