// How glTF's materials and vertex colours are drawn, against answers from its specification.
#include "asset/showroom.hpp"

#include "asset/srgb.hpp"
#include "core/angle.hpp"
#include "support/random_map.hpp"
#include "support/twin.hpp"

namespace lintel::test {
namespace {

constexpr std::string_view clamped_sampler = R"("wrapS": 33071, "wrapT": 33071)";

/// Its coordinates run from -1 to 2 both ways.
Gltf square_of_nine_repeats(std::string_view sampler) {
    Gltf gltf;
    gltf.attributes["TEXCOORD_0"] = gltf.floats("VEC2", {-1, 2, 2, 2, 2, -1, -1, -1});
    gltf.paint(gltf.texture(quarters(), sampler));
    return gltf;
}

/// Its alpha runs from 0 at the left to 1 at the right.
Gltf fading_square(std::string_view material) {
    Gltf gltf;
    gltf.attributes["COLOR_0"] =
        gltf.floats("VEC4", {1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0});
    gltf.material = material;
    return gltf;
}

TEST_CASE("the sRGB curve is the standard's, and every byte comes back through its tables") {
    for (unsigned byte = 0; byte < 256; ++byte) {
        const double share = byte / 255.0;
        const double linear = byte <= 10 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
        CHECK(linear_of_srgb(share) == doctest::Approx(linear).epsilon(1e-12));
        CHECK(srgb_byte_of(linear) == byte);
        CHECK(srgb_tables.bytes[slot(std::lround(linear * linear_steps))] == byte);
    }
}

TEST_CASE("glTF: factors and vertex colours are linear, and multiply sRGB texels in linear light") {
    Showroom room;
    Gltf gltf;
    gltf.material = R"("pbrMetallicRoughness": {"baseColorFactor": [0.214, 0.0144, 1, 1]})";
    room.show(gltf);
    CHECK(room.at(0.5, 0.5) == rgb(128, 32, 255));

    const std::string texture = gltf.texture(Image(2, 2, opaque | rgb(188, 63, 255)));
    gltf.material = fmt::format(R"("pbrMetallicRoughness":
        {{"baseColorFactor": [0.5, 0.2, 0, 1], "baseColorTexture": {}}})",
                                texture);
    room.show(gltf);
    CHECK(room.at(0.5, 0.5) == rgb(137, 25, 0));

    gltf.paint(texture);
    gltf.attributes["COLOR_0"] = gltf.add<std::uint16_t>(
        "VEC3", {32768, 13107, 0, 32768, 13107, 0, 32768, 13107, 0, 32768, 13107, 0}, true);
    room.load(gltf);
    for (const Filter filter : {Filter::nearest, Filter::bilinear}) {
        room.photograph(RenderMode::albedo, 0, filter);
        CHECK(is_near(room.at(0.5, 0.5), rgb(137, 25, 0), 1));
    }
}

TEST_CASE("glTF: vertex colours blend in linear light and in perspective, also where clipped") {
    // A floor that runs from behind the eye, in red, to 6 ahead of it, in blue.
    Showroom room;
    Gltf gltf;
    gltf.attributes["POSITION"] = gltf.floats("VEC3", {-9, 0, 4, 9, 0, 4, 9, 0, -4, -9, 0, -4});
    gltf.attributes["COLOR_0"] = gltf.floats("VEC3", {1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1});
    room.show(gltf);
    for (const int row : {80, 96, 120}) {
        const double blue = (2 + 64 / (row + 0.5 - 64)) / 8;
        CHECK(is_near(room.picture.at(60, row), rgb(srgb_byte_of(1 - blue), 0, srgb_byte_of(blue)),
                      1));
    }

    room.map.things[0].material = "#00ff00";
    room.photograph();
    CHECK(room.picture.at(60, 96) == pure_green);
}

TEST_CASE("glTF: each axis of a texture repeats, clamps or mirrors, under either filter") {
    Showroom room;
    const auto across = [&] {
        std::string colors;
        for (int i = 0; i < 6; ++i) {
            colors += red_of(room.at((i + 0.5) / 6, 2.5 / 6)) > 128 ? 'r' : 'g';
        }
        return colors;
    };
    for (const Filter filter : {Filter::nearest, Filter::bilinear}) {
        for (const auto& [sampler, colors] : {std::pair{R"("wrapT": 33071)", "rgrgrg"},
                                              {R"("wrapS": 33071)", "rrrggg"},
                                              {R"("wrapS": 33648)", "grrggr"}}) {
            room.load(square_of_nine_repeats(sampler));
            room.photograph(RenderMode::albedo, 0, filter);
            CHECK(across() == colors);
        }
        room.load(square_of_nine_repeats(clamped_sampler));
        room.photograph(RenderMode::albedo, 0, filter);
        CHECK(room.corners() == upright_quarters);
    }
}

TEST_CASE("glTF: a texture is laid on by its own set of coordinates and its own transform") {
    Showroom room;
    Gltf gltf;
    gltf.attributes["TEXCOORD_1"] =
        gltf.add<std::uint8_t>("VEC2", {255, 255, 0, 255, 0, 0, 255, 0}, true);
    gltf.paint(gltf.texture(quarters(), "", R"(, "texCoord": 1)"));
    room.show(gltf);
    CHECK(room.corners() == std::array{pure_green, pure_red, pure_white, pure_blue});

    const auto transformed = [&](std::string_view how) {
        gltf.paint(gltf.texture(
            quarters(), "",
            fmt::format(R"(, "extensions": {{"KHR_texture_transform": {{{}}}}})", how)));
        room.show(gltf);
        return room.corners();
    };
    CHECK(transformed(R"("offset": [0.5, 0], "scale": [0.5, 1])") ==
          std::array{pure_green, pure_green, pure_white, pure_white});
    CHECK(transformed(R"("offset": [0, 1], "rotation": 1.57079632679)") ==
          std::array{pure_blue, pure_red, pure_white, pure_green});
    CHECK(transformed(R"("texCoord": 1)") ==
          std::array{pure_green, pure_red, pure_white, pure_blue});
}

TEST_CASE("glTF: alpha is ignored, compared with a cutoff, or blended texel by texel") {
    Showroom room;
    Gltf gltf;

    // Most of it is opaque, as a window's frame is.
    std::vector<Pixel> atlas(16, ~Pixel{0});
    atlas[0] = 0x40ffffff;
    atlas[1] = 0xc0ffffff;
    atlas[2] = 0x00ffffff;
    const std::string texture = gltf.texture(patchwork(4, atlas, 2));
    const auto check = [&](std::string_view mode, std::array<unsigned, 4> greys) {
        gltf.paint(texture, mode);
        room.show(gltf);
        for (std::size_t i = 0; i < greys.size(); ++i) {
            CHECK_MESSAGE(
                is_near(room.at((static_cast<double>(i) + 0.5) / 4, 0.125), greys[i] * 0x010101U),
                mode, i);
        }
    };
    check("", {255, 255, 255, 255});
    check(R"(, "alphaMode": "MASK")", {0, 255, 0, 255});
    check(R"(, "alphaMode": "MASK", "alphaCutoff": 0.2)", {255, 255, 0, 255});
    check(R"(, "alphaMode": "MASK", "alphaCutoff": 0)", {255, 255, 255, 255});
    check(R"(, "alphaMode": "MASK", "alphaCutoff": 1.1)", {0, 0, 0, 0});
    check(R"(, "alphaMode": "BLEND")", {64, 192, 0, 255});
}

TEST_CASE("glTF: the alpha of vertex colours follows the material's mode") {
    Showroom room;
    room.show(fading_square(""));
    CHECK(room.at(0.1, 0.5) == pure_white);
    room.show(fading_square(R"("alphaMode": "MASK", "alphaCutoff": 0.25)"));
    CHECK((room.at(0.22, 0.5) == 0 && room.at(0.28, 0.5) == pure_white));
    room.load(fading_square(R"("alphaMode": "BLEND")"));
    for (const Filter filter : {Filter::nearest, Filter::bilinear}) {
        room.photograph(RenderMode::albedo, 0, filter);
        CHECK(is_near(room.at(0.25, 0.5), 0x414141));
    }
}

TEST_CASE("glTF: emissive and unlit materials show in the dark, by their own coordinates") {
    Showroom room;
    room.map.sectors.front().light = 0;
    Gltf gltf;
    room.show(gltf, RenderMode::color);
    CHECK(is_near(room.at(0.5, 0.5), 0));

    gltf.material = R"("emissiveFactor": [0.107, 0, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}})";
    room.show(gltf, RenderMode::color);
    CHECK(is_near(room.at(0.5, 0.5), 0x800000));

    gltf.attributes["TEXCOORD_1"] = gltf.floats("VEC2", {2, 2, -1, 2, -1, -1, 2, -1});
    gltf.paint(gltf.texture(quarters()),
               R"(, "emissiveFactor": [1, 1, 1], "emissiveTexture": )" +
                   gltf.texture(quarters(), clamped_sampler, R"(, "texCoord": 1)"));
    room.show(gltf, RenderMode::color);
    CHECK(room.corners() == std::array{pure_green, pure_red, pure_white, pure_blue});

    gltf.paint(gltf.texture(quarters()), R"(, "extensions": {"KHR_materials_unlit": {}})");
    room.show(gltf, RenderMode::color);
    CHECK(room.corners() == upright_quarters);
}

TEST_CASE("glTF: a fine emissive texture on a plain colour is mipmapped, and a coarse one is not") {
    Showroom room;
    room.map.sectors.front().light = 0;
    Gltf gltf;
    for (const int across : {16, 512}) {
        Image stripes(across, across, opaque);
        for (std::size_t i = 0; i < stripes.pixels.size(); i += 2) {
            stripes.pixels[i] = ~Pixel{0};
        }
        gltf.material =
            R"("emissiveFactor": [1, 1, 1], "emissiveTexture": )" + gltf.texture(stripes);
        room.show(gltf, RenderMode::color);
        CHECK(is_near(room.at(0.51, 0.5), across == 16 ? pure_white : 0x808080));
    }
}

TEST_CASE(
    "glTF: occlusion dims ambient light, and a normal map has its own coordinates and scale") {
    Showroom room;
    Gltf gltf;
    room.show(gltf, RenderMode::color);
    const Pixel open = room.at(0.5, 0.5);
    gltf.attributes["TEXCOORD_1"] = gltf.floats("VEC2", {1, 1, 0, 1, 0, 0, 1, 0});
    gltf.material = R"("occlusionTexture": )" +
                    gltf.texture(quarters(), "", R"(, "texCoord": 1, "strength": 0.786)");
    room.show(gltf, RenderMode::color);
    CHECK(is_near(room.at(0.75, 0.25), open));
    CHECK(is_near(room.at(0.25, 0.25), blend(0, open, 0.5)));

    // The right half leans toward greater u, which the second set has on the left.
    const Image bumps = patchwork(2, {0xff8080ff, 0xffda80da});
    gltf.material = R"("normalTexture": )" + gltf.texture(bumps, "", R"(, "texCoord": 1)");
    room.show(gltf, RenderMode::normals);
    CHECK(is_near(room.at(0.25, 0.5), rgb(128 - 90, 128, 128 + 90)));
    CHECK(is_near(room.at(0.75, 0.5), 0x8080ff));
    gltf.material = R"("normalTexture": )" + gltf.texture(bumps, "", R"(, "scale": 0.5)");
    room.show(gltf, RenderMode::normals);
    CHECK(is_near(room.at(0.75, 0.5), rgb(128 + 57, 128, 128 + 114)));
}

TEST_CASE("glTF: a shadow follows morph targets, wrap modes and the opaque texels of a blend") {
    // The square is 3 to the right, out of sight, and the lamp throws it on the far wall's middle.
    Showroom room;
    MapSector& sector = room.map.sectors.front();
    sector.light = 0;
    sector.material = "#ffffff";
    room.map.things[0].at = {-56, -96};
    room.map.lights = {{.at = {-212, -144}, .z = 32, .radius = 2000, .size = 0, .dynamic = true}};
    const auto is_shaded = [&](double across, double down) {
        return green_of(room.at(across, down)) < 8;
    };
    Gltf gltf;
    gltf.attributes["TEXCOORD_0"] = gltf.floats("VEC2", {0, 1, 2, 1, 2, 0, 0, 0});
    gltf.paint(gltf.texture(patchwork(2, {0x80ffffff, ~Pixel{0}}), clamped_sampler),
               R"(, "alphaMode": "BLEND")");
    gltf.primitive += fmt::format(R"(, "targets": [{{"POSITION": {}}}])",
                                  gltf.floats("VEC3", {0, 0, 0, 0, 0, 0, 0, -2, 0, 0, -2, 0}));
    gltf.animate(0, "weights", "LINEAR", {0, 2}, gltf.floats("SCALAR", {0, 1}));
    room.show(gltf, RenderMode::color);
    CHECK_FALSE(is_shaded(0.27, 0.35));
    CHECK((is_shaded(0.42, 0.35) && is_shaded(0.57, 0.35) && is_shaded(0.72, 0.35)));
    room.photograph(RenderMode::color, 1);
    CHECK((!is_shaded(0.57, 0.35) && is_shaded(0.57, 0.65)));
}

TEST_CASE("twins with a coloured, blended, glowing and morphed mesh astride the cut render alike") {
    Gltf gltf = square_of_nine_repeats(R"("wrapS": 33648, "wrapT": 33071)");
    gltf.attributes["COLOR_0"] = gltf.floats("VEC3", {1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1});
    gltf.attributes["TEXCOORD_1"] = gltf.floats("VEC2", {1, 1, 0, 1, 0, 0, 1, 0});
    gltf.primitive +=
        fmt::format(R"(, "targets": [{{"POSITION": {}}}])", gltf.attributes["POSITION"]);
    gltf.mesh = R"(, "weights": [0.5])";
    gltf.paint(gltf.texture(patchwork(2, {0x80ffffff, ~Pixel{0}}), R"("wrapS": 33648)"),
               R"(, "alphaMode": "BLEND", "doubleSided": true, "emissiveFactor": [0.1, 0.1, 0.1],
                    "emissiveTexture": )" +
                   gltf.texture(quarters(), "", R"(, "texCoord": 1)"));
    const Folder folder;
    put_file(folder / "m.gltf", gltf.text());
    Sketch sketch;
    sketch.room({-128, -128}, {0, 128});
    sketch.room({0, -128}, {128, 128});
    sketch.map.models["m"] = {.file = "m.gltf", .scale = 32};
    sketch.map.things = {{.sector = SectorId{2}, .at = {5, 0}, .mesh = "m", .yaw = 60}};
    for (int seed = 0; seed < effort(3); ++seed) {
        Random random(slot(seed));
        const Twins twins = make_twins({sketch.map, {folder / ""}}, random, {}, Half::every_other);
        for (int trial = 0; trial < 4; ++trial) {
            const Place eye = random_place(random, twins.whole.world);
            const Viewpoint view{eye, angle_of(-eye.position.xy())};
            CHECK(difference(shoot(scene_of(twins.whole, view), 200, 120),
                             shoot(scene_of(twins.cut, twins.in_cut(view)), 200, 120)) < 0.004);
        }
    }
}

TEST_CASE("a door that is a mesh keeps its vertex colours and morph weights, shut or ajar") {
    Gltf gltf;
    gltf.attributes["COLOR_0"] = gltf.floats("VEC3", {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0});
    gltf.primitive +=
        fmt::format(R"(, "targets": [{{"POSITION": {}}}])", gltf.attributes["POSITION"]);
    gltf.mesh = R"(, "weights": [1])";
    const Folder folder;
    put_file(folder / "m.gltf", gltf.text());
    Sketch sketch;
    sketch.room({-128, -48}, {0, 48});
    sketch.room({0, -48}, {128, 48});
    sketch.map.models["m"] = {.file = "m.gltf", .scale = 32};
    for (const double open : {0.0, 0.1}) {
        MapDoor door{.where = sketch.side(1, {0, -48}, {0, 48}), .style = DoorStyle::mesh};
        door.mesh = "m";
        door.open = open;
        sketch.map.doors = {door};
        const LoadedLevel level = level_of({sketch.map, {folder / ""}});
        Scene scene = scene_of(level, {{SectorIndex{0}, {-64, 0, 96}}});
        scene.mode = RenderMode::albedo;
        CHECK(shoot(scene, 64, 64).color.at(32, 32) == pure_green);
    }
}

} // namespace
} // namespace lintel::test
