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

/// Switches and fires the player's weapon, for one tick.
void advance_weapons(GameState& play, const Input& input);

} // namespace lintel
