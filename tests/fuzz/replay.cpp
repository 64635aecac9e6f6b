// Fuzzes replays, in the maps that have every key.
#include "fuzz/stage.hpp"
#include "fuzz/targets.hpp"

namespace lintel::fuzz {
namespace {

bool run_replay(std::string_view input) {
    static const std::array levels{trusted_level(fixture("every-key.sectors")),
                                   trusted_level(fixture("every-game-key.sectors")),
                                   trusted_level(fixture("every-surface-key.sectors"))};
    const Quiet log;
    const std::optional<Replay> replay = parse_replay(input, log.report);
    if (!replay) {
        return false;
    }
    const std::optional<Replay> again = parse_replay(format_replay(*replay), log.report);
    log.require(again && again->steps == replay->steps, "a replay survives a save");
    return show(levels[input.size() % levels.size()], *replay, input.size());
}

/// The shipped ones start where these maps do.
std::vector<std::string> replay_seeds() {
    std::vector<std::string> seeds{fixture("every-key.replay")};
    for (const std::string& text : files_in("maps/replays", ".replay")) {
        seeds.push_back(
            format_replay({{}, parse_replay(text, Quiet().report).value_or(Replay{}).steps}));
    }
    return seeds;
}

} // namespace

const Target replay_target{"replay", Grain::text, run_replay, replay_seeds};

} // namespace lintel::fuzz
