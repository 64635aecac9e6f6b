// The light cache: what it keeps never shows, and it stays under its cap.
#include "light/stage.hpp"
#include "support/playing.hpp"
#include "support/random_map.hpp"
#include "support/twin.hpp"

namespace lintel::test {
namespace {

/// Things on both sides of a door, under baked, flickering and moving lamps.
Map furnished_rooms() {
    Map map = rooms_with_a_door().map;
    map.materials["brass"] = {.base = "#c09040", .parameters = {.shine = 1}};
    map.things = {{.sector = SectorId{1}, .at = {170, 100}, .mesh = "crate", .yaw = 25},
                  {.sector = SectorId{1}, .at = {120, 190}, .mesh = "column"},
                  {.sector = SectorId{1}, .at = {215, 60}, .mesh = "ball", .material = "brass"},
                  {.sector = SectorId{2}, .at = {330, 130}, .mesh = "table", .yaw = 70}};
    map.lights = {lamp_at(1, {90, 60, 100}), lamp_at(1, {200, 200, 60}, pure_red),
                  lamp_at(2, {420, 128, 90}, pure_blue)};
    map.lights[1].flicker = Flicker::flame;
    map.lights[2].spin = 50;
    map.lights[2].orbit = 30;
    for (MapSector& sector : map.sectors) {
        sector.light = 40;
    }
    map.bake = {8, 0};
    return map;
}

ObjectId crate_in(const World& world) {
    for (const ObjectId id : world.objects().ids()) {
        if (world.object(id).model == world.level().find_model("crate")) {
            return id;
        }
    }
    return ObjectId::none;
}

void move_crate(LoadedLevel& level, Vec3 motion, FrameRenderer& renderer) {
    Object crate = level.world.object(crate_in(level.world));
    crate.place.position = crate.place.position + motion;
    level.world.set_object(crate_in(level.world), crate);
    level.relight(renderer.runner());
}

constexpr Viewpoint at_the_crate{{SectorIndex{0}, {110, 40, 70}}, 45, -25};

} // namespace

TEST_CASE("a cold cache, a warm one and one that is too small give one picture" *
          doctest::test_suite("threads")) {
    LoadedLevel level = level_of(furnished_rooms());
    bake_now(level);
    FrameRenderer warm(3);
    FrameRenderer cramped(2);
    cramped.limit_cache(1);
    Random random(11);
    Viewpoint view = at_the_crate;
    std::size_t most_kept = 0;
    for (int step = 0; step < effort(32); ++step) {
        level.world.seconds() += random.chance(0.5) ? 0.1 : 0;
        level.world.lights()[0].is_on = step % 9 != 7;
        if (random.chance(0.3)) {
            level.world.set_open(DoorIndex{0}, random.between(0, 1));
        }
        move_crate(level, random.chance(0.4) ? Vec3{random.between(-4, 4), 1, 0} : Vec3{}, warm);
        view = random.chance(0.3) ? random_viewpoint(random, level.world) : view;
        Scene scene = scene_of(level, view);
        scene.shadows = step % 11 == 5 ? Shadows::stencil : Shadows::map;
        const int width = step % 4 == 0 ? 1280 : 320;
        const Image cold = shoot(scene, width, 120).color;
        const Shot kept = shoot(warm, scene, width, 120);
        const Shot dropped = shoot(cramped, scene, width, 120);
        INFO("step ", step);
        CHECK(hash_of(kept.color) == hash_of(cold));
        CHECK(hash_of(dropped.color) == hash_of(cold));
        CHECK(dropped.statistics.cache_bytes <= mebibyte);
        most_kept = std::max(most_kept, kept.statistics.cache_bytes);
    }
    CHECK(most_kept > mebibyte);
}

TEST_CASE("a thing that starts to move, or stops, shows no jump in its light or its shadow") {
    LoadedLevel level = level_of(furnished_rooms());
    bake_now(level);
    FrameRenderer renderer(2);
    const auto draw = [&](Vec3 motion) {
        move_crate(level, motion, renderer);
        return shoot(renderer, light_alone(scene_of(level, at_the_crate), Shadows::map), 1280, 400)
            .color;
    };
    draw({});
    const Image at_rest = draw({});
    const Image started = draw({0.002, 0, 0});
    CHECK(difference(started, at_rest, 6) < 1e-4);
    CHECK(draw({}) == started);
    CHECK(difference(draw({8, 0, 0}), at_rest, 6) > 0.01);
}

TEST_CASE("a frame in which nothing has changed draws no shadow and keeps nothing more") {
    LoadedLevel level = level_of(furnished_rooms());
    bake_now(level);
    FrameRenderer renderer(2);
    const FrameStatistics first =
        shoot(renderer, scene_of(level, at_the_crate), 640, 200).statistics;
    const FrameStatistics next =
        shoot(renderer, scene_of(level, at_the_crate), 640, 200).statistics;
    CHECK(first.lights.shadows_made > 0);
    CHECK(next.lights.shadows_made == 0);
    CHECK(next.cache_bytes == first.cache_bytes);
}

} // namespace lintel::test
