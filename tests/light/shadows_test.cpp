// Shadows, against rays that are traced here, and twins against each other.
#include "core/angle.hpp"
#include "light/stage.hpp"
#include "support/random_map.hpp"
#include "support/twin.hpp"

namespace lintel::test {
namespace {

/// A lamp behind a door, a spot behind a pillar and a sun through a barred window, all falling on
/// the things in room 2.
Map busy_rooms(bool is_dynamic) {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.polygon({{256, 0}, {576, 0}, {576, 256}, {480, 256}, {352, 256}, {256, 256}}).holes = {
        {sketch.vertex({464, 56}), sketch.vertex({488, 56}), sketch.vertex({488, 80}),
         sketch.vertex({464, 80})}};
    sketch.room({352, 256}, {480, 264}, 32, 104);
    sketch.polygon({{256, 264}, {352, 264}, {480, 264}, {576, 264}, {576, 512}, {256, 512}})
        .ceiling.material = "sky";
    Map& map = sketch.map;
    map.doors = rooms_with_a_door().map.doors;
    map.doors[0].where = sketch.side(1, {256, 0}, {256, 256});
    map.sky.material = "#8090c0";
    map.start.at = Vec2{300, 30};
    const SectorId room{2};
    map.things = {{.sector = room, .at = {330, 140}, .mesh = "crate", .yaw = 25},
                  {.sector = room, .at = {400, 170}, .mesh = "table", .yaw = 70},
                  {.sector = room, .at = {410, 110}, .mesh = "crate", .scale = 1.7},
                  {.sector = room, .at = {440, 215}, .mesh = "figure", .yaw = 200, .scale = 1.6},
                  {.sector = room, .at = {520, 140}, .sprite = "fern", .scale = 1.5}};
    map.lights = {
        lamp_at(1, {150, 110, 80}, pure_red),
        lamp_at(2, {550, 30, 100}, pure_green),
        {.kind = LightKind::sun, .color = pure_blue, .size = 0.2, .yaw = 255, .pitch = -33}};
    map.lights[1].kind = LightKind::spot;
    map.lights[1].yaw = 140;
    map.lights[1].pitch = -25;
    map.lights[1].cone = 120;
    for (MapLight& light : map.lights) {
        light.dynamic = is_dynamic;
    }
    return darkened(map);
}

/// Each of the six kinds of pixel must have been met, and must agree.
void check_agreements(const Agreements& agreements, int fewest) {
    for (std::size_t i = 0; i < 6; ++i) {
        const Agreement& agreement = agreements[i / 3][i % 3];
        INFO("falls ", i / 3, ", hidden ", i % 3, ": ", agreement.agreed, " of ", agreement.tried);
        CHECK(agreement.tried >= fewest);
        CHECK(agreement.share() >= 0.99);
    }
}

} // namespace

TEST_CASE("static and moving light agree with shadow rays on the world and on objects, by both "
          "techniques, in a map and in its twin, at every size") {
    const std::array<std::pair<Vec3, Vec2>, 5> views{
        {{{280, 30, 100}, {45, -25}},
         {{560, 235, 90}, {215, -20}},
         {{290, 235, 60}, {325, -10}},
         {{372, 142, 14}, {10, 0}}, // In the crate's shadow.
         {{120, 150, 50}, {0, 0}}}};
    Random random(3);
    const Twins moving = make_twins({busy_rooms(true), {}}, random, {}, Half::every_other);
    Twins still =
        make_twins({busy_rooms(false), {}}, random, moving.whole.materials, Half::every_other);
    bake_now(still.whole);
    bake_now(still.cut);
    const auto scene_for = [&](std::size_t i, const Viewpoint& view) {
        const Twins& twins = i % 2 == 0 ? moving : still;
        return light_alone(i / 2 % 2 == 0 ? scene_of(twins.whole, view)
                                          : scene_of(twins.cut, twins.in_cut(view)),
                           i < 4 ? Shadows::map : Shadows::stencil);
    };
    for (const FrameSize size : {FrameSize{160, 100}, full_sizes[0], full_sizes[1]}) {
        std::array<Agreements, 8> results{};
        const bool is_full = size.width > 160;
        for (std::size_t number = 0; number < views.size(); ++number) {
            const auto [at, turn] = views[number];
            const Viewpoint view{{SectorIndex{at.x < 256 ? 0 : 1}, at}, turn.x, turn.y};
            const ShadowRays rays(moving.whole, view, size.width, size.height, 8);
            for (std::size_t i = 0; i < results.size(); ++i) {
                const Scene scene = scene_for(i, view);
                // Each case has one of its views drawn on every instruction set.
                rays.compare(is_full && i % views.size() == number
                                 ? shoot_every_way(scene, size).color
                                 : shoot(scene, size.width, size.height).color,
                             results[i]);
            }
        }
        for (std::size_t i = 0; i < results.size(); ++i) {
            INFO(size.width, " wide, baked ", i % 2, ", twin ", i / 2 % 2, ", stencil ", i / 4);
            check_agreements(results[i], is_full ? 50 : 150);
        }
    }
}

TEST_CASE("a wide picture, whose shadows are sampled sparsely, is lit as a narrow one is") {
    constexpr int times = 3;
    constexpr int width = 640;
    constexpr int height = 80;
    for (const bool is_dynamic : {false, true}) {
        LoadedLevel level = level_of(busy_rooms(is_dynamic));
        bake_now(level);
        const Viewpoint view{{SectorIndex{1}, {280, 30, 100}}, 45, -32};
        for (const Shadows shadows : {Shadows::map, Shadows::stencil}) {
            const Scene scene = light_alone(scene_of(level, view), shadows);
            const Image wide = shoot(scene, times * width, times * height).color;
            Image middles(width, height);
            for (int y = 0; y < height; ++y) {
                for (int x = 0; x < width; ++x) {
                    middles.at(x, y) = wide.at(times * x + 1, times * y + 1);
                }
            }
            const auto narrow = [&](Shadows kind) {
                return shoot(light_alone(scene, kind), width, height).color;
            };
            CHECK(difference(middles, narrow(shadows), 12) < 0.02);
            CHECK(difference(middles, narrow(Shadows::off), 12) > 0.1);
            for (const InstructionSet set : instruction_sets()) {
                FrameRenderer renderer(3, set);
                CHECK(shoot(renderer, scene, times * width, times * height).color == wide);
            }
        }
    }
}

TEST_CASE("the picture does not jump with the frame's width") {
    for (const char* const name : {"gallery", "shadows", "water"}) {
        const LoadedLevel level = shipped_level(name);
        const Viewpoint view = viewpoint_of(player_at(level, StartRequest{}));
        for (const int width : {640, 1280, 1920}) {
            // Two pixels fewer on each side, with the rest in the same places.
            const int height = width * 9 / 16;
            const Projection narrower{2 * angle_of({width / 2.0, width / 2.0 - 2})};
            const Image wide = shoot(scene_of(level, view), width, height).color;
            const Image narrow = shoot(scene_of(level, view, narrower), width - 4, height).color;
            Image middle(width - 4, height);
            for (int y = 0; y < height; ++y) {
                std::copy_n(&wide.pixels[slot(y * width + 2)], middle.width, &middle.at(0, y));
            }
            INFO(name, " at ", width);
            CHECK(difference(middle, narrow, 32) < 0.002);
        }
    }
}

TEST_CASE("a far floor is as bright as a near one, at every size") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 128});
    sketch.portal(sketch.side(1, {256, 0}, {256, 128}), sketch.side(1, {0, 0}, {0, 128}));
    sketch.map.lights = {lamp_at(1, {128, 64, 100}, pure_red, 160)};
    LoadedLevel level = level_of(darkened(sketch.map));
    bake_now(level);
    const Scene scene = light_alone(scene_of(level, {{SectorIndex{0}, {10, 64, 41}}}));
    for (const FrameSize size : {FrameSize{640, 360}, full_sizes[0], full_sizes[1]}) {
        const Image picture = shoot(scene, size.width, size.height).color;
        for (int down = 4; down < 100; ++down) {
            const double depth = 41 * (size.width / 2.0) / (down + 0.5);
            const Vec3 to_lamp{std::fmod(10 + depth, 256) - 128, depth / size.width, 100};
            const double within = std::max(1 - dot(to_lamp, to_lamp) / (160 * 160), 0.0);
            INFO(size.width, " wide, ", down, " rows under the horizon");
            CHECK(std::abs(red_of(picture.at(size.width / 2, size.height / 2 + down)) -
                           128 * within * within * 100 / length(to_lamp)) < 3);
        }
    }
}

TEST_CASE("the rays notice a picture without shadows") {
    const LoadedLevel level = level_of(busy_rooms(true));
    const Viewpoint view{{SectorIndex{1}, {280, 30, 100}}, 45, -25};
    Agreements results{};
    ShadowRays(level, view, 64, 40, 8)
        .compare(shoot(light_alone(scene_of(level, view), Shadows::off), 64, 40).color, results);
    CHECK(results[0][slot(Hidden::by_object)].share() < 0.1);
    CHECK(results[0][slot(Hidden::by_world)].share() > 0.9);
}

TEST_CASE("walls, steps and slopes shade as rays say, in random maps") {
    std::array<Agreements, 2> results{};
    for (int seed = 0; seed < effort(16); ++seed) {
        Random random(slot(seed));
        Map map = darkened(random_map(random, {.portals = false, .mirrors = false}));
        for (MapSector& sector : map.sectors) {
            sector.ceiling.material = "#808080";
        }
        const LoadedLevel plain = level_of(map);
        const Place lamp = random_place(random, plain.world);
        map.lights = {lamp_at(sector_id(plain, lamp), lamp.position, pure_green, 900)};
        LoadedLevel level = level_of(map);
        const Lighting live = level.lighting;
        bake_now(level);
        for (int pose = 0; pose < 4; ++pose) {
            const Viewpoint view{random_place(random, level.world), random.between(0, 360),
                                 random.between(-60, 60)};
            const ShadowRays rays(level, view, 64, 40, 10);
            Scene scene = light_alone(scene_of(level, view));
            rays.compare(shoot(scene, 64, 40).color, results[0]);
            scene.lighting = &live;
            rays.compare(shoot(scene, 64, 40).color, results[1]);
        }
    }
    for (const Agreements& result : results) {
        for (const Agreement& agreement : std::span(result[0]).first(2)) {
            INFO(agreement.agreed, " of ", agreement.tried);
            CHECK(agreement.tried > 100);
            CHECK(agreement.share() >= 0.99);
        }
    }
}

TEST_CASE("twins are lit alike, with bounce, portals, mirrors and things") {
    for (int seed = 0; seed < effort(8); ++seed) {
        Random random(slot(seed));
        Map map = darkened(random_map(random));
        map.bake = {16, 1};
        const LoadedLevel plain = level_of(map);
        for (int i = 0; i < 3; ++i) {
            const Place lamp = random_place(random, plain.world);
            const Place thing = random_place(random, plain.world);
            map.lights.push_back(lamp_at(sector_id(plain, lamp), lamp.position, 0xffd0a0, 350));
            map.lights.back().dynamic = i == 0;
            map.lights.back().size = 5;
            map.things.push_back(
                {SectorId{sector_id(plain, thing)}, thing.position.xy(), {}, "crate"});
        }
        map.lights.push_back({.kind = LightKind::sun,
                              .brightness = 0.5,
                              .yaw = random.between(0, 360),
                              .dynamic = seed % 2 == 0});
        Twins twins = make_twins({map, {}}, random);
        bake_now(twins.whole);
        bake_now(twins.cut);
        for (int pose = 0; pose < 6; ++pose) {
            const Viewpoint view{random_place(random, twins.whole.world), random.between(0, 360),
                                 random.between(-50, 50)};
            const Shadows shadows = pose % 2 == 0 ? Shadows::map : Shadows::stencil;
            INFO("seed ", seed, ", pose ", pose);
            CHECK(difference(shoot(light_alone(scene_of(twins.whole, view), shadows), 160, 100),
                             shoot(light_alone(scene_of(twins.cut, twins.in_cut(view)), shadows),
                                   160, 100)) < 0.01);
        }
    }
}

TEST_CASE("threads, instruction sets and earlier frames never change a lit pixel" *
          doctest::test_suite("threads")) {
    Map map = busy_rooms(false);
    map.lights[1].spin = 40;
    map.lights[0].flicker = Flicker::flame;
    map.bake = {8, 1};
    LoadedLevel level = level_of(map);
    bake_now(level);
    Random random(5);
    for (const InstructionSet set : instruction_sets()) {
        FrameRenderer renderer(3, set);
        for (int pose = 0; pose < effort(12); ++pose) {
            level.world.seconds() += 0.4;
            level.world.set_open(DoorIndex{0}, pose % 3 / 2.0);
            level.relight();
            Scene scene = scene_of(level, random_viewpoint(random, level.world));
            scene.shadows = pose % 4 < 2 ? Shadows::map : Shadows::stencil;
            const int width = 1 + random.below(pose % 3 == 0 ? 1400 : 200);
            INFO(name_of(set), ", pose ", pose);
            CHECK(shoot(renderer, scene, width, 50).color == shoot(scene, width, 50).color);
        }
    }
}

TEST_CASE("a lamp throws a door's moving shadow through a turned portal onto a crate") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 128});
    sketch.room({256, 0}, {288, 128});
    sketch.room({1000, 0}, {1128, 256});
    sketch.portal(sketch.side(2, {288, 0}, {288, 128}), sketch.side(3, {1000, 0}, {1128, 0}));
    Map& map = sketch.map;
    map.doors = {{.where = sketch.side(1, {256, 0}, {256, 128}),
                  .style = DoorStyle::slide,
                  .material = "#808080",
                  .trim = "none"}};
    map.things = {{.sector = SectorId{3}, .at = {1064, 80}, .mesh = "crate", .scale = 2}};
    map.lights = {lamp_at(1, {128, 64, 32})};
    LoadedLevel level = level_of(darkened(map));
    bake_now(level);

    // The crate's face is 208 from the lamp, and the leaf's edge 128.
    for (const Shadows shadows : {Shadows::map, Shadows::stencil}) {
        for (const double open : {0.0, 0.42, 0.5, 0.58, 1.0}) {
            level.world.set_open(DoorIndex{0}, open);
            level.relight();
            const Image face =
                shoot(light_alone(scene_of(level, {{SectorIndex{2}, {1064, 16, 32}}, 90}), shadows),
                      64, 1)
                    .color;
            const double edge = (open * 132 - 66.1) * 208 / 128;
            const auto lit =
                std::ranges::count_if(face.pixels, [](Pixel pixel) { return red_of(pixel) > 50; });
            INFO("open ", open);
            CHECK(std::abs(static_cast<double>(lit) - std::clamp(32 + edge, 0.0, 64.0)) < 2);
        }
    }
}

TEST_CASE("a door that is barely open leaves no rim of baked light round its shadow") {
    Map map = rooms_with_a_door().map;
    map.doors[0].style = DoorStyle::slide;
    map.doors[0].open = 0.001;
    map.lights = {lamp_at(1, {170, 128, 70})};
    map.lights[0].size = 8;
    map = darkened(map);
    map.bake.luxel = 8;
    LoadedLevel level = level_of(map);
    bake_now(level);
    const auto lit_pixels = [&](Shadows shadows) {
        const Viewpoint view{{SectorIndex{1}, {300, 128, 100}}, 0, -30};
        return std::ranges::count_if(
            shoot(light_alone(scene_of(level, view, {140}), shadows), 200, 200).color.pixels,
            [](Pixel pixel) { return red_of(pixel) > 1; });
    };
    CHECK(lit_pixels(Shadows::off) > 4000);
    CHECK(lit_pixels(Shadows::map) == 0);
    CHECK(lit_pixels(Shadows::stencil) == 0);
}

TEST_CASE("a grate casts its pattern by either technique, and a map's edges are soft") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.room({256, 0}, {512, 256});
    sketch.style(sketch.side(1, {256, 0}, {256, 256})).grate = {.material = "bars",
                                                                .scale = {5, 5}};
    sketch.map.lights = {lamp_at(1, {130, 128, 70}, pure_red)};
    sketch.map.lights[0].dynamic = true;
    const LoadedLevel barred = level_of(darkened(sketch.map));
    const Viewpoint view{{SectorIndex{1}, {270, 128, 100}}, 0, -40};
    const ShadowRays rays(barred, view, 160, 100, 6);
    for (const Shadows shadows : {Shadows::map, Shadows::stencil}) {
        Agreements results{};
        rays.compare(shoot(light_alone(scene_of(barred, view), shadows), 160, 100).color, results);
        for (const Hidden hidden : {Hidden::no, Hidden::by_object}) {
            CHECK(results[0][slot(hidden)].tried > 100);
            CHECK(results[0][slot(hidden)].share() >= 0.99);
        }
    }

    sketch.map.sides.clear();
    sketch.map.things = {{.sector = SectorId{1}, .at = {230, 128}, .mesh = "crate", .scale = 1.5}};
    const auto half_lit = [&](double size, Shadows shadows) {
        sketch.map.lights[0].size = size;
        const LoadedLevel level = level_of(darkened(sketch.map));
        const Image all = shoot(light_alone(scene_of(level, view), Shadows::off), 160, 100).color;
        const Image shaded = shoot(light_alone(scene_of(level, view), shadows), 160, 100).color;
        int count = 0;
        for (std::size_t i = 0; i < all.pixels.size(); ++i) {
            count += shaded.pixels[i] != 0 && shaded.pixels[i] != all.pixels[i] ? 1 : 0;
        }
        return count;
    };
    CHECK(half_lit(12, Shadows::stencil) == 0);
    CHECK(half_lit(1, Shadows::map) > 20);
    CHECK(half_lit(12, Shadows::map) > 2 * half_lit(1, Shadows::map));
}

TEST_CASE("a shadow is made again only when its light or its caster has moved") {
    LoadedLevel level = level_of(busy_rooms(true));
    const std::vector<ObjectId> ids = level.world.objects().ids();
    level.world.set_object(ids.at(4), level.world.object(ids.at(3))); // It walks.
    FrameRenderer renderer(2);
    const auto draw = [&](double yaw) {
        level.relight();
        return shoot(renderer, scene_of(level, {{SectorIndex{1}, {280, 30, 100}}, yaw, -25}), 160,
                     100)
            .statistics.lights;
    };
    const LightStatistics first = draw(45);
    CHECK(first.shadows > 8);
    CHECK(first.shadows_made == first.shadows);
    level.world.seconds() += 1;
    CHECK(draw(45.5).shadows_made == 0);
    level.world.set_open(DoorIndex{0}, 0.6);
    CHECK(draw(45).shadows_made > 0);
    CHECK(draw(45).shadows_made == 0);
    level.world.lights()[0].emitter.place.position.y += 1;
    const LightStatistics moved = draw(45);
    CHECK(moved.shadows_made > 0);
    CHECK(moved.shadows_made < moved.shadows);
}

TEST_CASE("a door behind a wall's own portal does not shade light that comes by a one-way portal") {
    Sketch sketch = rooms_with_a_door();
    sketch.map.doors[0].open = 0;
    sketch.map.vertices.at(sketch.vertex({512, 0})).at.x = 272;
    sketch.map.vertices.at(sketch.vertex({512, 256})).at.x = 272;
    sketch.room({1024, 0}, {1280, 256});
    sketch.room({2048, 0}, {2304, 256});
    const SideRef far = sketch.side(3, {1024, 256}, {1024, 0});
    sketch.portal(sketch.side(2, {512, 0}, {512, 256}), far);
    sketch.portal(sketch.side(4, {2304, 0}, {2304, 256}), far).one_way = true;
    sketch.map.lights = {lamp_at(4, {2200, 128, 60})};
    sketch.map.lights[0].dynamic = true;
    const LoadedLevel level = level_of(darkened(sketch.map));
    CHECK(light_on_floor(level, 3, {1100, 128}) ==
          light_on_floor(level, 3, {1100, 128}, Shadows::off));
    CHECK(green_of(light_on_floor(level, 3, {1100, 128})) > 10);
}

} // namespace lintel::test
