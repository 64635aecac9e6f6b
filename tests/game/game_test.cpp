// Replays, starting places and the automap.
#include "support/random_map.hpp"
#include "support/twin.hpp"

#include "campaign/replay.hpp"
#include "game/automap.hpp"

#include <algorithm>

namespace lintel::test {
namespace {

Image automap_of(const LoadedLevel& level, const Viewpoint& view) {
    Image image(200, 200);
    draw_automap(scene_of(level, view), 1600, image.canvas());
    return image;
}

} // namespace

TEST_CASE("a recording, saved and played back, repeats the game bit for bit") {
    const LoadedLevel level = shipped_level("endless-stairs");
    Random random(1);
    Replay recording{{.sector = SectorId{1}, .at = Vec2{-100.1, -99}, .yaw = 0.1}, {}};
    Player live = player_at(level, recording.start);
    for (int tick = 0; tick < 900; ++tick) {
        const Input input{.forward = 1,
                          .turn = tick % 9 < 3 ? random.between(0, 7) : 0,
                          .look = tick % 50 == 0 ? 1e-7 : 0,
                          .run = tick > 400,
                          .jump = tick % 97 == 0};
        recording.record(input);
        advance(level.world, live, input);
    }
    CHECK(recording.steps.size() < 500);

    const Log log;
    const Replay loaded = need(parse_replay(format_replay(recording), log.report));
    Player again = player_at(level, loaded.start);
    Playback playback(loaded);
    while (const std::optional<Input> input = playback.next()) {
        advance(level.world, again, *input);
    }
    CHECK(again.body == live.body);
    CHECK(again.pitch == live.pitch);
}

TEST_CASE("every key of a format 1 replay is read and written") {
    const std::string text =
        "format = 1\n\n[start]\nsector = 2\nat = [1, 2.5]\neye = 50\nyaw = 3\npitch = -4\n\n"
        "[[step]]\nticks = 4\nforward = 1\nstrafe = -0.5\nturn = 90\nlook = 8\n"
        "run = true\njump = true\ncrouch = true\nfire = true\nuse = true\n";
    const Log log;
    const Replay replay = need(parse_replay(text, log.report));
    CHECK(format_replay(replay) == text);
    CHECK(replay.steps[0].each_tick() == Input{1, -0.5, 22.5, 2, true, true, true, true, true});
}

TEST_CASE("a replay's faults are all named") {
    const Log log;
    CHECK_FALSE(parse_replay("format = 1\n[[step]]\nticks = -1\nfoward = 1\n[[step]]\nforward = 2",
                             log.report));
    CHECK(log.has(R"(:3: error: step 1: "ticks" must be from 1)"));
    CHECK(log.has(R"(:4: warning: step 1: unknown key "foward"; did you mean "forward"?)"));
    CHECK(log.has(R"(:5: error: step 2: "ticks" is missing)"));
    CHECK(log.has(R"(:6: error: step 2: "forward" must be from -1 to 1)"));
}

TEST_CASE("where rooms overlap, a start needs a sector or a height") {
    const LoadedLevel level = shipped_level("rooms-over-rooms");
    std::string cause;
    CHECK_FALSE(find_spawn(level, {.at = Vec2{256, 560}}, cause));
    CHECK(cause == "sectors 4 and 6 overlap at (256, 560); name the sector");
    CHECK(sector_id(level, player_at(level, {.at = Vec2{256, 560}, .eye_z = 200}).body.feet) == 6);
    CHECK(player_at(level, {.sector = SectorId{6}}).body.feet.position.z == 144);
    CHECK_FALSE(find_spawn(level, {.at = Vec2{256, 560}, .eye_z = 999}, cause));
}

TEST_CASE("the automap unfolds the endless hall to both edges of the screen") {
    const LoadedLevel level = shipped_level("endless-hall");
    const Image map = automap_of(level, viewpoint_of(player_at(level, {32, 96})));
    const Pixel carpet = map.at(103, 92);
    CHECK(carpet != map.at(0, 0));
    CHECK(map.at(103, 92 - 48) == carpet); // One length is 48 pixels.
    CHECK(map.at(103, 92 + 96) == carpet);
}

TEST_CASE("the automap sees through a door only between its leaves") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.room({256, 0}, {640, 256});
    sketch.map.doors = {{.where = sketch.side(1, {256, 0}, {256, 256}), .width = 64, .open = 0.5}};
    const Image map = automap_of(level_of(sketch.map), {{SectorIndex{0}, {128, 128, 41}}});
    const auto is_filled = [&](int x, int y) {
        return map.at(100 - (y - 128) / 8, 100 - (x - 128) / 8) != map.at(0, 0);
    };
    CHECK(is_filled(496, 128));
    CHECK(!is_filled(496, 208)); // Behind a leaf.
    CHECK(!is_filled(336, 216)); // Behind the wall.
}

TEST_CASE("twins have the same floors on the automap") {
    Random random(9);
    const Twins twins =
        make_twins({random_map(random, {.portals = false, .mirrors = false}), {}}, random);
    const Viewpoint view{random_place(random, twins.whole.world), 20};
    const Image whole = automap_of(twins.whole, view);
    const Image cut = automap_of(twins.cut, twins.in_cut(view));

    // Portals are marked on purpose, so compare what is neither a line nor next to one.
    int floors = 0;
    int differing = 0;
    for (int y = 1; y < 199; ++y) {
        for (int x = 1; x < 199; ++x) {
            const auto is_plain = [&](const Image& image) {
                return image.at(x - 1, y) == image.at(x + 1, y) &&
                       image.at(x, y - 1) == image.at(x, y + 1) &&
                       image.at(x, y) == image.at(x - 1, y) && image.at(x, y) == image.at(x, y - 1);
            };
            if (is_plain(whole) && is_plain(cut)) {
                floors += whole.at(x, y) != whole.at(0, 0) ? 1 : 0;
                differing += whole.at(x, y) != cut.at(x, y) ? 1 : 0;
            }
        }
    }
    CHECK(floors > 500);
    CHECK(differing == 0);
}

} // namespace lintel::test
