// Setting triggers off, and what they then do.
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

/// Moves the player, or a drone, at once.
void teleport(Play& play, std::optional<std::size_t> drone, const Place& to, double yaw);

/// One tick of delays, movers, harmful floors and flickering sectors.
void advance_machinery(Play& play);

} // namespace lintel
