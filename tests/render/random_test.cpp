// Properties of the renderer on seeded random maps and poses.
#include "support/random_map.hpp"
#include "support/ray_caster.hpp"
#include "support/twin.hpp"

namespace lintel::test {

TEST_CASE("depth agrees with a ray caster, at any pitch and on walls and vertices") {
    FrameRenderer renderer(1);
    for (int seed = 0; seed < effort(60); ++seed) {
        Random random(slot(seed));
        const LoadedLevel level = level_of(random_map(random));
        for (int pose = 0; pose < 20; ++pose) {
            const Viewpoint view = random_viewpoint(random, level.world);
            const Projection projection{random.chance(0.5) ? 90 : random.between(30, 150),
                                        random.chance(0.5) ? 1 : 1.2};
            const int width = 60 + random.below(8);
            const int height = 40 + random.below(8);
            const Scene scene = scene_of(level, view, projection);
            const Shot shot = shoot(renderer, scene, width, height);
            INFO("seed ", seed, ", pose ", pose, ", pitch ", view.pitch);
            CHECK(writes_each_pixel_once(renderer, scene, width, height));
            if (shot.statistics.sweep.columns_over_budget == 0) {
                CHECK(count_wrong_depths(scene, shot) == 0);
            }
        }
    }
}

TEST_CASE("depth agrees with the ray caster at the sizes that people play at") {
    constexpr int stride = 101;
    int checked = 0;
    for (int seed = 0; seed < effort(8); ++seed) {
        Random random(slot(seed));
        const LoadedLevel level = level_of(random_map(random));
        for (const FrameSize size : full_sizes) {
            const Scene scene = scene_of(level, random_viewpoint(random, level.world));
            const Shot shot = shoot_every_way(scene, size);
            INFO("seed ", seed, ", ", size.width, " wide, pitch ", scene.viewpoint.pitch);
            if (shot.statistics.sweep.columns_over_budget == 0) {
                CHECK(count_wrong_depths(scene, shot, stride) == 0);
                ++checked;
            }
        }
    }
    CHECK(checked >= effort(8));
}

TEST_CASE("the ray caster notices a picture taken from one unit away") {
    Random random(1);
    const LoadedLevel level = level_of(random_map(random));
    const Viewpoint view{random_place(random, level.world), 10, -20};
    Viewpoint higher = view;
    higher.eye.position.z += 1;
    CHECK(count_wrong_depths(scene_of(level, view), shoot(scene_of(level, higher), 32, 20)) > 100);
}

TEST_CASE("twins look alike: textures, sky, light, fog and depth") {
    for (int seed = 0; seed < effort(16); ++seed) {
        Random random(slot(seed));
        const Twins twins = make_twins({random_map(random, {.textures = true}), {}}, random);
        for (int pose = 0; pose < 12; ++pose) {
            const Viewpoint view{random_place(random, twins.whole.world), random.between(0, 360),
                                 random.chance(0.3) ? 0 : random.between(-90, 90)};
            INFO("seed ", seed, ", pose ", pose);
            CHECK(difference(shoot(scene_of(twins.whole, view), 160, 100),
                             shoot(scene_of(twins.cut, twins.in_cut(view)), 160, 100)) < 0.005);
        }
    }
}

TEST_CASE("threads and instruction sets never change a pixel, at any size" *
          doctest::test_suite("threads")) {
    Random random(7);
    const LoadedLevel level = level_of(random_map(random, {.textures = true}));
    for (const InstructionSet set : instruction_sets()) {
        for (const int threads : {2, 7}) {
            FrameRenderer renderer(threads, set);
            for (int pose = 0; pose < effort(40); ++pose) {
                const Scene scene = scene_of(level, random_viewpoint(random, level.world));
                const int width = 1 + random.below(pose % 2 == 0 ? 20 : 300);
                const int height = 1 + random.below(90);
                const Shot expected = shoot(scene, width, height);
                const Shot shot = shoot(renderer, scene, width, height);
                INFO(name_of(set), ", ", threads, " threads, pose ", pose);
                CHECK(shot.color == expected.color);
                CHECK(shot.depth == expected.depth);
            }
        }
    }
}

TEST_CASE("a frame touches nothing outside its canvas") {
    constexpr Pixel untouched = 0xffffffff;
    Random random(8);
    const LoadedLevel level = level_of(random_map(random));
    for (const InstructionSet set : instruction_sets()) {
        Image image(101, 40, untouched);
        FrameRenderer(2, set).draw(scene_of(level, {random_place(random, level.world), 0, 80}),
                                   {{&image.at(3, 1), 90, 38, image.width}});
        int wrong = 0;
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) {
                const bool is_inside = x >= 3 && x < 93 && y >= 1 && y < 39;
                wrong += is_inside == (image.at(x, y) == untouched) ? 1 : 0;
            }
        }
        CHECK(wrong == 0);
    }
}

} // namespace lintel::test
