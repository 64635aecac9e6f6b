// The third-person camera, scripted ones, and the cutaway.
#include "raster/setup.hpp"
#include "support/frame_hash.hpp"
#include "support/playing.hpp"
#include "support/random_map.hpp"

#include <utility>

namespace lintel::test {
namespace {

/// Whether a ray as long as the near plane is far would meet anything, in any of 26 directions.
bool is_clear_all_round(const World& world, const Viewpoint& view) {
    for (int i = 0; i < 27; ++i) {
        const auto [z, rest] = std::div(i, 9);
        const auto [y, x] = std::div(rest, 3);
        const Vec3 way{x - 1.0, y - 1.0, z - 1.0};
        if (way != Vec3{} &&
            trace(world, view.eye, normalized(way) * (2 * near_plane * view.size)).hit) {
            return false;
        }
    }
    return true;
}

Input random_stroll(Random& random) {
    return {.forward = random.between(-0.5, 1),
            .strafe = random.between(-1, 1),
            .turn = random.between(-5, 5),
            .look = random.between(-2, 2),
            .run = random.chance(0.5),
            .jump = random.chance(0.2),
            .crouch = random.chance(0.2)};
}

void check_follower(const Playing& game) {
    const Framing framing = game.framing();
    const Place& at = framing.view.eye;
    const Clearance room = clearance_at(game.world, at.sector, at.position.xy());
    REQUIRE(nudged_inside(game.world, at.sector, at.position.xy(), {1, 0}));
    REQUIRE((at.position.z > room.floor && at.position.z < room.ceiling));
    REQUIRE(is_clear_all_round(game.world, framing.view));
}

TEST_CASE(
    "over random walks the third-person camera keeps inside and clear of walls, alike in twins") {
    Random random(31);
    int beyond_portals = 0;
    int squeezed = 0;
    int apart = 0;
    int ticks = 0;
    for (int round = 0; round < effort(16); ++round) {
        CAPTURE(round);
        TwinGames games(random_map(random), random, {40, 200}, 0, Half::random);
        games.whole.camera = games.cut.camera = "third";
        Input input;
        for (int tick = 0; tick < 400; ++tick, ++ticks) {
            CAPTURE(tick);
            input = tick % 25 == 0 ? random_stroll(random) : input;
            games.cut.player = games.twins.in_cut(games.whole.player);
            games.run(1, input);
            check_follower(games.whole);
            check_follower(games.cut);
            const Framing whole = games.whole.framing();
            const Framing cut = games.cut.framing();
            apart += games.twins.gap(whole.view.eye, cut.view.eye) < 0.05 * whole.view.size ? 0 : 1;
            beyond_portals += games.twins.moved[slot(cut.view.eye.sector)] !=
                                      games.twins.moved[slot(cut.eye.eye.sector)]
                                  ? 1
                                  : 0;
            squeezed += whole.reach < 0.25 ? 1 : 0;
        }
    }
    CHECK(apart == 0);
    CHECK(beyond_portals > ticks / 50);
    CHECK(squeezed > ticks / 50);
}

TEST_CASE("the third-person camera eases to its place, and takes a step as a slope") {
    Sketch sketch = row_of_rooms(4);
    sketch.map.sectors[2].floor.z = sketch.map.sectors[3].floor.z = 24;
    Playing game(sketch.map, {200, 128});
    game.camera = "third";
    const auto place = [&] { return game.framing().view.eye.position; };
    CHECK(length(Vec3{200, 128, player_eye_height} + ChaseCamera::rest - place()) < 0.01);
    double greatest_rise = 0;
    for (int tick = 0; tick < 100; ++tick) {
        const Vec3 before = place();
        game.run(1, {.forward = 1});
        CHECK(place().x - before.x < (tick == 0 ? 2 : 5.01));
        greatest_rise = std::max(greatest_rise, place().z - before.z);
    }
    CHECK(greatest_rise < 2);
    const Vec3 feet = game.run(120);
    CHECK(length(feet + Vec3{0, 0, player_eye_height} + ChaseCamera::rest - place()) < 0.01);
}

TEST_CASE("with its back to a wall the body fades, and the camera goes into it") {
    const auto body_shown = [](double x) {
        Playing game(row_of_rooms(2).map, {x, 128});
        game.camera = "third";
        game.run(60);
        Scene scene = game.scene();
        const Shot with = shoot(scene, 160, 100);
        scene.shows_things = false;
        const Shot without = shoot(scene, 160, 100);
        int most = 0;
        for (std::size_t i = 0; i < with.color.pixels.size(); ++i) {
            most = std::max(most, std::abs(static_cast<int>(blue_of(with.color.pixels[i])) -
                                           static_cast<int>(blue_of(without.color.pixels[i]))));
        }
        return most;
    };
    CHECK(body_shown(16) == 0);
    CHECK(body_shown(30) > 0);
    CHECK(body_shown(30) < body_shown(200) * 2 / 3);
}

Sketch rooms_with_a_path() {
    Sketch sketch = row_of_rooms(3);
    sketch.map.cameras = {
        {.sector = SectorId{1}, .at = {40, 60}, .z = 40, .seconds = 1},
        {.sector = SectorId{2},
         .at = {400, 200},
         .z = 90,
         .yaw = 40,
         .pitch = -20,
         .fov = 60,
         .seconds = 2},
        {.sector = SectorId{3}, .at = {700, 60}, .z = 60, .yaw = 300, .seconds = 1}};
    return sketch;
}

TEST_CASE("a path goes smoothly through its points and through portals, as in the open") {
    Random random(7);
    for (int round = 0; round < 4; ++round) {
        TwinGames games(rooms_with_a_path().map, random, {100, 128});
        games.whole.camera = games.cut.camera = "shot";
        Vec3 last = games.whole.framing().view.eye.position;
        Vec3 velocity;
        CHECK(last == Vec3{40, 60, 40});
        for (int tick = 1; tick <= 200; ++tick) {
            games.run(1);
            const Framing whole = games.whole.framing();
            REQUIRE(games.twins.gap(whole.view.eye, games.cut.framing().view.eye) < 0.01);
            const Vec3 step =
                whole.view.eye.position - std::exchange(last, whole.view.eye.position);
            REQUIRE(length(step - std::exchange(velocity, step)) < 0.6);
            if (tick == 60) {
                CHECK(length(last - Vec3{400, 200, 90}) < 0.01);
                CHECK(whole.fov == doctest::Approx(60));
                CHECK(games.unlikeness() < 0.005);
            }
        }
        CHECK(last == Vec3{700, 60, 60});
    }
}

TEST_CASE("a path goes through a doorway, and cuts rather than go through the wall beside it") {
    for (const double width : {200.0, 32.0}) {
        Sketch sketch = rooms_with_a_path();
        sketch.map.doors = {{.where = sketch.side(2, {512, 0}, {512, 256}), .width = width}};
        Playing game(sketch.map, {100, 128});
        game.camera = "shot";
        game.run(2 * ticks_per_second);
        CHECK((game.framing().view.eye.position.x > 400) == (width > 100));
    }
}

TEST_CASE(
    "a trigger cuts to a shot for as long as it lasts, and a path cuts to a point out of sight") {
    Sketch sketch = rooms_with_a_path();
    sketch.style(sketch.side(2, {512, 0}, {512, 256})).solid = true;
    sketch.map.triggers = {{.name = "go",
                            .on = Activation::start,
                            .delay = 1,
                            .action = TriggerAction::camera,
                            .target = "shot"}};
    Playing game(sketch.map, {100, 128});
    const auto x_after = [&](int ticks) {
        game.run(ticks);
        return game.framing().view.eye.position.x;
    };
    CHECK(x_after(60) == 100);
    CHECK(x_after(1) == doctest::Approx(40).epsilon(0.02));
    CHECK(x_after(150) == 400);
    CHECK(x_after(60) == 700);
    CHECK(x_after(60) == 100);
}

TEST_CASE(
    "the cutaway hides the ceiling, near walls and pillars, keeps doors, and is alike in twins") {
    Sketch sketch = row_of_rooms(3);
    for (MapSector& sector : sketch.map.sectors) {
        sector.ceiling.material = "#ff00ff";
    }
    sketch.map.sectors[1].holes = {{sketch.vertex({290, 110}), sketch.vertex({320, 110}),
                                    sketch.vertex({320, 146}), sketch.vertex({290, 146})}};
    sketch.map.doors = {{.where = sketch.side(1, {256, 0}, {256, 256}),
                         .width = 64,
                         .height = 80,
                         .offset = 80,
                         .open = 0.6}};
    Random random(12);
    for (const double yaw : {0.0, 35.0, 200.0}) {
        TwinGames games(sketch.map, random, {350, 128}, yaw);
        games.whole.camera = games.cut.camera = "cutaway";
        const Shot shot = shoot(games.cut.scene(), 320, 200);
        CHECK(shot.depth_at(160, 100) == doctest::Approx(325).epsilon(0.03)); // The player.
        CHECK(shot.statistics.objects.masks > 0);
        CHECK(std::ranges::none_of(shot.color.pixels, [](Pixel pixel) {
            return green_of(pixel) == 0 && red_of(pixel) > 64;
        }));
        CHECK(games.unlikeness() < 0.01);
    }
    Playing game(sketch.map, {350, 128}, 20);
    game.camera = "cutaway";
    check_frame("cutaway", game.scene());

    // What lies beyond a door shows through its doorway alone, and not over the wall.
    sketch.map.sectors[0].ceiling.z = 512;
    sketch.map.doors[0].offset = 0;
    sketch.map.things = {{.at = {100, 128}, .z = 100, .sprite = "#00ff00", .scale = 60}};
    Playing facing(sketch.map, {280, 128}, 180);
    facing.camera = "cutaway";
    facing.player.pitch = 56;
    CHECK(std::ranges::none_of(shoot(facing.scene(), 320, 200).color.pixels, [](Pixel pixel) {
        return red_of(pixel) == 0 && green_of(pixel) > 64;
    }));
}

} // namespace
} // namespace lintel::test
