// `lintel check`: loads a map and prints every note, warning and error.
#include "setup.hpp"

#include "core/text.hpp"
#include "game/level_checks.hpp"

namespace lintel {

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
            module.lend_shaders(level->materials);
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
        summary = fmt::format("{}, {}, {}", counted(source->map.sectors.size(), "sector"),
                              counted(source->map.portals.size(), "portal"),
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
