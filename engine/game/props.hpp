// Things that can be shot or taken.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// For an object that is in the world already.
void add_prop(GameState& play, const PropRule& rule);

/// The middle of an object.
Place middle_of(const World& world, const Object& object);

/// That of a drone, by its place among the props; or else the player's.
inline Body& body_of(GameState& play, std::optional<std::size_t> drone) {
    return drone ? play.props[*drone].body : play.player.body;
}

/// The player's first, and then each drone's that can move.
std::vector<Body*> bodies_of(GameState& play);

/// Harms the prop that the object shows, if there is one that can be harmed.
void damage(GameState& play, ObjectId object, double amount);
void damage(GameState& play, Prop& prop, double amount);

/// Those that the player touches, and has a use for.
void take_pickups(GameState& play);

} // namespace lintel
