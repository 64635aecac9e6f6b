// The portal gun on walls that are cut, and random play with it among movers.
#include "core/angle.hpp"
#include "light/stage.hpp"
#include "support/playing.hpp"
#include "support/tiled_room.hpp"

namespace lintel::test {
namespace {

TEST_CASE("cutting a room and its walls changes nothing for the portal gun") {
    Random random(1);
    for (int round = 0; round < effort(16); ++round) {
        CAPTURE(round);
        // Some rounds are aimed at vertices, and walk along the cuts.
        const bool is_exact = round % 4 == 0;
        const Vec2 at = is_exact ? Vec2{128, 128} : Vec2{random.between(90, 170), 123};
        const int across = std::array{8, 2, 5, 13}[slot(round / 2 % 4)];
        Playing plain(tiled_room(1, 256).map, at);
        TwinGames games(tiled_room(across, 256).map, random, at, 0, Half::random);
        const auto run = [&](int ticks, const Input& input) {
            for (int tick = 0; tick < ticks; ++tick) {
                games.run(1, input);
                REQUIRE(length(plain.run(1, input) - games.whole.player.body.feet.position) < 0.01);
                const Place& feet = games.cut.player.body.feet;
                const Vec3 unfolded =
                    inverse(games.twins.frame_of(feet.sector)).point(feet.position);
                REQUIRE(length(unfolded - plain.player.body.feet.position) < 0.01);
            }
        };
        run(1, {.weapon = true});
        run(ticks_to_draw, {});
        run(1, {.turn = is_exact ? 0 : random.between(-40, 40), .fire = true});
        run(ticks_between_shots, {});
        run(1, {.turn = 90, .alt_fire = true});
        run(2 * ticks_per_second, {});
        REQUIRE(games.cut.play.portals.size() == 1);
        const Shot picture = shoot(plain.scene(), 240, 150);
        CHECK(difference(picture.color, shoot(games.whole.scene(), 240, 150).color, 8) < 0.004);
        CHECK(games.unlikeness() < 0.01);
        FrameRenderer renderer(1);
        CHECK(writes_each_pixel_once(renderer, games.cut.scene(), 241, 150));

        const Vec2 orange = need(plain.gun_end("orange")).xy();
        run(1, {.turn = turn_between(plain.player.body.yaw, angle_of(orange - at))});
        int portals = 0;
        for (int tick = 0; tick < 50; ++tick) {
            run(1, {.forward = 1});
            portals += plain.play.last_tick.stride.portals;
        }
        CHECK(portals >= 1);
    }
}

TEST_CASE("light goes through a gun portal on cut walls as it does on whole ones") {
    const auto picture = [](int across, bool opens) {
        Map map = darkened(tiled_room(across, 256).map);
        map.lights = {{.at = {200, 120}, .z = 50, .radius = 300, .size = 6, .dynamic = true}};
        Playing game(map, {131, 125});
        game.tap({.weapon = true});
        game.run(ticks_to_draw);
        game.run(1, {.fire = true});
        game.run(ticks_between_shots);
        game.run(1, {.turn = 90, .alt_fire = opens});
        game.run(2 * ticks_per_second, {.look = -0.2});
        return shoot(game.scene(), 240, 150).color;
    };
    const Image whole = picture(1, true);
    CHECK(difference(whole, picture(1, false), 6) > 0.1);
    CHECK(difference(whole, picture(7, true), 6) < 0.01);
}

TEST_CASE("a ray through the point where slices of a portal meet stays inside the level") {
    Playing game(tiled_room(2, 256).map, {128, 128});
    game.tap({.weapon = true});
    game.run(ticks_to_draw);
    game.run(1, {.fire = true});
    game.run(ticks_between_shots);
    game.run(1, {.turn = 90, .alt_fire = true});
    for (int x = 8; x < 256; x += 8) {
        const Place from = player_at(game.level, {1.0 * x, 200}).body.middle();
        const Trace ray = trace(game.world, from, (Vec3{128, 256, 28} - from.position) * 1.5);
        CHECK(ray.portals == 1);
        CHECK(nudged_inside(game.world, ray.end.sector, ray.end.position.xy(), {1, 0}));
    }
}

TEST_CASE("the oval does not spread over a step, and the gun is still while a rim is in it") {
    Sketch stairs;
    for (int i = 0; i < 5; ++i) {
        stairs.room({0, 48.0 * i}, {256, 48.0 * (i + 1)}, 4.0 * i, 200);
    }
    Playing stepped(stairs.map, {128, 120});
    stepped.tap({.weapon = true});
    stepped.run(ticks_per_second, {.fire = true});
    CHECK(!stepped.gun_end("blue"));

    Sketch sketch;
    sketch.room({0, 0}, {252, 256});
    sketch.room({252, 0}, {256, 256});
    Playing game(sketch.map, {128, 128}, 90);
    game.tap({.weapon = true});
    game.run(ticks_per_second, {.alt_fire = true});
    game.run(ticks_between_shots);
    game.run(1, {.turn = -90, .fire = true});
    REQUIRE(game.run(24, {.forward = 1}).x == doctest::Approx(248));
    game.run(1, {.turn = 180, .fire = true});
    CHECK(need(game.gun_end("blue")).x == 255.75);
}

TEST_CASE("which rows of a shape are open does not hang on rounding") {
    const Shape oval(outline_named("oval", gun_portal_size));
    for (const double sill : {0.0, 24.0, 48.0}) {
        for (const double error : {-1e-13, 1e-13}) {
            CHECK(oval.widest_for({sill + error, sill + 24 + error}).size() ==
                  doctest::Approx(oval.widest_for({sill, sill + 24}).size()));
        }
    }
}

/// Its second room has a crate, and a floor or a ceiling that goes to and fro.
Map rooms_for_random_play(Random& random) {
    Sketch sketch;
    sketch.room({0, 0}, {200, 256}, 0, 160);
    sketch.room({200, 0}, {400, 256}, 8, 150).tags = {"mover"};
    const bool is_floor = random.chance(0.7);
    sketch.map.triggers = {{.name = "go",
                            .on = Activation::start,
                            .action = is_floor ? TriggerAction::floor : TriggerAction::ceiling,
                            .target = "mover",
                            .by = random.between(20, 130) * (is_floor ? 1 : -1),
                            .speed = random.between(20, 150),
                            .wait = 0.5,
                            .repeat = true}};
    sketch.map.things = {{.sector = SectorId{2},
                          .at = {random.between(202, 300), 100},
                          .mesh = "crate",
                          .scale = 0.6}};
    return sketch.map;
}

TEST_CASE(
    "twins agree in random play with the portal gun, movers and crates, and none is squeezed") {
    int portals = 0;
    for (int seed = 0; seed < effort(24); ++seed) {
        Random random(slot(seed));
        TwinGames games(rooms_for_random_play(random), random, {100, 128}, 0, Half::every_other,
                        Resizing::never);
        games.run(1, {.weapon = true});
        Input input;
        for (int tick = 0; tick < 1200; ++tick) {
            INFO("seed ", seed, ", tick ", tick);
            if (tick % 25 == 0) {
                input = {.forward = random.chance(0.8) ? 1.0 : 0.0,
                         .strafe = random.between(-0.3, 0.3),
                         .turn = random.chance(0.5) ? random.between(-7, 7) : 0,
                         .jump = random.chance(0.2),
                         .crouch = random.chance(0.1),
                         .fire = random.chance(0.2),
                         .alt_fire = random.chance(0.3)};
            }
            games.run(1, input);
            portals += games.whole.play.last_tick.stride.portals;
            REQUIRE(games.gap() < 0.01);
            const Body& body = games.whole.player.body;
            const Vec3 feet = body.feet.position;
            const Clearance room = clearance_at(games.whole.world, body.feet.sector, feet.xy());
            REQUIRE(nudged_inside(games.whole.world, body.feet.sector, feet.xy(), {1, 0}));
            REQUIRE(feet.z > room.floor - 0.01);
            REQUIRE(feet.z + body.height < room.ceiling + 0.01);
        }
    }
    CHECK(portals > effort(24));
}

} // namespace
} // namespace lintel::test
