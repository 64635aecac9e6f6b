// Setting triggers off.
#pragma once

#include "game/play.hpp"

namespace lintel {

/// Fires those of this name that answer to the cue; with none, all of them. Says whether any did
/// something.
bool fire(Play& play, std::string_view name, std::optional<Cue> cue, const Cause& cause = {});

/// The same for the triggers of the cause's side, if it has any.
void fire_side(Play& play, Cue cue, const Cause& cause);

/// False if no side within the player's reach can be used.
bool use_side_ahead(Play& play);

/// For the sides and sectors that the player, or a drone, has just come by.
void fire_on_the_way(Play& play, std::optional<std::size_t> drone, const Place& from,
                     const Stride& stride);

/// Whether the player has it, or none is needed. If not, the player is told.
bool has_key(Play& play, const std::string& key);

/// One tick: those that start with the level, those that were delayed, and switches that spring
/// back.
void advance_triggers(Play& play);

} // namespace lintel
