// Lightmaps, their cache, and what lights reach.
#include "light/stage.hpp"

#include "core/angle.hpp"
#include "support/editor_fixture.hpp"
#include "support/playing.hpp"

#include <numbers>

namespace lintel::test {
namespace {

double red_on_floor(const LoadedLevel& level, int sector, Vec2 at) {
    return red_of(light_on_floor(level, sector, at));
}

LoadedLevel baked(const Map& map) {
    LoadedLevel level = level_of(map);
    bake_now(level);
    return level;
}

Map lamp_and_door() {
    Map map = rooms_with_a_door().map;
    map.start.at = Vec2{64, 64};
    map.lights = {lamp_at(1, {128, 128, 64})};
    map = darkened(map);
    map.bake = {8, 1};
    return map;
}

} // namespace

TEST_CASE("the bounce from a sunlit floor is what its form factor says") {
    // A patch of sun 64 square comes in by a skylight, 200 under a ceiling that is otherwise whole.
    Sketch sketch;
    const std::vector<Vec2> hole{{-32, -32}, {32, -32}, {32, 32}, {-32, 32}};
    sketch.polygon(hole, 0, 200).ceiling.material = "sky";
    const Loop loop = sketch.map.sectors[0].outline;
    sketch.room({-600, -600}, {600, 600}, 0, 200).holes = {loop};
    sketch.map.sectors[0].floor.material = sketch.map.sectors[1].floor.material = "#ff8000";
    sketch.map.sky.material = "#8090c0";
    sketch.map.start.at = Vec2{};
    sketch.map.lights = {{.kind = LightKind::sun, .brightness = 4, .pitch = -90}};
    Map map = darkened(sketch.map);
    map.bake = {8, 4};
    const LoadedLevel level = baked(map);

    double sum = 0;
    double expected = 0;
    for (int i = 0; i < 24; ++i) {
        const Vec2 at = direction_of(15 * i) * (60 + 4 * i);
        const Viewpoint view{{SectorIndex{1}, with_z(at, 198)}, 0, 89};
        const Pixel pixel = shoot(light_alone(scene_of(level, view, {10})), 9, 9).color.at(4, 4);
        const double square = dot(at, at) + 200 * 200;
        sum += red_of(pixel);
        expected += 128 * 4 * 4 * (64 * 64 * 200 * 200 / (std::numbers::pi * square * square)) *
                    (1 - square / (1024 * 1024));
        CHECK(std::abs(2.0 * green_of(pixel) - red_of(pixel)) <= 3);
        CHECK(blue_of(pixel) == 0);
    }
    CHECK(sum == doctest::Approx(expected).epsilon(0.15));
}

TEST_CASE("a larger lamp has a wider penumbra, with half light on the shadow's edge") {
    Sketch sketch;
    sketch.room({0, 0}, {512, 256}).walls = {
        {sketch.vertex({128, 128}), sketch.vertex({128, 250})}};
    sketch.map.lights = {lamp_at(1, {32, 128, 100}, 0xffffff, 2000)};
    const LoadedLevel small = baked(darkened(sketch.map));
    sketch.map.lights[0].size = 20;
    const LoadedLevel large = baked(darkened(sketch.map));
    const double full = red_on_floor(small, 1, {224, 110});
    CHECK(red_on_floor(small, 1, {224, 138}) == 0);
    CHECK(red_on_floor(large, 1, {224, 138}) > full / 8);
    CHECK(red_on_floor(large, 1, {224, 118}) < full * 7 / 8);
    CHECK(red_on_floor(large, 1, {224, 128}) == doctest::Approx(full / 2).epsilon(0.2));
}

TEST_CASE("no light gets under a wall of no thickness, or into a room that only overlaps") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256}).walls = {{sketch.vertex({131, 4}), sketch.vertex({125, 252})}};
    sketch.new_layer();
    sketch.room({0, 0}, {256, 256});
    sketch.map.start = {SectorId{1}, Vec2{9, 9}};
    sketch.map.lights = {lamp_at(1, {90, 128, 40})};
    Map map = darkened(sketch.map);
    map.bake.luxel = 8;
    for (const LoadedLevel& level : {level_of(map), baked(map)}) {
        CHECK(red_on_floor(level, 1, {110, 128}) > 80);
        for (const int sector : {0, 1}) {
            const Viewpoint view{{SectorIndex{sector}, {170, 128, 60}}, 175, -50};
            const Image picture = shoot(light_alone(scene_of(level, view, {80})), 300, 200).color;
            CHECK(std::ranges::max(picture.pixels) == 0);
        }
    }
}

TEST_CASE("a floor that is cut by a portal is lit as if it were whole") {
    Sketch two;
    two.room({0, 0}, {203, 256});
    two.room({203, 0}, {512, 256});
    Sketch one;
    one.room({0, 0}, {512, 256});
    two.map.lights = one.map.lights = {lamp_at(1, {180, 128, 24}, 0xffffff, 300)};
    Random random(3);
    Twins twins = make_twins({two.map, {}}, random, {}, Half::every_other);
    bake_now(twins.cut);
    const Viewpoint view{{SectorIndex{0}, {190, 128, 100}}, 20, -88};
    CHECK(difference(shoot(light_alone(scene_of(baked(one.map), view)), 200, 200),
                     shoot(light_alone(scene_of(twins.cut, twins.in_cut(view))), 200, 200)) <
          0.001);
}

TEST_CASE("rows that share their samples are lit as rows that do not") {
    Map moving = darkened(rooms_with_a_door().map);
    moving.start.at = {20, 128};
    moving.things = {{.at = {170, 100}, .mesh = "crate"}};
    moving.lights = {{.at = {130, 140}, .z = 60, .dynamic = true},
                     {.kind = LightKind::spot,
                      .at = {60, 60},
                      .z = 80,
                      .yaw = 20,
                      .pitch = -20,
                      .dynamic = true}};
    const LoadedLevel baked_level = shipped_level("three-corners");
    const LoadedLevel moving_level = level_of(moving);
    for (const auto& [level, shadows] : {std::pair{&baked_level, Shadows::map},
                                         {&moving_level, Shadows::map},
                                         {&moving_level, Shadows::stencil}}) {
        Scene scene = scene_of(
            *level, viewpoint_of(player_at(*level, {.pitch = level == &baked_level ? 0 : -14})));
        scene.shadows = shadows;
        scene.mode = RenderMode::lighting;
        const Shot apart = shoot(scene, 1278, 120);
        scene.projection.fov = 2 * angle_of({639, 640});
        const Shot paired = shoot(scene, 1280, 120);
        int differing = 0;
        for (int y = 1; y < 119; ++y) {
            for (int x = 0; x < 1278; ++x) {
                // A shadow's edge may move by half a row.
                const auto [low, high] =
                    std::minmax({green_of(apart.color.at(x, y - 1)), green_of(apart.color.at(x, y)),
                                 green_of(apart.color.at(x, y + 1))});
                const unsigned green = green_of(paired.color.at(x + 1, y));
                differing += green + 3 < low || green > high + 3 ? 1 : 0;
            }
        }
        CHECK(differing < 1278 * 120 / 1000);
        CHECK(paired.statistics.lights.shadows >= (level == &baked_level ? 0 : 2));
        FrameRenderer plainest(1, instruction_sets().back());
        CHECK(shoot(plainest, scene, 1280, 120).color == paired.color);
    }
}

TEST_CASE("a moving light leaves no seam where sectors meet, at any pitch") {
    Sketch two;
    two.room({0, 0}, {203, 256});
    two.room({203, 0}, {512, 256});
    Sketch one;
    one.room({0, 0}, {512, 256});
    two.map.lights = one.map.lights = {lamp_at(1, {120, 128, 70})};
    Random random(4);
    const Twins twins = make_twins({darkened(two.map), {}}, random, {}, Half::every_other);
    const LoadedLevel whole = level_of(darkened(one.map));
    for (const double pitch : {0, -20, 55}) {
        const Viewpoint view{{SectorIndex{1}, {400, 40, 90}}, 160, pitch};
        CHECK(difference(shoot(light_alone(scene_of(
                                   whole, {{SectorIndex{0}, view.eye.position}, 160, pitch})),
                               400, 300),
                         shoot(light_alone(scene_of(twins.cut, twins.in_cut(view))), 400, 300)) <
              0.0001);
    }
}

TEST_CASE("round a loop of portals, light adds once for each lap within its radius") {
    Sketch sketch;
    sketch.room({0, 0}, {128, 256});
    sketch.portal(sketch.side(1, {128, 0}, {128, 256}), sketch.side(1, {0, 0}, {0, 256}));
    sketch.map.lights = {lamp_at(1, {64, 128, 40}, 0xffffff, 1000)};
    sketch.map.lights[0].brightness = 0.5;
    double expected = 0;
    for (int lap = -8; lap <= 8; ++lap) {
        const double distance = length(Vec3{128.0 * lap + 30, 0, 40});
        expected += 64 * std::pow(std::max(1 - distance * distance / 1e6, 0.0), 2) * 40 / distance;
    }
    for (const LoadedLevel& level : {level_of(darkened(sketch.map)), baked(darkened(sketch.map))}) {
        CHECK(red_on_floor(level, 1, {94, 128}) == doctest::Approx(expected).epsilon(0.03));
    }
}

TEST_CASE("a shut door stops direct and bounced light, and what a light reaches follows it") {
    LoadedLevel level = baked(lamp_and_door());
    const Vec2 in_the_beam{400, 128};
    const Vec2 aside{290, 20};
    level.world.set_open(DoorIndex{0}, 1);
    level.relight();
    CHECK(level.lighting.paths_in(SectorIndex{1}).size() == 1);
    CHECK(red_on_floor(level, 2, in_the_beam) > 15);
    CHECK(red_on_floor(level, 2, aside) > 0);
    const double near_side = red_on_floor(level, 1, {250, 128});

    level.world.set_open(DoorIndex{0}, 0);
    level.relight();
    CHECK(level.lighting.paths_in(SectorIndex{1}).empty());
    CHECK(red_on_floor(level, 2, in_the_beam) == 0);
    CHECK(red_on_floor(level, 2, aside) == 0);
    CHECK(red_on_floor(level, 2, {260, 128}) == 0);
    CHECK(red_on_floor(level, 1, {250, 128}) > near_side * 0.85);
}

TEST_CASE("baked light goes through a portal that is opened later, and stops when it is closed") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.room({1000, 0}, {1256, 256});
    sketch.map.lights = {lamp_at(1, {128, 128, 64})};
    LoadedLevel level = baked(darkened(sketch.map));
    World& world = level.world;
    const auto wall_at = [&](int sector, Vec2 p) {
        const std::span<const Side> sides = world.sides_of(SectorIndex{sector});
        return Mount{world.index_of(*std::ranges::min_element(
                         sides, {}, [&](const Side& side) { return distance_to(side, p); })),
                     with_z(p, 0)};
    };
    const ShapedPortal portal = world.open_portal(Shape(outline_named("oval", {72, 104})),
                                                  wall_at(0, {256, 128}), wall_at(1, {1128, 0}));
    level.relight();
    const double distance = length(Vec2{228, 64});
    CHECK(red_on_floor(level, 2, {1128, 100}) ==
          doctest::Approx(128 * std::pow(1 - distance * distance / (700 * 700), 2) * 64 / distance)
              .epsilon(0.05));
    CHECK(red_on_floor(level, 2, {1200, 100}) == 0);
    world.close_portal(portal);
    level.relight();
    CHECK(red_on_floor(level, 2, {1128, 100}) == 0);
}

TEST_CASE("a room that no light reaches is drawn as in a map without lights") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.room({1000, 0}, {1256, 256});
    sketch.map.things = {{.sector = SectorId{2}, .at = {1200, 128}, .mesh = "crate"}};
    const Viewpoint view{{SectorIndex{1}, {1020, 128, 41}}};
    const Shot unlit = shoot(scene_of(level_of(sketch.map), view), 160, 100);
    sketch.map.lights = {lamp_at(1, {128, 128, 64}, 0xffffff, 5000),
                         lamp_at(1, {99, 99, 64}, 0xffffff, 5000)};
    sketch.map.lights[1].dynamic = true;
    const LoadedLevel level = baked(sketch.map);
    const Shot shot = shoot(scene_of(level, view), 160, 100);
    CHECK(shot.color == unlit.color);
    CHECK(shot.statistics.lights.lights + shot.statistics.lights.shadows == 0);
    CHECK(!level.lighting.lightmap()->covers[1]);
}

TEST_CASE(
    "a bake is the same with any number of threads, reports its progress, and can be given up" *
    doctest::test_suite("threads")) {
    const LoadedLevel level = level_of(lamp_and_door());
    std::vector<double> reports;
    const LightmapPtr alone = bake({level.world, level.materials, level.bake, 1});
    const LightmapPtr shared =
        bake({level.world, level.materials, level.bake, 5, [&](double share) {
                  reports.push_back(share);
                  return true;
              }});
    CHECK(encode_bake(*alone, 1) == encode_bake(*shared, 1));
    CHECK(std::ranges::is_sorted(reports));
    CHECK(reports.back() == 1);
    CHECK(bake({level.world, level.materials, level.bake, 2,
                [](double share) { return share < 0.5; }}) == nullptr);
}

TEST_CASE("the cache is used while it is fresh, and is rebuilt when it is stale or damaged") {
    using Origin = CachedBake::Origin;
    const Folder folder;
    Map map = lamp_and_door();
    const auto load = [&] {
        LoadedLevel level = level_of(map);
        return light_level(level, {folder / "cache"});
    };
    const CachedBake first = load();
    const std::string whole = contents_of(first.file);
    CHECK(first.origin == Origin::baked);
    map.things = {{.sector = SectorId{1}, .at = {99, 99}, .mesh = "crate"}};
    map.name = "Another";
    const CachedBake second = load();
    CHECK(second.origin == Origin::cache);
    CHECK(encode_bake(*second.lightmap, 1) == encode_bake(*first.lightmap, 1));

    std::string flipped = whole;
    flipped[whole.size() / 2] = static_cast<char>(~flipped[whole.size() / 2]);
    for (const std::string& damaged : {flipped, whole.substr(0, whole.size() / 2), std::string()}) {
        put_file(first.file, damaged);
        CHECK(load().origin == Origin::rebuilt);
        CHECK(contents_of(first.file) == whole);
    }
    const std::filesystem::path draft = first.file.string() + ".1.tmp";
    put_file(draft, "");
    std::filesystem::resize_file(draft, max_cache_bytes);
    std::filesystem::last_write_time(draft, std::filesystem::file_time_type::clock::now() -
                                                std::chrono::hours(1));
    map.sectors[1].floor.material = "#ffffff";
    CHECK(load().origin == Origin::baked);
    CHECK_FALSE(std::filesystem::exists(draft));
    map.lights[0].at.x += 1;
    CHECK(load().origin == Origin::baked);

    LoadedLevel level = level_of(map);
    CHECK(!light_level(level, {first.file / "under a file"}).failure.empty());
    CHECK(level.lighting.lightmap() != nullptr);
}

TEST_CASE("a switch, a trigger and a flicker each take away a baked light's own share") {
    Map map = lamp_and_door();
    map.doors.clear();
    map.lights = {lamp_at(1, {128, 64, 50}, pure_red), lamp_at(1, {128, 128, 64}, pure_green),
                  lamp_at(1, {99, 99, 64}, pure_blue)};
    map.lights[0].has_switch = true;
    map.lights[1].trigger = SectorId{2};
    map.lights[2].flicker = Flicker::strobe;
    map.sectors[0].floor.material = map.sectors[0].material = "#ffffff";
    LoadedLevel level = baked(map);
    GameState play(level, player_at(level, {64, 64}));
    start_playing(play);
    const auto after = [&](int ticks, const Input& input) {
        for (int i = 0; i < ticks; ++i) {
            advance(play, input);
        }
        level.relight();
        const Pixel light = light_on_floor(level, 1, {128, 100});
        return std::array{red_of(light) > 0, green_of(light) > 0, blue_of(light) > 0};
    };
    CHECK(after(1, {}) == std::array{true, false, true});
    CHECK(after(20, {.use = true}) == std::array{false, false, false});
    CHECK(after(45, {.forward = 1}) == std::array{false, true, true});
    CHECK(after(1, {.use = true}) == std::array{false, true, true});
}

TEST_CASE("the flashlight is not shaded by its carrier, and shines alike in twins") {
    Map map = darkened(rooms_with_a_door().map);
    map.things = {{.sector = SectorId{2}, .at = {330, 128}, .mesh = "crate"}};
    Random random(3);
    const Twins twins = make_twins({map, {}}, random, {}, Half::every_other);
    const auto shot_of = [](const LoadedLevel& level, const Player& player, const Input& input) {
        Playing playing(level, player);
        playing.run(1, input);
        return shoot(light_alone(playing.scene()), 160, 100);
    };
    const Player player = player_at(twins.whole, {170, 128});
    CHECK(std::ranges::max(shot_of(twins.whole, player, {}).color.pixels) == 0);
    const Shot lit = shot_of(twins.whole, player, {.flashlight = true});
    CHECK(red_of(lit.color.at(80, 50)) > 100);
    CHECK(lit.color.at(2, 50) == 0);
    CHECK(difference(lit, shot_of(twins.cut, twins.in_cut(player), {.flashlight = true})) < 0.005);
}

} // namespace lintel::test
