// Playing in a window.
#pragma once

#include "preferences.hpp"
#include "setup.hpp"

#include "game/replay.hpp"
#include "platform/window.hpp"

namespace lintel {

/// Until the player quits, or the window fails. Gives what was recorded, if the options ask for
/// that.
Replay run_session(Setup& setup, const Options& options, Preferences& preferences,
                   GameWindow& window, const Report& report);

std::string title_of(const Journey& journey);

} // namespace lintel
