// Fuzzes scripts, which a downloaded map may bring. Each is played, saved and loaded.
#include "fuzz/stage.hpp"
#include "fuzz/targets.hpp"

#include "map/sector_file.hpp"

#include <random>

namespace lintel::fuzz {
namespace {

/// A folder of its own, for as long as the program runs.
struct ScriptFolder {
    ScriptFolder() { std::filesystem::create_directory(path); }
    ~ScriptFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
    ScriptFolder(const ScriptFolder&) = delete;
    ScriptFolder& operator=(const ScriptFolder&) = delete;

    std::filesystem::path path = std::filesystem::temp_directory_path() /
                                 fmt::format("lintel-fuzz-{}", std::random_device()());
};

bool run_script(std::string_view input) {
    static const ScriptFolder folder;
    static const Map map =
        parse_map(fixture("scripted/game.sectors"), Quiet().report).value_or(Map{});
    static const Materials painted =
        trusted_level(fixture("scripted/game.sectors"), "scripted").materials;
    const Quiet log;
    log.require(write_file(folder.path / "game.lua", input, log.report), "a script can be written");
    std::optional<LoadedLevel> level = compile_level({map, {folder.path, {}}}, log.report, painted);
    if (!level) {
        return false;
    }
    Campaign campaign(std::move(*level), {SectorIndex{0}, {64, 128}}, {},
                      [](const MapAddress&, const Report&) { return std::nullopt; });
    show(campaign, short_walk(), input.size());
    if (const std::optional<SavedGame> saved = campaign.save(log.report)) {
        log.require(campaign.load(*saved, log.report), "a saved game loads");
        show(campaign, short_walk(), input.size());
    }
    return true;
}

std::vector<std::string> script_seeds() {
    std::vector<std::string> seeds{fixture("scripted/game.lua")};
    for (const std::string& rules : files_in("maps/scripts/standard", ".lua")) {
        seeds.push_back(seeds.front() + rules);
    }
    return seeds;
}

} // namespace

const Target script_target{"script", Grain::text, run_script, script_seeds};

} // namespace lintel::fuzz
