// `lintel play`: opens the window, and saves the settings and any recording afterwards.
#include "os/files.hpp"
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

} // namespace

ExitStatus run_play(const Options& options) {
    if (!options.record.empty() && !can_record_to(options.record)) {
        return ExitStatus::bad_input;
    }
    const auto play = [&](Setup& setup) {
        const Console console("lintel");
        std::string cause;
        Preferences preferences(options);
        std::optional<GameWindow> window =
            GameWindow::open({title_of(setup.campaign), options.width, options.height,
                              preferences.now.fullscreen, preferences.now.vsync},
                             cause);
        if (!window) {
            console.report().error(
                0,
                "cannot open a window: {}; render, columns, replay, bench, bake, check "
                "and import need none",
                cause);
            return console.status();
        }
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
    return with_lit_setup(options, play,
                          std::array{OutputFile{options.record, OutputKind::replay}});
}

} // namespace lintel
