// Mirrors and water, against rooms that are built out in reflection.
#include "support/playing.hpp"

#include <doctest/doctest.h>

namespace lintel::test {
namespace {

Viewpoint eye_at(int sector, Vec3 at, double yaw, double pitch = 0) {
    return {{SectorIndex{sector - 1}, at}, yaw, pitch};
}

TEST_CASE("a mirror shows the room built out in reflection, with its things and its light") {
    const auto build = [](bool has_mirror) {
        Sketch sketch;
        sketch.map.bake.bounce = 0;
        for (const double way : has_mirror ? std::vector{-1.0} : std::vector{-1.0, 1.0}) {
            const SectorId id =
                sketch.polygon({{0, 0}, {0, 256}, {way * 200, 256}, {way * 300, 0}}).id;
            sketch.map.sectors.back().light = 60;
            sketch.polygon({{way * 200, 256}, {way * 300, 0}, {way * 400, 256}}, 24, 100).material =
                "#4080c0";
            sketch.map.things.push_back({.sector = id,
                                         .at = {way * 90, 60},
                                         .mesh = "crate",
                                         .yaw = way * 20,
                                         .glows = true,
                                         .material = "#e02020"});
            sketch.map.lights.push_back({.sector = id,
                                         .at = {way * 120, 180},
                                         .z = 90,
                                         .brightness = 0.5,
                                         .size = 0,
                                         .dynamic = true,
                                         .shadows = false});
        }
        if (has_mirror) {
            sketch.style(sketch.side(1, {0, 0}, {0, 256})).mirror = true;
        }
        return level_of(sketch.map);
    };
    const LoadedLevel mirrored = build(true);
    const LoadedLevel built = build(false);
    for (const Viewpoint& view :
         {eye_at(1, {-150, 130, 41}, 0), eye_at(1, {-40, 200, 90}, -50, -30)}) {
        CHECK(difference(shoot(scene_of(mirrored, view), 320, 200),
                         shoot(scene_of(built, view), 320, 200)) < 0.002);
    }
}

TEST_CASE("mirrors and water show the player, and mirrors show each other") {
    const auto shows_player = [](const Map& map, double pitch) {
        Playing game(map, {128, 128});
        game.player.pitch = pitch;
        Scene scene = game.scene();
        const Shot with = shoot(scene, 160, 100);
        scene.shows_things = false;
        return difference(with.color, shoot(scene, 160, 100).color, 8) > 0.001;
    };
    Sketch sketch = row_of_rooms(1);
    CHECK(!shows_player(sketch.map, 0));
    CHECK(!shows_player(sketch.map, -89));
    Map flooded = sketch.map;
    flooded.sectors[0].water = {.z = 1, .reflect = 1};
    CHECK(shows_player(flooded, -89));
    sketch.style(sketch.side(1, {256, 0}, {256, 256})).mirror = true;
    CHECK(shows_player(sketch.map, 0));
    sketch.style(sketch.side(1, {0, 0}, {0, 256})).mirror = true;
    CHECK(shoot(scene_of(level_of(sketch.map), eye_at(1, {128, 100, 41}, 0)), 160, 100)
              .statistics.sweep.deepest > 20);
}

/// Two rooms, the second through a turned portal and with a lower ceiling, and a box that stands in
/// the water. Built out, each reaches as far down as up, and the floor is the ceiling.
Map pool(bool has_water) {
    Sketch sketch;
    for (const auto& [low, top] : {std::pair{Vec2{0, 0}, 128.0}, std::pair{Vec2{1024, 0}, 80.0}}) {
        MapSector& room = sketch.room(low, low + Vec2{256, 256}, has_water ? -40 : -top, top);
        room.floor.material = has_water ? "lava" : room.ceiling.material;
        room.material = low.x > 0 ? "#40c0c0" : room.material;
        room.water =
            has_water ? std::optional(WaterSettings{.reflect = 1, .ripples = 0}) : std::nullopt;
    }
    sketch.portal(sketch.side(1, {256, 0}, {256, 256}), sketch.side(2, {1024, 0}, {1280, 0}))
        .floor_step = has_water ? 0 : 48;
    const auto box = [&](int sector, Vec2 at, double z) {
        sketch.map.things.push_back({.sector = SectorId{sector},
                                     .at = at,
                                     .z = z,
                                     .mesh = "crate",
                                     .yaw = 30,
                                     .glows = true,
                                     .material = "#e02020"});
    };
    box(2, {1150, 90}, 20);
    box(1, {200, 90}, -16);
    if (!has_water) {
        box(2, {1150, 90}, -52);
    }
    return sketch.map;
}

TEST_CASE("still water shows the rooms built out in reflection, at any pitch") {
    Map with_water = pool(true);
    Map without = pool(false);
    with_water.falloff = without.falloff = Falloff::none;
    const LoadedLevel flooded = level_of(with_water);
    const LoadedLevel built = level_of(without);
    for (const double pitch : {0.0, -25.0, -80.0, -90.0, 20.0}) {
        const Viewpoint view = eye_at(1, {60, 140, 41}, -5, pitch);
        INFO(pitch);
        CHECK(difference(shoot(scene_of(flooded, view), 321, 201).color,
                         shoot(scene_of(built, view), 321, 201).color, 2) < 0.002);
    }
}

TEST_CASE("water hides half of what is its clarity away, from above and from within") {
    Sketch sketch;
    MapSector& tank = sketch.room({0, 0}, {256, 256}, 0, 256);
    tank.floor.material = tank.material = "#ff0000";
    tank.light = max_light;
    tank.water = {.z = 64, .color = 0x0000ff, .clarity = 64, .reflect = 0, .ripples = 0};
    sketch.map.falloff = Falloff::none;
    const LoadedLevel level = level_of(sketch.map);
    const auto middle = [&](const Viewpoint& view) {
        return shoot(scene_of(level, view, {20}), 32, 32).color.at(16, 16);
    };
    for (const Viewpoint& view :
         {eye_at(1, {128, 128, 200}, 0, -90), eye_at(1, {192, 128, 32}, 0)}) {
        CHECK(red_of(middle(view)) == doctest::Approx(128).epsilon(0.03));
        CHECK(blue_of(middle(view)) == doctest::Approx(128).epsilon(0.03));
    }
    CHECK(middle(eye_at(1, {192, 128, 100}, 0)) == 0xff0000);
}

TEST_CASE("waves rise and fall on a wall by their height") {
    Sketch sketch;
    MapSector& tank = sketch.room({0, 0}, {256, 256}, -64, 256);
    tank.water = {.color = 0x0000ff, .clarity = 1, .reflect = 0, .ripples = 0, .waves = 8};
    LoadedLevel level = level_of(sketch.map);
    Range heights{1e9, -1e9};
    for (int tick = 0; tick < 40; ++tick) {
        level.world.seconds() = tick * 0.2;
        // A pixel is half a unit on the wall, which is 128 away.
        const Shot shot = shoot(scene_of(level, eye_at(1, {128, 128, 40}, 0)), 512, 256);
        int row = 128;
        while (red_of(shot.color.at(256, row)) > blue_of(shot.color.at(256, row))) {
            ++row;
        }
        const double height = 40 - (row - 128) / 2.0;
        heights = {std::min(heights.low, height), std::max(heights.high, height)};
    }
    CHECK(heights.high > 5);
    CHECK(heights.high < 8.5);
    CHECK(heights.low < -4);
    CHECK(heights.low > -9);
}

TEST_CASE("twins with water at many levels look alike, on any threads, and cover each pixel once" *
          doctest::test_suite("threads")) {
    FrameRenderer one(1, instruction_sets().back());
    FrameRenderer several(3);
    for (int seed = 0; seed < effort(40); ++seed) {
        Random random(slot(seed));
        Map map = row_of_rooms(4).map;
        const double usual = random.between(10, 60);
        for (MapSector& sector : map.sectors) {
            sector.floor.z = 8 * random.below(5) - 16;
            sector.material = "brick";
            if (random.chance(0.8)) {
                sector.water = {.z = random.chance(0.7) ? usual : random.between(0, 100),
                                .waves = seed % 2 * 4.0};
            }
            map.things.push_back(
                {.sector = sector.id,
                 .at = {256.0 * number_of(sector.id) - 10, random.between(40, 200)},
                 .mesh = "barrel",
                 .scale = 1.5});
        }
        Twins twins = make_twins({map, {}}, random);
        twins.whole.world.seconds() = twins.cut.world.seconds() = seed;
        const int home = random.below(4);
        const Viewpoint view =
            eye_at(home + 1,
                   {256 * home + random.between(30, 200), random.between(20, 230),
                    random.between(20, 120)},
                   random.between(0, 360), random.chance(0.3) ? random.between(-90, 90) : -15);
        INFO(seed);
        const Shot whole = shoot(several, scene_of(twins.whole, view), 200, 121);
        CHECK(difference(whole.color,
                         shoot(several, scene_of(twins.cut, twins.in_cut(view)), 200, 121).color,
                         6) < 0.01);
        CHECK(whole.color == shoot(one, scene_of(twins.whole, view), 200, 121).color);
        CHECK(writes_each_pixel_once(one, scene_of(twins.cut, twins.in_cut(view)), 64, 40));
    }
}

TEST_CASE("a tall thing indoors does not show in the sky over the wall") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[0].ceiling = {64, "sky"};
    sketch.map.sectors[1].ceiling.z = 60;
    sketch.room({512, 0}, {768, 256}, 0, 600);
    sketch.map.things.push_back(
        {.sector = SectorId{3}, .at = {600, 128}, .z = 300, .mesh = "crate", .scale = 2});
    const LoadedLevel level = level_of(sketch.map);
    Scene scene = scene_of(level, eye_at(1, {32, 128, 41}, 0, 15));
    const Shot shot = shoot(scene, 160, 100);
    scene.shows_things = false;
    CHECK(difference(shot, shoot(scene, 160, 100)) == 0);
    CHECK(std::isinf(shot.depth_at(80, 10)));
}

} // namespace
} // namespace lintel::test
