// Reading, writing, recording and playing replays.
#include "campaign/replay.hpp"

#include "campaign/load.hpp"
#include "core/file.hpp"
#include "core/text.hpp"
#include "core/toml_reader.hpp"
#include "core/toml_writer.hpp"
#include "map/sector_file.hpp"

namespace lintel {
namespace {

constexpr Range large{-max_coordinate, max_coordinate};

struct Axis {
    std::string_view key;
    double Input::* value;
    Range range;
};

constexpr std::array axes{Axis{"forward", &Input::forward, {-1, 1}},
                          Axis{"strafe", &Input::strafe, {-1, 1}},
                          Axis{"turn", &Input::turn, large}, Axis{"look", &Input::look, large}};

constexpr Range choice_range{1, 100'000};

StartRequest read_start(TableReader& table) {
    StartRequest start;
    if (const auto id = table.optional("sector").integer({0, std::numeric_limits<int>::max()})) {
        start.sector = SectorId{*id};
    }
    start.at = table.optional("at").pair(large);
    start.eye_z = table.optional("eye").number(large);
    start.yaw = table.optional("yaw").number(large);
    start.pitch = table.optional("pitch").number({-90, 90});
    return start;
}

ReplayStep read_step(TableReader& table) {
    ReplayStep step;
    step.ticks = table.required("ticks").integer({1, max_replay_ticks}).value_or(1);
    for (const Axis& axis : axes) {
        step.input.*axis.value = table.optional(axis.key).number(axis.range).value_or(0);
    }
    for (const InputButton& button : input_buttons) {
        step.input.*button.member = table.optional(button.name).flag().value_or(false);
    }
    step.input.reload = table.optional("reload").flag().value_or(false);
    step.input.choice = table.optional("choose").integer(choice_range).value_or(0);
    const Value actions = table.optional("actions");
    for (const Value& action : actions.is_text() ? std::vector{actions} : actions.list()) {
        step.input.actions.push_back(lowercase(action.text().value_or("")));
    }
    return step;
}

std::string format_start(const StartRequest& start) {
    std::string text;
    if (start.sector) {
        text += fmt::format("sector = {}\n", number_of(*start.sector));
    }
    if (start.at) {
        text += fmt::format("at = [{}, {}]\n", start.at->x, start.at->y);
    }
    for (const auto& [key, value] :
         {std::pair{"eye", start.eye_z}, {"yaw", start.yaw}, {"pitch", start.pitch}}) {
        text += value ? fmt::format("{} = {}\n", key, *value) : "";
    }
    return text.empty() ? "" : "\n[start]\n" + text;
}

std::string format_replay_map(const ReplayMap& map) {
    std::string text;
    for (const auto& [key, value] :
         {std::pair{"map", map.file}, {"wad_map", map.wad_map}, {"map_hash", map.hash}}) {
        text += value.empty() ? "" : fmt::format("{} = {}\n", key, quote(value));
    }
    return text;
}

std::string format_choice(const GameChoice& choice) {
    return (choice.skill != default_skill ? fmt::format("skill = {}\n", choice.skill) : "") +
           (choice.has_monsters ? "" : "monsters = false\n") +
           (choice.gives_portal_gun ? "portal_gun = true\n" : "");
}

std::string describe(const ReplayMap& map) {
    return map.wad_map.empty() ? quote(map.file)
                               : fmt::format("{} of {}", map.wad_map, quote(map.file));
}

} // namespace

Input ReplayStep::each_tick() const {
    Input per_tick = input;
    per_tick.turn /= ticks;
    per_tick.look /= ticks;
    return per_tick;
}

void Replay::record(const Input& input) {
    // Turns are never summed, since dividing the sum again might not give the same bits.
    if (!steps.empty() && steps.back().input == input && input.turn == 0 && input.look == 0) {
        ++steps.back().ticks;
    } else {
        steps.push_back({1, input});
    }
}

std::optional<Input> Playback::next() {
    if (steps_.empty()) {
        return std::nullopt;
    }
    const ReplayStep& step = steps_.front();
    if (++ticks_done_ == step.ticks) {
        steps_ = steps_.subspan(1);
        ticks_done_ = 0;
    }
    return step.each_tick();
}

std::optional<Replay> parse_replay(std::string_view text, const Report& report) {
    Replay replay;
    std::int64_t ticks = 0;
    TableReader::read_document(text, replay_format, report, [&](TableReader& file) {
        replay.map = {file.optional("map").text().value_or(""),
                      file.optional("wad_map").text().value_or(""),
                      file.optional("map_hash").text().value_or("")};
        replay.choice = {file.optional("skill").integer(skill_range).value_or(default_skill),
                         file.optional("monsters").flag().value_or(true),
                         file.optional("portal_gun").flag().value_or(false)};
        file.optional("start").table([&](TableReader& table) { replay.start = read_start(table); });
        file.optional("step").tables([&](TableReader& table) {
            table.call_it(fmt::format("step {}", replay.steps.size() + 1));
            replay.steps.push_back(read_step(table));
            ticks += replay.steps.back().ticks;
        });
    });
    if (ticks > max_replay_ticks) {
        report.error(0, "the replay has {} ticks, and the limit is {} (24 hours)", ticks,
                     max_replay_ticks);
    }
    return report.has_errors() ? std::nullopt : std::optional(std::move(replay));
}

std::optional<Replay> load_replay(const std::filesystem::path& path, const Report& report) {
    const std::optional<std::string> text = read_file(path, max_replay_bytes, report);
    return text ? parse_replay(*text, report.about(path)) : std::nullopt;
}

std::string format_step(const ReplayStep& step) {
    std::string text = fmt::format("\n[[step]]\nticks = {}\n", step.ticks);
    for (const Axis& axis : axes) {
        const double value = step.input.*axis.value;
        text += value != 0 ? fmt::format("{} = {}\n", axis.key, value) : "";
    }
    for (const InputButton& button : input_buttons) {
        text += step.input.*button.member ? fmt::format("{} = true\n", button.name) : "";
    }
    text += step.input.reload ? "reload = true\n" : "";
    text += step.input.choice > 0 ? fmt::format("choose = {}\n", step.input.choice) : "";
    text +=
        step.input.actions.empty() ? "" : fmt::format("actions = {}\n", toml(step.input.actions));
    return text;
}

std::string format_replay(const Replay& replay) {
    std::string text = fmt::format("format = {}\n", replay_format) + format_replay_map(replay.map) +
                       format_choice(replay.choice) + format_start(replay.start);
    for (const ReplayStep& step : replay.steps) {
        text += format_step(step);
    }
    return text;
}

ReplayMap identify_map(const std::filesystem::path& path, const WadChoice& wad) {
    std::vector<Message> ignored;
    const std::optional<MapSource> source =
        is_special_file(path) ? std::nullopt : read_map_source(path, wad, Report(ignored, ""));
    const ReplayMap map{path.filename().string(),
                        source && is_wad_path(path) ? source->map.name : "",
                        source ? hash_of_bytes(format_map(source->map)) : ""};

    // TOML cannot hold a name that is not UTF-8. The hash then stands alone.
    ignored.clear();
    const bool can_be_read =
        parse_replay(format_replay({.map = map}), Report(ignored, "")).has_value();
    return can_be_read ? map : ReplayMap{.hash = map.hash};
}

void warn_of_wrong_map(const Replay& replay, const std::filesystem::path& path,
                       const WadChoice& wad, const Report& report) {
    const ReplayMap& wanted = replay.map;
    const bool needs_reading = !wanted.hash.empty() || !wanted.wad_map.empty();
    const ReplayMap given =
        needs_reading ? identify_map(path, wad) : ReplayMap{path.filename().string()};
    const bool has_hashes = !wanted.hash.empty() && !given.hash.empty();
    if (has_hashes && wanted.hash == given.hash) {
        return;
    }
    const auto differs = [](const std::string& stated, const std::string& actual) {
        return !stated.empty() && lowercase(stated) != lowercase(actual);
    };
    if (differs(std::filesystem::path(wanted.file).filename().string(), given.file) ||
        differs(wanted.wad_map, given.wad_map)) {
        report.warn(0, "this replay is for {}, not {}", describe(wanted), describe(given));
    } else if (has_hashes) {
        report.warn(0, "{} has changed since this replay was recorded", describe(given));
    }
}

} // namespace lintel
