// `lintel check`: loads a map and prints its notes, warnings and errors.
#include "key_map.hpp"
#include "setup.hpp"

#include "asset/load_materials.hpp"
#include "core/angle.hpp"
#include "core/text.hpp"
#include "level/budget_checks.hpp"
#include "level/level_checks.hpp"
#include "level/seams.hpp"
#include "render/renderer.hpp"
#include "sim/player.hpp"

namespace lintel {
namespace {

/// An endless view is often meant, so what a frame leaves out of one is only a note.
void report_budgets(const Map& map, const LoadedLevel& level, const Report& report) {
    for (Fault& fault : find_budget_faults(map, level.world)) {
        report.add(fault.severity, fault.line, std::move(fault.text));
    }
    std::string cause;
    const std::optional<Spawn> spawn = find_spawn(level, {}, cause);
    if (!spawn || !level.world.has_had_portals()) {
        return;
    }
    const Clearance room = clearance_at(level.world, spawn->sector, spawn->at);
    const Place eye{spawn->sector, with_z(spawn->at, room.fit(room.floor + player_eye_height))};
    FrameRenderer renderer;
    Image image(320, 180);
    for (int turn = 0; turn < 360; turn += 90) {
        const double yaw = spawn->yaw + turn;
        const Scene scene{.world = level.world,
                          .materials = level.materials,
                          .viewpoint = {eye, yaw},
                          .lighting = &level.lighting};
        const std::string spent = budgets_spent(renderer.draw(scene, {image.canvas()}));
        if (!spent.empty()) {
            report.note(0,
                        "From the start, at yaw {:g}, a loop of portals is over budget, so the "
                        "farthest of these are left out: {}.",
                        wrap_degrees(yaw), spent);
            return;
        }
    }
}

/// Starts the level, and plays one tick of it.
void check_start_of_scripts(LoadedLevel level, const Report& report) {
    std::string cause;
    if (const std::optional<Spawn> spawn = find_spawn(level, {}, cause)) {
        Campaign campaign(std::move(level), *spawn);
        campaign.advance({});
        if (const std::optional<Message>& failure = campaign.failure()) {
            report.about(failure->file).add(Severity::error, failure->line, failure->text);
        }
    }
}

/// False if the map could not be compiled.
bool check_source(const Options& options, MapSource& source, const Report& report) {
    std::optional<LoadedLevel> level = compile_level(source, report);
    Module module;
    const bool has_module = !options.game.empty();
    if (has_module && !module.load(options.game, report)) {
        return false;
    }
    if (level) {
        module.provide_shaders(level->materials);
    }
    const Topology topology(source.map);
    for (Seam& seam : find_seams(source.map, topology)) {
        if (seam.severity != Severity::note || options.verbose) {
            report.add(seam.severity, seam.portal->line, std::move(seam.text));
        }
    }
    for (Fault& fault : find_level_faults(
             {source.map, topology, level ? &level->materials : nullptr,
              is_wad_path(options.map) ? std::nullopt : std::optional(source.images.folder),
              has_module})) {
        report.add(fault.severity, fault.line, std::move(fault.text));
    }
    if (!level) {
        return false;
    }
    if (!source.rules) {
        Unsupported& unsupported = source.summary.unsupported;
        for (const auto& [feature, count] : level->materials.definitions->unsupported) {
            unsupported.add(Lack::script, feature, count);
        }
        is_wad_path(options.map)
            ? void()
            : unsupported.tell(options.map.stem().string(), max_messages, report);
    }
    check_unused_assets(source.map, source.images, level->materials, report);
    report_budgets(source.map, *level, report);
    const GameInfo& game = level->materials.definitions->game;
    if (!game.camera.empty() && !level->logic.cameras.contains(game.camera)) {
        report.about(game.file).note(
            game.line,
            "lintel.game: this map has no camera {}, so its title screen shows the start",
            quote(game.camera));
    }
    check_actions(*level->materials.definitions, report);
    check_start_of_scripts(std::move(*level), report);
    return true;
}

std::string summary_of(const MapSource& source, int warnings) {
    std::string summary =
        fmt::format("{}, {}, {}", counted(source.map.sectors.size(), "sector"),
                    counted(source.map.portals.size() + source.map.flat_portals.size(), "portal"),
                    counted(slot(warnings), "warning"));
    if (const SpecialCounts specials = source.summary.specials; specials.total > 0) {
        summary += fmt::format(", {} of {} working", specials.working,
                               counted(slot(specials.total), "special line"));
    }
    return summary;
}

template <class List, class Write>
std::string json_list(const List& items, const Write& write) {
    std::vector<std::string> texts;
    std::ranges::transform(items, std::back_inserter(texts), write);
    return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::string json_of(const MapSource& source, bool is_ok, std::span<const Message> messages) {
    constexpr std::array severities{"note", "warning", "error"};
    const ImportSummary& summary = source.summary;
    const auto feature = [](const UnsupportedFeature& one) {
        return fmt::format(R"({{"feature": {}, "count": {}}})", quote(one.name), one.count);
    };
    const auto message = [&](const Message& one) {
        return fmt::format(R"({{"severity": "{}", "file": {}, "line": {}, "text": {}}})",
                           severities[slot(one.severity)], quote(one.file), one.line,
                           quote(one.text));
    };
    return fmt::format(
        R"({{"ok": {}, "name": {}, "sectors": {}, "portals": {}, "specials": {{"total": {}, "working": {}, "scripts": {}}}, "unsupported": {}, "missing_textures": {}, "messages": {}}})",
        is_ok, quote(source.map.name), source.map.sectors.size(),
        source.map.portals.size() + source.map.flat_portals.size(), summary.specials.total,
        summary.specials.working, summary.specials.scripts,
        json_list(summary.unsupported.list(), feature),
        json_list(summary.missing_textures, [](const std::string& name) { return quote(name); }),
        json_list(messages, message));
}

} // namespace

ExitStatus run_check(const Options& options) {
    std::string result;
    bool is_ok = false;
    {
        const Console console(options.map, options.json ? Severity::error : Severity::note,
                              options.verbose);
        WadChoice wad = options.wad;
        wad.most_named = options.verbose || options.json ? max_messages : wad.most_named;
        std::optional<MapSource> source = read_map_source(options.map, wad, console.report());
        is_ok = source && check_source(options, *source, console.report()) &&
                !console.report().has_errors();
        if (options.json) {
            result = json_of(source.value_or(MapSource{}), is_ok, console.messages()) + '\n';
        } else if (source && is_ok) {
            result = fmt::format("{}: ok ({})\n", printable(options.map.string()),
                                 summary_of(*source, console.count(Severity::warning)));
        }
    }
    fmt::print("{}", result);
    return is_ok ? ExitStatus::success : ExitStatus::bad_input;
}

} // namespace lintel
