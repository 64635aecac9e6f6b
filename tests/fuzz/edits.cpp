// Fuzzes mesh edits, on a hut that stands in a lit room.
#include "fuzz/stage.hpp"
#include "fuzz/targets.hpp"

#include "map/sector_file.hpp"

namespace lintel::fuzz {
namespace {

constexpr std::string_view yard = R"(format = 1
start = { at = [-100, 0] }
models.hut = { file = "hut.obj", up = "z" }
vertices = { 1 = [-256, -256], 2 = [256, -256], 3 = [256, 256], 4 = [-256, 256] }
thing = [{ at = [0, 0], mesh = "hut" }]
light = [{ at = [-60, 60, 100], dynamic = true }]
[[sector]]
id = 1
outline = [1, 2, 3, 4]
floor = { z = 0, material = "#406040" }
ceiling = { z = 160, material = "#404060" }
material = "#c08040"
)";

bool run_edits(std::string_view input) {
    static const Map map = parse_map(yard, Quiet().report).value_or(Map{});
    static const Materials imported = trusted_level(std::string(yard)).materials;
    const Quiet log;
    const std::optional<MeshEdits> edits = parse_mesh_edits(input, log.report);
    if (!edits) {
        return false;
    }
    const std::string saved = format_mesh_edits(*edits);
    const std::optional<MeshEdits> again = parse_mesh_edits(saved, log.report);
    log.require(again && format_mesh_edits(*again) == saved, "mesh edits survive a save");

    MapSource source{map, {fixture_folder(), {}}};
    source.map.mesh_edits["hut.obj.edits"] = *edits;
    std::optional<LoadedLevel> level = compile_level(source, log.report, imported);
    return level && show(std::move(*level), {{}, {{2, {.fire = true}}}}, input.size());
}

std::vector<std::string> edits_seeds() {
    return {fixture("every-key.edits")};
}

} // namespace

const Target edits_target{"edits", Grain::text, run_edits, edits_seeds};

} // namespace lintel::fuzz
