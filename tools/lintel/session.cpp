// The main loop of `lintel play`: input, menu, hot reload, drawing and debug views.
#include "session.hpp"

#include "game_loop.hpp"
#include "menu.hpp"
#include "overlay.hpp"

#include "core/angle.hpp"
#include "game/automap.hpp"
#include "game/hud.hpp"
#include "game/reloader.hpp"
#include "level/budget_checks.hpp"
#include "os/process.hpp"
#include "render/debug/pictures.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

using FrameClock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double notice_seconds = 4;
constexpr double error_seconds = 12;
constexpr double seconds_between_polls = 0.1;
constexpr double slow_motion_seconds = 10;
constexpr double automap_zoom_step = 1.25;

std::filesystem::path unused_screenshot_name() {
    const std::string stem =
        fmt::format("lintel-{:%Y%m%d-%H%M%S}", os::local_time(std::time(nullptr)));
    std::filesystem::path name = stem + ".png";
    std::error_code ignored;
    for (int copy = 2; exists(std::filesystem::symlink_status(name, ignored)); ++copy) {
        name = fmt::format("{}-{}.png", stem, copy);
    }
    return name;
}

/// A frozen frame, being drawn again.
struct Frozen {
    Recording recording;
    SlowMotion replay{recording};
};

class Session {
public:
    Session(Setup& setup, const Options& options, Preferences& preferences, GameWindow& window,
            Recorder* recorder)
        : setup_(setup), campaign_(setup.campaign), options_(options), preferences_(preferences),
          settings_(preferences.now), window_(window), loop_(setup, settings_, recorder),
          reloader_(campaign_, {.threads = options.threads}),
          renderer_(options.threads, options.simd), applied_(settings_),
          title_(title_of(campaign_.level().name)) {
        renderer_.limit_cache(options.cache_megabytes);
        window.controls().bindings = settings_.keys;
        if (!options.given.contains("--camera")) {
            campaign_.camera = rig_names[slot(settings_.camera)];
        }
        const std::string help = keys_text(settings_.keys[slot(Action::help)], false);
        notify(fmt::format("{}{} opens the menu", help.empty() ? "" : help + " lists the keys; ",
                           key_cap(menu_keys.front())));
        complain(setup.warnings);
        complain(preferences.errors());
    }

    /// Runs until the player quits. On failure, sets `cause`.
    bool run(std::string& cause) {
        for (FrameClock::time_point last = FrameClock::now();;) {
            const WindowEvents events = window_.poll();
            const FrameClock::time_point now = FrameClock::now();
            seconds_ = Seconds(now - std::exchange(last, now)).count();
            if (events.is_closed || !handle(events)) {
                return true;
            }
            apply_settings();
            follow_files();
            if (!window_.present([&](const Canvas& canvas) { draw(canvas, events); }, cause)) {
                return false;
            }
        }
    }

private:
    void notify(std::string text) {
        notice_ = std::move(text);
        notice_seconds_left_ = notice_seconds;
    }

    void complain(std::vector<Message> errors) {
        if (!errors.empty()) {
            complaints_ = std::move(errors);
            complaint_seconds_left_ = error_seconds;
        }
    }

    /// False to quit.
    bool handle(const WindowEvents& events) {
        notice_seconds_left_ -= seconds_;
        complaint_seconds_left_ -= seconds_;
        if (!menu_ && events.has_any(menu_keys)) {
            menu_.emplace(settings_);
            window_.hold_mouse(false);

            // Keys that follow within the same frame are the menu's.
            WindowEvents rest = events;
            rest.keys.erase(rest.keys.begin(),
                            std::ranges::find_first_of(rest.keys, menu_keys) + 1);
            return handle_menu(rest);
        }
        if (menu_) {
            return handle_menu(events);
        }
        toggle(events);
        play(events);
        return true;
    }

    bool handle_menu(const WindowEvents& events) {
        const Menu::Outcome outcome = menu_ ? menu_->handle(events) : Menu::Outcome::resume;
        if (outcome == Menu::Outcome::resume) {
            menu_.reset();
            window_.hold_mouse(true);
            window_.controls().release_all();
            preferences_.save();
            complain(preferences_.errors());
        }
        return outcome != Menu::Outcome::quit;
    }

    void toggle(const WindowEvents& events) {
        shows_help_ = shows_help_ != events.has(Action::help);
        shows_tiles_ = shows_tiles_ != events.has(Action::buffers);
        shows_automap_ = shows_automap_ != events.has(Action::automap);
        shows_statistics_ = shows_statistics_ != events.has(Action::statistics);
        settings_.fullscreen = settings_.fullscreen != events.has(Action::fullscreen);
        automap_span_ *= events.has(Action::zoom_out) ? automap_zoom_step : 1;
        automap_span_ /= events.has(Action::zoom_in) ? automap_zoom_step : 1;
        automap_span_ = std::clamp(automap_span_, 128.0, 32768.0);
        if (events.has(Action::vsync)) {
            settings_.vsync = !settings_.vsync;
            notify(settings_.vsync ? "Vsync on" : "Vsync off");
        }
        if (events.has(Action::camera)) {
            settings_.camera = static_cast<Rig>((slot(settings_.camera) + 1) % rig_names.size());
        }
        if (events.has(Action::slow_motion)) {
            slow_motion_ = slow_motion_ ? std::nullopt : std::optional(0.0);
            frozen_.reset();
        }
    }

    void play(const WindowEvents& events) {
        const Controls& controls = window_.controls();
        if (slow_motion_) {
            const double forward_pace = controls.is_held(Action::turn_right) ? 4 : 1;
            const double pace = controls.is_held(Action::turn_left) ? -2 : forward_pace;
            slow_motion_ =
                std::clamp(*slow_motion_ + pace * seconds_ / slow_motion_seconds, 0.0, 1.0);
            return;
        }
        const bool was_playing_back = loop_.is_playing_back();
        loop_.run(seconds_, controls, events);
        if (was_playing_back && !loop_.is_playing_back()) {
            notify("The replay has ended; the controls are yours");
        }
    }

    void apply_settings() {
        if (settings_ == applied_) {
            return;
        }
        if (settings_.camera != applied_.camera) {
            campaign_.camera = rig_names[slot(settings_.camera)];
        }
        window_.set_fullscreen(settings_.fullscreen);
        window_.set_vsync(settings_.vsync);
        window_.controls().bindings = settings_.keys;
        applied_ = settings_;
    }

    void follow_files() {
        seconds_to_poll_ -= seconds_;
        if (seconds_to_poll_ > 0) {
            return;
        }
        seconds_to_poll_ = seconds_between_polls;
        if (const std::optional<std::string> file = reloader_.poll()) {
            notify("Reloaded " + *file);
            complaints_.clear();
            frozen_.reset();
        }
        const auto text_of = [](const Message& message) { return to_string(message); };
        if (const std::vector<Message> errors = reloader_.errors();
            !std::ranges::equal(errors, reload_errors_, {}, text_of, text_of)) {
            std::ranges::for_each(errors, print_message);
            reload_errors_ = errors;
        }
        complain(setup_.take_errors());
        if (std::exchange(title_, title_of(campaign_.level().name)) !=
            title_of(campaign_.level().name)) {
            window_.set_title(title_);
        }
    }

    void draw(const Canvas& canvas, const WindowEvents& events) {
        const Framing framing = loop_.framing();
        Scene scene = with_options(
            campaign_.director().stage(campaign_.play(), campaign_.play().level.lighting, framing,
                                       true, loop_.fraction(), renderer_.runner()),
            options_);
        scene.shadows = settings_.shadows;
        scene.brightness = settings_.brightness;
        scene.is_antialiased = settings_.antialias;
        if (settings_.bilinear || scene.filter == Filter::bilinear) {
            scene.filter = settings_.bilinear ? std::optional(Filter::bilinear) : std::nullopt;
        }
        const FrameClock::time_point start = FrameClock::now();
        std::string caption = notice_seconds_left_ > 0 ? notice_ : "";
        if (slow_motion_) {
            caption = draw_frozen(scene, *slow_motion_, canvas) +
                      with_key_hints(
                          "    ({turn_left}: back; {turn_right}: faster; {slow_motion}: resume)",
                          key_hints(settings_.keys));
        } else if (shows_automap_) {
            scene.viewpoint = framing.eye;
            scene.cutaway = nullptr;
            draw_automap(scene, automap_span_, canvas);
        } else {
            draw_scaled(scene, canvas);
        }
        times_.add(1000 * Seconds(FrameClock::now() - start).count(), 1000 * seconds_);

        if (events.has(Action::screenshot) && !menu_) {
            save_screenshot(canvas);
        }
        if (!slow_motion_ && !shows_automap_ && !shows_tiles_ && !shows_help_ && !menu_) {
            draw_hud(canvas, campaign_.play(), framing, options_.projection.pixel_aspect,
                     key_hints(settings_.keys));
        }
        draw_overlays(canvas, framing.eye, caption);
    }

    [[nodiscard]] double render_scale() const {
        return settings_.render_scale.value_or(auto_scale_.scale());
    }

    void draw_scaled(const Scene& scene, const Canvas& canvas) {
        const FrameClock::time_point start = FrameClock::now();
        const auto scaled = [&](int side) {
            return std::max(static_cast<int>(std::lround(side * render_scale())), 1);
        };
        Canvas picture = canvas;
        if (render_scale() < 1) {
            small_.resize(slot(scaled(canvas.width)) * slot(scaled(canvas.height)));
            picture = {small_.data(), scaled(canvas.width), scaled(canvas.height),
                       scaled(canvas.width)};
        }
        statistics_ =
            viewer_.draw(renderer_, scene, {picture}, shows_tiles_ ? Buffer::tiles : options_.view);
        if (render_scale() < 1) {
            renderer_.enlarge(picture, canvas);
        }
        if (!settings_.render_scale) {
            auto_scale_.add(Seconds(FrameClock::now() - start).count(), seconds_, window_.period());
        }
    }

    void draw_overlays(const Canvas& canvas, const Viewpoint& eye, const std::string& caption) {
        if (shows_statistics_) {
            draw_statistics(canvas, times_, details(eye, canvas));
        }
        if (menu_) {
            menu_->draw(canvas);
        } else if (shows_help_) {
            draw_help(canvas, settings_.keys);
        } else if (!caption.empty()) {
            draw_panel(canvas, caption, slow_motion_ ? 1 : 0.9);
        }
        std::vector<Message> errors = reload_errors_;
        if (complaint_seconds_left_ > 0) {
            errors.insert(errors.end(), complaints_.begin(), complaints_.end());
        }
        draw_errors(canvas, errors);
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
        const std::string spent = budgets_spent(statistics_);
        return fmt::format(
            "{}x{} at {:.0f}%, {}, threads: {}, vsync {}\n{} spans, portal depth {}\n"
            "sector {} at {:.0f}, {:.0f}, {:.0f}; yaw {:.0f}{}",
            canvas.width, canvas.height, 100 * render_scale(), name_of(options_.simd),
            renderer_.threads(), settings_.vsync ? "on" : "off", statistics_.spans,
            statistics_.sweep.deepest,
            number_of(campaign_.level().world.sector(view.eye.sector).id), eye.x, eye.y, eye.z,
            wrap_degrees(view.yaw), spent.empty() ? "" : "\nover budget: " + spent);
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
    Campaign& campaign_;
    const Options& options_;
    Preferences& preferences_;
    Settings& settings_;
    GameWindow& window_;
    GameLoop loop_;
    Reloader reloader_;
    FrameRenderer renderer_;
    BufferViewer viewer_;
    AutoScale auto_scale_;
    AlignedVector<Pixel> small_; ///< The picture, at a render scale under 1.
    FrameStatistics statistics_;
    FrameTimes times_;
    double seconds_ = 0; ///< Since the last frame.

    Settings applied_;
    std::string title_;
    double seconds_to_poll_ = 0;

    std::optional<Menu> menu_;
    bool shows_help_ = false;
    bool shows_automap_ = false;
    bool shows_tiles_ = false;
    bool shows_statistics_ = false;
    double automap_span_ = 1280;
    std::optional<double> slow_motion_; ///< How far it has got.
    std::unique_ptr<Frozen> frozen_;
    std::string notice_;
    double notice_seconds_left_ = 0;
    std::vector<Message> reload_errors_;
    std::vector<Message> complaints_;
    double complaint_seconds_left_ = 0;
};

} // namespace

void run_session(Setup& setup, const Options& options, Preferences& preferences, GameWindow& window,
                 Recorder* recorder, const Report& report) {
    Session session(setup, options, preferences, window, recorder);
    if (std::string cause; !session.run(cause)) {
        report.error(0, "cannot draw in the window: {}", cause);
    }
}

std::string title_of(const std::string& level) {
    return level + " - Lintel";
}

} // namespace lintel
