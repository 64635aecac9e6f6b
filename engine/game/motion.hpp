// Gives each actor its turn in a tick: its script, its physics and its animation.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

void advance_actors(GameState& play);

/// Notes a move that the actor's body has made from `from`, and moves its object after it.
void record_move(GameState& play, Actor& actor, const Body& from, const MoveResult& stride);

/// The same, and then all that follows from the move: pushes, riders, triggers and callbacks.
void finish_move(GameState& play, Actor& actor, const Body& from, const MoveResult& stride);

/// Within the limit on speed. An upward one takes the actor off the ground.
void set_velocity(GameState& play, Actor& actor, Vec3 velocity);

/// Within the same limit.
void add_drift(GameState& play, Actor& actor, Vec2 velocity);

/// Wakes the actors in sectors whose floors, ceilings or portals have changed.
void wake_actors(GameState& play);

} // namespace lintel
