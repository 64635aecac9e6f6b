// Images, mipmaps and the built-in materials.
#include "support/frame_hash.hpp"

#include "asset/builtin.hpp"

namespace lintel::test {
namespace {

/// How much neighbouring columns, or rows, differ in green: on average, between `at` and the next.
double step_after(const Image& image, int at, bool across) {
    double sum = 0;
    for (int i = 0; i < image.width; ++i) {
        const int next = (at + 1) % image.width;
        const Pixel a = across ? image.at(at, i) : image.at(i, at);
        const Pixel b = across ? image.at(next, i) : image.at(i, next);
        sum += std::abs(1.0 * green_of(a) * alpha_of(a) - green_of(b) * alpha_of(b)) / 255;
    }
    return sum / image.width;
}

} // namespace

TEST_CASE("a PNG comes back as it went in, and other bytes are refused with a cause") {
    Image image(3, 2, 0xff102030);
    image.at(2, 1) = 0x80fedcba;
    std::string cause;
    CHECK(decode_image(encode_png(image, Alpha::keep), cause) == image);
    CHECK_FALSE(decode_image("not a picture", cause));
    CHECK(cause.find("PNG") != std::string::npos);
    CHECK_FALSE(decode_image(encode_png(Image(max_image_side + 1, 1)), cause));
    CHECK(cause.find("limit") != std::string::npos);
}

TEST_CASE("the mipmaps of an odd-sized image keep its mean and end in one texel") {
    Image image(3, 5);
    image.at(2, 4) = rgb(150, 0, 0);
    Materials materials;
    const Material& material = materials[need(materials.add("odd", image, 1))];
    CHECK(material.mipmaps[1].width == 1);
    CHECK(material.mipmaps[1].height == 2);
    CHECK(material.mipmaps.back().height == 1);
    CHECK(red_of(materials.texels()[material.mipmaps[1].first + 1]) == 17); // 150 over 3 by 3.
}

TEST_CASE("no built-in material has a seam where it repeats") {
    for (const std::string_view name : builtin_names()) {
        const Image image = need(builtin_image(name));
        if (image.width != image.height) {
            continue; // A sky.
        }
        for (const bool across : {true, false}) {
            double roughest = 0;
            for (int at = 0; at + 1 < image.width; ++at) {
                roughest = std::max(roughest, step_after(image, at, across));
            }
            INFO(name);
            CHECK(step_after(image, image.width - 1, across) < 1.3 * roughest + 1);
        }
    }
}

TEST_CASE("the built-in materials look as approved") {
    Sketch sketch;
    int count = 0;
    for (const std::string_view name : builtin_names()) {
        const int row = count / 8;
        const Vec2 low{128.0 * (count++ % 8), 128.0 * row};
        MapSector& sector = sketch.room(low, low + Vec2{128, 128}, 0, 1024);
        sector.floor.material = name;
        sector.light = max_light;
    }
    const LoadedLevel level = level_of(sketch.map);
    const Player above =
        player_at(level, {.at = Vec2{500, 300}, .eye_z = 600, .yaw = 90, .pitch = -90});
    check_frame("materials", scene_of(level, viewpoint_of(above)));
}

TEST_CASE("an image that is missing is an error that names it") {
    Sketch sketch;
    sketch.room({0, 0}, {64, 64}).material = "mine";
    sketch.map.materials["mine"].image = "art\\gone.png";
    const Log log;
    CHECK_FALSE(compile_level({sketch.map, {"maps", {}}}, log.report));
    CHECK(log.has(R"(material "mine": cannot use "maps/art/gone.png")"));
}

} // namespace lintel::test
