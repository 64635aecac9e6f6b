// `lintel play`: opens the window, and saves what a session leaves.
#include "session.hpp"

#include <unistd.h>

namespace lintel {
namespace {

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

/// A session cannot be played again, so one that cannot be saved is printed.
bool save_recording(const Replay& recording, const std::filesystem::path& path) {
    const Console console(path);
    const std::string text = format_replay(recording);
    if (write_file(path, text, console.report())) {
        return true;
    }
    console.report().warn(0, "the replay is on standard output instead");
    fmt::print("{}", text);
    return false;
}

} // namespace

ExitStatus run_play(const Options& options) {
    if (!options.record.empty() && !can_record_to(options.record)) {
        return ExitStatus::bad_input;
    }
    return with_lit_setup(options, [&](Setup& setup) {
        const Console console("lintel");
        std::string cause;
        Preferences preferences(options);
        std::optional<GameWindow> window =
            GameWindow::open({title_of(setup.journey), options.width, options.height,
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
        const Replay recording =
            run_session(setup, options, preferences, *window, console.report());
        preferences.save();
        const bool saved = options.record.empty() || save_recording(recording, options.record);
        return saved ? console.status() : ExitStatus::bad_input;
    });
}

} // namespace lintel
