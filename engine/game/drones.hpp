// Sentry drones, and the bolts that they shoot.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

constexpr double drone_sight = 1280; ///< For a drone of size 1.
constexpr double bolt_damage = 8;

void advance_drones(GameState& play);

} // namespace lintel
