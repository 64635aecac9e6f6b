// What makes a picture good to look at: the tone curve, texture filtering, anti-aliasing,
// brightness and the render scale.
#include "light/stage.hpp"
#include "render/post/auto_scale.hpp"
#include "support/random_map.hpp"
#include "support/twin.hpp"

namespace lintel::test {
namespace {

/// One room, evenly and fully lit, with black walls and ceiling.
Sketch bare_room(double half, const std::string& floor) {
    Sketch sketch;
    MapSector& room = sketch.room({-half, -half}, {half, half}, 0, 256);
    room.light = 255;
    room.floor.material = floor;
    room.ceiling.material = room.material = "#000000";
    sketch.map.falloff = Falloff::none;
    sketch.map.contrast = 0;
    return sketch;
}

/// The mean of each square of `times` by `times` pixels.
Image shrunk(const Image& large, int times) {
    Image small(large.width / times, large.height / times);
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            small.at(x, y) =
                average(large, times * x, times * y, times * (x + 1), times * (y + 1)) & ~opaque;
        }
    }
    return small;
}

double mean_error(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        sum += std::abs(1.0 * green_of(a.pixels[i]) - green_of(b.pixels[i]));
    }
    return sum / count_of(a.pixels);
}

/// The scale after each of some frames, on a display of 60 Hz. `cost` is in frames, at full size.
std::vector<double> scales_for(AutoScale& scaler, double cost, double overhead, int frames) {
    constexpr double period = 1.0 / 60;
    std::vector<double> scales;
    for (int i = 0; i < frames; ++i) {
        const double drawing = cost * scaler.scale() * scaler.scale();
        scaler.add(drawing * period, std::ceil(drawing + overhead) * period, period);
        scales.push_back(scaler.scale());
    }
    return scales;
}

} // namespace

TEST_CASE("bright light rolls off, so pale colours stay apart; up to full light they are exact") {
    const auto seen = [](const std::string& color, double brightness) {
        Sketch sketch = bare_room(64, color);
        sketch.map.lights = {lamp_at(1, {0, 0, 100}, 0xffffff, 10000)};
        sketch.map.lights[0].brightness = brightness;
        sketch.map.lights[0].dynamic = true;
        const LoadedLevel level = level_of(sketch.map);
        return shoot(scene_of(level, {{SectorIndex{0}, {0, 0, 40}}, 0, -89}, {10}), 9, 9)
            .color.at(4, 4);
    };
    CHECK(seen("#fa7b03", 0) == 0xfa7b03);
    CHECK(seen("#282828", 1) == doctest::Approx(0x505050).epsilon(0.02));
    const Pixel orange = seen("#f0a050", 0.6);
    CHECK(green_of(orange) ==
          doctest::Approx((red_of(orange) + blue_of(orange)) / 2.0).epsilon(0.01));
    unsigned last = 0xd0;
    for (const double brightness : {0.2, 0.4, 0.6, 0.8}) {
        const unsigned paler = green_of(seen("#d0d0d0", brightness));
        CHECK(paler > last);
        CHECK(paler < 255);
        CHECK(paler > green_of(seen("#c0c0c0", brightness)) + 2);
        last = paler;
    }
}

TEST_CASE("thin lines on a far floor or a grazed wall neither break up nor flicker") {
    Image lines(64, 64, opaque);
    for (int i = 0; i < 64; ++i) {
        lines.at(0, i) = opaque | 0xffffff;
    }
    for (const bool is_wall : {false, true}) {
        Sketch sketch = bare_room(4096, is_wall ? "#000000" : "lines");
        sketch.map.sectors[0].material = is_wall ? "lines" : "#000000";
        sketch.map.materials["lines"] = {.image = "lines"};
        const LoadedLevel level = level_of({sketch.map, {.held = {{"lines", lines}}}});

        // The line at x = 0 is from 260 to 330 units away, where a pixel covers 1.3 to 2 texels.
        for (const double pitch : {0.0, 0.5}) {
            Range light{1e9, 0};
            for (double x = -260; x > -264; x -= 0.37) {
                const Viewpoint view{{SectorIndex{0}, {x, is_wall ? 4056.0 : 0.0, 40}}, 0, pitch};
                const Image frame = shoot(scene_of(level, view, {14}), 280, 400).color;
                const Image turned = shoot(scene_of(level, view, {20}), 400, 60).color;
                double sum = 0;
                for (int i = 0; i < 45; ++i) {
                    sum += green_of(is_wall ? turned.at(5 + i, 20) : frame.at(140, 355 + i));
                }
                light = {std::min(light.low, sum), std::max(light.high, sum)};
            }
            INFO("wall ", is_wall, ", pitch ", pitch);
            CHECK(light.low > 120);
            CHECK(light.high < 260);
        }
    }
}

TEST_CASE("anti-aliasing brings edges nearer a supersampled picture, and keeps square corners") {
    Sketch sketch = bare_room(200, "#ffffff");
    sketch.map.sectors[0].ceiling.material = "#808080";
    sketch.map.things = {{.at = {120, 20}, .mesh = "column", .material = "#d0d0d0"}};
    const LoadedLevel level = level_of(sketch.map);
    Scene scene = scene_of(level, {{SectorIndex{0}, {-60, 0, 60}}, 17, 14});
    const Image ideal = shrunk(shoot(scene, 4 * 333, 4 * 200).color, 4);
    const Image jagged = shoot(scene, 333, 200).color;
    scene.is_antialiased = true;
    CHECK(mean_error(shoot_every_way(scene, {333, 200}).color, ideal) <
          0.6 * mean_error(jagged, ideal));
    for (const FrameSize size : {FrameSize{1, 1}, {64, 17}, {65, 2}, {2, 33}}) {
        shoot_every_way(scene, size);
    }

    Image block(40, 40, 0);
    for (int y = 10; y < 30; ++y) {
        std::fill_n(&block.at(10, y), 20, 0xffffff);
    }
    Image smoothed = block;
    Antialiaser antialiaser(instruction_sets().front());
    antialiaser.start(smoothed.canvas());
    for (const int band : {0, 1, 2}) {
        antialiaser.find_edges(band);
    }
    for (const int band : {0, 1, 2}) {
        antialiaser.blend_steps(band);
    }
    CHECK(smoothed == block);
}

TEST_CASE("twins look alike with anti-aliasing, brightness and bilinear filtering" *
          doctest::test_suite("threads")) {
    Random random(17);
    FrameRenderer renderer(3);
    for (int round = 0; round < effort(8); ++round) {
        const Twins twins = make_twins({random_map(random), {}}, random);
        const Viewpoint view = random_viewpoint(random, twins.whole.world);
        const auto picture = [&](const LoadedLevel& level, const Viewpoint& from) {
            Scene scene = scene_of(level, from);
            scene.is_antialiased = true;
            scene.brightness = 1.3;
            scene.filter = round % 2 == 0 ? Filter::nearest : Filter::bilinear;
            return shoot(renderer, scene, 320, 180).color;
        };
        CHECK(difference(picture(twins.whole, view), picture(twins.cut, twins.in_cut(view)), 12) <
              0.005);
    }
}

TEST_CASE("brightness keeps black, white and the order of colours") {
    for (const InstructionSet set : instruction_sets()) {
        for (const double brightness : {0.5, 1.5, 2.0}) {
            std::vector<Pixel> row(256);
            for (unsigned i = 0; i < 256; ++i) {
                row[i] = rgb(i, i, i);
            }
            post_kernels(set).brighten(row, brightness);
            CHECK(row.front() == 0);
            CHECK(row.back() == 0xffffff);
            CHECK(std::ranges::is_sorted(row));
            CHECK(std::abs(green_of(row[20]) - 20 * brightness) < 2.5);
        }
    }
}

TEST_CASE("an enlarged picture is the same view, on every instruction set") {
    const LoadedLevel level = level_of(bare_room(200, "checker").map);
    const Scene scene = scene_of(level, {{SectorIndex{0}, {0, 0, 40}}, 30, -20});
    const Image whole = shoot(scene, 413, 233).color;
    for (const FrameSize size : {FrameSize{206, 116}, {390, 220}, {413, 233}}) {
        Image small = shoot(scene, size.width, size.height).color;
        std::set<std::string> hashes;
        for (const InstructionSet set : instruction_sets()) {
            Image enlarged(whole.width, whole.height);
            FrameRenderer(2, set).enlarge(small.canvas(), enlarged.canvas());
            CHECK(mean_error(enlarged, whole) <= (size.width == whole.width ? 0 : 5));
            hashes.insert(hash_of(enlarged));
        }
        CHECK(hashes.size() == 1);
    }
}

TEST_CASE("the automatic render scale holds the display's rate, and is no lower than it must be") {
    AutoScale scaler;
    CHECK(std::ranges::min(scales_for(scaler, 0.6, 0.1, 300)) == 1);

    const std::vector<double> heavy = scales_for(scaler, 2.5, 0.1, 600);
    CHECK(2.5 * heavy[20] * heavy[20] < 0.9);
    CHECK(heavy.back() >= 0.5);
    CHECK(heavy.back() == heavy[100]);
    CHECK(scales_for(scaler, 0.3, 0.1, 600).back() == 1);

    SUBCASE("when showing a frame is slow too, it seldom tries a scale that has failed") {
        const std::vector<double> scales = scales_for(scaler, 0.7, 0.55, 6000);
        CHECK(std::ranges::count_if(scales,
                                    [](double scale) { return 0.7 * scale * scale > 0.45; }) < 120);
    }
    SUBCASE("late frames that drawing is not the cause of change nothing") {
        CHECK(std::ranges::min(scales_for(scaler, 0.1, 1.5, 300)) == 1);
    }
    SUBCASE("nor does one slow frame") {
        scaler.add(1, 1, 1.0 / 60);
        CHECK(std::ranges::min(scales_for(scaler, 0.3, 0.1, 30)) == 1);
    }
}

} // namespace lintel::test
