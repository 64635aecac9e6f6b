// Rooms that wrap round: what is near is all there, and the work is bounded whatever they hold.
#include "light/stage.hpp"
#include "support/ray_caster.hpp"
#include "world/decals.hpp"

namespace lintel::test {
namespace {

/// Each wall opens into the one across from it.
Map wrapped_room(double size) {
    Sketch sketch;
    sketch.room({0, 0}, {size, size});
    sketch.portal(sketch.side(1, {0, 0}, {size, 0}), sketch.side(1, {size, size}, {0, size}));
    sketch.portal(sketch.side(1, {size, 0}, {size, size}), sketch.side(1, {0, size}, {0, 0}));
    return sketch.map;
}

/// The same room, `copies` times over each way from the first, with no portals.
Map unrolled_room(double size, int copies) {
    Sketch sketch;
    sketch.room(Vec2{size, size} * -copies, Vec2{size, size} * (copies + 1));
    return sketch.map;
}

const Viewpoint in_a_corner{{SectorIndex{0}, {10, 12, 41}}, 20};

/// The share of the pixels nearer than `depth` in `expected` that differ in the other.
double difference_within(const Shot& expected, const Shot& other, float depth, unsigned tolerance) {
    Image near = other.color;
    int count = 0;
    for (std::size_t i = 0; i < near.pixels.size(); ++i) {
        const bool is_near = expected.depth[i] < depth;
        near.pixels[i] = is_near ? near.pixels[i] : expected.color.pixels[i];
        count += is_near ? 1 : 0;
    }
    REQUIRE(count > count_of(near.pixels) / 4);
    return difference(expected.color, near, tolerance) * count_of(near.pixels) / count;
}

} // namespace

TEST_CASE(
    "a wrapped room's floor and ceiling run on to the horizon, with a bounded number of views") {
    const LoadedLevel level = level_of(wrapped_room(64));
    const Scene scene = scene_of(level, in_a_corner);
    for (const FrameSize size : {FrameSize{320, 180}, full_sizes[0]}) {
        const Shot shot = shoot_every_way(scene, size);
        CHECK(shot.statistics.portal_limit < portal_budget);
        CHECK(shot.statistics.portal_limit > 32);
        CHECK(shot.statistics.sweep.columns_over_budget > 0);
        CHECK(shot.statistics.sweep.visits < 50'000);
        CHECK(count_wrong_depths(scene, shot, 101) == 0);
    }
}

TEST_CASE("a wrapped room has its nearest things as the same room laid out in copies does") {
    constexpr int copies = 4;
    Map wrapped = wrapped_room(128);
    Map unrolled = unrolled_room(128, copies);
    wrapped.things = {{.at = {64, 80}, .mesh = "barrel"}};
    wrapped.lights = {lamp_at(1, {90, 30, 100}, pure_red, 200)};
    wrapped.lights[0].dynamic = true;
    wrapped.lights[0].shadows = false;
    for (int x = -copies; x <= copies; ++x) {
        for (int y = -copies; y <= copies; ++y) {
            const Vec2 shift{128.0 * x, 128.0 * y};
            unrolled.things.emplace_back(wrapped.things[0]).at = wrapped.things[0].at + shift;
            unrolled.lights.emplace_back(wrapped.lights[0]).at = wrapped.lights[0].at + shift;
        }
    }
    const LoadedLevel level = level_of(darkened(wrapped));
    const Shot shot = shoot_every_way(light_alone(scene_of(level, in_a_corner)), {320, 180});
    const Shot expected =
        shoot(light_alone(scene_of(level_of(darkened(unrolled)), in_a_corner)), 320, 180);
    CHECK(difference_within(expected, shot, 300, 6) < 0.005);
    CHECK(shot.statistics.over_budget.objects > 0);
    CHECK(shot.statistics.over_budget.lights > 0);
    CHECK(shot.statistics.over_budget.lamps == 0);
}

TEST_CASE("a wrapped room full of everything is drawn within its budgets, and says so") {
    Map map = wrapped_room(128);
    map.things = {{.at = {64, 64}, .mesh = "ball", .scale = 5}};
    for (int i = 0; i < 20; ++i) {
        map.lights.push_back(lamp_at(1, {10.0 + 5 * i, 20, 100}, 0x080808, 2000));
        map.lights.back().dynamic = true;
        map.decals.push_back({.at = {32, 10.0 + 5 * i}, .on = DecalSurface::floor, .size = 4096});
    }
    map.emitters = {{.at = {100, 20}}};
    map.emitters[0].style.rate = 5000;
    const LoadedLevel level = level_of(map);
    const FrameStatistics counts =
        shoot_every_way(scene_of(level, in_a_corner), {160, 90}).statistics;
    CHECK(counts.objects.triangles < 150'000);
    CHECK(counts.lights.lights < 40'000);
    CHECK(counts.lights.shadows < 100);
    CHECK(counts.particles < 20'000);
    CHECK(level.world.decals().on(flat_id(SectorIndex{0}, false)).size() == 20 * max_decal_images);
    const auto [objects, lights, shadows, decals, particles, lamps] = counts.over_budget;
    CHECK(std::min({objects, lights, shadows, decals, particles}) > 0);
    CHECK(lamps == 20);
}

TEST_CASE("a light round a loop keeps its nearest images") {
    Map map = wrapped_room(64);
    map.lights = {lamp_at(1, {32, 32, 40}, 0xffffff, 65536)};
    const LoadedLevel level = level_of(map);
    const std::span<const LightPath> paths = level.lighting.paths_in(SectorIndex{0});
    CHECK(paths.size() == max_light_images);
    CHECK(level.lighting.lights_over_budget() == 1);

    // So many rooms fill a circle of this radius.
    const double radius = 64 * std::sqrt(max_light_images / std::numbers::pi);
    for (const LightPath& path : paths) {
        CHECK(length(path.frame.offset.xy() - Vec2{32, 32}) < radius + 64);
    }
}

TEST_CASE("no budget is spent in the shipped maps") {
    FrameRenderer renderer(2);
    for (const char* const name :
         {"gallery", "endless-hall", "endless-stairs", "five-turns", "surfaces", "game/cloister"}) {
        const LoadedLevel level = shipped_level(name);
        Viewpoint view = viewpoint_of(player_at(level, StartRequest{}));
        for (int turn = 0; turn < effort(8); ++turn, view.yaw += 45) {
            const FrameStatistics counts =
                shoot(renderer, scene_of(level, view), 1920, 1080).statistics;
            INFO(name, " at yaw ", view.yaw);
            CHECK(counts.over_budget == OverBudget{});
            CHECK(counts.portal_limit == portal_budget);
        }
    }
}

} // namespace lintel::test
