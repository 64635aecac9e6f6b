// Props: things that can be shot or picked up.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Makes a prop of an object that is already in the world.
void add_prop(GameState& play, const PropRule& rule);

/// The middle of an object.
Place middle_of(const World& world, const Object& object);

/// The body of the drone with this index in `props`; or else the player's.
inline Body& body_of(GameState& play, std::optional<std::size_t> drone) {
    return drone ? play.props[*drone].body : play.player.body;
}

/// The player's body, and then that of each drone that can move.
std::vector<Body*> bodies_of(GameState& play);

/// Damages the object's prop, if it has a destructible one.
void damage(GameState& play, ObjectId object, double amount);
void damage(GameState& play, Prop& prop, double amount);

/// Collects the pickups that the player touches and has a use for.
void take_pickups(GameState& play);

} // namespace lintel
