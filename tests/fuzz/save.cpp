// Fuzzes saved games. An input is the state, unpacked: the file's checksum would stop any change to
// it.
#include "fuzz/stage.hpp"
#include "fuzz/targets.hpp"

#include "save/cbor.hpp"
#include "save/save_error.hpp"

namespace lintel::fuzz {
namespace {

Campaign scripted_game() {
    static const LoadedLevel level = trusted_level(fixture("scripted/game.sectors"), "scripted");
    return {level, {SectorIndex{0}, {64, 128}}, {}, [](const MapAddress&, const Report&) {
                return std::nullopt;
            }};
}

bool run_save(std::string_view input) {
    const Quiet log;
    static const SavedGame header = scripted_game().save(log.report).value_or(SavedGame{});
    decode_save(std::string(save_signature).append(input), log.report);
    SavedGame saved = header;
    try {
        saved.set_state(decode_cbor(input));
    } catch (const SaveError&) {
        return false;
    }
    Campaign campaign = scripted_game();
    if (!campaign.load(saved, log.report)) {
        return false;
    }
    show(campaign, short_walk(), input.size());
    campaign.play().events.restarts = true;
    campaign.advance({});
    return true;
}

std::vector<std::string> save_seeds() {
    const Quiet log;
    Campaign campaign = scripted_game();
    std::vector<std::string> seeds;
    for (const ReplayStep& step :
         parse_replay(fixture("scripted/game.replay"), log.report).value_or(Replay{}).steps) {
        for (int tick = 0; tick < step.ticks; ++tick) {
            campaign.advance(step.each_tick());
        }
        // Particles would be most of an input.
        campaign.level().world.particles().count = 0;
        seeds.push_back(encode_cbor(campaign.save(log.report).value_or(SavedGame{}).state()));
    }
    return seeds;
}

} // namespace

const Target save_target{"save", Grain::bytes, run_save, save_seeds};

} // namespace lintel::fuzz
