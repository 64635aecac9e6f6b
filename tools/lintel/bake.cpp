// `lintel bake`: bakes a map's static lights into the cache, unless they are there already.
#include "setup.hpp"

#include "core/text.hpp"

#include <chrono>

namespace lintel {

ExitStatus run_bake(const Options& options) {
    using Clock = std::chrono::steady_clock;
    const Console console(options.map, Severity::warning);
    std::optional<LoadedLevel> level = load_level({options.map, options.wad}, console.report());
    if (!level) {
        return ExitStatus::bad_input;
    }
    const std::size_t lights =
        slot(std::ranges::count(level->world.lights(), true, &Light::is_baked));
    const Clock::time_point start = Clock::now();
    const CachedBake bake = bake_showing_progress(*level, options);
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    if (!bake.failure.empty()) {
        console.report().about(bake.file).error(0, "the bake is not cached: {}", bake.failure);
        return ExitStatus::bad_input;
    }
    constexpr std::array origins{"cached", "baked", "rebuilt"};
    const std::size_t luxels = bake.lightmap ? bake.lightmap->luxels() : 0;
    const std::string name = printable(options.map.string());
    if (options.json) {
        fmt::print(
            R"({{"status": "{}", "lights": {}, "luxels": {}, "seconds": {:.3f}, "file": {}}})"
            "\n",
            lights == 0 ? "unlit" : origins[slot(bake.origin)], lights, luxels, seconds,
            quote(bake.file.generic_string()));
    } else if (lights == 0) {
        fmt::print("{}: it has no static lights, so there is nothing to bake\n", name);
    } else {
        constexpr std::array actions{"found the bake of", "baked", "the cache was damaged; baked"};
        fmt::print("{}: {} {} on {} in {:.2f} s\n{}\n", name, actions[slot(bake.origin)],
                   counted(lights, "light"), counted(luxels, "luxel"), seconds,
                   printable(bake.file.string()));
    }
    return ExitStatus::success;
}

} // namespace lintel
