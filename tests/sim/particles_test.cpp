// Particles.
#include "asset/draw.hpp"
#include "sim/particles.hpp"
#include "support/frame_hash.hpp"
#include "support/playing.hpp"
#include "support/random_map.hpp"

namespace lintel::test {
namespace {

constexpr ParticleStyle bouncing{.rate = 300,
                                 .shape = Scatter::ball,
                                 .radius = 12,
                                 .spread = 180,
                                 .speed = {50, 500},
                                 .life = {0.5, 2},
                                 .size = {4, 4},
                                 .gravity = 400,
                                 .bounce = 0.7};

TEST_CASE("particles stay inside the level, and fly alike in twins") {
    Random random(21);
    std::size_t compared = 0;
    std::size_t strayed = 0;
    std::size_t travelled = 0;
    for (int round = 0; round < effort(8); ++round) {
        Map map = random_map(random);
        map.emitters = {{.sector = SectorId{1},
                         .at = {220, 200},
                         .z = 80,
                         .yaw = 30,
                         .pitch = 10,
                         .style = bouncing}};
        const Twins twins = make_twins({map, {}}, random);
        const World& world = twins.whole.world;
        for (int i = 0; i < count_of(world.sectors()); ++i) {
            const SectorIndex sector{i};
            const std::span<const Particle> others = twins.cut.world.particles().in(sector);
            for (const Particle& particle : world.particles().in(sector)) {
                const Vec3 at = particle.position;
                const Clearance room = clearance_at(world, sector, at.xy());
                REQUIRE(nudged_inside(world, sector, at.xy(), {1, 0}));
                REQUIRE((at.z > room.floor - 0.01 && at.z < room.ceiling + 0.01));
                const auto is_its_twin = [&](const Particle& other) {
                    return twins.gap({sector, at}, {sector, other.position}) < 0.05;
                };
                ++compared;
                strayed += std::ranges::any_of(others, is_its_twin) ? 0U : 1U;
                travelled += twins.moved[slot(sector)] != twins.moved[0] ? 1U : 0U;
            }
        }
    }
    CHECK(travelled > 0);
    CHECK(strayed <= compared / 500);
}

TEST_CASE(
    "an emitter keeps its rate, its lifetimes, its shape and its cone, up to the pool's limit") {
    Sketch sketch;
    sketch.room({-4000, -4000}, {4000, 4000}, -4000, 4000);
    const ParticleStyle jet{
        .rate = 600, .radius = 0, .spread = 20, .speed = {100, 200}, .life = {1, 3}};
    sketch.map.emitters = {{.z = 0, .yaw = 90, .pitch = 0, .style = jet}};
    LoadedLevel level = level_of(sketch.map);
    CHECK(static_cast<double>(level.world.particles().count) ==
          doctest::Approx(1200).epsilon(0.05));
    double least_ahead = 1;
    for (const Particle& particle : level.world.particles().in(SectorIndex{0})) {
        const double speed = length(particle.velocity);
        REQUIRE((speed > 99.9 && speed < 200.1));
        least_ahead = std::min(least_ahead, particle.velocity.y / speed);
    }
    CHECK(least_ahead == doctest::Approx(0.9397).epsilon(0.002));

    emit(level.world, {{SectorIndex{0}, {}}}, style_of(Effect::smoke), 100'000);
    CHECK(level.world.particles().count == max_particles);
}

TEST_CASE("particles bounce off a crate") {
    Sketch sketch = row_of_rooms(1);
    sketch.map.things = {{.at = {128, 128}, .mesh = "crate"}};
    sketch.map.emitters = {
        {.at = {20, 128},
         .z = 16,
         .pitch = 0,
         .style = {.rate = 60, .speed = {100, 100}, .life = {1.5, 1.5}, .bounce = 1}}};
    const LoadedLevel level = level_of(sketch.map);
    const std::span<const Particle> all = level.world.particles().in(SectorIndex{0});
    CHECK(std::ranges::none_of(all, [](const Particle& one) { return one.position.x > 112; }));
    CHECK(std::ranges::any_of(all, [](const Particle& one) { return one.velocity.x < -99; }));
}

TEST_CASE("particles fall on a crate, and rise against a hanging one") {
    for (const double way : {-1.0, 1.0}) {
        Sketch sketch = row_of_rooms(1);
        sketch.map.things = {{.at = {128, 128}, .z = 48, .mesh = "crate"}};
        sketch.map.emitters = {{.at = {128, 128},
                                .z = 64 - 56 * way,
                                .pitch = 90 * way,
                                .style = {.rate = 60, .speed = {100, 100}, .bounce = 0.5}}};
        const LoadedLevel level = level_of(sketch.map);
        const std::span<const Particle> all = level.world.particles().in(SectorIndex{0});
        CHECK(all.size() > 50);
        CHECK(std::ranges::all_of(
            all, [&](const Particle& one) { return (one.position.z - 64) * way < -15; }));
    }
}

TEST_CASE("a streak trails behind its particle, and a picture plays over its life") {
    Sketch sketch = row_of_rooms(1);
    MapSector& room = sketch.map.sectors[0];
    room.material = room.floor.material = room.ceiling.material = "#000000";
    sketch.map.materials["film"] = {.base = "#ff0000", .frames = {"#00ff00"}};
    const ParticleStyle spark{.size = {4, 4}, .streak = 0.2, .glows = true};
    sketch.map.emitters = {
        {.at = {200, 128}, .style = spark},
        {.at = {200, 128}, .style = {.size = {16, 16}, .glows = true}, .picture = "film"}};
    LoadedLevel level = level_of(sketch.map);
    const auto picture = [&](std::size_t emitter, float age) {
        Particles& particles = level.world.particles();
        particles.by_sector = {{{.position = {200, 128, 64},
                                 .velocity = {0, 100, 100},
                                 .age = age,
                                 .ageing = 0.001F,
                                 .style = particles.emitters[emitter].style}}};
        particles.count = 1;
        return shoot_every_way(scene_of(level, {{SectorIndex{0}, {100, 128, 64}}}), {200, 200})
            .color;
    };

    // It goes up and to the left, and a unit is a pixel.
    const Image streak = picture(0, 0.5F);
    CHECK(green_of(streak.at(110, 110)) > 200);
    CHECK(green_of(streak.at(117, 117)) > 20);
    CHECK(streak.at(94, 94) == 0);
    CHECK(streak.at(114, 106) == 0);

    const Pixel young = picture(1, 0.1F).at(106, 106);
    const Pixel old = picture(1, 0.7F).at(106, 106);
    CHECK(red_of(young) > 4 * green_of(young));
    CHECK(green_of(old) > 2 * red_of(old));
}

TEST_CASE("a halo has its lamp's colour, fades outward, and goes out with the lamp") {
    Sketch sketch = row_of_rooms(1);
    MapSector& room = sketch.map.sectors[0];
    room.material = room.floor.material = room.ceiling.material = "#000000";
    sketch.map.lights = {
        {.at = {200, 128}, .z = 64, .color = 0x00ff00, .dynamic = true, .halo = 40}};
    LoadedLevel level = level_of(sketch.map);
    const auto picture = [&] {
        level.relight();
        return shoot(scene_of(level, {{SectorIndex{0}, {100, 128, 64}}}), 200, 200).color;
    };
    const Image lit = picture();
    CHECK(lit.at(100, 100) == doctest::Approx(0x00fa00).epsilon(0.03));
    CHECK(lit.at(110, 100) > lit.at(125, 100));
    CHECK(lit.at(125, 100) > 0);
    CHECK(lit.at(141, 100) == 0);
    level.world.lights()[0].is_on = false;
    CHECK(picture() == Image(200, 200, 0));
}

TEST_CASE("a fireball and a halo do not show through a thin wall, from any side") {
    Sketch sketch;
    sketch.polygon({{0, 0}, {512, 0}, {512, 200}, {300, 200}, {220, 200}, {0, 200}});
    sketch.room({220, 200}, {300, 208});
    sketch.polygon({{0, 208}, {220, 208}, {300, 208}, {512, 208}, {512, 400}, {0, 400}});
    const LoadedLevel empty = level_of(sketch.map);
    sketch.map.emitters = {
        {.at = {400, 216},
         .z = 60,
         .style = {.rate = 4, .size = {100, 100}, .look = ParticleLook::blast, .glows = true}}};
    sketch.map.lights = {{.at = {400, 216}, .z = 60, .radius = 1, .dynamic = true, .halo = 50}};
    const LoadedLevel burning = level_of(sketch.map);
    const auto change_from = [&](int sector, Vec2 at) {
        const Viewpoint view{{SectorIndex{sector}, with_z(at, 46)}, angle_of(Vec2{400, 216} - at)};
        const auto picture = [&](const LoadedLevel& level) {
            Image image = shoot(scene_of(level, view), 160, 90).color;
            fill_rect(image.canvas(), {0, 0, 58, 90}, 0); // The doorway.
            return image;
        };
        return difference(picture(burning), picture(empty), 4);
    };
    for (const Vec2 at : {Vec2{460, 110}, {505, 160}, {490, 20}}) {
        CHECK(change_from(0, at) == 0);
    }
    CHECK(change_from(2, {460, 330}) > 0.05);
}

TEST_CASE("smoke, sparks, fire and a halo astride a portal look as they do in the open") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[0].light = sketch.map.sectors[1].light = 120;
    double y = 40;
    for (const Effect effect : {Effect::smoke, Effect::sparks, Effect::fire}) {
        sketch.map.emitters.push_back({.sector = SectorId{2},
                                       .at = {258, y += 44},
                                       .effect = effect,
                                       .style = effect_styles[slot(effect)]});
    }
    sketch.map.lights = {
        {.sector = SectorId{2}, .at = {262, 150}, .z = 70, .dynamic = true, .bulb = 3}};
    Random random(3);
    for (const Vec2 at : {Vec2{150, 128}, {230, 10}, {300, 10}}) {
        TwinGames games(sketch.map, random, at, at.y > 100 ? 0 : 90);
        games.run(10);
        CHECK(shoot(games.cut.scene(), 64, 40).statistics.particles > 50);
        CHECK(games.unlikeness() < 0.01);
    }
    check_frame("particles", Playing(sketch.map, {150, 128}).scene());
}

} // namespace
} // namespace lintel::test
