// Plays an actor's clips, or its sprite's states.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// The clips of its mesh, or else the states of its kind.
std::vector<std::string_view> animations_of(const GameState& play, const Actor& actor);

/// A clip takes over from the last in `blend` seconds. False if the actor has none of that name.
bool start_animation(GameState& play, Actor& actor, Animation animation, double blend);

/// One tick.
void animate(GameState& play, Actor& actor);

} // namespace lintel
