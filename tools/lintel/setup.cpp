// Loads the level, replay and module for a subcommand, and prints the resulting messages.
#include "setup.hpp"

#include "key_map.hpp"

#include "abridge.hpp"
#include "core/text.hpp"
#include "os/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fmt/ranges.h>
#include <thread>
#include <utility>

namespace lintel {
namespace {

/// As printable(), but tabs and line breaks stay.
std::string printable_lines(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of("\t\n"), text.size());
    std::string shown = printable(text.substr(0, end));
    for (std::size_t start = end; start < text.size();) {
        const std::size_t next = std::min(text.find_first_of("\t\n", start + 1), text.size());
        shown.append(1, text[start]).append(printable(text.substr(start + 1, next - start - 1)));
        start = next;
    }
    return shown;
}

void light(LoadedLevel& level, const Options& options) {
    if (const CachedBake bake = bake_showing_progress(level, options); !bake.failure.empty()) {
        Console(bake.file).report().warn(0, "the bake is not cached: {}", bake.failure);
    }
}

bool has_camera(const LoadedLevel& level, const CameraName& camera, const Report& report) {
    std::vector<std::string_view> known(rig_names.begin(), rig_names.end());
    for (const auto& entry : level.logic.cameras) {
        known.emplace_back(entry.first);
    }
    const bool is_known = std::ranges::count(known, camera) > 0;
    if (!is_known) {
        report.error(0, "there is no camera {}; there are {}", quote(camera),
                     fmt::to_string(fmt::join(known, ", ")));
    }
    return is_known;
}

void warn_of_unknown_actions(const Replay& replay, const Definitions& definitions,
                             const Report& report) {
    std::set<std::string> unknown;
    for (const ReplayStep& step : replay.steps) {
        unknown.insert(step.input.actions.begin(), step.input.actions.end());
    }
    for (const ActionDefinition& action : definitions.actions) {
        unknown.erase(action.name);
    }
    for (const std::string& name : unknown) {
        report.warn(0, "the map's scripts declare no action {}", quote(name));
    }
}

Campaign::Loader loader_for(const Options& options, bool is_lit) {
    if (options.replay.empty() && options.load.empty() && !options.is_playing) {
        return {};
    }
    return [&options, is_lit](const MapAddress& address, const Report& report) {
        std::optional<LoadedLevel> level = load_level(address, report);
        if (level && is_lit) {
            light(*level, options);
        }
        return level;
    };
}

std::optional<Setup> set_up(const Options& options, bool is_lit,
                            std::span<const OutputFile> outputs, ExitStatus& failure) {
    std::optional<Console> console(std::in_place, options.map);
    const Report& report = console->report();
    failure = ExitStatus::bad_input;
    std::optional<Replay> replay =
        options.replay.empty() ? Replay{} : load_replay(options.replay, report);
    MapAddress address = address_in(options);
    address.wad.game = choice_in(options, replay ? replay->choice : GameChoice{});
    std::optional<LoadedLevel> level = load_level(address, report);
    const std::optional<SavedGame> saved =
        options.load.empty() ? SavedGame{} : read_save(options.load, report);
    if (level) {
        check_actions(*level->materials.definitions, report);
    }
    Module module;
    if (!level || !replay || !saved || report.has_errors() ||
        (!options.game.empty() && !module.load(options.game, report))) {
        return std::nullopt;
    }
    if (!may_write(outputs, options, level->materials, report)) {
        failure = ExitStatus::bad_call;
        return std::nullopt;
    }
    std::vector<Message> warnings;
    warn_of_wrong_map(*replay, options.map, options.wad, Report(warnings, options.replay));
    warn_of_unknown_actions(*replay, *level->materials.definitions,
                            Report(warnings, options.replay));
    std::ranges::for_each(warnings, print_message);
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
    if (!has_camera(*level, options.camera, report)) {
        failure = ExitStatus::bad_call;
        return std::nullopt;
    }
    module.provide_shaders(level->materials);
    warn_of_missing_shaders(level->materials, report);
    console.reset();
    if (is_lit) {
        light(*level, options);
    }
    GameInfo game = level->materials.definitions->game;
    game.id = game.id.empty() ? options.id : game.id;
    Campaign campaign(std::move(*level), *spawn, address, loader_for(options, is_lit));
    if (!options.original.empty()) {
        campaign.stand_in_for({options.original, address.wad});
    }
    campaign.camera = options.camera;
    campaign.module = std::move(module);
    campaign.module.provide_shaders(campaign.level().materials);
    campaign.module_path = options.game;
    failure = ExitStatus::bad_input;
    if (!options.load.empty() && !campaign.load(*saved, Console(options.load).report())) {
        return std::nullopt;
    }
    return Setup{std::move(campaign), std::move(*replay), start, std::move(warnings),
                 std::move(game)};
}

ExitStatus run_on_setup(const Options& options, bool is_lit,
                        FunctionRef<ExitStatus(Setup&)> command,
                        std::span<const OutputFile> outputs) {
    ExitStatus status = ExitStatus::bad_input;
    if (std::optional<Setup> setup = set_up(options, is_lit, outputs, status)) {
        const auto has_failed = [&] { return !options.is_playing && setup->campaign.failure(); };
        status = has_failed() ? status : command(*setup);
        if (has_failed()) {
            setup->campaign.messages.push_back(setup->campaign.failure().value_or(Message{}));
        }
        return setup->take_errors().empty() ? status : ExitStatus::bad_input;
    }
    return status;
}

} // namespace

void print_message(const Message& message) {
    static_cast<void>(std::fputs((to_string(message) + '\n').c_str(), stderr));
}

Console::~Console() {
    // Checks run one kind at a time, but a reader goes down the file. Errors come last, so that
    // warnings cannot scroll them away.
    std::ranges::stable_sort(messages_, {}, [](const Message& message) {
        return std::tuple<bool, const std::string&, int>(message.severity == Severity::error,
                                                         message.file, message.line);
    });
    std::erase_if(messages_, [&](const Message& message) { return message.severity < least_; });
    std::ranges::for_each(abridges_ ? abridged(messages_) : messages_, print_message);
}

int Console::count(Severity severity) const {
    return static_cast<int>(std::ranges::count(messages_, severity, &Message::severity));
}

std::vector<Message> Setup::take_errors() {
    std::vector<Message> errors = std::exchange(campaign.messages, {});
    std::erase_if(errors,
                  [](const Message& message) { return message.severity != Severity::error; });
    std::ranges::for_each(errors, print_message);
    return errors;
}

bool Setup::advance(const Input& input) {
    if (campaign.failure()) {
        return false;
    }
    campaign.advance(input);
    for (const std::string& line : campaign.play().events.printed) {
        fmt::print(stderr, "{}\n", printable_lines(line));
    }
    return !campaign.failure();
}

bool Setup::play_out() {
    Playback playback(replay);
    std::optional<Input> input = playback.next();
    while (input && advance(*input)) {
        input = playback.next();
    }
    return !input;
}

Scene Setup::scene(const Options& options) const {
    return with_options(campaign.director().stage(
                            campaign.play(), campaign.framing(options.projection.fov), options.hud),
                        options);
}

GameChoice choice_in(const Options& options, const GameChoice& recorded) {
    const GameChoice& given = options.wad.game;
    return {options.given.contains("--skill") ? given.skill : recorded.skill,
            given.has_monsters && recorded.has_monsters,
            given.gives_portal_gun || recorded.gives_portal_gun};
}

MapAddress address_in(const Options& options) {
    return {options.map, options.wad,
            options.original.empty() ? std::nullopt
                                     : std::optional(options.original.parent_path())};
}

Scene with_options(Scene scene, const Options& options) {
    scene.projection.pixel_aspect = options.projection.pixel_aspect;
    scene.shows_things = !options.no_things;
    scene.shadows = options.shadows;
    scene.filter = options.filter;
    scene.brightness = options.brightness;
    scene.is_antialiased = options.antialias;
    return scene;
}

ExitStatus with_setup(const Options& options, FunctionRef<ExitStatus(Setup&)> command,
                      std::span<const OutputFile> outputs) {
    return run_on_setup(options, false, command, outputs);
}

ExitStatus with_lit_setup(const Options& options, FunctionRef<ExitStatus(Setup&)> command,
                          std::span<const OutputFile> outputs) {
    return run_on_setup(options, true, command, outputs);
}

CachedBake bake_showing_progress(LoadedLevel& level, const Options& options) {
    using Clock = std::chrono::steady_clock;

    // A terminal gets one line that counts up. A log gets a line for each quarter, and only from
    // `lintel bake` or a bake that keeps one waiting.
    const bool is_terminal = os::is_standard_error_a_terminal();
    const int step = is_terminal ? 1 : 25;
    const Clock::time_point quiet_until =
        Clock::now() + std::chrono::seconds(is_terminal || options.is_baking ? 0 : 3);
    int shown = 0;
    const std::thread::id main_thread = std::this_thread::get_id();
    const auto progress = [&](double fraction) {
        const int percent = static_cast<int>(fraction * 100 + 1e-6) / step * step;
        if (percent > shown && Clock::now() >= quiet_until) {
            shown = percent;
            fmt::print(stderr, "Baking light: {}%{}", percent,
                       is_terminal && percent < 100 ? '\r' : '\n');
        }
        return !options.show_bake || std::this_thread::get_id() != main_thread ||
               options.show_bake(level.name, fraction);
    };
    return light_level(
        level, {.threads = options.threads, .is_forced = options.force, .progress = progress});
}

} // namespace lintel
