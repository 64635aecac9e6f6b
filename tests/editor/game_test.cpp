// Making the parts of a game in the editor, and then playing them.
#include "support/desk.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

/// A room, and a ledge to its east whose edge is a lift's switch.
void make_a_lift(Desk& desk) {
    desk.rectangle({0, 0}, {128, 128});
    desk.rectangle({128, 0}, {256, 128});
    REQUIRE(desk.set("floor.z", "48"));
    REQUIRE(desk.set("tag", "Ledge"));
    desk.keys({"L"});
    desk.click({124, 64});
    REQUIRE(desk.set("trigger", "lift"));
    REQUIRE(desk.set("trigger.1.target", " LEDGE "));
}

TEST_CASE("a lift made in the inspector works, and one undo takes back each step") {
    Desk desk;
    make_a_lift(desk);
    CHECK(!desk.set("trigger.1.to", "lowest"));
    CHECK(desk.set("trigger.1.name", "Ride"));
    CHECK(desk.map().sides[0].fires == "ride");
    CHECK(desk.findings().empty());

    Playing game(map_of(desk.text()), {64, 64});
    game.tap({.use = true});
    game.run(30);
    CHECK(game.sector(2).floor.z == doctest::Approx(0));

    const std::string whole = desk.text();
    CHECK(desk.set("trigger.1.delete", ""));
    CHECK(desk.text().find("ride") == std::string::npos);
    desk.keys({"Ctrl+Z"});
    CHECK(desk.text() == whole);
    CHECK(desk.set("trigger.1.target", "hedge"));
    REQUIRE(desk.findings().size() == 1);
    CHECK(desk.findings()[0].culprits.sides.size() == 1);
}

TEST_CASE("clicks go round the things on one spot, and a drag takes the one that is selected") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.map.start.at = Vec2{16, 16};
    sketch.map.lights = {{.at = {128, 128}}, {.at = {128, 128}}};
    Desk desk(sketch.map);
    desk.bench.camera.zoom = 1;
    desk.keys({"T"});
    for (const std::size_t index : {0U, 1U, 0U, 1U}) {
        desk.click({129, 128});
        REQUIRE(desk.bench.selection.things.size() == 1);
        CHECK(desk.bench.selection.things.begin()->index == index);
    }
    desk.drag({128, 128}, {192, 128});
    CHECK(desk.map().lights[0].at == Vec2{128, 128});
    CHECK(desk.map().lights[1].at == Vec2{192, 128});
}

TEST_CASE("a pasted lift works its own floor") {
    Desk desk;
    make_a_lift(desk);
    desk.keys({"S", "Ctrl+A", "Ctrl+C", "Ctrl+V"});
    desk.click({128, 512});
    REQUIRE(desk.map().triggers.size() == 2);
    Playing game(desk.map(), {64, 512});
    game.tap({.use = true});
    game.run(30);
    CHECK(game.sector(2).floor.z == 48);
    CHECK(game.sector(4).floor.z == doctest::Approx(0));
}

TEST_CASE("decals, emitters, markers, drones and a camera's path are placed, moved and deleted "
          "with their room") {
    Desk desk;
    desk.rectangle({0, 0}, {256, 256});
    desk.rectangle({512, 0}, {768, 256});
    desk.connect({252, 128}, {516, 128});
    desk.keys({"X"});
    desk.click({600, 253});
    desk.keys({"Shift+X"});
    desk.option("smoke");
    desk.click({640, 128});
    CHECK(desk.set("emitter.rate", "*2"));
    desk.keys({"Shift+Y"});
    desk.click({700, 60});
    desk.keys({"N"});
    desk.option("drone");
    desk.click({700, 200});
    desk.keys({"Y"});
    desk.drag({64, 64}, {128, 128});
    desk.click({608, 192});
    CHECK(desk.findings().empty());
    CHECK(desk.map().cameras[0].yaw == 45);

    const edit::Analysis& analysis = *desk.bench.analysis;
    CHECK(!need(analysis.world).imprints.is_empty());
    CHECK(need(analysis.world).particles.count > 50);
    double drawn = 0;
    for (const edit::Track& track : analysis.camera_tracks) {
        drawn += length(track.line);
    }
    CHECK(drawn == doctest::Approx(length(Vec2{288, 128})).epsilon(0.06));

    desk.keys({"S"});
    desk.drag({560, 40}, {560, 360});
    CHECK(desk.map().decals[0].at.y == 573);
    CHECK(desk.errors().empty());
    desk.keys({"Delete"});
    const Map& map = desk.map();
    CHECK(map.decals.size() + map.emitters.size() + map.markers.size() + map.things.size() == 0);
    CHECK(map.cameras.size() == 1);
}

} // namespace
} // namespace lintel::test
