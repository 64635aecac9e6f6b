// Drawing, selecting and moving.
#include "support/editor_fixture.hpp"

#include "document/edits/layers.hpp"
#include "tools/pick.hpp"

namespace lintel::test {
namespace {

TEST_CASE("the first rectangle is a room that can be played") {
    EditorFixture fixture;
    fixture.drag({3, -5}, {250, 130});
    CHECK(fixture.area_at({9, 9}) == 256 * 128);
    CHECK(fixture.errors() == "");
    CHECK((fixture.map().start.at == Vec2{128, 64}));
}

TEST_CASE("rooms drawn side by side split the wall that they share, and open into each other") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    fixture.rectangle({256, 64}, {512, 192});
    CHECK(fixture.sector_at({9, 9}).outline.size() == 6);
    CHECK(fixture.map().vertices.size() == 8);
    CHECK(fixture.walk({128, 128}, 0, 120).x > 480);
}

TEST_CASE("lines divide a sector, close against a wall, or stand free") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    fixture.set("floor.z", "16");
    fixture.lines({{64, 0}, {64, 256}});
    CHECK(fixture.area_at({9, 9}) == 64 * 256);
    CHECK(fixture.sector_at({9, 9}).floor.z == 16);
    CHECK(fixture.sector_at({99, 9}).floor.z == 16);

    fixture.lines({{256, 0}, {384, 0}, {256, 128}});
    CHECK(fixture.area_at({270, 9}) == 128 * 128 / 2);

    fixture.lines({{128, 64}, {192, 128}});
    CHECK(fixture.sector_at({99, 9}).walls.size() == 1);
    CHECK(fixture.map().sectors.size() == 3);
}

TEST_CASE("a shape inside a room is a sector in a hole, and deleting it leaves a pillar") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {512, 512});
    fixture.keys({"O"});
    fixture.drag({192, 192}, {320, 320});
    CHECK(fixture.sector_at({256, 256}).outline.size() == 16);
    fixture.keys({"Delete"});
    CHECK(fixture.map().sectors.size() == 1);
    CHECK(fixture.sector_at({9, 9}).holes.size() == 1);
    CHECK(fixture.walk({64, 256}, 0, 30).x < 200);
}

TEST_CASE("drawing close to a hole, or level with a vertex, leaves the neighbours as they were") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {512, 512});
    fixture.rectangle({128, 128}, {256, 256});
    fixture.set("floor.z", "24");
    const MapSector platform = fixture.sector_at({200, 200});
    fixture.context.camera.zoom = 16;
    fixture.context.grid.size = 1;
    fixture.rectangle({257, 128}, {320, 256});
    fixture.lines({{32, 128}, {127, 192}, {32, 256}, {32, 128}});
    CHECK((fixture.sector_at({200, 200}) == platform));
    CHECK(fixture.area_at({200, 200}) == 128 * 128);
    CHECK(fixture.sector_at({300, 200}).floor.z == 0);
    CHECK(fixture.sector_at({9, 9}).holes.size() == 3);
    CHECK(fixture.area_at({9, 9}) == 512 * 512 - 128 * 128 - 63 * 128 - 95 * 64);
}

TEST_CASE("clicks, boxes and Shift select in each mode, and a change of mode converts") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    fixture.rectangle({128, 0}, {256, 128});
    const edit::Selection& selection = fixture.context.selection;
    fixture.keys({"S"});
    fixture.click({30, 30});
    fixture.click({200, 30}, true);
    CHECK(selection.sectors.size() == 2);
    fixture.click({200, 30}, true);
    fixture.keys({"V"});
    CHECK(selection.vertices.size() == 4);
    fixture.drag({-30, -30}, {300, 30});
    CHECK(selection.vertices.size() == 3);
    fixture.keys({"T"});
    fixture.click({64, 64});
    CHECK(selection.things.size() == 1);
}

TEST_CASE("a click picks the side that the cursor is on, at any scale of the display") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    fixture.rectangle({128, 0}, {256, 128});
    fixture.keys({"L"});
    edit::Camera& camera = fixture.context.camera;
    for (const double pen : {1.0, 1.25, 2.0}) {
        camera = {{40, 30}, 3, pen, Vec2{800, 600} * pen};
        const auto picked = [&](double points) {
            fixture.click(camera.to_map(camera.to_screen({128, 64}) + Vec2{points * pen, 0}));
            const std::set<SideRef>& sides = fixture.context.selection.sides;
            return sides.empty() ? 0 : number_of(sides.begin()->sector);
        };
        CHECK(picked(-7.5) == 1);
        CHECK(picked(7.5) == 2);
        CHECK(picked(9) == 0);
    }
}

TEST_CASE("the wheel zooms about the cursor") {
    edit::Camera camera;
    const Vec2 before = camera.to_map({100, 700});
    camera.zoom_at({100, 700}, 3);
    CHECK(camera.zoom == 3);
    CHECK(length(camera.to_map({100, 700}) - before) < 1e-9);
}

TEST_CASE("a drag is one action, and undo in the middle of one cancels it") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    const std::string before = fixture.text();
    fixture.keys({"S"});
    fixture.pull({30, 30}, {300, 30});
    CHECK(fixture.text() != before);
    fixture.keys({"Ctrl+Z"});
    fixture.point({400, 30});
    fixture.editor.release();
    CHECK(fixture.text() == before);

    fixture.drag({30, 30}, {286, 30});
    CHECK(fixture.context.document.history().size() == 2);
    CHECK((fixture.map().start.at == Vec2{320, 64}));
    fixture.keys({"Ctrl+Z"});
    CHECK(fixture.text() == before);
}

TEST_CASE("a vertex dragged across a wall is refused with a reason, or takes the ground") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    fixture.rectangle({256, -64}, {512, 256});
    const std::string before = fixture.text();
    fixture.keys({"V", "Escape"});
    fixture.drag({128, 128}, {-64, 64});
    CHECK(fixture.text() == before);
    CHECK(fixture.context.notice.is_refusal);

    fixture.drag({128, 128}, {384, 128});
    CHECK(fixture.errors() == "");
    CHECK(fixture.sector_at({300, 110}).id == fixture.sector_at({9, 9}).id);
    CHECK(fixture.area_at({400, 0}) < 256 * 320);
}

TEST_CASE("turning, mirroring and scaling") {
    EditorFixture fixture;
    fixture.lines({{0, 0}, {256, 0}, {0, 128}, {0, 0}});
    const auto covers = [&](Vec2 at) {
        return edit::sector_at(fixture.context, at) != SectorIndex::none;
    };
    fixture.keys({"H"});
    CHECK((covers({250, 120}) && !covers({6, 120})));
    fixture.keys({"H", ","});
    CHECK((covers({186, 170}) && !covers({70, 170})));
    fixture.keys({".", "E"});
    fixture.drag({256, 128}, {512, 256});
    CHECK(fixture.area_at({9, 9}) == 512 * 256 / 2);
}

TEST_CASE("joining sectors, and deleting the wall between them") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {128, 128});
    fixture.rectangle({128, 0}, {256, 128});
    SUBCASE("join") {
        fixture.keys({"S", "Ctrl+A", "J"});
    }
    SUBCASE("delete") {
        fixture.keys({"L"});
        fixture.click({126, 64});
        fixture.keys({"Delete"});
    }
    CHECK(fixture.area_at({9, 9}) == 256 * 128);
}

TEST_CASE("drawing touches only the active layer, and a hidden one cannot be picked") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    const MapSector ground = fixture.map().sectors.at(0);
    fixture.context.layers.active = "Loft";
    fixture.rectangle({128, 0}, {384, 256});
    CHECK((fixture.map().sectors.at(0) == ground));
    CHECK(fixture.sector_at({200, 9}).layer == "Loft");
    CHECK(fixture.walk({64, 128}, 0, 120).x < 256);
    fixture.keys({"I"});
    CHECK(edit::sector_at(fixture.context, {9, 9}) == SectorIndex::none);
}

TEST_CASE("rooms that overlap in a file get layers of their own") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.new_layer();
    sketch.room({64, 64}, {320, 320});
    sketch.map.start.at = Vec2{9, 9};
    const EditorFixture fixture(sketch.map);
    CHECK(edit::layers_of(fixture.map()).size() == 2);
    CHECK(!fixture.editor.files.is_modified());
}

TEST_CASE("a run of nudges is one move, and leaves what it passed over as it was") {
    EditorFixture fixture;
    fixture.rectangle({0, 128}, {192, 192});
    fixture.rectangle({64, 0}, {128, 64});
    for (int step = 0; step < 8; ++step) {
        fixture.keys({"Up"});
    }
    CHECK(fixture.area_at({9, 160}) == 192 * 64);
    CHECK(fixture.area_at({96, 290}) == 64 * 64);
    CHECK(fixture.context.document.history().size() == 3);
}

TEST_CASE("saving, or a look in 3D, keeps an outline that is being drawn") {
    EditorFixture fixture(edit::empty_map());
    fixture.keys({"D"});
    fixture.click({0, 0});
    fixture.click({128, 0});
    fixture.keys({"Ctrl+S", "Tab", "Tab"});
    fixture.click({0, 128});
    fixture.click({0, 0});
    CHECK(fixture.area_at({9, 9}) == 128 * 64);
}

} // namespace
} // namespace lintel::test
