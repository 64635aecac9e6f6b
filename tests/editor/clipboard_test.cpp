// That copy, cut and paste keep all that shows or acts.
#include "support/editor_fixture.hpp"
#include "support/playing.hpp"

#include "map/sector_file.hpp"

namespace lintel::test {
namespace {

/// A hall with a raised block, whose west face is hazard stripes and calls it down as a lift.
struct BlockInHall : EditorFixture {
    BlockInHall() {
        rectangle({0, 0}, {1024, 512});
        rectangle({128, 192}, {256, 320});
        REQUIRE(set("floor.z", "64"));
        keys({"L"});
        click({124, 256});
        REQUIRE(set("side.material", "hazard"));
        REQUIRE(set("trigger", "lift"));
        keys({"S"});
        click({192, 256});
    }

    [[nodiscard]] Shot view(Vec2 at) const {
        const LoadedLevel level = level_of(map());
        return shoot(scene_of(level, viewpoint_of(player_at(level, at, 0))), 80, 50);
    }

    /// The height of the floor at `block`, after a player has used the wall to its west.
    [[nodiscard]] double after_use(Vec2 block) const {
        Playing game(map(), block - Vec2{100, 0});
        game.tap({.use = true});
        game.run(40);
        return game.sector(number_of(sector_at(block).id)).floor.z;
    }
};

TEST_CASE("a pasted block has its outer faces, and they work its own floor") {
    BlockInHall fixture;
    const Shot original = fixture.view({100, 256});
    std::size_t triggers = 2;
    SUBCASE("copy") {
        fixture.keys({"Ctrl+C", "Ctrl+V"});
    }
    SUBCASE("duplicate") {
        fixture.keys({"Ctrl+D"});
    }
    SUBCASE("cut") {
        fixture.keys({"Ctrl+X", "Ctrl+V"});
        triggers = 1;
    }
    SUBCASE("a cut that is undone is a copy") {
        fixture.keys({"Ctrl+X", "Ctrl+Z", "Ctrl+V"});
    }
    fixture.click({704, 256});
    CHECK(difference(original.color, fixture.view({612, 256}).color, 8) < 0.02);
    CHECK(fixture.after_use({704, 256}) == doctest::Approx(0));
    CHECK(fixture.map().triggers.size() == triggers);
    CHECK(fixture.findings().empty());
}

TEST_CASE("twin: an outer face that lands across two sectors looks and works as on one") {
    BlockInHall whole;
    BlockInHall cut;
    cut.lines({{512, 0}, {512, 512}});
    cut.lines({{512, 224}, {1024, 224}});
    cut.keys({"S"});
    cut.click({192, 256});
    for (BlockInHall* const fixture : {&whole, &cut}) {
        fixture->keys({"Ctrl+D"});
        fixture->click({704, 256});
    }
    CHECK(difference(whole.view({560, 240}), cut.view({560, 240})) < 0.002);
    CHECK(cut.after_use({704, 208}) == doctest::Approx(0));
    CHECK(cut.after_use({704, 288}) == doctest::Approx(0));
}

TEST_CASE("a paste keeps the look of plain faces, and says what found no place") {
    BlockInHall fixture;
    fixture.keys({"X"});
    fixture.click({192, 189});
    fixture.rectangle({0, 1024}, {512, 1536});
    REQUIRE(fixture.set("material", "stone"));
    fixture.keys({"S"});
    fixture.click({192, 256});
    fixture.keys({"Ctrl+D"});
    fixture.click({192, 1280});
    const SectorId room = fixture.sector_at({9, 1100}).id;
    CHECK(std::ranges::count_if(fixture.map().sides, [&](const MapSide& side) {
              return side.where.sector == room && side.material == "brick";
          }) == 3);
    CHECK(fixture.map().decals.at(1).sector == room);

    fixture.keys({"Ctrl+V"});
    fixture.click({4096, 0});
    CHECK(fixture.context.notice.text.starts_with("Pasted without 1 decal, 1 trigger"));
    CHECK(fixture.map().triggers.size() == 2);
}

TEST_CASE("a door in a room's border comes along, from whichever face it was hung") {
    for (const double x : {253.0, 259.0}) {
        EditorFixture fixture;
        fixture.rectangle({0, 0}, {256, 128});
        fixture.rectangle({256, 0}, {512, 128});
        fixture.rectangle({0, 512}, {256, 640});
        fixture.keys({"K"});
        fixture.click({x, 64});
        fixture.keys({"S"});
        fixture.click({400, 64});
        fixture.keys({"Ctrl+D"});
        fixture.click({384, 576});
        CHECK(fixture.map().doors.size() == 2);
        CHECK(fixture.walk({64, 576}, 0, 120).x == doctest::Approx(240));
    }
}

TEST_CASE("cut and paste moves a room with its portals, its door, the start and its plate") {
    EditorFixture fixture;
    fixture.rectangle({0, 0}, {256, 256});
    fixture.rectangle({512, 0}, {768, 256});
    fixture.connect({253, 128}, {515, 128});
    fixture.keys({"K"});
    fixture.click({515, 128});
    REQUIRE(fixture.set("door.open", "1"));
    fixture.keys({"Q"});
    fixture.click({128, 253});
    fixture.click({640, 3});
    fixture.keys({"B"});
    fixture.click({640, 128});
    REQUIRE(fixture.set("light.trigger", "1"));
    fixture.keys({"S"});
    fixture.click({64, 64});
    fixture.keys({"Ctrl+X", "Ctrl+V"});
    fixture.click({128, 1152});
    CHECK(fixture.walk({128, 1152}, 0, 120).x > 700);
    CHECK(fixture.walk({128, 1152}, 90, 120).x == doctest::Approx(640));
    CHECK(fixture.map().doors.size() == 1);
    CHECK(fixture.map().start.at == Vec2{128, 1152});
    CHECK(fixture.map().lights.at(0).trigger == fixture.sector_at({128, 1152}).id);

    fixture.keys({"Ctrl+V"});
    fixture.click({128, 2176});
    CHECK(fixture.context.notice.text.starts_with("Pasted without 1 door, 2 portals"));
    CHECK(fixture.map().start.at == Vec2{128, 1152});
    CHECK(fixture.walk({128, 1152}, 0, 120).x > 700);
}

TEST_CASE("a pasted room keeps its pillar, its lamps, its start-up triggers and its own camera") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256}).tags = {"pump"};
    sketch.room({1024, 0}, {2048, 1024});
    sketch.map.start.at = Vec2{16, 16};
    sketch.map.lights = {{.at = {32, 32}}};
    sketch.map.cameras = {{.at = {32, 64}}};
    sketch.map.triggers = {{.name = "go",
                            .on = Activation::start,
                            .action = TriggerAction::floor,
                            .target = "pump",
                            .by = 16}};
    EditorFixture fixture(sketch.map);
    fixture.rectangle({96, 96}, {160, 160});
    fixture.keys({"Delete", "S"});
    fixture.click({64, 200});
    fixture.keys({"Ctrl+D"});
    fixture.click({1536, 512});
    CHECK(fixture.walk({1440, 512}, 0, 60).x < 1504);
    CHECK(fixture.map().lights.size() == 2);
    CHECK(fixture.map().cameras.at(0).name != fixture.map().cameras.at(1).name);

    fixture.keys({"Ctrl+N"});
    fixture.answer("Discard");
    fixture.keys({"Ctrl+V"});
    fixture.click({128, 128});
    Playing game(fixture.map(), {32, 200});
    game.run(40);
    CHECK(game.sector(1).floor.z == doctest::Approx(16));
}

TEST_CASE("a paste into a map that uses the same names changes the look of neither") {
    Sketch sketch;
    MapSector& room = sketch.room({0, 0}, {256, 256});
    room.material = "mine";
    room.floor.material = "wood";
    room.ceiling.material = "stone";
    sketch.map.start.at = Vec2{32, 128};
    Map other = sketch.map;
    sketch.map.materials = {{"mine", {.base = "#ff0000"}}, {"wood", {.base = "#00ff00"}}};
    other.materials = {{"mine", {.base = "#0000ff"}}, {"stone", {.base = "#ffff00"}}};
    const auto view = [](const Map& map, Vec2 at) {
        const LoadedLevel level = level_of(map);
        return shoot(scene_of(level, viewpoint_of(player_at(level, at, 0))), 80, 80);
    };

    EditorFixture fixture(sketch.map);
    put_file(fixture.folder / "other.sectors", format_map(other));
    fixture.keys({"S", "Ctrl+A", "Ctrl+C"});
    fixture.editor.files.open(fixture.folder / "other.sectors");
    for (const double y : {1152.0, 2176.0}) {
        fixture.keys({"Ctrl+V"});
        fixture.click({128, y});
        CHECK(difference(view(sketch.map, {32, 128}), view(fixture.map(), {32, y})) < 0.002);
        CHECK(fixture.map().materials.size() == 5);
    }
    CHECK(difference(view(other, {32, 128}), view(fixture.map(), {32, 128})) == 0);
}

} // namespace
} // namespace lintel::test
