// Teleports, to places that a body fits and to those that it does not.
#include "game/triggers.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

/// A room, and far from it a corridor that is 96 wide, with the marker in it.
Map with_a_teleport(Vec2 marker, double ceiling) {
    Sketch sketch;
    sketch.room({0, 0}, {512, 512}, 0, 512);
    sketch.room({1000, 0}, {1512, 96}, 0, ceiling);
    sketch.map.triggers = {
        {.name = "away", .once = true, .action = TriggerAction::teleport, .target = "pad"}};
    sketch.map.markers = {{.sector = SectorId{2}, .at = marker, .name = "pad"}};
    return sketch.map;
}

TEST_CASE("a teleport to a place too narrow or too low does nothing, and is not used up") {
    for (const auto& [size, ceiling] : {std::pair{4.0, 512.0}, {2.5, 128.0}, {1.0, 40.0}}) {
        CAPTURE(size);
        Playing game(with_a_teleport({1256, 48}, ceiling), {256, 256});
        game.player.body.size = size;
        const Body before = game.player.body;
        CHECK(!fire(game.play, "away", std::nullopt));
        host_game(game.play, [](Game& host) { CHECK(!host.teleport({2, 1256, 48})); });
        CHECK(game.player.body == before);
        CHECK(game.play.events.noises.empty());

        game.player.body.size = 0.5;
        CHECK(fire(game.play, "away", std::nullopt));
        CHECK(game.player.body.feet.position == Vec3{1256, 48, 0});
    }
}

TEST_CASE("a teleport to a marker by a wall, or on one, puts the body clear of it, in twins too") {
    Random random(2);
    for (const auto& [marker, end] : {std::pair{Vec2{1256, 5}, Vec2{1256, 16}},
                                      {Vec2{1003, 90}, Vec2{1016, 80}},
                                      {Vec2{1256, 0.001}, Vec2{1256, 16}}}) {
        TwinGames games(with_a_teleport(marker, 128), random, {256, 256}, 0, Half::every_other,
                        Resizing::never);
        CHECK(fire(games.whole.play, "away", std::nullopt));
        CHECK(fire(games.cut.play, "away", std::nullopt));
        CHECK(length(games.whole.player.body.feet.position.xy() - end) < 1e-6);
        CHECK(games.gap() < 0.01);
    }
    Playing game(with_a_teleport({1256, 48}, 128), {256, 256});
    host_game(game.play, [](Game& host) { CHECK(host.teleport({2, 1000, 0})); });
    CHECK(length(game.player.body.feet.position.xy() - Vec2{1016, 16}) < 1e-6);
}

TEST_CASE("a module cannot put a drone where it does not fit") {
    Playing game(with_a_teleport({1256, 48}, 30), {256, 256});
    host_game(game.play, [](Game& host) {
        const ThingHandle drone = host.spawn("drone", {1, 100, 100});
        CHECK(!host.place(drone, {2, 1256, 48}));
        CHECK(need(host.pose_of(drone)).x == 100);
        CHECK(host.place(drone, {1, 200, 100}));
    });
}

} // namespace
} // namespace lintel::test
