// Walks an actor along the shortest way to another, or to a place.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Sets the actor's velocity for this tick. `target` may be null, and then `goal` counts. `speed`
/// and the result, the length of the way that is left, are in the actor's own units. Nothing if
/// there is no way.
std::optional<double> chase(GameState& play, Actor& actor, Actor* target, const Place& goal,
                            double speed);

/// Turns the actor toward a yaw, as fast as it can in one tick. Gives the turn that is left.
double turn_toward(GameState& play, Actor& actor, double yaw);

} // namespace lintel
