// Makes, shows, harms and removes actors.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Makes the player's actor, and one for each thing that is more than scenery.
void add_first_actors(GameState& play);

/// How a player of the kind moves.
Gait gait_of(const ActorKind& kind);

/// A thing that stands for a new actor of the kind.
MapThing thing_of_kind(const ActorKind& kind);

/// The actor as it would be made, and the object that would show it. Neither is added.
std::pair<Actor, Object> blank_actor(const GameState& play, const ActorKind& kind, int thing);

/// Adds an actor with its feet at the pose, but does not start it. `thing` is one of the map's
/// things to copy, or -1.
Actor& add_actor(GameState& play, const ActorKind& kind, const Viewpoint& pose, int thing = -1);

/// Does nothing to the player.
void remove_actor(GameState& play, Actor& actor);

/// Call it after the actor's traits, tilt or look have changed. `look` is its object, as it should
/// be but for its place and its collider.
void reshape_actor(GameState& play, Actor& actor, Object look);
void reshape_actor(GameState& play, Actor& actor);

/// Moves the actor's object to its body.
void show_actor(GameState& play, const Actor& actor);

/// Puts its feet there, whether it fits or not.
void put_actor(GameState& play, Actor& actor, const Viewpoint& pose);

/// The same, at rest and clear of any wall. False, and nothing happens, if it does not fit.
bool teleport_actor(GameState& play, Actor& actor, const Place& to, double yaw);

[[nodiscard]] Viewpoint pose_of(const GameState& play, const Actor& actor);

/// What others see and aim at.
[[nodiscard]] Place middle_of(const GameState& play, const Actor& actor);

/// Null if the object is none, or shows no actor.
[[nodiscard]] Actor* actor_of(const GameState& play, ObjectId object);

[[nodiscard]] std::optional<double> health_of(const GameState& play, const Actor& actor);

/// It dies at 0, and lives again above that.
void set_health(GameState& play, Actor& actor, double health, ActorId source = ActorId::none);

/// `cause` is for the script: "floor", "crush", "telefrag", "trigger", or a word of its own.
void damage(GameState& play, Actor& actor, double amount, ActorId source = ActorId::none,
            std::string_view cause = {});

} // namespace lintel
