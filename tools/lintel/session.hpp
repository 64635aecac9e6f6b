// An interactive play session in a window.
#pragma once

#include "preferences.hpp"
#include "setup.hpp"

#include "campaign/recorder.hpp"
#include "platform/window.hpp"

namespace lintel {

/// Runs until the player quits, or the window fails. `recorder` may be null.
void run_session(Setup& setup, const Options& options, Preferences& preferences, GameWindow& window,
                 Recorder* recorder, const Report& report);

/// For the window.
std::string title_of(const std::string& level);
std::string title_of(const LoadedLevel& level);

} // namespace lintel
