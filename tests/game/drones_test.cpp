// Drones, pickups, keys and dying.
#include "support/playing.hpp"

namespace lintel::test {
namespace {

Sketch rooms_with_a_drone(double yaw = 180) {
    Sketch sketch = row_of_rooms(4);
    sketch.map.things = {{.sector = SectorId{4}, .at = {900, 100}, .yaw = yaw, .kind = "drone"}};
    return sketch;
}

TEST_CASE("a drone sees, chases and shoots through portals as it does in the open") {
    Random random(4);
    for (int round = 0; round < 3; ++round) {
        TwinGames games(rooms_with_a_drone().map, random, {60, 128});
        for (int tick = 0; tick < 6 * ticks_per_second; ++tick) {
            games.run(1, {.strafe = tick % 120 < 10 ? 0.4 : 0});
            const Actor& drone = games.whole.actor("drone");
            REQUIRE(games.twins.gap(drone.body.feet, games.cut.actor("drone").body.feet) < 0.01);
            REQUIRE(games.whole.field(drone, "sees_player") ==
                    games.cut.field(games.cut.actor("drone"), "sees_player"));
            REQUIRE(games.whole.player.health == games.cut.player.health);
        }
        CHECK(sector_id(games.cut.level, games.cut.actor("drone").body.feet) == 1);
        CHECK(games.cut.player.health <= full_health - 2 * bolt_damage);
        CHECK(games.unlikeness() < 0.01);
    }
}

TEST_CASE("a drone sees nothing behind it or behind a shut door, until it is shot") {
    Sketch sketch = rooms_with_a_drone();
    sketch.map.doors = {{.where = sketch.side(2, {512, 0}, {512, 256})}};
    Playing shut_off(sketch.map, {60, 100});
    shut_off.run(ticks_per_second);
    CHECK(!shut_off.field(shut_off.actor("drone"), "is_alert").is_true());

    Playing behind(rooms_with_a_drone(0).map, {60, 100});
    behind.run(ticks_per_second);
    CHECK(!behind.field(behind.actor("drone"), "is_alert").is_true());
    behind.tap({.fire = true});
    behind.run(ticks_per_second);
    CHECK(behind.field(behind.actor("drone"), "sees_player").is_true());
    behind.run(25, {.fire = true});
    CHECK(behind.actors("drone").empty());
}

TEST_CASE(
    "pickups are taken through a portal, health only when it is needed, and a key opens its door") {
    Sketch sketch = row_of_rooms(3);
    sketch.map.things = {{.sector = SectorId{2}, .at = {262, 128}, .kind = "health"},
                         {.sector = SectorId{2}, .at = {262, 30}, .kind = "key", .key = "red"}};
    sketch.map.doors = {{.where = sketch.side(2, {512, 0}, {512, 256}), .key = "red"}};
    Random random(1);
    TwinGames games(sketch.map, random, {240, 128});
    Playing& game = games.cut;
    game.run(2);
    CHECK(game.actors("health").size() == 1);
    game.player.health = 60;
    game.run(1);
    CHECK(game.player.health == 85);

    const auto try_the_door = [&] {
        game.run(ticks_per_second, {.forward = 1});
        game.tap({.use = true});
        game.run(ticks_per_second);
        return game.world.doors()[0].open;
    };
    CHECK(try_the_door() == 0);
    CHECK(game.play.hud_message.text == "You need the red key");
    game.run(20, {.strafe = 1});
    game.run(ticks_per_second, {.forward = -1});
    CHECK(game.player.keys == std::set<std::string>{"red"});
    CHECK(try_the_door() == 1);
}

TEST_CASE("after a death, fire starts the level afresh") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[1].damage = 100;
    sketch.map.things = {{.sector = SectorId{1}, .at = {200, 128}, .kind = "key", .key = "red"}};
    Campaign campaign(level_of(sketch.map), {SectorIndex{0}, {64, 128}}, {},
                      [](const MapAddress&, const Report&) { return std::nullopt; });
    for (int tick = 0; tick < 4 * ticks_per_second; ++tick) {
        campaign.advance({.forward = 1});
    }
    CHECK(!campaign.play().player.is_alive());
    CHECK(campaign.play().player.keys.size() == 1);
    campaign.advance({.fire = true});
    campaign.advance({});
    const GameState& play = campaign.play();
    CHECK(play.player.health == full_health);
    CHECK(play.player.body.feet.position.x == 64);
    CHECK(play.player.keys.empty());
    CHECK(play.actors.size() == 2);
}

} // namespace
} // namespace lintel::test
