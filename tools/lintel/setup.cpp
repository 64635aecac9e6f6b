// Loading, and printing what loading has to say.
#include "setup.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>

namespace lintel {
namespace {

std::optional<Setup> set_up(const Options& options, ExitStatus& failure) {
    const Console console(options.map);
    const Report& report = console.report();
    failure = ExitStatus::bad_input;
    std::optional<LoadedLevel> level = load_level(options.map, options.wad, report);
    std::optional<Replay> replay =
        options.replay.empty() ? Replay{} : load_replay(options.replay, report);
    if (!level || !replay) {
        return std::nullopt;
    }
    const StartRequest start = options.start.over(replay->start);
    std::string cause;
    const std::optional<Spawn> spawn = find_spawn(*level, start, cause);
    if (!spawn) {
        const bool is_the_callers = options.start.at || options.start.sector;
        const bool is_the_replays = !is_the_callers && (start.at || start.sector);
        report.about(is_the_replays ? options.replay : options.map)
            .error(0, "cannot start there: {}", cause);
        failure = is_the_callers ? ExitStatus::bad_call : ExitStatus::bad_input;
        return std::nullopt;
    }
    const Player player = spawn_player(level->world, *spawn);
    return Setup{std::move(*level), std::move(*replay), start, player};
}

} // namespace

Console::~Console() {
    // Checks run one kind at a time, but a reader goes down the file.
    std::ranges::stable_sort(
        messages_, {}, [](const Message& message) { return std::tie(message.file, message.line); });
    for (const Message& message : messages_) {
        if (message.severity >= least_) {
            static_cast<void>(std::fputs((to_string(message) + '\n').c_str(), stderr));
        }
    }
}

int Console::count(Severity severity) const {
    return static_cast<int>(std::ranges::count(messages_, severity, &Message::severity));
}

void Setup::play_out() {
    Playback playback(replay);
    while (const std::optional<Input> input = playback.next()) {
        play_tick(level.world, player, *input);
    }
}

ExitStatus with_setup(const Options& options, FunctionRef<ExitStatus(Setup&)> command) {
    ExitStatus failure = ExitStatus::bad_input;
    std::optional<Setup> setup = set_up(options, failure);
    return setup ? command(*setup) : failure;
}

ExitStatus with_lit_setup(const Options& options, FunctionRef<ExitStatus(Setup&)> command) {
    return with_setup(options, [&](Setup& setup) {
        if (const CachedBake bake = bake_showing_progress(setup.level, options);
            !bake.failure.empty()) {
            Console(bake.file).report().warn(0, "the bake is not cached: {}", bake.failure);
        }
        return command(setup);
    });
}

CachedBake bake_showing_progress(LoadedLevel& level, const Options& options) {
    using Clock = std::chrono::steady_clock;

    // A terminal gets one line that counts up. A log gets a line for each quarter, and only from
    // `lintel bake` or a bake that keeps one waiting.
    const bool is_terminal = ::isatty(STDERR_FILENO) != 0;
    const int step = is_terminal ? 1 : 25;
    const Clock::time_point quiet_until =
        Clock::now() + std::chrono::seconds(is_terminal || options.is_baking ? 0 : 3);
    int shown = 0;
    const auto progress = [&](double share) {
        const int percent = static_cast<int>(share * 100 + 1e-6) / step * step;
        if (percent > shown && Clock::now() >= quiet_until) {
            shown = percent;
            fmt::print(stderr, "Baking light: {}%{}", percent,
                       is_terminal && percent < 100 ? '\r' : '\n');
        }
        return true;
    };
    return light_level(
        level, {.threads = options.threads, .is_forced = options.force, .progress = progress});
}

} // namespace lintel
