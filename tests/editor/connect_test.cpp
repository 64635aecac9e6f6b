// The connect tool, and what becomes of portals under other edits.
#include "support/editor_fixture.hpp"

namespace lintel::test {
namespace {

/// The first's east wall will lead out of the second's south wall.
struct TwoRooms : EditorFixture {
    explicit TwoRooms(double second_width = 256) {
        rectangle({0, 0}, {256, 256});
        rectangle({512, 0}, {512 + second_width, 384});
        connect({253, 128}, {560, 3});
    }

    [[nodiscard]] bool leads_there(Vec2 from = {128, 128}) const {
        return walk(from, 0, 240).y > 300;
    }
    [[nodiscard]] bool leads_back() const { return walk({570, 128}, 270, 120).x < 100; }
};

Shot view_from(const Map& map, Vec2 at, double yaw) {
    const LoadedLevel level = level_of(map);
    return shoot(scene_of(level, viewpoint_of(player_at(level, at, yaw))), 240, 150);
}

TEST_CASE("two clicks make a portal, and one more makes it one-way, turns it or removes it") {
    TwoRooms fixture;
    CHECK((fixture.leads_there() && fixture.leads_back()));
    fixture.option("One way");
    CHECK((fixture.leads_there() && !fixture.leads_back()));
    fixture.option("Reverse");
    CHECK((!fixture.leads_there() && fixture.leads_back()));
    fixture.option("Disconnect");
    CHECK(fixture.map().portals.empty());
    fixture.keys({"Ctrl+Z", "Ctrl+Z", "Ctrl+Z"});
    CHECK((fixture.leads_there() && fixture.leads_back()));
}

TEST_CASE("unequal widths wait for a choice") {
    TwoRooms fixture(128);
    REQUIRE(fixture.map().portals.empty());
    SUBCASE("cut") {
        fixture.option("Cut");
        CHECK(!fixture.map().portals.at(0).scale);
        CHECK(fixture.sector_at({9, 9}).outline.size() == 6);
        CHECK(!fixture.leads_there({128, 24}));
    }
    SUBCASE("scale") {
        fixture.option("Scale");
        CHECK(fixture.map().portals.at(0).scale);
        CHECK(fixture.leads_there({128, 24}));
    }
    CHECK(fixture.leads_there());
    CHECK(fixture.context.document.history().size() == 3);
}

TEST_CASE("splitting a portal's wall makes two portals, and changes nothing in sight") {
    TwoRooms fixture;
    const Shot before = view_from(fixture.map(), {40, 70}, 10);
    fixture.keys({"L"});
    fixture.double_click({254, 64});
    fixture.double_click({96, 254});
    CHECK(fixture.map().portals.size() == 2);
    CHECK(difference(before, view_from(fixture.map(), {40, 70}, 10)) < 0.002);
    CHECK((fixture.leads_there({128, 32}) && fixture.leads_there({128, 200})));
}

TEST_CASE("a copy's links are its own") {
    TwoRooms fixture;
    const MapPortal original = fixture.map().portals.at(0);
    fixture.keys({"S", "Ctrl+A", "Ctrl+D"});
    fixture.click({384, 192 + 1024});
    REQUIRE(fixture.map().portals.size() == 2);
    CHECK((fixture.map().portals[0] == original));
    CHECK(fixture.walk({128, 1024 + 128}, 0, 120).y > 1024 + 300);

    fixture.click({9, 9});
    fixture.keys({"Ctrl+D"});
    fixture.click({128, -1024});
    CHECK(fixture.map().sectors.size() == 5);
    CHECK(fixture.map().portals.size() == 2);
}

TEST_CASE("deleting a room takes its portal and says so, and undo brings both back") {
    TwoRooms fixture;
    const std::string before = fixture.text();
    fixture.keys({"S"});
    fixture.click({600, 200});
    fixture.keys({"Delete"});
    CHECK(fixture.map().portals.empty());
    CHECK(fixture.context.notice.text == "1 portal removed.");
    fixture.keys({"Ctrl+Z"});
    CHECK(fixture.text() == before);
}

TEST_CASE("twin: a room joined by the tool, however it is moved, is as one joined by a wall") {
    EditorFixture whole;
    whole.rectangle({0, 0}, {256, 256});
    whole.rectangle({256, 0}, {640, 256});
    const Shot expected = view_from(whole.map(), {40, 70}, 10);

    TwoRooms cut;
    cut.option("Line up textures");
    CHECK(difference(expected, view_from(cut.map(), {40, 70}, 10)) < 0.002);
    cut.keys({"S"});
    cut.drag({600, 200}, {1000, -700});
    cut.keys({",", "E"});
    cut.editor.tool().options().at(0).take("37");
    CHECK(cut.context.document.history().size() == 7);
    CHECK(difference(expected, view_from(cut.map(), {40, 70}, 10)) < 0.002);
    CHECK(cut.findings().empty());
}

TEST_CASE("the room beyond is shown behind the portal, while choosing and when unfolded") {
    TwoRooms fixture;
    fixture.keys({"S"});
    fixture.click({600, 200});
    fixture.set("floor.material", "#ff0000");
    const auto is_red_behind = [&] {
        fixture.editor.catch_up();
        Image picture(400, 300);
        const edit::Camera camera{{300, 128}, 1, 1, {400, 300}, {0, 0, 400, 300}};
        edit::Painter painter(picture.canvas(), camera, *fixture.context.analysis->materials);
        fixture.editor.draw(painter);
        const Pixel behind = picture.at(250, 230);
        return red_of(behind) > 2 * green_of(behind) + 20;
    };
    CHECK(!is_red_behind());
    fixture.keys({"U"});
    fixture.point({128, 128});
    CHECK(is_red_behind());
    fixture.keys({"P"});
    fixture.click({253, 128});
    CHECK(!is_red_behind());
    fixture.point({560, 3});
    CHECK(is_red_behind());
}

TEST_CASE("each seam is found, zooms to its portal, and has a fix") {
    TwoRooms fixture;
    fixture.keys({"S"});
    fixture.click({600, 200});
    fixture.set("light", "64");
    fixture.set("floor.material", "wood");
    fixture.set("ceiling.z", "200");
    for (const std::string_view word : {"floor", "light", "clearance"}) {
        const edit::Finding finding = fixture.findings().at(0);
        CHECK_MESSAGE(finding.text.find(word) != std::string::npos, finding.text);
        fixture.context.camera.centre = {9999, 9999};
        fixture.editor.reveal(finding.culprits);
        CHECK(holds(fixture.context.camera.in_view(), {256, 128}));
        fixture.context.apply("Fix", finding.fixes.at(0).edit);
    }
    CHECK(fixture.findings().empty());
}

} // namespace
} // namespace lintel::test
