// Trigger activation: by use, crossing, shooting, a delay or the start of the level.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Fires the triggers of this name that have this activation; with none, all of them. Returns
/// whether any had an effect.
bool fire(GameState& play, std::string_view name, std::optional<Activation> activation,
          const Activator& cause = {});

/// The same for the triggers of the cause's side, if it has any.
void fire_side(GameState& play, Activation activation, const Activator& cause);

/// The side that the player faces, if it is within reach and can be used.
std::optional<Activator> usable_side_ahead(const GameState& play);

/// Fires the triggers of the sides that the actor has just crossed, and of the sectors entered.
void fire_crossed_triggers(GameState& play, const Actor& actor, const Place& from,
                           const MoveResult& stride);

/// Whether anything that the lift's trigger moves is moving or waiting.
bool is_running(const GameState& play, const Lift& lift);

/// Whether the player has the key, or none is needed. If not, the player is told.
bool has_key(GameState& play, const std::string& key);

/// Runs one tick: fires level-start and delayed triggers, and resets switches.
void advance_triggers(GameState& play);

} // namespace lintel
