// Triggers, and the floors, ceilings and lights that they work.
#include "game/triggers.hpp"
#include "map/dead_ends.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

/// Three rooms. The side from the first into the second fires the trigger, and the second has a
/// tag.
Sketch rigged(MapTrigger trigger) {
    Sketch sketch = row_of_rooms(3);
    trigger.name = "it";
    sketch.style(sketch.side(1, {256, 0}, {256, 256})).fires = trigger.name;
    sketch.map.sectors[1].tags = {"middle"};
    sketch.map.triggers = {std::move(trigger)};
    return sketch;
}

TEST_CASE("a lift comes down to its neighbour through a portal, waits, and carries a rider and a "
          "crate up") {
    Sketch sketch = rigged({.action = TriggerAction::floor,
                            .to = {GoalReference::lowest_floor},
                            .speed = 120,
                            .wait = 1});
    sketch.map.sectors[1].floor.z = sketch.map.sectors[2].floor.z = 60;
    sketch.map.things = {{.sector = SectorId{2}, .at = {450, 200}, .mesh = "crate"}};
    Random random(6);
    for (int round = 0; round < 4; ++round) {
        TwinGames games(sketch.map, random, {200, 128}, 0, Half::every_other, Resizing::never);
        games.run(1, {.use = true});
        games.run(30);
        CHECK(games.whole.sector(2).floor.z == doctest::Approx(0));
        games.run(20, {.forward = 1});
        for (int tick = 0; tick < 90; ++tick) {
            games.run(1);
            const Playing& cut = games.cut;
            const double floor = cut.sector(2).floor.z;
            REQUIRE(cut.player.body.feet.position.z == doctest::Approx(floor));
            REQUIRE(cut.world.object(cut.world.level().things[0].object).place.position.z ==
                    doctest::Approx(floor));
            REQUIRE(games.gap() < 0.01);
        }
        CHECK(games.whole.sector(2).floor.z == doctest::Approx(60));
        CHECK(games.gap() < 0.01);
        CHECK(games.unlikeness() < 0.005);
    }
}

TEST_CASE("a door of Doom's kind opens again rather than shut on a body, and a crusher does not") {
    Sketch sketch = rigged({.action = TriggerAction::ceiling,
                            .to = {GoalReference::lowest_ceiling},
                            .by = -4,
                            .speed = 280,
                            .wait = 1});
    sketch.map.sectors[1].ceiling.z = 0;
    Playing door(sketch.map, {200, 128});
    CHECK(door.run(30, {.forward = 1}).x < 241);
    door.tap({.use = true});
    door.run(30);
    CHECK(door.sector(2).ceiling.z == doctest::Approx(124));
    door.run(2, {.forward = 1}); // Only its rim is under the door.
    for (int tick = 0; tick < 5 * ticks_per_second; ++tick) {
        door.run(1);
        REQUIRE(door.sector(2).ceiling.z >= player_height);
    }
    CHECK(door.player.health == full_health);
    door.run(20, {.forward = -1});
    door.run(3 * ticks_per_second);
    CHECK(door.sector(2).ceiling.z == doctest::Approx(0));

    Playing crusher(rigged({.on = Activation::cross,
                            .action = TriggerAction::ceiling,
                            .to = {GoalReference::floor},
                            .by = 8,
                            .repeat = true,
                            .crush = true})
                        .map,
                    {200, 128});
    crusher.run(20, {.forward = 1});
    crusher.run(4 * ticks_per_second);
    CHECK(!crusher.player.is_alive());
}

TEST_CASE("a mover that repeats is stopped, and goes on from there") {
    Sketch sketch =
        rigged({.action = TriggerAction::floor, .target = "middle", .by = 16, .repeat = true});
    sketch.map.triggers.push_back(
        {.name = "halt", .action = TriggerAction::stop, .target = "middle"});
    Playing game(sketch.map, {64, 128});
    CHECK(!fire(game.play, "halt", std::nullopt));
    CHECK(fire(game.play, "it", std::nullopt));
    CHECK(!fire(game.play, "it", std::nullopt));
    game.run(200);
    CHECK(fire(game.play, "halt", std::nullopt));
    const double z = game.sector(2).floor.z;
    game.run(100);
    CHECK(game.sector(2).floor.z == z);
    CHECK(fire(game.play, "it", std::nullopt));
    game.run(1);
    CHECK(std::abs(game.sector(2).floor.z - z) > 0.1);
}

TEST_CASE("each cue fires its own triggers, once or again, at once or after a delay") {
    const auto light_after = [](MapTrigger trigger, const Input& input, int ticks) {
        trigger.action = TriggerAction::light;
        trigger.target = "middle";
        trigger.by = -10;
        Sketch sketch = rigged(trigger);
        sketch.map.sectors[1].floor.z = 16;
        Playing game(sketch.map, {200, 128});
        game.player.pitch = -30;
        for (int tick = 0; tick < ticks; ++tick) {
            game.run(1, tick % 20 == 0 || input.forward > 0 ? input : Input{});
        }
        return game.sector(2).light - MapSector::default_light;
    };
    const std::array inputs{Input{.use = true}, Input{.forward = 1}, Input{.fire = true}};
    for (const Activation activation : {Activation::use, Activation::cross, Activation::shoot}) {
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            CHECK(light_after({.on = activation}, inputs[i], 19) ==
                  (i == slot(activation) ? -10 : 0));
        }
    }
    CHECK(light_after({.on = Activation::start}, {}, 50) == -10);
    CHECK(light_after({}, inputs[0], 50) == -30);
    CHECK(light_after({.once = true}, inputs[0], 50) == -10);
    CHECK(light_after({.delay = 0.5}, inputs[0], 45) == -10);
    CHECK(light_after({.key = "red"}, inputs[0], 50) == 0);
    CHECK(light_after({.who = Who::drones}, inputs[0], 50) == 0);
}

TEST_CASE(
    "a switch shows that it is pressed, springs back, and works a door, a lamp and an emitter") {
    Sketch sketch = row_of_rooms(2);
    MapSide& wall = sketch.style(sketch.side(1, {0, 256}, {0, 0}));
    wall.material = "switch";
    wall.fires = "go";
    sketch.map.triggers = {{.name = "go", .action = TriggerAction::turn_on, .target = "all"}};
    sketch.map.doors = {{.where = sketch.side(1, {256, 0}, {256, 256}),
                         .opens = DoorActivation::trigger,
                         .tag = "all"}};
    sketch.map.lights = {
        {.at = {400, 128}, .radius = 64, .dynamic = true, .on = false, .tag = "all"}};
    sketch.map.emitters = {{.at = {400, 128}, .style = {.rate = 60}, .on = false, .tag = "all"}};
    Playing game(sketch.map, {40, 128}, 180);
    const Shot before = shoot(game.scene(), 160, 100);
    game.tap({.use = true});
    CHECK(difference(before, shoot(game.scene(), 160, 100)) > 0.02);
    game.run(ticks_per_second + 2);
    CHECK(difference(before, shoot(game.scene(), 160, 100)) == 0);
    CHECK(game.world.doors()[0].open == 1);
    CHECK(game.world.lights()[0].is_on);
    CHECK(game.world.particles().count > 50);
}

TEST_CASE("a sector's trigger teleports whoever comes in, by an opening or a portal") {
    Sketch sketch = row_of_rooms(3);
    sketch.map.sectors[1].fires = "away";
    sketch.map.triggers = {{.name = "away", .action = TriggerAction::teleport, .target = "pad"}};
    sketch.map.markers = {{.sector = SectorId{3}, .at = {700, 60}, .yaw = 90, .name = "pad"}};
    Random random(9);
    TwinGames games(sketch.map, random, {253, 128});
    games.run(1, {.forward = 1});
    for (const Playing* const game : {&games.whole, &games.cut}) {
        CHECK(game->player.body.feet == Place{SectorIndex{2}, {700, 60, 0}});
        CHECK(game->player.body.yaw == 90);
        CHECK(game->play.last_tick.before.eye == game->play.last_tick.after.eye);
    }
    CHECK(games.cut.player.body.size == doctest::Approx(1));
}

TEST_CASE("materials scroll and animate, and sectors flicker, by the clock") {
    const auto changes = [](FunctionRef<void(Sketch&)> change) {
        Sketch sketch = row_of_rooms(1);
        sketch.map.sectors[0].material = sketch.map.sectors[0].floor.material = "brick";
        change(sketch);
        Playing game(sketch.map, {64, 128});
        game.run(1);
        const Shot before = shoot(game.scene(), 160, 100);
        game.run(20);
        return difference(before, shoot(game.scene(), 160, 100)) > 0.05;
    };
    CHECK(!changes([](Sketch&) {}));
    CHECK(changes([](Sketch& sketch) { sketch.map.sectors[0].floor.scroll = {16, 16}; }));
    CHECK(changes([](Sketch& sketch) {
        sketch.style(sketch.side(1, {256, 0}, {256, 256})).scroll = {16, 16};
    }));
    CHECK(changes([](Sketch& sketch) { sketch.map.sectors[0].flicker = {Flicker::strobe, 32}; }));
    CHECK(changes([](Sketch& sketch) {
        sketch.map.materials["sign"] = {.base = "#ff0000", .frames = {"#00ff00"}};
        sketch.map.sectors[0].material = "sign";
    }));
}

TEST_CASE("names that lead nowhere are warned of") {
    Sketch sketch =
        rigged({.key = "gren", .action = TriggerAction::floor, .target = "midle", .by = 8});
    sketch.map.start.at = {64, 64};
    sketch.map.sectors[0].fires = "other";
    sketch.map.things = {{.at = {99, 99}, .kind = "key", .key = "green"}};
    const Log log;
    CHECK(compile_level({sketch.map}, log.report));
    for (Fault& fault : find_dead_ends(sketch.map, Topology(sketch.map), false)) {
        log.report.add(fault.severity, fault.line, std::move(fault.text));
    }
    for (const char* const part :
         {R"(did you mean "green")", R"(did you mean "middle")", "no trigger has that name"}) {
        CHECK_MESSAGE(log.has(part), log.text());
    }
}

TEST_CASE("a light that reaches a floor that can move is not baked") {
    Sketch sketch = rigged({.action = TriggerAction::floor, .by = 16});
    sketch.map.lights = {{.at = {100, 128}, .radius = 100}, {.at = {200, 128}, .radius = 100}};
    const LoadedLevel level = level_of(sketch.map);
    CHECK(level.world.lights()[0].is_baked);
    CHECK(!level.world.lights()[1].is_baked);
}

} // namespace
} // namespace lintel::test
