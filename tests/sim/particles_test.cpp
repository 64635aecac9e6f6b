// Particles.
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

TEST_CASE("smoke, sparks and fire astride a portal look as they do in the open") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[0].light = sketch.map.sectors[1].light = 120;
    double y = 40;
    for (const Effect effect : {Effect::smoke, Effect::sparks, Effect::fire}) {
        sketch.map.emitters.push_back({.sector = SectorId{2},
                                       .at = {258, y += 44},
                                       .effect = effect,
                                       .style = effect_styles[slot(effect)]});
    }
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
