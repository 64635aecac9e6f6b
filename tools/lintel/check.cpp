// `lintel check`: loads a map and prints every note, warning and error.
#include "setup.hpp"

#include "core/text.hpp"

namespace lintel {

ExitStatus run_check(const Options& options) {
    std::string summary;
    {
        const Console console(options.map, Severity::note);
        const std::optional<MapSource> source =
            read_map_source(options.map, options.wad, console.report());
        if (!source || !compile_level(*source, console.report())) {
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
