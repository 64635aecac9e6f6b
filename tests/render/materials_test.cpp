// Normal maps, shine, reflections, shaders, filtering and projectors, against what geometry says.
#include "core/angle.hpp"
#include "light/stage.hpp"
#include "render/captures.hpp"
#include "render/debug/buffers.hpp"
#include "support/editor_fixture.hpp"
#include "support/playing.hpp"

#include <doctest/doctest.h>

namespace lintel::test {
namespace {

Viewpoint looking(Vec3 from, double yaw, double pitch = 0) {
    return {{SectorIndex{0}, from}, yaw, pitch};
}

/// With a material for each picture, under its name.
MapSource with_pictures(Map map, std::map<std::string, Image> pictures) {
    for (const auto& entry : pictures) {
        map.materials[entry.first].image = entry.first;
    }
    return {std::move(map), {{}, std::move(pictures)}};
}

LoadedLevel with_bake(const MapSource& source) {
    LoadedLevel level = level_of(source);
    light_level(level, {build_dir() / "cache/lintel"});
    return level;
}

Pixel middle_of(const Scene& scene) {
    return shoot(scene, 9, 9).color.at(4, 4);
}

Pixel seen_from(const LoadedLevel& level, const Viewpoint& view) {
    return middle_of(scene_of(level, view, {2}));
}

/// One room of 256, with every surface and a ball in the material "mine".
Map room_of_mine(const MapMaterial& material) {
    Map map = row_of_rooms(1).map;
    map.materials["mine"] = material;
    MapSector& room = map.sectors[0];
    room.material = room.floor.material = room.ceiling.material = "mine";
    map.things.push_back(
        {.sector = room.id, .at = {200, 190}, .mesh = "ball", .scale = 2, .material = "mine"});
    return map;
}

TEST_CASE("a flat normal map equals none, under baked and moving lights with shadows") {
    const auto level_with = [](const MapMaterialParameters& parameters) {
        Map map = room_of_mine({.base = "brick", .parameters = parameters});
        map.sectors[0].light = 50;
        map.lights = {lamp_at(1, {120, 220, 100}), lamp_at(1, {150, 60, 50}, pure_blue)};
        map.lights[1].dynamic = true;
        return with_bake(with_pictures(map, {{"flat", Image(8, 8, opaque | 0x8080ff)}}));
    };
    const std::array levels{level_with({}), level_with({.normal = "flat"}),
                            level_with({.relief = 1})};
    for (const int width : {200, 1280}) {
        const auto picture = [&](std::size_t which, bool shows_ball) {
            Scene scene = scene_of(levels.at(which), looking({30, 100, 60}, 20, -10));
            scene.shows_things = shows_ball;
            return shoot(scene, width, 96).color;
        };
        CHECK(picture(1, false) == picture(0, false));

        // The plain ball's light, and its shadow, come from the light cache.
        CHECK(difference(picture(1, true), picture(0, true), 8) < 0.005);
        CHECK(difference(picture(2, true), picture(0, true), 2) > 0.1);
    }
}

TEST_CASE("a leaning normal takes the light that its cosine says, baked or not") {
    for (const bool is_dynamic : {false, true}) {
        const auto light = [&](Pixel normal, Vec2 from_lamp) {
            Map map = darkened(room_of_mine({.base = "#ffffff", .parameters = {.normal = "lean"}}));
            map.things.clear();
            map.lights = {lamp_at(1, with_z(Vec2{128, 128} - from_lamp, 60), 0xffffff, 60000)};
            map.lights[0].dynamic = is_dynamic;
            return green_of(light_on_floor(
                with_bake(with_pictures(map, {{"lean", Image(1, 1, opaque | normal)}})), 1,
                {128, 128}));
        };
        constexpr Pixel to_the_east = 0xda80da;
        constexpr Pixel to_the_north = 0x80dada;
        CHECK(light(0x8080ff, {-60, 0}) == doctest::Approx(128 * 0.707).epsilon(0.03));
        CHECK(light(to_the_east, {-60, 0}) == doctest::Approx(128).epsilon(0.03));
        CHECK(light(to_the_east, {60, 0}) < 4);
        CHECK(light(to_the_north, {0, -60}) == doctest::Approx(128).epsilon(0.03));
    }
}

TEST_CASE("a glint lies where the lamp is mirrored, baked or not") {
    for (const bool is_dynamic : {false, true}) {
        Map map =
            darkened(room_of_mine({.base = "#000000", .parameters = {.shine = 1, .gloss = 400}}));
        map.things.clear();
        map.lights = {lamp_at(1, {200, 128, 60}, 0xffffff, 60000)};
        map.lights[0].dynamic = is_dynamic;
        const LoadedLevel level = with_bake({map, {}});
        CHECK(green_of(seen_from(level, looking({80, 128, 60}, 0, -45))) ==
              doctest::Approx(255 * 0.707).epsilon(0.04));
        CHECK(green_of(seen_from(level, looking({80, 128, 60}, 0, -65))) < 8);
    }
}

TEST_CASE(
    "a wall reflects the face of a cube map that its ray meets, and a normal map bends the ray") {
    constexpr std::array<Pixel, 6> colors{0xff0000, 0x00ff00, 0x0000ff,
                                          0xffff00, 0xff00ff, 0x00ffff};
    Image strip(24, 4);
    for (int i = 0; i < count_of(strip.pixels); ++i) {
        strip.pixels[slot(i)] = opaque | colors[slot(i % 24 / 4)];
    }
    const auto level_with = [&](const std::string& normal) {
        return level_of(with_pictures(
            room_of_mine({.base = "#000000",
                          .parameters = {.normal = normal, .cube = {"strip"}, .reflect = 1}}),
            {{"strip", strip}, {"lean", Image(1, 1, opaque | 0x80dada)}}));
    };
    const LoadedLevel level = level_with("");
    const Vec3 eye{100, 100, 64};
    CHECK(seen_from(level, looking(eye, 180)) == colors[0]);
    CHECK(seen_from(level, looking(eye, 0)) == colors[1]);
    CHECK(seen_from(level, looking(eye, 0, -89)) == colors[2]);
    CHECK(seen_from(level, looking(eye, 0, 89)) == colors[3]);
    CHECK(seen_from(level, looking(eye, 270)) == colors[4]);
    CHECK(seen_from(level, looking(eye, 90)) == colors[5]);
    CHECK(seen_from(level, looking({100, 190, 32}, 0)) == colors[1]); // The ball.
    CHECK(seen_from(level_with("lean"), looking(eye, 0)) == colors[2]);
}

TEST_CASE("a captured cube map is the room, the right way round") {
    Sketch sketch = row_of_rooms(1);
    sketch.map.falloff = Falloff::none;
    sketch.map.sectors[0].material = "brick";
    sketch.map.sectors[0].north = 30;
    sketch.map.materials["probe"] = {.base = "#000000",
                                     .parameters = {.capture = "here", .reflect = 1}};
    sketch.map.markers.push_back(
        {.sector = SectorId{1}, .at = {128, 128}, .z = 64, .name = "here"});
    sketch.map.things.push_back({.sector = SectorId{1},
                                 .at = {128, 128},
                                 .z = 63.5,
                                 .mesh = "crate",
                                 .scale = 1.0 / 32,
                                 .material = "probe"});
    for (int i = 0; i < 16; ++i) {
        sketch.map.things.push_back(
            {.sector = SectorId{1},
             .at = Vec2{128, 128} + direction_of(45 * i + 9) * 70,
             .z = i < 8 ? 2 : 100,
             .mesh = "ball",
             .scale = 0.6,
             .glows = true,
             .material = format_color(rgb(16U * static_cast<unsigned>(i), 255, 0))});
    }
    const LoadedLevel level = with_bake({sketch.map, {}});
    for (int i = 0; i < 16; ++i) {
        // The little box has its faces square to the axes. Look at the one that faces the ball.
        const Vec3 ray =
            normalized(with_z(direction_of(45 * i + 9) * 70, (i < 8 ? 2 : 100) + 9.6 - 64));
        const Vec3 normal = std::abs(ray.x) > std::abs(ray.y)
                                ? Vec3{std::copysign(1.0, ray.x), 0, 0}
                                : Vec3{0, std::copysign(1.0, ray.y), 0};
        const Vec3 sight = ray - normal * (2 * dot(ray, normal));
        const Viewpoint view =
            looking(Vec3{128, 128, 64} + normal * 0.5 - sight * 6, angle_of(sight.xy()),
                    angle_of({length(sight.xy()), sight.z}));
        CHECK(seen_from(level, view) == rgb(16U * static_cast<unsigned>(i), 255, 0));
    }
}

TEST_CASE("glass is lit pixel by pixel, and blended from back to front") {
    Map map = darkened(row_of_rooms(1).map);
    map.sectors[0].material = "#000000";
    for (const auto& [name, x] : {std::pair{"#ff0000", 120.0}, std::pair{"#00ff00", 180.0}}) {
        map.materials[name + 1] = {
            .base = name, .opacity = 0.5, .parameters = {.filter = Filter::bilinear}};
        map.things.push_back({.sector = SectorId{1},
                              .at = {x, 128},
                              .z = 48,
                              .mesh = "crate",
                              .material = name + 1});
    }
    map.lights = {lamp_at(1, {10, 128, 64}, 0xffffff, 60000)};
    map.lights[0].kind = LightKind::spot;
    map.lights[0].pitch = 0;
    map.lights[0].cone = 8;
    const LoadedLevel level = level_of(map);
    const Pixel lit = seen_from(level, looking({40, 128, 64}, 0));
    CHECK(red_of(lit) == doctest::Approx(128).epsilon(0.03));
    CHECK(green_of(lit) == doctest::Approx(64).epsilon(0.04));
    CHECK(seen_from(level, looking({40, 142, 64}, 0)) == 0);
}

void show_inputs(SurfaceBlock& block) noexcept {
    for (std::size_t i = 0; i < block.count; ++i) {
        block.color[i] = 0;
        block.glow[i] = color_of(block.position.x[i] / 255, block.normal.z[i] * block.settings[1],
                                 block.seconds);
    }
}

void lift_by_setting(VertexBlock& block) noexcept {
    for (float& z : block.position.z) {
        z += block.settings[0];
    }
}

TEST_CASE("a surface shader is given position, normal, settings and time; a vertex shader moves a "
          "mesh and its shadow") {
    Map map =
        room_of_mine({.base = "#ffffff", .parameters = {.shader = "inputs", .settings = {0, 0.5}}});
    map.materials["lifted"] = {.base = "#ff0000",
                               .parameters = {.vertex_shader = "lift", .settings = {12}}};
    map.sectors[0].origin = {20, 0};
    LoadedLevel level = level_of(map);
    const Log log;
    warn_of_missing_shaders(level.materials, log.report);
    CHECK(log.has(R"(no surface shader "inputs")"));
    const std::array shaders{NamedShader{"Inputs", show_inputs},
                             NamedShader{"lift", lift_by_setting}};
    level.materials.bind_shaders(shaders, nullptr);
    level.world.seconds() = 0.25;
    CHECK(seen_from(level, looking({120.2, 60, 50}, 0, -90)) == rgb(100, 127, 63));

    const auto picture = [&](const std::string& material, double z) {
        Map other = row_of_rooms(1).map;
        other.materials = map.materials;
        other.sectors[0].light = 40;
        other.things.push_back({.sector = SectorId{1},
                                .at = {150, 128},
                                .z = z,
                                .mesh = "crate",
                                .material = material});
        other.lights = {lamp_at(1, {120, 40, 110})};
        LoadedLevel lit = level_of(other);
        lit.materials.bind_shaders(shaders, nullptr);
        return shoot(scene_of(lit, looking({30, 128, 70}, 0, -20)), 160, 100);
    };
    CHECK(difference(picture("lifted", 10), picture("#ff0000", 22)) < 0.003);
    CHECK(difference(picture("lifted", 10), picture("#ff0000", 10)) > 0.01);
}

TEST_CASE("bilinear filtering blends neighbouring texels, round the texture's edge too") {
    Image pair(2, 1, opaque);
    pair.at(1, 0) = opaque | 0xffffff;
    Map map = row_of_rooms(1).map;
    map.falloff = Falloff::none;
    map.sectors[0].light = max_light;
    map.sectors[0].floor = {.material = "pair", .scale = {64, 64}};
    const LoadedLevel level = level_of(with_pictures(map, {{"pair", pair}}));
    for (const auto& [x, sharp, smooth] :
         {std::tuple{48.0, 0U, 64}, {96.0, 255U, 255}, {112.0, 255U, 191}, {144.0, 0U, 64}}) {
        Scene scene = scene_of(level, looking({x, 100, 40}, 0, -90), {2});
        CHECK(green_of(middle_of(scene)) == sharp);
        scene.filter = Filter::bilinear;
        CHECK(green_of(middle_of(scene)) == doctest::Approx(smooth).epsilon(0.04));
    }
}

TEST_CASE("the albedo has no light or fog, and normals are in the camera's space") {
    Map map = room_of_mine({.base = "#c04020"});
    map.sectors[0].fog = {0xffffff, 50};
    map.lights = {lamp_at(1, {100, 100, 100})};
    const LoadedLevel level = level_of(map);
    FrameRenderer renderer(1);
    const auto picture = [&](Buffer buffer) {
        Image image(64, 64);
        BufferViewer().draw(renderer, scene_of(level, looking({64, 190, 32}, 0)), {image.canvas()},
                            buffer);
        return image;
    };
    CHECK(picture(Buffer::albedo) == Image(64, 64, 0xc04020));
    const Image normals = picture(Buffer::normals);
    CHECK(normals.at(32, 63) == 0x80ff80);
    CHECK(normals.at(0, 32) == 0xff8080);
    CHECK(blue_of(normals.at(32, 32)) > 250);
    CHECK(picture(Buffer::tiles).at(16, 28) == 0xc04020);
}

/// Black, with a red dot a quarter of the way in from its right edge and its top.
Image dotted(Pixel ground) {
    Image image(64, 32, ground);
    for (int i = 0; i < 16; ++i) {
        image.at(46 + i % 4, 6 + i / 4) = opaque | pure_red;
    }
    return image;
}

TEST_CASE("a projected point lands where geometry says, on a wall and a mesh, through a portal") {
    for (const bool paints : {false, true}) {
        Sketch sketch;
        sketch.room({0, 0}, {256, 256}, 0, 256).material = "#ffffff";
        sketch.room({1024, 0}, {1280, 256}, 0, 256).material = "#ffffff";
        sketch.portal(sketch.side(1, {256, 0}, {256, 256}), sketch.side(2, {1024, 0}, {1280, 0}));
        Map map = darkened(sketch.map);
        map.sectors[1].light = paints ? max_light : 0;
        // The picture is 0.4 across for each unit ahead, so the dot is at 0.1 right and 0.05 up.
        map.lights = {{.kind = LightKind::spot,
                       .sector = SectorId{1},
                       .at = {112, 128},
                       .z = 100,
                       .radius = 60000,
                       .pitch = 0,
                       .cone = 2 * angle_of({1, 0.2}),
                       .shadows = false,
                       .picture = "dot",
                       .paints = paints}};
        const auto is_red_at = [&](Vec3 point) {
            const LoadedLevel level =
                level_of(with_pictures(map, {{"dot", dotted(paints ? 0 : opaque)}}));
            const Pixel color = seen_from(level, {{SectorIndex{1}, point - Vec3{0, 20, 0}}, 90});
            return red_of(color) > 230 && green_of(color) < 20;
        };
        CHECK(is_red_at({1152 + 40, 256, 120}));
        CHECK(!is_red_at({1152 + 48, 256, 120}));
        CHECK(!is_red_at({1152 + 40, 256, 112}));
        CHECK(!is_red_at({1152 - 40, 256, 120}));
        map.things.push_back({.sector = SectorId{2},
                              .at = {1172, 72},
                              .z = 96,
                              .mesh = "crate",
                              .material = "#ffffff"});

        const LoadedLevel level =
            level_of(with_pictures(map, {{"dot", dotted(paints ? 0 : opaque)}}));
        const auto redness = [&](double x) {
            const Pixel color = seen_from(level, {{SectorIndex{1}, {x, 40, 110}}, 90});
            return static_cast<int>(red_of(color)) - static_cast<int>(green_of(color));
        };
        CHECK(redness(1172) > 200);
        CHECK(redness(1177) == 0);
    }
}

TEST_CASE("numbered images are a film") {
    const Folder folder;
    for (const auto& [name, color] :
         {std::pair{"f_01.png", pure_red}, {"f_02.png", pure_green}, {"f_03.png", pure_blue}}) {
        put_file(folder / name, encode_png(Image(4, 4, color)));
    }
    Map map = darkened(row_of_rooms(1).map);
    map.sectors[0].material = "#ffffff";
    map.materials["film"] = {.image = "f_##.png", .rate = 10};
    map.lights = {{.kind = LightKind::spot,
                   .sector = SectorId{1},
                   .at = {100, 128},
                   .z = 64,
                   .radius = 60000,
                   .pitch = 0,
                   .picture = "film"}};
    LoadedLevel level = level_of({map, {folder / ""}});
    for (const Pixel color : {pure_red, pure_green, pure_blue, pure_red}) {
        CHECK(difference(Image(1, 1, seen_from(level, looking({200, 128, 64}, 0))),
                         Image(1, 1, color), 8) == 0);
        level.world.seconds() += 0.1;
    }
}

TEST_CASE("a faulty material parameter is refused by name") {
    for (const auto& [parameters, cause] :
         {std::pair{MapMaterialParameters{.normal = "brik"}, R"(unknown material "brik")"},
          {{.cube = {"brick"}}, "six squares"},
          {{.cube = {"brick", "fern"}}, "six squares"},
          {{.capture = "nowhere"}, "no marker"},
          {{.sphere = "studio", .capture = "here"}, "only one of"}}) {
        const Log log;
        CHECK(!compile_level({room_of_mine({.base = "metal", .parameters = parameters}), {}},
                             log.report));
        CHECK_MESSAGE(log.has(cause), log.text());
        CHECK(log.has(R"(material "mine")"));
    }
}

TEST_CASE("twins with every material parameter and projector look alike, on any threads and "
          "instruction set") {
    Map map = row_of_rooms(3).map;
    map.bake = {8, 0};
    map.materials["rough"] = {.base = "stone",
                              .parameters = {.relief = 1, .shine = 0.6, .gloss = 16}};
    map.materials["wet"] = {.base = "#506070",
                            .parameters = {.shine = 1, .sphere = "studio", .reflect = 0.3}};
    map.materials["probe"] = {.base = "#806040", .parameters = {.capture = "here"}};
    map.markers.push_back({.sector = SectorId{2}, .at = {380, 128}, .z = 64, .name = "here"});
    for (MapSector& sector : map.sectors) {
        const double west = 256.0 * number_of(sector.id) - 256;
        sector.light = 70;
        sector.material = "rough";
        sector.floor.material = "wet";
        sector.ceiling.material = "plasma";
        map.things.push_back({.sector = sector.id,
                              .at = {west + 240, 60},
                              .mesh = "ball",
                              .scale = 1.5,
                              .material = "probe"});
        map.things.push_back({.sector = sector.id,
                              .at = {west + 20, 190},
                              .mesh = "ball",
                              .scale = 1.5,
                              .material = "crystal"});
        map.things.push_back(
            {.sector = sector.id, .at = {west + 230, 120}, .mesh = "flag", .yaw = 270});
    }
    map.lights = {lamp_at(1, {200, 128, 100}), lamp_at(3, {600, 60, 90}),
                  lamp_at(2, {300, 128, 100})};
    for (const std::size_t i : {std::size_t{1}, std::size_t{2}}) {
        map.lights[i].kind = LightKind::spot;
        map.lights[i].pitch = -15;
        map.lights[i].yaw = i == 1 ? 170 : 20;
        map.lights[i].picture = i == 1 ? "stained_glass" : "emblem";
        map.lights[i].paints = i == 2;
    }
    FrameRenderer one(1, instruction_sets().back());
    FrameRenderer several(3);
    for (int seed = 0; seed < effort(4); ++seed) {
        Random random(slot(seed));
        Twins twins = make_twins({map, {}}, random, {}, Half::every_other);
        for (LoadedLevel* const level : {&twins.whole, &twins.cut}) {
            light_level(*level, {build_dir() / "cache/lintel"});
            level->world.seconds() = 1.5;
        }
        const Viewpoint view = looking({random.between(60, 180), random.between(80, 170), 50},
                                       random.between(-25, 25), random.between(-20, 10));
        INFO(seed);
        const Shot whole = shoot(several, scene_of(twins.whole, view), 240, 136);
        CHECK(difference(whole.color,
                         shoot(several, scene_of(twins.cut, twins.in_cut(view)), 240, 136).color,
                         4) < 0.01);
        CHECK(whole.color == shoot(one, scene_of(twins.whole, view), 240, 136).color);
    }
}

} // namespace
} // namespace lintel::test
