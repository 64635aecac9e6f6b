// Conveyors, winds, ice, moving things, silent teleports, dolls, and sides that stop only some.
#include "game/triggers.hpp"
#include "support/playing.hpp"

#include "core/data_text.hpp"

namespace lintel::test {
namespace {

Vec3 feet_of(const Playing& game) {
    return game.player.body.feet.position;
}

MapThing block_at(int sector, Vec2 at, Vec2 half) {
    return {
        .sector = SectorId{sector},
        .at = at,
        .tag = "block",
        .prism = {{{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}}, 96, {"brick"}}};
}

TEST_CASE("a conveyor carries the player and a prop through a portal at its own speed") {
    Sketch sketch = row_of_rooms(3);
    for (MapSector& sector : sketch.map.sectors) {
        sector.floor.carry = {120, 0};
    }
    sketch.map.things = {{.sector = SectorId{1}, .at = {64, 200}, .kind = "prop"}};
    Random random(1);
    for (int round = 0; round < 4; ++round) {
        TwinGames games(sketch.map, random, {64, 64});
        run_alike(games, 60);
        const double before = feet_of(games.whole).x;
        run_alike(games, 180);
        CHECK(feet_of(games.whole).x - before == doctest::Approx(360).epsilon(0.01));
        CHECK(games.whole.actor("prop").body.feet.position.x > 400);
        CHECK(games.twins.gap(games.whole.actor("prop").body.feet,
                              games.cut.actor("prop").body.feet) < 0.05);
    }
}

TEST_CASE("a current moves a player who stands, and wind one who jumps") {
    Sketch sketch = row_of_rooms(2);
    Random random(2);
    for (MapSector& sector : sketch.map.sectors) {
        sector.wind = {300, 0};
    }
    TwinGames windy(sketch.map, random, {230, 64});
    run_alike(windy, 30);
    CHECK(feet_of(windy.whole).x == doctest::Approx(230));
    run_alike(windy, 60, {.jump = true});
    CHECK(feet_of(windy.whole).x > 260);

    for (MapSector& sector : sketch.map.sectors) {
        sector.current = {60, 0};
    }
    TwinGames wet(sketch.map, random, {230, 64});
    run_alike(wet, 120);
    CHECK(feet_of(wet.whole).x == doctest::Approx(230 + 120).epsilon(0.08));
}

TEST_CASE("a player slides far on ice, and is slow in mud") {
    const auto way_on = [](double friction, double pace) {
        Sketch sketch = row_of_rooms(5);
        for (MapSector& sector : sketch.map.sectors) {
            sector.floor.friction = friction;
            sector.floor.pace = pace;
        }
        Random random(3);
        TwinGames games(sketch.map, random, {32, 64});
        run_alike(games, 90, {.forward = 1});
        const double walked = feet_of(games.whole).x;
        run_alike(games, 120);
        return std::pair(walked - 32, feet_of(games.whole).x - walked);
    };
    const auto [walk, slide] = way_on(1, 1);
    CHECK(way_on(0.2, 1).second > 3 * slide);
    CHECK(way_on(1, 0.5).first == doctest::Approx(walk / 2).epsilon(0.05));
}

TEST_CASE("a driven conveyor runs as its sector rises") {
    Sketch sketch = row_of_rooms(3);
    sketch.map.sectors[2].tags = {"winch"};
    sketch.map.triggers = {
        {.name = "wind", .action = TriggerAction::floor, .target = "winch", .by = 50, .speed = 50}};
    for (const DriveMode mode : {DriveMode::position, DriveMode::speed}) {
        sketch.map.sectors[0].floor.carry = {1, 0};
        sketch.map.sectors[0].floor.drive = {"winch", mode};
        Playing game(sketch.map, {32, 64});
        CHECK(game.run(60).x == doctest::Approx(32));
        fire(game.play, "wind", std::nullopt);
        CHECK(game.run(180).x - 32 ==
              doctest::Approx(mode == DriveMode::position ? 50 : 110).epsilon(0.15));
    }
}

TEST_CASE("a prism that is moved pushes the player through a portal, and comes back") {
    Sketch sketch = row_of_rooms(3);
    sketch.map.things = {block_at(1, {160, 128}, {16, 64})};
    sketch.map.triggers = {{.name = "go",
                            .on = Activation::start,
                            .action = TriggerAction::move,
                            .target = "block",
                            .speed = 100,
                            .wait = 1,
                            .vector = {200, 0}}};
    Random random(4);
    for (int round = 0; round < 4; ++round) {
        TwinGames games(sketch.map, random, {220, 128}, 163);
        run_alike(games, 150);
        CHECK(feet_of(games.whole).x == doctest::Approx(360 + 16 + player_radius).epsilon(0.01));
        CHECK(games.unlikeness() < 0.01);
        run_alike(games, 180);
        run_alike(games, 1, {.turn = 17});
        run_alike(games, 90, {.forward = 1});
        CHECK(feet_of(games.whole).x == doctest::Approx(160 + 16 + player_radius).epsilon(0.01));
    }
}

TEST_CASE("a prism that is used swings open, as a door does") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.things = {{.sector = SectorId{1},
                          .at = {200, 64},
                          .fires = "open",
                          .tag = "leaf",
                          .prism = {{{-4, 0}, {4, 0}, {4, 128}, {-4, 128}}, 128, {"wood"}}}};
    sketch.map.triggers = {
        {.name = "open", .action = TriggerAction::turn, .target = "leaf", .by = -90, .speed = 180}};
    Random random(5);
    TwinGames games(sketch.map, random, {100, 128});
    run_alike(games, 60, {.forward = 1});
    CHECK(feet_of(games.whole).x == doctest::Approx(196 - player_radius).epsilon(0.01));
    run_alike(games, 1, {.use = true});
    run_alike(games, 40);
    CHECK(games.unlikeness() < 0.01);
    run_alike(games, 40, {.forward = 1});
    CHECK(feet_of(games.whole).x > 260);
}

TEST_CASE("a teleport between two markers keeps the body's place, bearing and speed") {
    Sketch sketch = row_of_rooms(4);
    sketch.style(sketch.side(1, {256, 0}, {256, 256})).fires = "jump";
    sketch.map.markers = {{.sector = SectorId{1}, .at = {250, 128}, .name = "here"},
                          {.sector = SectorId{4}, .at = {900, 100}, .yaw = 90, .name = "there"}};
    sketch.map.triggers = {{.name = "jump",
                            .on = Activation::cross,
                            .action = TriggerAction::teleport,
                            .target = "there",
                            .from = "here",
                            .silent = true}};
    Random random(6);
    TwinGames games(sketch.map, random, {100, 148}, 0, Half::every_other, Resizing::never);
    double speed = 0;
    while (feet_of(games.whole).x < 300) {
        speed = length(games.whole.player.body.velocity);
        run_alike(games, 1, {.forward = 1});
    }
    CHECK(feet_of(games.whole).x == doctest::Approx(880));
    CHECK(games.whole.player.body.yaw == doctest::Approx(90));
    CHECK(games.whole.player.body.velocity.y == doctest::Approx(speed).epsilon(0.02));
}

TEST_CASE(
    "a side can stop the player alone, or others alone, and a solid grate is as tall as it looks") {
    const auto reach = [](const auto& change) {
        Sketch sketch = row_of_rooms(2);
        change(sketch.style(sketch.side(1, {256, 0}, {256, 256})));
        sketch.map.sectors[0].floor.carry = sketch.map.sectors[1].floor.carry = {100, 0};
        sketch.map.things = {{.sector = SectorId{1}, .at = {200, 200}, .kind = "prop"}};
        sketch.map.materials["bars"] = {.base = "brick", .scale = 0.25};
        Random random(7);
        TwinGames games(sketch.map, random, {200, 64});
        run_alike(games, 120);
        return std::pair(feet_of(games.whole).x > 256,
                         games.cut.actor("prop").body.feet.sector != SectorIndex{0});
    };
    CHECK(reach([](MapSide& side) { side.blocks_player = true; }) == std::pair(false, true));
    CHECK(reach([](MapSide& side) { side.blocks_drones = true; }) == std::pair(true, false));
    CHECK(reach([](MapSide& side) { side.blocks_shots = true; }) == std::pair(true, true));
    for (const Anchor anchor : {Anchor::floor, Anchor::ceiling}) {
        const bool is_overhead = anchor == Anchor::ceiling;
        CHECK(reach([&](MapSide& side) {
                  side.grate = {.material = "bars", .anchor = anchor};
                  side.grate_repeats = false;
                  side.grate_is_solid = true;
              }) == std::pair(is_overhead, is_overhead));
    }
}

TEST_CASE("a doll fires the player's triggers and passes on its wounds") {
    Sketch sketch = row_of_rooms(3);
    sketch.map.sectors[0].floor.carry = {100, 0};
    sketch.style(sketch.side(1, {256, 0}, {256, 256})).fires = "sting";
    sketch.map.triggers = {
        {.name = "sting", .on = Activation::cross, .action = TriggerAction::hurt, .by = 30}};
    sketch.map.things = {{.sector = SectorId{1}, .at = {200, 64}, .kind = "doll"}};
    Random random(8);
    TwinGames games(sketch.map, random, {700, 64});
    run_alike(games, 90);
    CHECK(games.whole.player.health == 70);
    CHECK(games.cut.player.health == 70);
}

TEST_CASE("a pusher reaches through a portal") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.things = {{.sector = SectorId{1}, .at = {200, 128}, .kind = "pusher"}};
    Random random(9);
    TwinGames games(sketch.map, random, {280, 128});
    run_alike(games, 120);
    CHECK(feet_of(games.whole).x > 330);
}

TEST_CASE("a floor that is stood on launches the player, and a touched wall fires") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[1].fires = "spring";
    sketch.style(sketch.side(1, {0, 256}, {0, 0})).fires = "thorns";
    sketch.map.triggers = {{.name = "spring",
                            .on = Activation::stand,
                            .once = true,
                            .action = TriggerAction::launch,
                            .vector = {-300, 0},
                            .vector_z = 300},
                           {.name = "thorns",
                            .on = Activation::touch,
                            .once = true,
                            .action = TriggerAction::hurt,
                            .by = 10}};
    Random random(10);
    TwinGames games(sketch.map, random, {300, 128}, 180);
    run_alike(games, 15);
    CHECK(feet_of(games.whole).z > 30);
    CHECK(feet_of(games.whole).x < 256);
    CHECK(games.whole.player.health == full_health);
    run_alike(games, 120, {.forward = 1});
    CHECK(games.whole.player.health == 90);
    CHECK(games.cut.player.health == 90);
}

TEST_CASE("a trigger can need one key of a list, and take turns with another") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[1].tags = {"lamp"};
    sketch.style(sketch.side(1, {256, 0}, {256, 256})).fires = "switch";
    const KeyNeeds keys{{"red", "blue"}, {"gold"}};
    sketch.map.triggers = {{.name = "switch",
                            .action = TriggerAction::light,
                            .target = "lamp",
                            .to = {.number = 10},
                            .keys = keys,
                            .turns = Turns::odd},
                           {.name = "switch",
                            .action = TriggerAction::light,
                            .target = "lamp",
                            .to = {.number = 250},
                            .keys = keys,
                            .turns = Turns::even,
                            .seconds = 1}};
    Playing game(sketch.map, {220, 128});
    game.player.keys = {"red", "blue"};
    game.tap({.use = true});
    CHECK(game.sector(2).light == MapSector::default_light);
    game.player.keys = {"blue", "gold"};
    game.tap({.use = true});
    CHECK(game.sector(2).light == 10);
    game.tap({.use = true});
    game.run(28);
    CHECK(game.sector(2).light == doctest::Approx(130).epsilon(0.05));
    game.run(32);
    CHECK(game.sector(2).light == 250);
}

TEST_CASE("a game that is saved while all this machinery runs goes on as it would have") {
    Sketch sketch = row_of_rooms(4);
    sketch.map.start.at = {32, 128};
    sketch.map.sectors[0].floor.carry = {2, 0};
    sketch.map.sectors[0].floor.drive = {"lift", DriveMode::speed, 10};
    sketch.map.sectors[1].floor.friction = 0.2;
    sketch.map.sectors[1].damage = 3;
    sketch.map.sectors[3].tags = {"lift"};
    sketch.map.things = {block_at(3, {600, 128}, {16, 32})};
    const auto add = [&](MapTrigger trigger) {
        trigger.name = "begin";
        trigger.on = Activation::start;
        sketch.map.triggers.push_back(std::move(trigger));
    };
    add({.action = TriggerAction::elevator,
         .target = "lift",
         .by = 40,
         .speed = 30,
         .wait = 0.2,
         .repeat = true});
    add({.action = TriggerAction::light, .target = "lift", .to = {.number = 20}, .seconds = 2});
    add({.delay = 3,
         .action = TriggerAction::flicker,
         .target = "lift",
         .flicker = {.kind = Flicker::strobe, .bright = 255}});
    add({.action = TriggerAction::turn, .target = "block", .by = 360, .repeat = true});
    add({.action = TriggerAction::move,
         .target = "block",
         .wait = 0.5,
         .repeat = true,
         .vector = {0, 50}});
    const LoadedLevel level = level_of(sketch.map);
    const Log log;
    std::string cause;
    const auto start = [&] {
        return Campaign(level, need(find_spawn(level, {}, cause)), {},
                        [](const MapAddress& address, const Report& report) {
                            return load_level(address, report);
                        });
    };
    Campaign steady = start();
    Campaign loaded = start();
    for (int tick = 0; tick < 420; ++tick) {
        steady.advance({});
        loaded.advance({});
        if (tick % 23 == 0) {
            const std::string bytes = encode_save(need(loaded.save(log.report)));
            loaded = start();
            REQUIRE_MESSAGE(loaded.load(need(decode_save(bytes, log.report)), log.report),
                            log.text());
        }
    }
    CHECK(steady.play().player.body.feet.position.x > 256);
    CHECK(json_of(need(steady.save(log.report)).state()) ==
          json_of(need(loaded.save(log.report)).state()));
}

} // namespace
} // namespace lintel::test
