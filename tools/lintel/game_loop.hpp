// The game loop: runs a campaign in real time, with fixed ticks from the controls or a replay, and
// interpolates the view between ticks.
#pragma once

#include "game/recorder.hpp"
#include "platform/controls.hpp"
#include "platform/settings.hpp"
#include "platform/speaker.hpp"
#include "setup.hpp"

namespace lintel {

class GameLoop {
public:
    /// `recorder` may be null. Its errors join the campaign's messages.
    GameLoop(Setup& setup, const Settings& settings, Recorder* recorder);

    /// Runs the ticks that fall in the next `seconds`, and plays their audio.
    void run(double seconds, const Controls& controls, const WindowEvents& events);

    [[nodiscard]] Framing framing() const;

    /// How far through the last tick the picture is.
    [[nodiscard]] double fraction() const { return ticks_owed_; }
    [[nodiscard]] bool is_playing_back() const { return is_playing_back_; }

private:
    void turn(double seconds, const Controls& controls, Vec2 mouse);
    Input take_live_input(const Controls& controls);

    Campaign& campaign_;
    const Settings& settings_;
    Playback playback_;
    bool is_playing_back_;
    Recorder* recorder_;
    /// The campaign's count after the last tick. A hot reload has happened if it differs.
    int levels_started_;
    double ticks_owed_ = 0;
    Speaker speaker_;
    Listener listener_;

    // The view turns with every frame, and the next tick catches the body up.
    double turn_ahead_ = 0;
    double look_ahead_ = 0;
    WindowEvents since_last_tick_; ///< So that a tap shorter than a tick still counts.
};

} // namespace lintel
