// `lintel replay`: runs a replay without a window, and prints a JSON line for each tick.
#include "setup.hpp"

#include "campaign/listener.hpp"
#include "core/data_text.hpp"
#include "core/toml_writer.hpp"
#include "game/actors.hpp"

namespace lintel {
namespace {

using lintel::json_of;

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
    if (!play.events.log.empty()) {
        Data log = Data::table();
        for (const auto& [name, value] : play.events.log) {
            log.add(name, value);
        }
        json += R"(, "log": )" + json_of(log);
    }
    json += play.events.is_checkpoint ? R"(, "checkpoint": true)" : "";
    if (const std::optional<GameMenu>& menu = play.menu) {
        json +=
            R"(, "menu": )" +
            json_of(Data::table({{"title", menu->title},
                                 {"text", menu->text},
                                 {"items", Data::list({menu->items.begin(), menu->items.end()})}}));
    }
    return play.events.exit ? json + R"(, "exit": )" + quote(*play.events.exit) : json;
}

std::string json_of_actors(const GameState& play) {
    std::string json;
    play.actors.for_each([&](const Actor& actor) {
        if (!actor.is_player()) {
            json += fmt::format(
                R"({}{{"id": {}, "kind": {}, {}, "yaw": {}, "size": {}, "health": {}}})",
                json.empty() ? "" : ", ", number_of(actor.id), json_of(Data(actor.kind->name)),
                json_of(play.world, actor.body.feet), actor.body.yaw, actor.body.size,
                actor.health ? fmt::format("{}", *actor.health) : "null");
        }
    });
    return fmt::format(R"(, "actors": [{}])", json);
}

bool save_game(Campaign& campaign, const std::filesystem::path& path) {
    const Console console(path);
    const std::optional<SavedGame> saved = campaign.save(console.report());
    return saved && write_file(path, encode_save(*saved), console.report());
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
        while (const std::optional<Input> input = playback.next()) {
            if (!setup.advance(*input)) {
                return ExitStatus::bad_input;
            }
            const GameState& play = campaign.play();
            const Tick& tick = play.last_tick;
            const Body& body = play.player.body;
            const Viewpoint camera = campaign.framing(options.projection.fov).view;
            fmt::print(R"({{"tick": {}, {}, "yaw": {}, "pitch": {}, "size": {}, "velocity": {}, )"
                       R"("on_ground": {}, "portals": {}, "health": {}, )"
                       R"("camera": {{{}}}{}{}}})"
                       "\n",
                       campaign.ticks(), json_of(play.world, body.feet), body.yaw,
                       play.player.pitch, body.size, json_of(body.velocity), body.on_ground,
                       tick.stride.portals, play.player.health, json_of(play.world, camera.eye),
                       json_of(play), options.actors ? json_of_actors(play) : "");
            if (is_heard) {
                const SoundBlock block = listener.hear(campaign);
                samples.insert(samples.end(), block.begin(), block.end());
            }
        }
        const bool is_written =
            !is_heard || write_file(options.audio, encode_wav(samples), console.report());
        return is_written && (options.save.empty() || save_game(campaign, options.save))
                   ? ExitStatus::success
                   : ExitStatus::bad_input;
    };
    return with_setup(options, replay,
                      std::array{OutputFile{options.audio, OutputKind::wav},
                                 OutputFile{options.save, OutputKind::saved_game}});
}

} // namespace lintel
