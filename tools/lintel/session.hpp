// An interactive play session in a window.
#pragma once

#include "preferences.hpp"
#include "setup.hpp"

#include "campaign/recorder.hpp"
#include "platform/window.hpp"

namespace lintel {

/// Plays and draws one frame. False once the player has quit, or after an error.
using SessionFrame = std::function<bool(const Report&)>;

/// All of these must outlive what it gives.
SessionFrame start_session(Setup& setup, const Options& options, Preferences& preferences,
                           GameWindow& window, Recorder* recorder);

/// For the window.
std::string title_of(const std::string& level);
std::string title_of(const LoadedLevel& level);

} // namespace lintel
