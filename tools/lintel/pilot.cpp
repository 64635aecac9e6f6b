// Frames trail the simulation by less than a tick, except for turning, which shows at once.
#include "pilot.hpp"

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

constexpr double degrees_per_mouse_count = 0.1;
constexpr double key_degrees_per_second = 150;

/// After a longer stall the game slows down rather than leaping ahead.
constexpr double longest_frame_seconds = 0.25;

double axis(bool more, bool less) {
    return (more ? 1 : 0) - (less ? 1 : 0);
}

} // namespace

Pilot::Pilot(Setup& setup, const Options& options)
    : setup_(setup), options_(options), playback_(setup.replay),
      is_playing_back_(!setup.replay.steps.empty()), recording_{setup.start, {}},
      last_tick_{viewpoint_of(setup.player), viewpoint_of(setup.player), {}} {}

Input Pilot::take_live_input(const GameWindow& window) {
    const WindowEvents taps = std::exchange(since_last_tick_, {});
    const auto is_down = [&](Action action) { return window.is_held(action) || taps.has(action); };
    return {.forward = axis(is_down(Action::forward), is_down(Action::back)),
            .strafe = axis(is_down(Action::right), is_down(Action::left)),
            .turn = std::exchange(turn_ahead_, 0),
            .look = std::exchange(look_ahead_, 0),
            .run = is_down(Action::run),
            .jump = is_down(Action::jump),
            .crouch = is_down(Action::crouch),
            .fire = is_down(Action::fire),
            .use = is_down(Action::use),
            .flashlight = is_down(Action::flashlight)};
}

void Pilot::run(double seconds, const GameWindow& window, const WindowEvents& events) {
    const double elapsed = std::min(seconds, longest_frame_seconds);
    if (!is_playing_back_) {
        const Vec2 mouse = events.mouse * (degrees_per_mouse_count * options_.sensitivity);
        const auto keys = [&](Action more, Action less) {
            return axis(window.is_held(more), window.is_held(less)) * key_degrees_per_second *
                   elapsed;
        };
        const double pitch = setup_.player.pitch;
        turn_ahead_ += keys(Action::turn_left, Action::turn_right) - mouse.x;
        look_ahead_ = std::clamp(look_ahead_ + keys(Action::look_up, Action::look_down) - mouse.y,
                                 -90 - pitch, 90 - pitch);
        std::ranges::transform(since_last_tick_.pressed, events.pressed,
                               since_last_tick_.pressed.begin(), std::logical_or{});
    }

    ticks_owed_ += elapsed * ticks_per_second;
    while (ticks_owed_ >= 1) {
        ticks_owed_ -= 1;
        const std::optional<Input> recorded = playback_.next();
        is_playing_back_ = recorded.has_value();
        const Input input = recorded ? *recorded : take_live_input(window);
        last_tick_ = play_tick(setup_.level.world, setup_.player, input);
        if (!recorded) {
            last_tick_.before.yaw += input.turn;
            last_tick_.before.pitch = last_tick_.after.pitch;
        }
        if (!options_.record.empty()) {
            recording_.record(input);
        }
    }
}

Viewpoint Pilot::viewpoint() const {
    Viewpoint view = interpolate(setup_.level.world, last_tick_, ticks_owed_);
    view.yaw += turn_ahead_;
    view.pitch += look_ahead_;
    return view;
}

} // namespace lintel
