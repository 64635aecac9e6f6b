// The sounds that last: those of scripts and of emitters, and the music.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// Past this many at once, a new one is not played.
constexpr std::size_t max_live_sounds = 65536;

/// Nothing if the level has no sound of that name.
std::optional<double> seconds_of_sound(const GameState& play, std::string_view name);

/// Gives its handle.
int start_sound(GameState& play, LiveSound sound);
void stop_sound(GameState& play, int handle);

/// Adds this tick's noise of each, and drops those that have ended.
void advance_sounds(GameState& play);

} // namespace lintel
