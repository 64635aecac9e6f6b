// `lintel replay`: runs a replay without a window, and prints a JSON line for each tick.
#include "setup.hpp"

#include "core/toml_writer.hpp"

namespace lintel {
namespace {

std::string json_of(Vec3 v) {
    return fmt::format("[{}, {}, {}]", v.x + 0.0, v.y + 0.0, v.z + 0.0); // Adding 0 drops a "-0".
}

std::string json_of(const World& world, const Place& place) {
    return fmt::format(R"("sector": {}, "pos": {})", number_of(world.sector(place.sector).id),
                       json_of(place.position));
}

/// What only some ticks have.
std::string json_of(const GameState& play) {
    std::string json;
    if (play.events.hit) {
        json += fmt::format(R"(, "hit": {{{}}})", json_of(play.world, *play.events.hit));
    }
    if (!play.events.fired.empty()) {
        json += R"(, "fired": )" + toml(play.events.fired);
    }
    return play.events.exit ? json + R"(, "exit": )" + quote(*play.events.exit) : json;
}

bool fits_a_wav(const Replay& replay, const Report& report) {
    constexpr int most_minutes = 60;
    std::int64_t ticks = 0;
    for (const ReplayStep& step : replay.steps) {
        ticks += step.ticks;
    }
    if (ticks > std::int64_t{most_minutes} * 60 * ticks_per_second) {
        report.error(0, "--audio takes a replay of up to {} minutes, and this has {} ticks",
                     most_minutes, ticks);
    }
    return !report.has_errors();
}

} // namespace

ExitStatus run_replay(const Options& options) {
    const auto replay = [&](Setup& setup) {
        const Console console(options.replay);
        const bool is_heard = !options.audio.empty();
        if (is_heard && !fits_a_wav(setup.replay, console.report())) {
            return ExitStatus::bad_input;
        }
        Campaign& campaign = setup.campaign;
        Listener listener;
        std::vector<std::int16_t> samples;
        Playback playback(setup.replay);
        int ticks = 0;
        while (const std::optional<Input> input = playback.next()) {
            const Tick& tick = campaign.advance(*input);
            const GameState& play = campaign.play();
            const Body& body = play.player.body;
            const Viewpoint camera = campaign.framing(options.projection.fov).view;
            fmt::print(R"({{"tick": {}, {}, "yaw": {}, "pitch": {}, "size": {}, "velocity": {}, )"
                       R"("on_ground": {}, "portals": {}, "health": {}, )"
                       R"("camera": {{{}}}{}}})"
                       "\n",
                       ++ticks, json_of(play.world, body.feet), body.yaw, play.player.pitch,
                       body.size, json_of(body.velocity), body.on_ground, tick.stride.portals,
                       play.player.health, json_of(play.world, camera.eye), json_of(play));
            if (is_heard) {
                const SoundBlock block = listener.hear(campaign);
                samples.insert(samples.end(), block.begin(), block.end());
            }
        }
        const bool is_written =
            !is_heard || write_file(options.audio, encode_wav(samples), console.report());
        return is_written ? ExitStatus::success : ExitStatus::bad_input;
    };
    return with_setup(options, replay, std::array{OutputFile{options.audio, OutputKind::wav}});
}

} // namespace lintel
