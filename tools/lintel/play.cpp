// `lintel play`: opens the window, and saves the settings and any recording afterwards.
#include "overlay.hpp"
#include "session.hpp"

#include "core/file_watch.hpp"
#include "core/text.hpp"
#include "os/files.hpp"

#include <thread>

namespace lintel {
namespace {

/// Checked before playing, so that a session is not lost to a bad path.
bool can_record_to(const std::filesystem::path& path) {
    const Console console(path);
    const std::filesystem::path folder = std::filesystem::absolute(link_target(path)).parent_path();
    if (std::filesystem::is_directory(path) ||
        (!is_special_file(path) && os::check_writable(folder))) {
        console.report().error(
            0, "cannot record there: it is not a file in a folder that can be written");
    }
    return console.status() == ExitStatus::success;
}

/// A session cannot be played again, so one that cannot be saved is printed.
bool save_recording(Recorder& recorder, const std::filesystem::path& path) {
    const Console console(path);
    if (recorder.finish(console.report())) {
        return true;
    }
    console.report().warn(0, "the replay is on standard output instead");
    fmt::print("{}", format_replay(recorder.replay()));
    return false;
}

/// The window, which opens as soon as there is something to show.
class LateWindow {
public:
    explicit LateWindow(const Options& options) : options_(options) {}

    /// Null if it cannot be opened.
    GameWindow* open(const std::string& title) {
        if (!preferences) {
            const Settings& settings = preferences.emplace(options_).now;
            window_ = GameWindow::open(
                {title, options_.width, options_.height, settings.fullscreen, settings.vsync},
                cause);
        }
        return window_ ? &*window_ : nullptr;
    }

    /// As Options::show_bake.
    bool show_bake(const std::string& level, double fraction) {
        constexpr std::chrono::milliseconds between_frames{100};
        if (std::chrono::steady_clock::now() < next_frame_) {
            return true;
        }
        GameWindow* const window = open(title_of(level));
        const bool is_shown =
            window != nullptr &&
            window->present([&](const Canvas& canvas) { draw_progress(canvas, level, fraction); },
                            cause);
        next_frame_ = std::chrono::steady_clock::now() + between_frames;
        return is_shown && !window->is_closing();
    }

    /// If the map's scripts are what keeps it from loading, shows their errors until one of its
    /// files changes. False if they are not, or the player gives up.
    bool wait_for_mended_scripts() {
        std::vector<Message> errors;
        FileSet files{options_.map};
        const Report report(errors, options_.map);
        if (const std::optional<LoadedLevel> level =
                is_special_file(options_.map) ? std::nullopt
                                              : load_level(address_in(options_), report, &files)) {
            check_actions(*level->materials.definitions, report);
        }
        std::erase_if(errors, [](const Message& message) {
            return message.severity != Severity::error ||
                   !lowercase(message.file).ends_with(".lua");
        });
        FileWatch watch;
        std::ranges::for_each(files, [&](const std::filesystem::path& file) { watch.add(file); });
        GameWindow* const window =
            errors.empty() ? nullptr : open(title_of(options_.map.stem().string()));
        const auto draw = [&](const Canvas& canvas) {
            fill_rect(canvas, {0, 0, canvas.width, canvas.height}, panel_color);
            draw_errors(canvas, errors, waiting_for_script);
        };
        while (window != nullptr && window->present(draw, cause)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            const WindowEvents events = window->poll();
            window->hold_mouse(false);
            if (events.is_closed || events.has_any(menu_keys)) {
                break;
            }
            if (watch.has_changed()) {
                window->hold_mouse(true);
                return true;
            }
        }
        return false;
    }

    std::optional<Preferences> preferences; ///< Once open() has been called.
    std::string cause;

private:
    const Options& options_;
    std::optional<GameWindow> window_;
    std::chrono::steady_clock::time_point next_frame_;
};

} // namespace

ExitStatus run_play(const Options& options) {
    LateWindow late(options);
    Options with_window = options;
    with_window.show_bake = [&](const std::string& level, double fraction) {
        return late.show_bake(level, fraction);
    };
    if (!options.record.empty() && !can_record_to(options.record)) {
        return ExitStatus::bad_input;
    }
    bool has_played = false;
    const auto play = [&](Setup& setup) {
        has_played = true;
        const Console console("lintel");
        GameWindow* const window = late.open(title_of(setup.campaign.level()));
        if (window == nullptr || !late.preferences) {
            console.report().error(
                0,
                "cannot open a window: {}; render, columns, replay, bench, bake, check "
                "and import need none",
                late.cause);
            return console.status();
        }
        Preferences& preferences = *late.preferences;
        std::optional<Recorder> recorder;
        if (!options.record.empty()) {
            const Console start(options.record, Severity::note);
            recorder.emplace(options.record,
                             Replay{setup.start,
                                    {},
                                    identify_map(options.map, options.wad),
                                    setup.campaign.level().choice},
                             start.report());
            if (start.status() != ExitStatus::success) {
                return start.status();
            }
        }
        run_session(setup, options, preferences, *window, recorder ? &*recorder : nullptr,
                    console.report());
        preferences.save();
        const bool saved = !recorder || save_recording(*recorder, options.record);
        return saved ? console.status() : ExitStatus::bad_input;
    };
    for (;;) {
        const ExitStatus status = with_lit_setup(
            with_window, play, std::array{OutputFile{options.record, OutputKind::replay}});
        if (has_played || status != ExitStatus::bad_input || !late.wait_for_mended_scripts()) {
            return status;
        }
    }
}

} // namespace lintel
