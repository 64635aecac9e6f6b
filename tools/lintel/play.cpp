// `lintel play`: opens the window, and saves the settings and any recording afterwards.
#include "os/files.hpp"
#include "overlay.hpp"
#include "session.hpp"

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
    const auto play = [&](Setup& setup) {
        const Console console("lintel");
        GameWindow* const window = late.open(title_of(setup.campaign.level().name));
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
                             Replay{setup.start, {}, identify_map(options.map, options.wad)},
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
    return with_lit_setup(with_window, play,
                          std::array{OutputFile{options.record, OutputKind::replay}});
}

} // namespace lintel
