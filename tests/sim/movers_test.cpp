// Floors and ceilings that move among bodies, and among the things that bodies stand on or under.
#include "game/triggers.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

/// Two rooms, of which the second moves from the start.
Map with_mover(MapTrigger trigger, std::vector<MapThing> things) {
    Sketch sketch = row_of_rooms(2);
    trigger.name = trigger.target = "lift";
    trigger.on = Activation::start;
    sketch.map.sectors[1].tags = {"lift"};
    sketch.map.triggers = {std::move(trigger)};
    for (MapThing& thing : things) {
        thing.sector = SectorId{2};
    }
    sketch.map.things = std::move(things);
    return sketch.map;
}

/// Of the map's first thing.
Range thing_heights(const Playing& game) {
    const Object& thing = game.world.object(game.world.level().things[0].object);
    return {thing.place.position.z + game.world.level().heights_of(thing).low * thing.scale,
            thing.place.position.z + game.world.level().heights_of(thing).high * thing.scale};
}

void stand_on_the_thing(TwinGames& games) {
    games.whole.player.body.feet.position.z = thing_heights(games.whole).high;
    games.cut.player = games.twins.in_cut(games.whole.player);
}

TEST_CASE("a mover waits for a player who stands on a thing, at any speed and in twins") {
    Random random(3);
    for (const MapThing& thing : {MapThing{.at = {400, 128}, .mesh = "crate"},
                                  MapThing{.at = {400, 128}, .mesh = "crate", .scale = 0.4},
                                  MapThing{.at = {400, 128}, .yaw = 0, .kind = "drone"}}) {
        for (const TriggerAction plane : {TriggerAction::floor, TriggerAction::ceiling}) {
            for (const double speed : {70.0, 500.0}) {
                INFO(thing.mesh, ", plane ", number_of(plane), ", speed ", speed);
                const GoalReference goal =
                    plane == TriggerAction::floor ? GoalReference::ceiling : GoalReference::floor;
                Map map = with_mover({.action = plane, .to = {goal}, .speed = speed}, {thing});
                map.sectors[1].ceiling.z = 200;
                TwinGames games(map, random, {399, 128}, 0, Half::every_other, Resizing::never);
                stand_on_the_thing(games);
                games.run(200);
                const double feet = games.whole.player.body.feet.position.z;
                const double spare = games.whole.sector(2).ceiling.z - feet - player_height;
                CHECK(feet == doctest::Approx(thing_heights(games.whole).high));
                CHECK(spare > -1e-6);
                CHECK(spare < speed * tick_seconds + 1e-6);
                CHECK(games.gap() < 0.01);
            }
        }
    }
}

TEST_CASE("a lift waits for a player under a hanging thing, or under one that it carries down") {
    Playing hung(with_mover({.action = TriggerAction::floor, .by = 70},
                            {{.at = {400, 128}, .z = 90, .mesh = "crate"}}),
                 {400, 128});
    CHECK(hung.run(120).z == doctest::Approx(90 - player_height).epsilon(0.04));

    Map map = with_mover({.action = TriggerAction::floor, .by = -80},
                         {{.at = {258, 128}, .mesh = "crate"}});
    map.sectors[1].floor.z = 80;
    Random random(4);
    TwinGames games(map, random, {232, 128}, 0, Half::every_other, Resizing::never);
    games.run(120);
    CHECK(games.whole.sector(2).floor.z == doctest::Approx(player_height).epsilon(0.03));
    CHECK(games.cut.sector(2).floor.z - games.twins.motion.offset.z ==
          doctest::Approx(games.whole.sector(2).floor.z));
}

TEST_CASE("a crusher kills a player on a thing or under one, who stays inside the sector") {
    for (const std::optional<double> z : {std::optional<double>{}, {60.0}}) {
        for (const double speed : {70.0, 3000.0}) {
            Playing game(with_mover({.action = TriggerAction::floor,
                                     .to = {GoalReference::ceiling},
                                     .speed = speed,
                                     .crush = true},
                                    {{.at = {400, 128}, .z = z, .mesh = "crate"}}),
                         {400, 128});
            game.player.body.feet.position.z = z ? 0 : thing_heights(game).high;
            for (int tick = 0; tick < 400; ++tick) {
                REQUIRE(game.run(1).z <= game.sector(2).ceiling.z);
                REQUIRE((!game.player.is_alive() || game.sector(2).floor.z < z.value_or(100)));
            }
            CHECK(!game.player.is_alive());
        }
    }
}

TEST_CASE("a lift that is cut in two moves as one, though a portal moves and resizes one half") {
    Random random(5);
    int resized = 0;
    for (int round = 0; round < 12; ++round) {
        CAPTURE(round);
        Sketch sketch = row_of_rooms(2);
        sketch.map.sectors[0].tags = {"lift"};
        if (round % 2 == 0) {
            sketch.map.sectors[1].tags = {"lift"};
        } else {
            sketch.map.sectors[0].group = sketch.map.sectors[1].group = GroupId{1};
        }
        sketch.map.triggers = {{.name = "go",
                                .on = Activation::start,
                                .action = TriggerAction::floor,
                                .target = "lift",
                                .to = {.number = 20},
                                .by = 20,
                                .speed = 30}};
        TwinGames games(sketch.map, random, {200, 128});
        resized += games.twins.motion.scale != 1 ? 1 : 0;
        for (int tick = 0; tick < 100; ++tick) {
            games.run(1, {.forward = 0.4});
            REQUIRE(games.gap() < 0.01);
        }
        CHECK(games.twins.motion.height_back(games.cut.sector(2).floor.z) == doctest::Approx(40));
    }
    CHECK(resized > 2);
}

} // namespace
} // namespace lintel::test
