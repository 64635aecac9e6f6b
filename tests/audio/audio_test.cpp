// Mixing, and the ways that sound takes.
#include "asset/builtin_sounds.hpp"
#include "support/playing.hpp"
#include "support/random_map.hpp"
#include "support/tiled_room.hpp"

namespace lintel::test {
namespace {

SoundBlock block_of(const SoundSums& sums) {
    SoundBlock block{};
    finish_mix(sums, block);
    return block;
}

/// Of one channel.
double power_of(std::span<const std::int16_t> block, std::size_t channel) {
    double sum = 0;
    for (std::size_t i = channel; i < block.size(); i += 2) {
        sum += 1.0 * block[i] * block[i];
    }
    return sum;
}

/// How much of its power is in the steps from each sample to the next.
double shrillness_of(std::span<const std::int16_t> block) {
    double sum = 0;
    for (std::size_t i = 2; i < block.size(); i += 2) {
        sum += std::pow(block[i] - block[i - 2], 2);
    }
    return sum / power_of(block, 0);
}

TEST_CASE("a mix is the sum of its voices, the same in any blocks, and never wraps round") {
    const Sound ramp({0, 0.125F, 0.25F, 0.375F, 0.5F, 0.25F}, sample_rate);
    const auto after = [](std::int64_t frames, int rate = sample_rate) { return frames * rate; };
    const Gains left{1, 0};
    const Gains half{0.5F, 0.5F};
    std::array<std::int16_t, 16> block{};
    mix_voices(
        std::array{Voice{&ramp, 0, false, left, left}, Voice{&ramp, after(2), true, half, half}},
        0.5F, block);
    CHECK(block == std::array<std::int16_t, 16>{2048, 2048, 5120, 3072, 8192, 4096, 8192, 2048,
                                                8192, 0, 5120, 1024, 2048, 2048, 3072, 3072});

    std::array<std::int16_t, 6> later{};
    mix_voices(std::array{Voice{&ramp, after(5), false, left, left},
                          Voice{&ramp, after(7), true, half, half}},
               0.5F, later);
    CHECK(std::ranges::equal(later, std::span(block).last(6)));

    const Sound slow(ramp.samples, 11025);
    mix_voices(std::array{Voice{&slow, 0, true, left, left}}, 1, block);
    mix_voices(std::array{Voice{&slow, after(5, slow.rate), true, left, left}}, 1, later);
    CHECK(std::ranges::equal(later, std::span(block).last(6)));

    mix_voices(std::vector(40, Voice{&ramp, after(4), false, left, left}), 1, block);
    CHECK(block[0] > 32000);
}

TEST_CASE("every built-in sound can be heard, and none is too loud") {
    for (const std::string_view name : builtin_sound_names()) {
        CAPTURE(name);
        const float peak = std::ranges::max(need(builtin_sound(name)).samples);
        CHECK((peak > 0.03F && peak < 1.5F));
    }
}

TEST_CASE("sound comes round a corner by the shortest way, and from the corner") {
    Sketch sketch;
    sketch.polygon({{0, 0}, {512, 0}, {512, 512}, {384, 512}, {384, 128}, {0, 128}});
    const LoadedLevel level = level_of(sketch.map);
    SoundPropagation propagation(level.world, {{SectorIndex{0}, {84, 3, 40}}, 90});
    const Heard heard = need(propagation.hear({SectorIndex{0}, {414, 168, 40}}));
    CHECK(heard.distance == doctest::Approx(325 + 50).epsilon(0.001));
    CHECK(heard.from.x == doctest::Approx(125.0 / 325).epsilon(0.001));
    CHECK(heard.from.y == doctest::Approx(-300.0 / 325).epsilon(0.001));
    CHECK(heard.doors == 0);
}

TEST_CASE("a portal is a short cut for sound, and a room with no way in is silent") {
    Sketch sketch;
    sketch.room({0, 0}, {2000, 128});
    sketch.room({0, 200}, {128, 328});
    sketch.portal(sketch.side(1, {2000, 0}, {2000, 128}), sketch.side(1, {0, 128}, {0, 0}));
    const LoadedLevel level = level_of(sketch.map);
    SoundPropagation propagation(level.world, {{SectorIndex{0}, {50, 64, 40}}});
    const Heard heard = need(propagation.hear({SectorIndex{0}, {1950, 64, 40}}));
    CHECK(heard.distance == doctest::Approx(100));
    CHECK(heard.from.x == doctest::Approx(-1));
    CHECK(!propagation.hear({SectorIndex{1}, {50, 264, 40}}));
}

TEST_CASE("twins are heard alike") {
    Random random(41);
    int bent = 0;
    int unlike = 0;
    int heard = 0;
    for (int round = 0; round < effort(16); ++round) {
        const Twins twins = make_twins({random_map(random), {}}, random);
        const Viewpoint ear{random_place(random, twins.whole.world), random.between(0, 360)};
        SoundPropagation whole(twins.whole.world, ear);
        SoundPropagation cut(twins.cut.world, twins.in_cut(ear));
        for (int i = 0; i < 12; ++i) {
            const Place source = random_place(random, twins.whole.world);
            const Heard a = whole.hear(source).value_or(Heard{});
            const Heard b = cut.hear(twins.in_cut(source)).value_or(Heard{});
            heard += a.distance > 0 ? 1 : 0;
            unlike += std::abs(a.distance - b.distance) > 0.1 || length(a.from - b.from) > 0.01 ||
                              a.doors != b.doors
                          ? 1
                          : 0;
            bent += a.distance > 0 && a.from.z == 0 ? 1 : 0;
        }
    }
    CHECK(unlike == 0);
    CHECK(bent > heard / 4);
}

TEST_CASE("a shut door, of either kind, makes a sound fainter and duller") {
    const auto mix_with = [](FunctionRef<void(Sketch&)> change) {
        Sketch sketch = row_of_rooms(3);
        change(sketch);
        const LoadedLevel level = level_of(sketch.map);
        return block_of(Soundscape().advance(
            level.world, level.materials, {{SectorIndex{0}, {128, 128, 40}}, 60},
            std::array{Noise{"shot", {SectorIndex{2}, {640, 128, 40}}}}));
    };
    const SoundBlock open = mix_with([](Sketch&) {});
    CHECK(power_of(open, 1) > 4 * power_of(open, 0));
    const auto with_door = [](double share) {
        return [share](Sketch& sketch) {
            sketch.map.doors = {{.where = sketch.side(1, {256, 0}, {256, 256}), .open = share}};
        };
    };
    const SoundBlock shut = mix_with(with_door(0));
    CHECK(mix_with(with_door(1)) == open);
    CHECK(mix_with([](Sketch& sketch) { sketch.map.sectors[1].ceiling.z = 0; }) == shut);
    CHECK(power_of(shut, 1) > 0);
    CHECK(power_of(shut, 1) < power_of(open, 1) / 6);
    CHECK(shrillness_of(shut) < shrillness_of(open) / 3);
}

TEST_CASE("a loop plays for as long as it is asked for, and then fades") {
    const LoadedLevel level = level_of(row_of_rooms(2).map);
    Soundscape soundscape;
    const auto power_after = [&](int ticks, std::span<const Noise> noises) {
        SoundBlock block{};
        for (int tick = 0; tick < ticks; ++tick) {
            block = block_of(soundscape.advance(level.world, level.materials,
                                                {{SectorIndex{0}, {128, 128, 40}}}, noises));
        }
        return power_of(block, 0);
    };
    CHECK(power_after(500, std::array{Noise{"motor", {SectorIndex{1}}, 1, true, 7, true}}) > 0);
    CHECK(power_after(1, {}) > 0);
    CHECK(power_after(20, {}) == 0);
}

TEST_CASE("sound comes round a far corner, however many nearer ones there are") {
    Sketch sketch;
    MapSector& hall =
        sketch.polygon({{0, 0}, {1500, 0}, {1500, 900}, {1400, 900}, {1400, 600}, {0, 600}});
    for (int i = 0; i < 150; ++i) {
        const int row = i / 15;
        const Vec2 low{20.0 + 50 * (i % 15), 20.0 + 50 * row};
        Loop& pillar = hall.holes.emplace_back();
        for (const Vec2 corner : {Vec2{0, 0}, {10, 0}, {10, 10}, {0, 10}}) {
            pillar.push_back(sketch.vertex(low + corner));
        }
    }
    const LoadedLevel level = level_of(sketch.map);
    SoundPropagation propagation(level.world, {{SectorIndex{0}, {400, 590, 40}}});
    CHECK(need(propagation.hear({SectorIndex{0}, {1430, 640, 40}})).distance ==
          doctest::Approx(length(Vec2{1000, 10}) + 50).epsilon(0.001));
}

TEST_CASE("what one source was heard by does not change how the next is heard") {
    Random random(43);
    int through_doors = 0;
    for (int round = 0; round < 3 + effort(5); ++round) {
        Map map = random_map(random);
        for (MapSector& sector : map.sectors) {
            sector.ceiling.z = random.chance(0.2) ? sector.floor.z : sector.ceiling.z;
            sector.ceiling.slope = sector.floor.slope = {};
        }
        const LoadedLevel level = level_of(map);
        const Viewpoint ear{random_place(random, level.world)};
        SoundPropagation shared(level.world, ear);
        for (int i = 0; i < 12; ++i) {
            const Place source = random_place(random, level.world);
            const Heard alone = SoundPropagation(level.world, ear).hear(source).value_or(Heard{});
            CHECK(shared.hear(source).value_or(Heard{}).cost() ==
                  doctest::Approx(alone.cost()).epsilon(0.001));
            through_doors += alone.doors > 0 ? 1 : 0;
        }
    }
    CHECK(through_doors > 0);
}

TEST_CASE("a room that is cut into 2,000 sectors is heard across") {
    const LoadedLevel level = level_of(tiled_room(45, 1440).map);
    SoundPropagation propagation(level.world, {{SectorIndex{0}, {10, 17, 40}}});
    CHECK(need(propagation.hear({SectorIndex{2024}, {1430, 1420, 40}})).distance ==
          doctest::Approx(length(Vec2{1420, 1403})));
}

TEST_CASE("sound goes through a doorway, and not through the wall round it, in twins too") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.doors = {{.where = sketch.side(1, {256, 0}, {256, 256}), .width = 64, .open = 1}};
    Random random(1);
    const Twins twins = make_twins({sketch.map, {}}, random, {}, Half::every_other);
    const Viewpoint ear{{SectorIndex{0}, {176, 36, 40}}};
    const Place source{SectorIndex{1}, {336, 36, 40}};
    CHECK(need(SoundPropagation(twins.whole.world, ear).hear(source)).distance ==
          doctest::Approx(200).epsilon(0.001));
    CHECK(need(SoundPropagation(twins.cut.world, ear).hear(twins.in_cut(source))).distance ==
          doctest::Approx(200).epsilon(0.001));
}

} // namespace
} // namespace lintel::test
