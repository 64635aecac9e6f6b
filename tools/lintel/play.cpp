// `lintel play`: the window's loop, and what its keys show.
#include "overlay.hpp"
#include "pilot.hpp"

#include "core/angle.hpp"
#include "game/automap.hpp"
#include "render/debug/pictures.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double notice_seconds = 4;
constexpr double slow_motion_seconds = 10;
constexpr double automap_zoom_step = 1.25;

std::filesystem::path unused_screenshot_name() {
    const std::string stem =
        fmt::format("lintel-{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
    std::filesystem::path name = stem + ".png";
    std::error_code ignored;
    for (int copy = 2; std::filesystem::exists(name, ignored); ++copy) {
        name = fmt::format("{}-{}.png", stem, copy);
    }
    return name;
}

/// A frozen frame, being drawn again.
struct Frozen {
    Recording recording;
    SlowMotion replay{recording};
};

class Game {
public:
    Game(Setup& setup, const Options& options, GameWindow& window)
        : setup_(setup), options_(options), window_(window), pilot_(setup, options),
          renderer_(options.threads, options.simd) {
        notify("F1 lists the keys");
    }

    /// Until the player quits. On failure, sets `cause`.
    bool run(std::string& cause) {
        for (Clock::time_point last = Clock::now();;) {
            const WindowEvents events = window_.poll();
            if (events.has(Action::quit)) {
                return true;
            }
            const Clock::time_point now = Clock::now();
            seconds_ = Seconds(now - std::exchange(last, now)).count();
            handle(events);
            if (!window_.present([&](const Canvas& canvas) { draw(canvas, events); }, cause)) {
                return false;
            }
        }
    }

    [[nodiscard]] const Replay& recording() const { return pilot_.recording(); }

private:
    void notify(std::string text) {
        notice_ = std::move(text);
        notice_seconds_left_ = notice_seconds;
    }

    void handle(const WindowEvents& events) {
        shows_help_ = shows_help_ != events.has(Action::help);
        shows_automap_ = shows_automap_ != events.has(Action::automap);
        shows_statistics_ = shows_statistics_ != events.has(Action::statistics);
        automap_span_ *= events.has(Action::zoom_out) ? automap_zoom_step : 1;
        automap_span_ /= events.has(Action::zoom_in) ? automap_zoom_step : 1;
        automap_span_ = std::clamp(automap_span_, 128.0, 32768.0);
        notice_seconds_left_ -= seconds_;
        if (events.has(Action::vsync)) {
            notify(window_.has_vsync() ? "Vsync on" : "Vsync off");
        }
        if (events.has(Action::slow_motion)) {
            slow_motion_ = slow_motion_ ? std::nullopt : std::optional(0.0);
            frozen_.reset();
        }
        if (slow_motion_) {
            const double forward_pace = window_.is_held(Action::turn_right) ? 4 : 1;
            const double pace = window_.is_held(Action::turn_left) ? -2 : forward_pace;
            slow_motion_ =
                std::clamp(*slow_motion_ + pace * seconds_ / slow_motion_seconds, 0.0, 1.0);
            return;
        }
        const bool was_playing_back = pilot_.is_playing_back();
        pilot_.run(seconds_, window_, events);
        if (was_playing_back && !pilot_.is_playing_back()) {
            notify("The replay has ended; the controls are yours");
        }
    }

    void draw(const Canvas& canvas, const WindowEvents& events) {
        const Scene scene = setup_.scene(options_, pilot_.viewpoint());
        const Clock::time_point start = Clock::now();
        std::string caption;
        if (slow_motion_) {
            caption = draw_frozen(scene, *slow_motion_, canvas) +
                      "    (arrows: back, faster; F2: resume)";
        } else if (shows_automap_) {
            draw_automap(scene, automap_span_, canvas);
        } else {
            statistics_ = viewer_.draw(renderer_, scene, {canvas}, options_.view);
        }
        times_.add(1000 * Seconds(Clock::now() - start).count(), 1000 * seconds_);

        if (events.has(Action::screenshot)) {
            save_screenshot(canvas);
        }
        if (shows_statistics_) {
            draw_statistics(canvas, times_, details(scene.viewpoint, canvas));
        }
        if (shows_help_) {
            draw_help(canvas);
        }
        if (!caption.empty()) {
            draw_caption(canvas, caption);
        } else if (!window_.has_mouse()) {
            draw_caption(canvas, "Click to look around, or press Esc to quit");
        } else if (notice_seconds_left_ > 0) {
            draw_caption(canvas, notice_);
        }
    }

    /// Returns a caption.
    std::string draw_frozen(const Scene& scene, double progress, const Canvas& canvas) {
        if (!frozen_ || frozen_->recording.picture.width != canvas.width ||
            frozen_->recording.picture.height != canvas.height) {
            frozen_ = std::make_unique<Frozen>(
                record_frame(renderer_, scene, canvas.width, canvas.height));
        }
        frozen_->replay.draw(progress, canvas);
        return frozen_->replay.caption(progress);
    }

    [[nodiscard]] std::string details(const Viewpoint& view, const Canvas& canvas) const {
        const Vec3 eye = view.eye.position;
        return fmt::format("{}x{}, {}, threads: {}, vsync {}\n{} spans, portal depth {}\n"
                           "sector {} at {:.0f}, {:.0f}, {:.0f}; yaw {:.0f}",
                           canvas.width, canvas.height, name_of(options_.simd), renderer_.threads(),
                           window_.has_vsync() ? "on" : "off", statistics_.spans,
                           statistics_.sweep.deepest,
                           number_of(setup_.level.world.sector(view.eye.sector).id), eye.x, eye.y,
                           eye.z, wrap_degrees(view.yaw));
    }

    void save_screenshot(const Canvas& canvas) {
        Image image(canvas.width, canvas.height);
        for (int y = 0; y < canvas.height; ++y) {
            std::copy_n(canvas.row(y), canvas.width, image.canvas().row(y));
        }
        const std::filesystem::path name = unused_screenshot_name();
        const Console console(name);
        const bool saved = write_file(name, encode_png(image), console.report());
        notify(fmt::format("{} {}", saved ? "Saved" : "Could not save", name.string()));
    }

    Setup& setup_;
    const Options& options_;
    GameWindow& window_;
    Pilot pilot_;
    FrameRenderer renderer_;
    BufferViewer viewer_;
    FrameStatistics statistics_;
    FrameTimes times_;
    double seconds_ = 0; ///< Since the last frame.

    bool shows_help_ = false;
    bool shows_automap_ = false;
    bool shows_statistics_ = false;
    double automap_span_ = 1280;
    std::optional<double> slow_motion_; ///< How far it has got.
    std::unique_ptr<Frozen> frozen_;
    std::string notice_;
    double notice_seconds_left_ = 0;
};

/// Better to learn this before playing than after.
bool can_record_to(const std::filesystem::path& path) {
    const Console console(path);
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    if (std::filesystem::is_directory(path) || ::access(folder.c_str(), W_OK) != 0) {
        console.report().error(
            0, "cannot record there: it is not a file in a folder that can be written");
    }
    return console.status() == ExitStatus::success;
}

} // namespace

ExitStatus run_play(const Options& options) {
    if (!options.record.empty() && !can_record_to(options.record)) {
        return ExitStatus::bad_input;
    }
    return with_lit_setup(options, [&](Setup& setup) {
        const Console console("lintel");
        std::string cause;
        std::optional<GameWindow> window =
            GameWindow::open({setup.level.name + " - Lintel", options.width, options.height,
                              options.fullscreen, !options.no_vsync},
                             cause);
        if (!window) {
            console.report().error(
                0,
                "cannot open a window: {}; render, columns, replay, bench, bake, check "
                "and import need none",
                cause);
            return console.status();
        }
        Game game(setup, options, *window);
        if (!game.run(cause)) {
            console.report().error(0, "cannot draw in the window: {}", cause);
        }
        const bool saved =
            options.record.empty() ||
            write_file(options.record, format_replay(game.recording()), console.report());
        return saved ? console.status() : ExitStatus::bad_input;
    });
}

} // namespace lintel
