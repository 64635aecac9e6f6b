// Setting triggers off.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Fires those of this name that answer to the cue; with none, all of them. Says whether any did
/// something.
bool fire(GameState& play, std::string_view name, std::optional<Activation> activation, const Activator& cause = {});

/// The same for the triggers of the cause's side, if it has any.
void fire_side(GameState& play, Activation activation, const Activator& cause);

/// False if no side within the player's reach can be used.
bool use_side_ahead(GameState& play);

/// For the sides and sectors that the player, or a drone, has just come by.
void fire_on_the_way(GameState& play, std::optional<std::size_t> drone, const Place& from,
                     const MoveResult& stride);

/// Whether the player has it, or none is needed. If not, the player is told.
bool has_key(GameState& play, const std::string& key);

/// One tick: those that start with the level, those that were delayed, and switches that spring
/// back.
void advance_triggers(GameState& play);

} // namespace lintel
