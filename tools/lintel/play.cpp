// `lintel play`: opens the window, and saves the settings and any recording afterwards.
#include "overlay.hpp"
#include "session.hpp"

#include "core/file_watch.hpp"
#include "core/text.hpp"
#include "os/files.hpp"
#include "platform/page.hpp"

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

/// All that a game in the window needs. In a browser it outlives main().
class WindowedGame {
public:
    explicit WindowedGame(Options options) : options_(std::move(options)) {
        options_.show_bake = std::bind_front(&LateWindow::show_bake, &late_);
    }
    WindowedGame(const WindowedGame&) = delete;
    WindowedGame& operator=(const WindowedGame&) = delete;
    ~WindowedGame() = default;

    bool start() {
        do {
            status_ = with_lit_setup(
                options_, [this](Setup& setup) { return open(setup_.emplace(std::move(setup))); },
                std::array{OutputFile{options_.record, OutputKind::replay}});
        } while (!setup_ && status_ == ExitStatus::bad_input && !page::exists &&
                 late_.wait_for_mended_scripts());
        return status_ == ExitStatus::success;
    }

    bool run_frame() {
        const Console console("lintel");
        if (session_(console.report())) {
            return true;
        }
        session_ = nullptr;
        if (late_.preferences) {
            late_.preferences->save();
        }
        const bool is_saved = !recorder_ || save_recording(*recorder_, options_.record);
        status_ = setup_ && setup_->take_errors().empty() && is_saved ? console.status()
                                                                      : ExitStatus::bad_input;
        return false;
    }

    [[nodiscard]] ExitStatus status() const { return status_; }

private:
    ExitStatus open(Setup& setup) {
        GameWindow* const window = late_.open(title_of(setup.campaign.level()));
        if (window == nullptr || !late_.preferences) {
            Console("lintel").report().error(0,
                                             "cannot open a window: {}; render, columns, replay, "
                                             "bench, bake, check and import need none",
                                             late_.cause);
            return ExitStatus::bad_input;
        }
        if (!options_.record.empty()) {
            const Console start(options_.record, Severity::note);
            recorder_.emplace(options_.record,
                              Replay{setup.start,
                                     {},
                                     identify_map(options_.map, options_.wad),
                                     setup.campaign.level().choice},
                              start.report());
            if (start.status() != ExitStatus::success) {
                return start.status();
            }
        }
        session_ = start_session(setup, options_, *late_.preferences, *window,
                                 recorder_ ? &*recorder_ : nullptr);
        return ExitStatus::success;
    }

    Options options_;
    LateWindow late_{options_};
    std::optional<Setup> setup_;
    std::optional<Recorder> recorder_;
    SessionFrame session_;
    ExitStatus status_ = ExitStatus::success;
};

} // namespace

ExitStatus run_play(const Options& options) {
    if (!options.record.empty() && !can_record_to(options.record)) {
        return ExitStatus::bad_input;
    }
    const auto game = std::make_shared<WindowedGame>(options);
    if (game->start()) {
        run_frames(std::bind_front(&WindowedGame::run_frame, game));
    }
    return game->status();
}

} // namespace lintel
