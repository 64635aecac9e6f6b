// The gizmo and the model editor, worked by pixels of the 3D view.
#include "core/angle.hpp"
#include "document/edits/mesh.hpp"
#include "map/sector_file.hpp"
#include "support/editor_fixture.hpp"
#include "support/exports.hpp"

#include <doctest/doctest.h>

namespace lintel::test {
namespace {

using edit::Handle;

/// A desk in 3D. Each gesture ends with a frame.
struct Studio : EditorFixture {
    Image picture{480, 360};
    edit::SceneTool& scene = editor.scene;

    explicit Studio(const Map& map = yard_with_hut()) {
        hut().write(folder / "hut.obj");
        put_file(folder / "map.sectors", format_map(map));
        REQUIRE(editor.files.open_now(folder / "map.sectors", {}, Log().report));
        editor.focus = edit::Focus::scene;
        press({"Tab"});
    }

    void frame() {
        editor.catch_up();
        editor.draw_scene(picture.canvas(), std::nullopt);
    }

    void press(std::initializer_list<std::string_view> chords) {
        keys(chords);
        frame();
    }

    /// For a point as the map would have it with no portal in the way.
    [[nodiscard]] Vec2 pixel_of(Vec3 point) const {
        const Transform eye{direction_of(map().start.yaw), 1,
                            with_z(need(map().start.at), player_eye_height)};
        return need(editor.preview.sight().projector().spot_of(inverse(eye).point(point))).at;
    }

    void stroke(Vec2 from, Vec2 to, bool shift = false) {
        scene.move(from, shift);
        const bool is_taken = scene.press();
        scene.move(to, shift);
        is_taken ? scene.release() : void(scene.click());
        frame();
    }

    void pick(Vec3 point, bool adds = false) { stroke(pixel_of(point), pixel_of(point), adds); }

    void pull(Handle handle, Vec2 by) {
        const Vec2 grip = need(need(scene.gizmo()).grip_of(handle));
        stroke(grip, grip + by);
    }

    edit::ModelEditor& open_model() {
        pick({-16, 0, 16});
        press({"E"});
        REQUIRE(scene.model() != nullptr);
        return *scene.model();
    }

    void export_again(const Export& model) {
        model.write(folder / "hut.obj");
        CHECK(!editor.watch_files());
        CHECK(editor.watch_files());
        frame();
    }

    [[nodiscard]] const ModelOrigin& origin() const {
        return *context.analysis->materials->origins.at("hut");
    }
};

/// Two rooms, with a crate and a lamp in the far one. `far` places that room.
Map two_rooms(const Transform& far) {
    Sketch sketch;
    sketch.room({0, 0}, {128, 256});
    const auto at = [&](double x, double y) { return far.point(Vec2{x, y}); };
    sketch.polygon({at(128, 0), at(400, 0), at(400, 256), at(128, 256)}, 0, 128 * far.scale)
        .texture_scale = far.scale;
    if (far != Transform{}) {
        sketch
            .portal(sketch.side(1, {128, 0}, {128, 256}), sketch.side(2, at(128, 256), at(128, 0)))
            .scale = true;
    }
    sketch.map.start = {SectorId{1}, Vec2{20, 40}, {}, 25};
    sketch.map.things.push_back({.sector = SectorId{2},
                                 .at = at(200, 128),
                                 .mesh = "crate",
                                 .yaw = far.yaw(0),
                                 .scale = far.scale});
    sketch.map.lights.push_back(
        {.sector = SectorId{2}, .at = at(220, 200), .z = 90 * far.scale, .yaw = far.yaw(0)});
    return sketch.map;
}

TEST_CASE(
    "twins: the gizmo does the same to what is seen through a portal, and carries it through") {
    const Transform far{{0, 1}, 2, {2000, 0, 0}};
    Studio whole(two_rooms({}));
    Studio cut(two_rooms(far));
    for (Studio* const studio : {&whole, &cut}) {
        studio->scene.settings = {.is_local = true, .snaps = false};
        studio->pick({220, 200, 90});
        REQUIRE(need(studio->scene.active()).kind == &edit::light_kind());
        studio->pull(Handle::z, {0, 25});
        studio->pick({200, 128, 16});
        REQUIRE(need(studio->scene.active()).kind == &edit::thing_kind());
        studio->pull(Handle::x, {-110, 18});
        studio->press({"2"});
        studio->pull(Handle::x, {14, 30});
        studio->press({"3"});
        studio->scene.type(Handle::all, "1.5");
    }
    const MapThing& crate = whole.map().things[0];
    const MapThing& twin = cut.map().things[0];
    CHECK(crate.sector == SectorId{1});
    CHECK(crate.at.y == doctest::Approx(128));
    CHECK(std::abs(crate.roll) > 5);
    CHECK(crate.scale == 1.5);
    CHECK(!crate.z);
    CHECK(twin.sector == crate.sector);
    CHECK(length(twin.at - crate.at) < 0.01);
    CHECK(std::abs(turn_between(twin.yaw, crate.yaw)) + std::abs(twin.roll - crate.roll) < 0.01);
    CHECK(twin.scale == doctest::Approx(1.5));
    CHECK(need(whole.map().lights[0].z) < 80);
    CHECK(need(cut.map().lights[0].z) / far.scale ==
          doctest::Approx(need(whole.map().lights[0].z)).epsilon(0.001));
    CHECK(whole.context.document.history().size() == 4);
}

TEST_CASE("a drag snaps, a typed value is exact, and orbit and framing keep the selection in the "
          "middle") {
    Studio studio;
    studio.pick({-16, 0, 16});
    studio.pull(Handle::y, {-47, -9});
    const double moved = studio.map().things[0].at.y;
    CHECK(moved > 0);
    CHECK(std::fmod(moved, 8) == 0);
    studio.scene.type(Handle::z, "12.5");
    studio.press({"2"});
    studio.scene.type(Handle::z, "-30");
    studio.scene.type(Handle::z, "north");
    CHECK(studio.context.notice.is_refusal);
    CHECK(studio.map().things[0].z == 12.5);
    CHECK(studio.map().things[0].yaw == 330);

    const auto distance = [&] {
        return length(need(studio.editor.preview.pose()).at - Vec2{0, moved});
    };
    studio.press({"F"});
    const double framed = distance();
    const double yaw = need(studio.editor.preview.pose()).yaw;
    studio.scene.orbit(70, 0);
    studio.frame();
    CHECK(distance() == doctest::Approx(framed).epsilon(0.01));
    CHECK(turn_between(yaw, need(studio.editor.preview.pose()).yaw) == doctest::Approx(70));
    CHECK(studio.editor.preview.sight().thing_at({240, 180}));
}

TEST_CASE("each edit to a model is one action, is saved beside it, and leaves its file alone") {
    Studio studio;
    const std::string source = contents_of(studio.folder / "hut.obj");
    edit::ModelEditor& model = studio.open_model();
    const std::set<std::string> before = triangles_of(model.mesh());
    REQUIRE(before.size() == 12);

    studio.stroke({5, 5}, {475, 355});
    CHECK(model.choice_in_words() == "7 vertices"); // Two are behind it.
    studio.pick({0, 0, 48});
    studio.pull(Handle::z, {0, -30});
    CHECK(top_of(model.mesh()) > 56);

    studio.press({"Escape", "T"});
    studio.pick({-16, -8, 8});
    studio.press({"V"});
    const edit::MeshChoice corners = model.choice();
    studio.press({"T", "Delete", "V"});
    CHECK(triangles_of(model.mesh()).size() == 11);
    model.choose(corners);
    studio.press({"K"});
    CHECK(std::ranges::count_if(triangles_of(model.mesh()), [&](const std::string& text) {
              return before.contains(text);
          }) == 8);
    studio.press({"B"});
    CHECK(triangles_of(model.mesh()).size() == 14);

    model.rename_material("thatch", "straw");
    studio.frame();
    model.choose_material("straw");
    studio.press({"H", "Y", "P"});
    model.assign("Brick");
    studio.scene.type(Handle::z, "4");
    studio.frame();
    CHECK(model.mesh_names().size() == 2);
    studio.press({"Ctrl+A", "Delete"});
    CHECK(studio.context.notice.is_refusal);
    studio.press({"J", "Ctrl+S"});
    CHECK(model.mesh_names().size() == 1);
    CHECK(studio.context.document.history().size() == 10);
    CHECK(studio.origin().skips.empty());

    const LoadedLevel level = need(load_level({studio.folder / "map.sectors"}, Log().report));
    CHECK(level.materials.model("hut")->heights.high == doctest::Approx(top_of(model.mesh())));
    CHECK(contents_of(studio.folder / "hut.obj") == source);

    studio.editor.go_to(0);
    studio.frame();
    CHECK(triangles_of(model.mesh()) == before);
}

TEST_CASE("after a new export, skipped edits are listed and can be pointed at new targets") {
    Studio studio;
    edit::ModelEditor& model = studio.open_model();
    studio.pick({0, 0, 48});
    studio.scene.type(Handle::z, "10");
    model.rename_material("thatch", "straw");
    studio.frame();

    Export next = hut();
    next.points.back().z = 40;
    for (Export::Face& face : next.faces) {
        face.material = face.material == "thatch" ? "roof" : face.material;
    }
    studio.export_again(next);
    REQUIRE(studio.origin().skips.size() == 2);
    CHECK(studio.editor.layout.shows_skips);
    CHECK(std::ranges::count_if(studio.findings(), &edit::Finding::is_skipped_edit) == 2);
    CHECK(studio.origin().skips[1].choices == std::vector<std::string>{"clay", "roof"});

    studio.pick({0, 0, 40});
    studio.editor.repair_skip("hut", 0, "Retarget", [&](const ModelOrigin& now) {
        return edit::retargeted(*now.edits[0], edit::mesh_before(now, 0), model.choice());
    });
    studio.frame();
    studio.editor.repair_skip("hut", 1, "Retarget", [](const ModelOrigin& now) {
        return edit::with_name(*now.edits[1], now.skips[0], "roof");
    });
    studio.frame();
    CHECK(studio.origin().skips.empty());
    CHECK(top_of(model.mesh()) == 50);
    CHECK(model.mesh().materials_in_use() == std::vector<std::string>{"clay", "straw"});
}

TEST_CASE("unsaved edits to a model are recovered") {
    Studio studio;
    studio.open_model();
    studio.pick({0, 0, 48});
    studio.scene.type(Handle::z, "10");
    studio.frame();
    REQUIRE(studio.editor.files.autosave().flush());
    std::filesystem::copy(studio.folder / "state", studio.folder / "crashed",
                          std::filesystem::copy_options::recursive);
    CHECK(!std::filesystem::exists(studio.folder / "hut.obj.edits"));

    const edit::OpenedMap recovered =
        need(recover(edit::find_lost_work(studio.folder / "crashed").at(0), Log().report));
    CHECK(format_mesh_edits(recovered.map.mesh_edits.at("hut.obj.edits")) ==
          format_mesh_edits(studio.origin().edits));
}

} // namespace
} // namespace lintel::test
