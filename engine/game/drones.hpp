// Sentry drones, and the bolts that they shoot.
#pragma once

#include "game/play.hpp"

namespace lintel {

constexpr double drone_sight = 1280; ///< For one of size 1.
constexpr double bolt_damage = 8;

void advance_drones(Play& play);

} // namespace lintel
