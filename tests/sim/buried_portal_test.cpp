// A shaped portal is wall wherever a floor or a ceiling covers either of its ends.
#include "light/stage.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

/// Two rooms, far apart. An arch, 72 by 104, leads from the first one's east wall into the second.
Map rooms_with_an_arch(bool is_one_way) {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256}, 0, 300);
    sketch.room({1000, 0}, {1256, 256}, 0, 300).material = "#00ff00";
    sketch.map.shaped_portals = {{.a = {SectorId{1}, {256, 128}},
                                  .b = {SectorId{2}, {1000, 128}},
                                  .shape = "arch",
                                  .one_way = is_one_way}};
    return sketch.map;
}

TEST_CASE("a shaped portal whose far end is buried is a wall to sight, shots, bodies and sound") {
    for (const bool is_one_way : {false, true}) {
        for (const Vec2 rise : {Vec2{150, 0}, Vec2{104, 0}, Vec2{-200, -320}}) {
            INFO("one way ", is_one_way, ", floor ", rise.x);
            Map map = rooms_with_an_arch(is_one_way);
            Playing game(map, {128, 128});
            map.shaped_portals.clear();
            const LoadedLevel plain = level_of(map);
            const Viewpoint eye = viewpoint_of(game.player);
            const auto is_heard = [&] {
                const Place source{SectorIndex{1}, {1100, 128, game.sector(2).floor.z + 10}};
                return SoundPropagation(game.world, eye).hear(source).has_value();
            };
            const auto unlike_a_wall = [&] {
                return difference(shoot(scene_of(game.level, eye), 160, 100),
                                  shoot(scene_of(plain, eye), 160, 100));
            };
            game.world.move(SectorIndex{1}, rise.x, rise.y);
            CHECK(unlike_a_wall() == 0);
            CHECK(line_of_fire(game.world, eye).end.position.x == doctest::Approx(256));
            CHECK(game.run(60, {.forward = 1}).x == doctest::Approx(240));
            CHECK(!is_heard());

            game.world.move(SectorIndex{1}, -rise.x, -rise.y);
            CHECK(unlike_a_wall() > 0.05);
            CHECK(is_heard());
            CHECK(game.run(30, {.forward = 1}).x > 1000);
        }
    }
}

TEST_CASE("a shaped portal that is partly covered, at load or by a move, is open where it is not") {
    for (const bool is_at_load : {false, true}) {
        CAPTURE(is_at_load);
        Map map = rooms_with_an_arch(false);
        map.sectors[1].floor.z = is_at_load ? 20 : 0;
        map.shaped_portals[0].b.lift = -map.sectors[1].floor.z;
        map.sectors[1].ceiling.z = 90;
        Playing game(map, {128, 128});
        game.world.move(SectorIndex{1}, is_at_load ? 0 : 20, 0);

        // At 128 units and this size, each row is one unit of the wall.
        const Shot shot = shoot(scene_of(game.level, viewpoint_of(game.player)), 256, 160);
        for (const int z : {2, 18, 22, 88, 92, 102}) {
            const bool is_open = z > 20 && z < 90;
            CHECK_MESSAGE((shot.depth_at(128, 80 + 41 - z) > 128.01) == is_open, z);
            CHECK(trace(game.world, {SectorIndex{0}, {128, 128, 1.0 * z}}, {200, 0, 0}).portals ==
                  (is_open ? 1 : 0));
        }
        CHECK(game.run(45, {.forward = 1}).z == doctest::Approx(20));
        CHECK(sector_id(game.level, game.player.body.feet) == 2);

        game.world.move(SectorIndex{1}, -20, 0);
        game.player = player_at(game.level, {128, 128});
        for (int tick = 0; tick < 45; ++tick) {
            REQUIRE(game.run(1, {.forward = 1}).z == doctest::Approx(0));
        }
        CHECK(sector_id(game.level, game.player.body.feet) == 2);
    }
}

TEST_CASE("light stops at a buried portal, and goes through once a mover has uncovered it") {
    for (const bool is_one_way : {false, true}) {
        Map map = rooms_with_an_arch(is_one_way);
        map.sectors[1].floor.z = 150;
        map.sectors[1].tags = {"lift"};
        map.shaped_portals[0].b.lift = -150;
        map.triggers = {
            {.name = "go", .action = TriggerAction::floor, .target = "lift", .by = -150}};
        map.lights = {lamp_at(1, {200, 128, 50})};
        LoadedLevel level = level_of(darkened(map));
        CHECK(!level.world.lights()[0].is_baked);
        level.relight();
        CHECK(red_of(light_on_floor(level, 2, {1100, 128})) == 0);
        level.world.move(SectorIndex{1}, -150, 0);
        level.relight();
        CHECK(red_of(light_on_floor(level, 2, {1100, 128})) > 20);
    }
}

} // namespace
} // namespace lintel::test
