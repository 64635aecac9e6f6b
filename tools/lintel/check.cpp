// `lintel check`: loads a map and prints every note, warning and error.
#include "key_map.hpp"
#include "setup.hpp"

#include "asset/load_materials.hpp"
#include "core/angle.hpp"
#include "core/text.hpp"
#include "level/budget_checks.hpp"
#include "level/level_checks.hpp"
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

} // namespace

ExitStatus run_check(const Options& options) {
    std::string summary;
    {
        const Console console(options.map, Severity::note);
        const std::optional<MapSource> source =
            read_map_source(options.map, options.wad, console.report());
        std::optional<LoadedLevel> level =
            source ? compile_level(*source, console.report()) : std::nullopt;
        Module module;
        const bool has_module = !options.game.empty();
        if (!source || (has_module && !module.load(options.game, console.report()))) {
            return ExitStatus::bad_input;
        }
        if (level) {
            module.provide_shaders(level->materials);
        }
        for (Fault& fault : find_level_faults(
                 {source->map, Topology(source->map), level ? &level->materials : nullptr,
                  is_wad_path(options.map) ? std::nullopt : std::optional(source->images.folder),
                  has_module})) {
            console.report().add(fault.severity, fault.line, std::move(fault.text));
        }
        if (!level) {
            return ExitStatus::bad_input;
        }
        check_unused_assets(source->map, source->images, level->materials, console.report());
        report_budgets(source->map, *level, console.report());
        const GameInfo& game = level->materials.definitions->game;
        if (!game.camera.empty() && !level->logic.cameras.contains(game.camera)) {
            console.report().about(game.file).note(
                game.line,
                "lintel.game: this map has no camera {}, so its title screen shows the start",
                quote(game.camera));
        }
        check_actions(*level->materials.definitions, console.report());
        check_start_of_scripts(std::move(*level), console.report());
        if (console.report().has_errors()) {
            return ExitStatus::bad_input;
        }
        summary = fmt::format(
            "{}, {}, {}", counted(source->map.sectors.size(), "sector"),
            counted(source->map.portals.size() + source->map.flat_portals.size(), "portal"),
            counted(slot(console.count(Severity::warning)), "warning"));
        if (const SpecialCounts specials = source->specials; specials.working + specials.idle > 0) {
            summary += fmt::format(", {} of {} working", specials.working,
                                   counted(slot(specials.working + specials.idle), "special line"));
        }
    }
    fmt::print("{}: ok ({})\n", printable(options.map.string()), summary);
    return ExitStatus::success;
}

} // namespace lintel
