// Fuzzes sector files.
#include "fuzz/stage.hpp"
#include "fuzz/targets.hpp"

#include "map/sector_file.hpp"

namespace lintel::fuzz {
namespace {

bool run_map(std::string_view input) {
    const Quiet log;
    std::optional<Map> map = parse_map(input, log.report);
    return map && show_map({std::move(*map), {fixture_folder(), {}}}, log, input.size());
}

std::vector<std::string> map_seeds() {
    std::vector<std::string> seeds = files_in("tests/format-1", ".sectors");
    std::ranges::move(files_in("maps", ".sectors"), std::back_inserter(seeds));
    return seeds;
}

} // namespace

const Target map_target{"map", Grain::text, run_map, map_seeds};

} // namespace lintel::fuzz
