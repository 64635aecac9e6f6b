// What `lintel columns` says made a pixel, against geometry and against twins.
#include "light/stage.hpp"
#include "support/twin.hpp"

#include "render/debug/columns.hpp"

namespace lintel::test {
namespace {

/// The lines for the pixel in the middle of a view.
std::string explain_middle(const LoadedLevel& level, const Viewpoint& view,
                           Shadows shadows = Shadows::map) {
    FrameRenderer renderer(2);
    Scene scene = scene_of(level, view);
    scene.shadows = shadows;
    const Recording recording = record_frame(renderer, scene, 65, 65);
    const std::string text =
        pixel_text(recording, explain_pixels(renderer, scene, recording), 32, 32);
    return text.substr(text.find('\n') + 1);
}

/// A crate stands between a lamp and the floor east of it. A second lamp reaches only a corner.
Map crate_under_a_lamp(bool is_dynamic) {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256}).floor.material = "#808080";
    sketch.room({256, 0}, {512, 256}).floor.material = "#808080";
    sketch.map.things = {{.sector = SectorId{2}, .at = {300, 128}, .mesh = "crate"}};
    sketch.map.lights = {lamp_at(2, {480, 230, 20}, pure_green, 60), lamp_at(1, {200, 128, 60})};
    sketch.map.lights[1].dynamic = is_dynamic;
    return darkened(sketch.map);
}

Viewpoint looking_down_at(Vec2 at) {
    return {{SectorIndex{1}, with_z(at, 100)}, 0, -90};
}

} // namespace

TEST_CASE("a pixel names the lights that reach it and the shadow that it lies in, as in its twin") {
    Random random(1);
    for (const bool is_dynamic : {false, true}) {
        Twins twins =
            make_twins({crate_under_a_lamp(is_dynamic), {}}, random, {}, Half::every_other);
        bake_now(twins.whole);
        bake_now(twins.cut);
        const std::string floor = "  span    floor of sector 2, #808080\n";
        const std::string lit =
            fmt::format("  light   light 2, a {} point light in sector 1: strong\n",
                        is_dynamic ? "dynamic" : "baked");
        for (const Shadows shadows : {Shadows::map, Shadows::stencil}) {
            const auto explain_both = [&](Vec2 at) {
                const std::string text = explain_middle(twins.whole, looking_down_at(at), shadows);
                CHECK(explain_middle(twins.cut, twins.in_cut(looking_down_at(at)), shadows) ==
                      text);
                return text;
            };
            CHECK(explain_both({340, 30}) == floor + lit);
            CHECK(explain_both({340, 128}) ==
                  floor + "  shadow  of thing 1 (crate), from light 2: strong\n");
            CHECK(
                explain_both({480, 230}).find("light 1, a baked point light in sector 2: strong") !=
                std::string::npos);
            CHECK(explain_both({300, 128}).starts_with("  object  thing 1 (crate)"));
        }
    }
}

TEST_CASE("a door is named before the wall behind it, with what its mask keeps and cuts") {
    Map map = rooms_with_a_door().map;
    map.doors[0].open = 0;
    const Viewpoint view{{SectorIndex{0}, {128, 138, 40}}, 0, 0};
    const std::string shut = explain_middle(level_of(map), view);
    CHECK(shut.starts_with("  object  door 1"));
    CHECK(shut.find("\n  behind  wall of sector 1") != std::string::npos);

    map.doors[0].open = 0.5;
    const LoadedLevel level = level_of(map);
    FrameRenderer renderer(1);
    const Scene scene = scene_of(level, view);
    const Recording recording = record_frame(renderer, scene, 128, 128);
    const Explanation explanation = explain_pixels(renderer, scene, recording);
    std::array<int, 2> kept_and_cut{};
    for (int pixel = 0; pixel < 128 * 128; ++pixel) {
        const std::string text = pixel_text(recording, explanation, pixel % 128, pixel / 128);
        // At this distance a pixel is two units.
        const bool is_in_doorway = std::abs(138 - 2 * (pixel % 128 - 63.5) - 128) < 58;
        const bool is_kept = text.find("is inside its mask") != std::string::npos;
        kept_and_cut[0] += is_kept ? 1 : 0;
        kept_and_cut[1] += text.find("outside its mask") != std::string::npos ? 1 : 0;
        REQUIRE((is_in_doorway || !is_kept));
        REQUIRE((recording.times_painted[slot(pixel)] > 0) ==
                (text.find("  object  ") != std::string::npos));
    }
    CHECK(kept_and_cut[0] > 200);
    CHECK(kept_and_cut[1] > 200);
}

} // namespace lintel::test
