// Making the parts of a game in the editor, and then playing them.
#include "support/editor_fixture.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

/// A room, and a ledge to its east whose edge is a lift's switch.
void make_a_lift(EditorFixture& fixture) {
    fixture.rectangle({0, 0}, {128, 128});
    fixture.rectangle({128, 0}, {256, 128});
    REQUIRE(fixture.set("floor.z", "48"));
    REQUIRE(fixture.set("tag", "Ledge"));
    fixture.keys({"L"});
    fixture.click({124, 64});
    REQUIRE(fixture.set("trigger", "lift"));
    REQUIRE(fixture.set("trigger.1.target", " LEDGE "));
}

TEST_CASE("a lift made in the inspector works, and one undo takes back each step") {
    EditorFixture fixture;
    make_a_lift(fixture);
    CHECK(!fixture.set("trigger.1.to", "lowest"));
    CHECK(fixture.set("trigger.1.name", "Ride"));
    CHECK(fixture.map().sides[0].fires == "ride");
    CHECK(fixture.findings().empty());

    Playing game(map_of(fixture.text()), {64, 64});
    game.tap({.use = true});
    game.run(30);
    CHECK(game.sector(2).floor.z == doctest::Approx(0));

    const std::string whole = fixture.text();
    CHECK(fixture.set("trigger.1.delete", ""));
    CHECK(fixture.text().find("ride") == std::string::npos);
    fixture.keys({"Ctrl+Z"});
    CHECK(fixture.text() == whole);
    CHECK(fixture.set("trigger.1.target", "hedge"));
    REQUIRE(fixture.findings().size() == 1);
    CHECK(fixture.findings()[0].culprits.sides.size() == 1);
}

TEST_CASE("clicks go round the things on one spot, and a drag takes the one that is selected") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.map.start.at = Vec2{16, 16};
    sketch.map.lights = {{.at = {128, 128}}, {.at = {128, 128}}};
    EditorFixture fixture(sketch.map);
    fixture.context.camera.zoom = 1;
    fixture.keys({"T"});
    for (const std::size_t index : {0U, 1U, 0U, 1U}) {
        fixture.click({129, 128});
        REQUIRE(fixture.context.selection.things.size() == 1);
        CHECK(fixture.context.selection.things.begin()->index == index);
    }
    fixture.drag({128, 128}, {192, 128});
    CHECK(fixture.map().lights[0].at == Vec2{128, 128});
    CHECK(fixture.map().lights[1].at == Vec2{192, 128});
}

TEST_CASE("a pasted lift works its own floor") {
    EditorFixture fixture;
    make_a_lift(fixture);
    fixture.keys({"S", "Ctrl+A", "Ctrl+C", "Ctrl+V"});
    fixture.click({128, 512});
    REQUIRE(fixture.map().triggers.size() == 2);
    Playing game(fixture.map(), {64, 512});
    game.tap({.use = true});
    game.run(30);
    CHECK(game.sector(2).floor.z == 48);
    CHECK(game.sector(4).floor.z == doctest::Approx(0));
}

TEST_CASE("decals, emitters, markers, drones and a camera's path are placed, moved and deleted "
          "with their room") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    fixture.rectangle({512, 0}, {768, 256});
    fixture.connect({252, 128}, {516, 128});
    fixture.keys({"X"});
    fixture.click({600, 253});
    fixture.keys({"Shift+X"});
    fixture.option("smoke");
    fixture.click({640, 128});
    CHECK(fixture.set("emitter.rate", "*2"));
    fixture.keys({"Shift+Y"});
    fixture.click({700, 60});
    fixture.keys({"N"});
    fixture.option("drone");
    fixture.click({700, 200});
    fixture.keys({"Y"});
    fixture.drag({64, 64}, {128, 128});
    fixture.click({608, 192});
    CHECK(fixture.findings().empty());
    CHECK(fixture.map().cameras[0].yaw == 45);

    const edit::Analysis& analysis = *fixture.context.analysis;
    CHECK(!need(analysis.world).decals().is_empty());
    CHECK(need(analysis.world).particles().count > 50);
    double drawn = 0;
    for (const edit::Track& track : analysis.camera_tracks) {
        drawn += length(track.line);
    }
    CHECK(drawn == doctest::Approx(length(Vec2{288, 128})).epsilon(0.06));

    fixture.keys({"S"});
    fixture.drag({560, 40}, {560, 360});
    CHECK(fixture.map().decals[0].at.y == 573);
    CHECK(fixture.errors().empty());
    fixture.keys({"Delete"});
    const Map& map = fixture.map();
    CHECK(map.decals.size() + map.emitters.size() + map.markers.size() + map.things.size() == 0);
    CHECK(map.cameras.size() == 1);
}

} // namespace
} // namespace lintel::test
