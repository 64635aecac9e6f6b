// Trigger activation: by use, crossing, shooting, a delay or the start of the level.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Fires the triggers of this name that have this activation; with none, all of them. Returns
/// whether any had an effect.
bool fire(GameState& play, std::string_view name, std::optional<Activation> activation,
          const Activator& cause = {});

/// The same for the triggers of the cause's side, if it has any.
bool fire_side(GameState& play, Activation activation, const Activator& cause);

/// The same for a thing, if it is scenery. Other things fire when they are taken or destroyed.
void fire_thing(GameState& play, const Actor& thing, Activation activation, ActorId by);
bool is_usable_thing(const GameState& play, const Actor& thing);

/// For the side or the thing that an actor has run into.
void fire_touched(GameState& play, const Actor& actor, const Hit& hit);

/// The side that the player faces, if it is within reach and can be used; and any that it passes
/// the use on to.
std::vector<Activator> usable_sides_ahead(const GameState& play);

/// Whether it is the player, or an actor that acts as the player.
bool counts_as_player(const GameState& play, ActorId id);

/// Fires the triggers of the sides that the actor has just crossed, and of the sectors entered.
void fire_crossed_triggers(GameState& play, const Actor& actor, const Place& from,
                           const MoveResult& stride);

/// Fires the triggers that shots work, on each open side that the line passes.
void fire_shot_through(GameState& play, const Place& from, Vec3 motion, ActorId by);

/// Whether anything that the lift's trigger moves is moving or waiting.
bool is_running(const GameState& play, const Lift& lift);

/// Whether the player has the key, or none is needed. If not, the player is told.
bool has_key(GameState& play, const std::string& key);

/// Runs one tick: fires level-start and delayed triggers, and resets switches.
void advance_triggers(GameState& play);

} // namespace lintel
