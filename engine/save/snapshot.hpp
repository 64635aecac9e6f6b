// The whole state of a level that is being played, as plain data.
#pragma once

#include "game/game_state.hpp"
#include "save/archive.hpp"

namespace lintel {

/// `fresh` is the world's state before play. What the scripts cannot save is reported.
Data take_snapshot(GameState& play, const WorldState& fresh, const Report& report);

/// For a game that has its script, but has not been started. It throws a SaveError, after which the
/// game is of no use. With `is_lenient`, what the scripts no longer define is dropped, and no
/// error.
void restore_snapshot(GameState& play, const Data& snapshot, bool is_lenient);

// The parts of a snapshot. `fresh` is only for writing.
void describe_world(Archive& archive, GameState& play, const WorldState& fresh);
void describe_effects(Archive& archive, GameState& play);
void describe_machinery(Archive& archive, GameState& play);
void describe_actors(Archive& archive, GameState& play, bool is_lenient);

} // namespace lintel
