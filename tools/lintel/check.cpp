// `lintel check`: loads a map and prints every note, warning and error.
#include "setup.hpp"

#include "core/text.hpp"

namespace lintel {

namespace {

void check_exits(const Map& map, const std::filesystem::path& path, const Report& report) {
    for (const MapTrigger& trigger : map.triggers) {
        if (trigger.action != Deed::exit || trigger.target.empty() || is_wad_path(path)) {
            continue;
        }
        const std::filesystem::path next = address_after({path}, trigger.target).path;
        if (std::error_code ignored; !std::filesystem::exists(next, ignored)) {
            report.warn(trigger.line, "trigger {}: there is no {} to exit to", quote(trigger.name),
                        quote(next.string()));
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
        if (!source || !level ||
            (!options.game.empty() && !module.load(options.game, console.report()))) {
            return ExitStatus::bad_input;
        }
        module.lend_shaders(level->materials);
        warn_of_missing_shaders(level->materials, console.report());
        check_exits(source->map, options.map, console.report());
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
