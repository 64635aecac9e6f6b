// Meshes, sprites, grates and shaped portals, in and through portals.
#include "support/playing.hpp"
#include "support/random_map.hpp"

#include "raster/setup.hpp"

#include <set>

namespace lintel::test {
namespace {

MapThing& put(Sketch& sketch, int sector, Vec2 at, const std::string& mesh) {
    return sketch.map.things.emplace_back(
        MapThing{.sector = SectorId{sector}, .at = at, .mesh = mesh, .glows = true});
}

/// How many pixels things take from the picture.
int pixels_of_things(Scene scene) {
    const Shot with = shoot(scene, 320, 200);
    scene.shows_things = false;
    return static_cast<int>(std::lround(difference(with, shoot(scene, 320, 200)) * 320 * 200));
}

Scene view_of(const LoadedLevel& level, int sector, Vec2 at, double yaw) {
    return scene_of(level, {{level.world.find(SectorId{sector}), with_z(at, 41)}, yaw});
}

TEST_CASE("triangles that share edges cover each pixel once, clipped or not") {
    constexpr int width = 61;
    constexpr int grid = 12;
    const PrimitiveSetup setup(width, band_rows, 0.01);
    for (int seed = 0; seed < effort(200); ++seed) {
        Random random(slot(seed));
        std::vector<ClipVertex> corners;
        for (int i = 0; i < grid * grid; ++i) {
            // Often exactly on pixels' centres. The outermost are far past the guard band.
            const auto place = [&](int step, double pitch) {
                const int from_middle = step - grid / 2;
                const double jitter =
                    random.chance(0.5) ? 0.5 * random.below(2) : random.between(0, 0.3 * pitch);
                return static_cast<float>(
                    (step == 0 || step == grid - 1 ? 60 : 1) * from_middle * pitch + jitter);
            };
            const auto depth = static_cast<float>(seed % 2 == 0 ? 1 : random.between(1, 50));
            setup.project(corners.emplace_back(
                ClipVertex{place(i % grid, 8) * depth, place(i / grid, 3) * depth, depth}));
        }
        std::vector<Primitive> triangles;
        for (std::size_t i = 0; i + grid + 1 < corners.size(); ++i) {
            if (i % grid != grid - 1) {
                setup.add(corners[i], corners[i + grid], corners[i + 1], {}, triangles);
                setup.add(corners[i + 1], corners[i + grid], corners[i + grid + 1], {}, triangles);
            }
        }
        Band band;
        band.resize(width);
        band.top = (1.0F - band_rows) / 2;
        Runs everywhere;
        for (int row = 0; row < band_rows; ++row) {
            everywhere.set(row, {0, width});
        }
        const RasterKernels kernels = raster_kernels(instruction_sets().front());
        for (const Primitive& triangle : triangles) {
            Runs runs;
            kernels.scan(triangle, band, everywhere, runs);
            kernels.fill(triangle, runs, {},
                         {.output = Output::nothing, .on_pass = CountOp::increment}, band);
        }
        REQUIRE(std::ranges::count(band.count, 1U) == width * band_rows);
    }
}

TEST_CASE("a crate is a cube of 32 units, in true depth") {
    Sketch sketch;
    sketch.room({0, 0}, {512, 256});
    put(sketch, 1, {200, 128}, "crate");
    const LoadedLevel level = level_of(sketch.map);
    const Shot shot = shoot(scene_of(level, {{SectorIndex{0}, {24, 128, 16}}}), 320, 200);
    CHECK(shot.depth_at(160, 100) == doctest::Approx(160));
    CHECK(std::ranges::count_if(
              shot.depth, [](float depth) { return std::abs(depth - 160) < 0.01; }) == 32 * 32);
}

TEST_CASE("panes blend from back to front, whatever their order in the map") {
    const auto centre = [](Vec2 red, Vec2 blue) {
        Sketch sketch;
        sketch.room({0, 0}, {512, 256});
        sketch.map.materials = {{"red", {.base = "#ff0000", .scale = 64, .opacity = 0.6}},
                                {"blue", {.base = "#0000ff", .scale = 64, .opacity = 0.6}}};
        put(sketch, 1, red, {}).sprite = "red";
        put(sketch, 1, blue, "").sprite = "blue";
        const LoadedLevel level = level_of(sketch.map);
        return shoot(view_of(level, 1, {20, 128}, 0), 64, 40).color.at(32, 20);
    };
    const Pixel red_first = centre({100, 128}, {200, 128});
    const Pixel blue_first = centre({200, 128}, {100, 128});
    CHECK((red_of(red_first) > 150 && blue_of(red_first) > 55 && blue_of(red_first) < 80));
    CHECK((blue_of(blue_first) > 150 && red_of(blue_first) > 55 && red_of(blue_first) < 100));
}

TEST_CASE("a sprite shows the rotation and the frame that it should") {
    Sketch sketch;
    sketch.room({-256, -256}, {256, 256});
    sketch.map.sprites["dial"] = {{{"#ff0000", "#00ff00", "#0000ff", "#ffffff"}, {"#101010"}}, 2};
    MapThing& thing = put(sketch, 1, {0, 0}, "");
    thing.sprite = "dial";
    thing.scale = 64;
    thing.yaw = 90;
    LoadedLevel level = level_of(sketch.map);
    const auto seen_from = [&](Vec2 at, double yaw) {
        return shoot(view_of(level, 1, at, yaw), 64, 40).color.at(32, 20);
    };
    CHECK(seen_from({0, 100}, 270) == 0xff0000);
    CHECK(seen_from({-100, 0}, 0) == 0x00ff00);
    CHECK(seen_from({100, 0}, 180) == 0xffffff);
    level.world.seconds() = 0.6;
    CHECK(seen_from({0, 100}, 270) == 0x101010);
}

TEST_CASE("a thing is not seen in another room that merely overlaps its own") {
    Sketch sketch;
    sketch.room({0, 0}, {512, 256});
    sketch.new_layer();
    sketch.room({0, 0}, {512, 256});
    put(sketch, 2, {200, 128}, "crate");
    const LoadedLevel level = level_of(sketch.map);
    CHECK(pixels_of_things(view_of(level, 1, {20, 128}, 0)) == 0);
    CHECK(pixels_of_things(view_of(level, 2, {20, 128}, 0)) > 500);
}

TEST_CASE(
    "a thing astride a free-standing portal is cut at its plane, and one behind it is hidden") {
    const auto level_with = [](Vec2 crate) {
        Sketch sketch;
        sketch.room({0, 0}, {512, 256}).walls = {
            {sketch.vertex({256, 64}), sketch.vertex({256, 192})}};
        sketch.room({1000, 0}, {1512, 128});
        sketch.portal(sketch.side(1, {256, 64}, {256, 192}),
                      sketch.side(2, {1000, 128}, {1000, 0}));
        put(sketch, 1, crate, "crate");
        return level_of(sketch.map);
    };
    const LoadedLevel astride = level_with({250, 128});
    CHECK(pixels_of_things(view_of(astride, 1, {400, 128}, 180)) == 0);
    const Shot far_half = shoot(scene_of(astride, {{SectorIndex{1}, {1100, 64, 16}}, 180}), 64, 40);
    CHECK(far_half.depth_at(32, 20) == doctest::Approx(90));
    CHECK(pixels_of_things(view_of(level_with({300, 128}), 1, {100, 128}, 0)) == 0);
}

TEST_CASE("you see your own body through a portal, and only there") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 128});
    sketch.portal(sketch.side(1, {256, 0}, {256, 128}), sketch.side(1, {0, 128}, {0, 0}));
    for (const double x : {128.0, 255.0}) {
        Playing playing(sketch.map, {x, 64});
        CHECK(shoot(playing.scene(), 320, 200).depth_at(160, 110) ==
              doctest::Approx(248).epsilon(0.02));
        playing.player.pitch = -90;
        CHECK(pixels_of_things(playing.scene()) == 0);
    }
}

TEST_CASE("a floor that runs on in place of a wall hides nothing in front of that wall") {
    const auto shown = [](std::string_view material) {
        Sketch sketch;
        sketch.room({0, 0}, {256, 256});
        sketch.room({256, 0}, {384, 256}, 36);
        sketch.style(sketch.side(1, {256, 0}, {256, 256})).material = material;
        put(sketch, 1, {220, 128}, "crate");
        const LoadedLevel level = level_of(sketch.map);
        return pixels_of_things(view_of(level, 1, {20, 128}, 0));
    };
    CHECK(shown("brick") > 200);
    CHECK(shown(no_material) == shown("brick"));
}

TEST_CASE("a grate is seen through, from both sides, and stays when things are hidden") {
    Sketch sketch;
    sketch.room({0, 0}, {128, 256});
    sketch.room({128, 0}, {256, 256});
    sketch.style(sketch.side(1, {128, 0}, {128, 256})).grate = {"bars"};
    const LoadedLevel level = level_of(sketch.map);
    for (Scene scene : {view_of(level, 1, {98, 128}, 0), view_of(level, 2, {158, 128}, 180)}) {
        scene.shows_things = false;
        const auto bars = std::ranges::count_if(
            shoot(scene, 320, 200).depth, [](float depth) { return std::abs(depth - 30) < 0.01; });
        CHECK((bars > 320 * 200 / 5 && bars < 320 * 200 / 2));
    }
}

TEST_CASE("shaped portals recurse, can share columns, and write each pixel once") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256}, 0, 200);
    sketch.room({1000, 0}, {1600, 256}, 0, 200);
    sketch.map.materials["mask"] = {.base = "lattice"};
    sketch.map.shaped_portals = {
        {{SectorId{1}, {256, 128}}, {SectorId{1}, {0, 128}}},
        {{SectorId{1}, {256, 128}, 110}, {SectorId{2}, {1000, 128}}, "mask", {}, {64, 64}}};
    put(sketch, 1, {100, 100}, "column");
    const LoadedLevel level = level_of(sketch.map);
    const Shot shot = shoot(view_of(level, 1, {128, 128}, 0), 320, 200);
    CHECK(shot.statistics.sweep.deepest > 20);
    CHECK(shot.depth_at(160 + 60, 100) == doctest::Approx(128));

    FrameRenderer renderer;
    Random random(3);
    for (int trial = 0; trial < effort(60); ++trial) {
        CHECK(writes_each_pixel_once(
            renderer, scene_of(level, random_viewpoint(random, level.world)), 96, 60));
    }

    // What the upper one shows of the second room has none of the first room's column in it.
    Scene upward = view_of(level, 1, {200, 128}, 0);
    upward.viewpoint.eye.position.z = 140;
    upward.projection.fov = 40;
    CHECK(pixels_of_things(upward) == 0);
}

/// Four rooms in a square, with things on the lines between them.
Map filled_rooms() {
    Sketch sketch;
    for (const Vec2 low : {Vec2{0, 0}, {200, 0}, {200, 200}, {0, 200}}) {
        sketch.room(low, low + Vec2{200, 200});
    }
    put(sketch, 1, {196, 100}, "crate").yaw = 30;
    put(sketch, 2, {300, 197}, "").sprite = "fern";
    put(sketch, 3, {203, 204}, "ball").z = 20;
    put(sketch, 3, {200, 300}, "gem");
    for (MapThing& thing : sketch.map.things) {
        thing.glows = false;
    }
    sketch.map.doors = {{.where = sketch.side(1, {200, 200}, {0, 200}),
                         .frame = "arch",
                         .width = 100,
                         .window = true,
                         .open = 0.4}};
    sketch.style(sketch.side(3, {200, 400}, {200, 200})).grate = {"lattice"};
    sketch.map.shaped_portals = {{{SectorId{1}, {100, 0}}, {SectorId{3}, {400, 300}}}};
    return sketch.map;
}

TEST_CASE("twins with a mesh, a sprite and a door astride the cut render alike") {
    for (int seed = 0; seed < effort(12); ++seed) {
        Random random(slot(seed));
        const Twins twins = make_twins({filled_rooms()}, random);
        for (int trial = 0; trial < 12; ++trial) {
            CAPTURE(seed);
            CAPTURE(trial);
            const Viewpoint view{random_place(random, twins.whole.world), random.between(0, 360),
                                 trial < 8 ? 0 : random.between(-90, 90)};
            CHECK(difference(shoot(scene_of(twins.whole, view), 200, 120),
                             shoot(scene_of(twins.cut, twins.in_cut(view)), 200, 120)) < 0.004);
        }
    }
}

TEST_CASE("objects give the same picture for any number of threads and any instruction set" *
          doctest::test_suite("threads")) {
    const LoadedLevel level = level_of(filled_rooms());
    Random random(8);
    for (int trial = 0; trial < effort(16); ++trial) {
        const Scene scene = scene_of(level, random_viewpoint(random, level.world));
        std::set<std::string> hashes;
        int threads = 0;
        for (const InstructionSet set : instruction_sets()) {
            FrameRenderer renderer(++threads * 3 - 2, set);
            hashes.insert(hash_of(shoot(renderer, scene, 333, 171).color));
        }
        CHECK(hashes.size() == 1);
    }
}

} // namespace
} // namespace lintel::test
