// The fixed-timestep loop and its input sampling. Frames trail the simulation by less than a tick,
// except for turning, which shows at once.
#include "game_loop.hpp"

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

constexpr double degrees_per_mouse_count = 0.1;
constexpr double key_degrees_per_second = 150;
constexpr double stick_degrees_per_second = 220;

/// After a longer stall the game slows down rather than leaping ahead.
constexpr double longest_frame_seconds = 0.25;

double axis(bool more, bool less) {
    return (more ? 1 : 0) - (less ? 1 : 0);
}

} // namespace

GameLoop::GameLoop(Setup& setup, const Settings& settings, Recorder* recorder)
    : setup_(setup), campaign_(setup.campaign), settings_(settings), playback_(setup.replay),
      is_playing_back_(!setup.replay.steps.empty()), recorder_(recorder),
      reloads_(campaign_.reloads()) {}

Input GameLoop::take_live_input(const Controls& controls, const KeyMap& keys) {
    const WindowEvents taps = std::exchange(since_last_tick_, {});
    const int choice = std::exchange(choice_, 0);
    if (campaign_.play().menu) {
        turn_ahead_ = look_ahead_ = 0;
        return {.choice = choice};
    }
    std::vector<std::string> held = keys.options_on();
    for (const auto& [name, own] : keys.own()) {
        if (controls.holds_any(own) || std::ranges::find_first_of(own, taps.keys) != own.end()) {
            held.push_back(name);
        }
    }
    const auto is_down = [&](Action action) {
        return controls.is_held(action) || taps.has(action);
    };
    const auto push = [&](Action more, Action less, double stick) {
        return std::clamp(axis(is_down(more), is_down(less)) + stick, -1.0, 1.0);
    };
    return {.forward = push(Action::forward, Action::back, controls.left_stick().y),
            .strafe = push(Action::right, Action::left, controls.left_stick().x),
            .turn = std::exchange(turn_ahead_, 0),
            .look = std::exchange(look_ahead_, 0),
            .run = is_down(Action::run),
            .jump = is_down(Action::jump),
            .crouch = is_down(Action::crouch),
            .fire = is_down(Action::fire),
            .use = is_down(Action::use),
            .flashlight = is_down(Action::flashlight),
            .alt_fire = is_down(Action::alt_fire),
            .weapon = is_down(Action::weapon),
            .actions = std::move(held)};
}

void GameLoop::turn(double seconds, const Controls& controls, Vec2 mouse) {
    // A stick's curve leaves fine aim to the first half of its travel.
    const Vec2 stick = controls.right_stick() * length(controls.right_stick());
    const Vec2 by_hand = (Vec2{mouse.x, -mouse.y} * degrees_per_mouse_count +
                          stick * (stick_degrees_per_second * seconds)) *
                         settings_.sensitivity;
    const auto keys = [&](Action more, Action less) {
        return axis(controls.is_held(more), controls.is_held(less)) * key_degrees_per_second *
               seconds;
    };
    const double pitch = campaign_.play().player.pitch;
    turn_ahead_ += keys(Action::turn_left, Action::turn_right) - by_hand.x;
    look_ahead_ +=
        keys(Action::look_up, Action::look_down) + (settings_.invert ? -1 : 1) * by_hand.y;
    look_ahead_ = std::clamp(look_ahead_, -90 - pitch, 90 - pitch);
}

void GameLoop::tick(const Controls& controls, const KeyMap& keys) {
    const std::optional<Input> recorded = is_playing_back_ ? playback_.next() : std::nullopt;
    is_playing_back_ = recorded.has_value();
    Input input = recorded ? *recorded : take_live_input(controls, keys);
    const bool leaves = !campaign_.play().events.exit.value_or("").empty();
    setup_.advance(input);
    has_ended_ = has_ended_ || (!is_playing_back_ && campaign_.play().events.exit == "");
    has_checkpoint_ =
        !is_playing_back_ && (has_checkpoint_ || leaves || campaign_.play().events.is_checkpoint);
    if (speaker_.is_ready()) {
        speaker_.play(listener_.hear(campaign_, {settings_.volume * settings_.effects_volume,
                                                 settings_.volume * settings_.music_volume}));
    } else {
        listener_ = {};
    }
    input.reload =
        std::exchange(reloads_, campaign_.reloads()) != campaign_.reloads() || input.reload;
    if (recorder_ != nullptr) {
        recorder_->record(input, Report(campaign_.messages, ""));
    }
}

void GameLoop::run(double seconds, const Controls& controls, const KeyMap& keys,
                   const WindowEvents& events) {
    const double elapsed = std::min(seconds, longest_frame_seconds);
    if (!is_playing_back_ && !campaign_.play().menu && !campaign_.failure()) {
        campaign_.play().is_paused ? void() : turn(elapsed, controls, events.mouse);
        std::ranges::transform(since_last_tick_.pressed, events.pressed,
                               since_last_tick_.pressed.begin(), std::logical_or{});
        std::ranges::copy(events.keys, std::back_inserter(since_last_tick_.keys));
    }

    ticks_owed_ += campaign_.failure() ? 0 : elapsed * ticks_per_second;
    while (ticks_owed_ >= 1) {
        ticks_owed_ -= 1;
        if (!campaign_.failure()) {
            tick(controls, keys);
        }
    }
}

void GameLoop::idle(double seconds, const MusicCue& music) {
    idle_ticks_owed_ += std::min(seconds, longest_frame_seconds) * ticks_per_second;
    while (idle_ticks_owed_ >= 1) {
        idle_ticks_owed_ -= 1;
        if (speaker_.is_ready()) {
            speaker_.play(listener_.hear_music(campaign_.level().materials, music,
                                               settings_.volume * settings_.music_volume));
        }
    }
}

bool GameLoop::leave_replays() {
    is_playing_back_ = has_checkpoint_ = has_ended_ = false;
    turn_ahead_ = look_ahead_ = 0;
    return std::exchange(recorder_, nullptr) != nullptr;
}

Framing GameLoop::framing() const {
    const GameState& play = campaign_.play();
    Tick tick = play.last_tick;
    if (!is_playing_back_) {
        tick.before.yaw = inverse(tick.stride.transform).yaw(tick.after.yaw);
        tick.before.pitch = tick.after.pitch;
    }
    Viewpoint eye = interpolate(play.world, tick, ticks_owed_);
    eye.yaw += turn_ahead_;
    eye.pitch = std::clamp(eye.pitch + look_ahead_, -90.0, 90.0);
    return campaign_.director().frame(play, campaign_.camera, settings_.fov, eye, ticks_owed_);
}

} // namespace lintel
