// The handgun and the portal gun.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

constexpr int ticks_between_shots = 15;
constexpr int ticks_to_draw = 14;
constexpr double shot_range = 65536; ///< For a player of size 1.
constexpr double shot_damage = 20;

/// Where a shot would go now.
Trace line_of_fire(const World& world, const Viewpoint& eye);

/// One tick of the weapon in the player's hand.
void wield(GameState& play, const Input& input);

} // namespace lintel
