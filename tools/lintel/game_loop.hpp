// The game loop: runs a campaign in real time, with fixed ticks from the controls or a replay, and
// interpolates the view between ticks.
#pragma once

#include "campaign/listener.hpp"
#include "campaign/recorder.hpp"
#include "key_map.hpp"
#include "platform/controls.hpp"
#include "platform/settings.hpp"
#include "platform/speaker.hpp"
#include "setup.hpp"

#include <utility>

namespace lintel {

class GameLoop {
public:
    /// `recorder` may be null. Its errors join the campaign's messages.
    GameLoop(Setup& setup, const Settings& settings, Recorder* recorder);

    /// Runs the ticks that fall in the next `seconds`, and plays their audio.
    void run(double seconds, const Controls& controls, const KeyMap& keys,
             const WindowEvents& events);

    /// Plays only music for the next `seconds`, while the game stands still.
    void idle(double seconds, const MusicCue& music);

    /// Has the next tick choose an item of the script's menu.
    void choose(int item) { choice_ = item; }

    /// Ends any playback and any recording, which could not follow a loaded game. True if it was
    /// recording.
    bool leave_replays();

    /// Whether the player has passed a checkpoint or an exit since it was last asked. It waits
    /// while a script has paused the game.
    bool take_checkpoint() {
        return !campaign_.play().is_paused && std::exchange(has_checkpoint_, false);
    }

    /// The same, for an exit that leads nowhere.
    bool take_ending() { return !campaign_.play().is_paused && std::exchange(has_ended_, false); }

    [[nodiscard]] Framing framing() const;

    /// How far through the last tick the picture is.
    [[nodiscard]] double fraction() const { return ticks_owed_; }
    [[nodiscard]] bool is_playing_back() const { return is_playing_back_; }

private:
    void turn(double seconds, const Controls& controls, Vec2 mouse);
    Input take_live_input(const Controls& controls, const KeyMap& keys);
    void tick(const Controls& controls, const KeyMap& keys);

    Setup& setup_;
    Campaign& campaign_;
    const Settings& settings_;
    Playback playback_;
    bool is_playing_back_;
    Recorder* recorder_;
    /// The campaign's count after the last tick. A hot reload has happened if it differs.
    int reloads_;
    double ticks_owed_ = 0;
    double idle_ticks_owed_ = 0;
    int choice_ = 0;
    bool has_checkpoint_ = false;
    bool has_ended_ = false;
    Speaker speaker_;
    Listener listener_;

    // The view turns with every frame, and the next tick catches the body up.
    double turn_ahead_ = 0;
    double look_ahead_ = 0;
    WindowEvents since_last_tick_; ///< So that a tap shorter than a tick still counts.
};

} // namespace lintel
