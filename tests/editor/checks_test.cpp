// Warnings of what cannot be won or cannot work. tests/tools/editor_test.py has `lintel check`'s.
#include "support/editor_fixture.hpp"
#include "support/playing.hpp"

#include "game/hud.hpp"
#include "map/dead_ends.hpp"

namespace lintel::test {
namespace {

/// Three rooms in a row. The red key is in the first, its door leads to the last, and the exit is
/// there.
struct Quest {
    Quest() {
        map.start.at = Vec2{64, 64};
        map.things = {{.at = {128, 128}, .kind = "key", .key = "red"}};
        map.doors = {{.where = sketch.side(2, {512, 0}, {512, 256}), .key = "red"}};
        map.sectors[2].fires = "exit";
        map.triggers = {{.name = "exit", .action = TriggerAction::exit}};
    }

    [[nodiscard]] std::string warnings() const {
        EditorFixture fixture(map);
        std::string text;
        for (const edit::Finding& finding : fixture.findings()) {
            text += finding.text + '\n';
        }
        return text;
    }

    void add_switch(const MapTrigger& trigger) {
        sketch.style(sketch.side(1, {0, 0}, {256, 0})).fires = trigger.name;
        map.triggers.push_back(trigger);
    }

    Sketch sketch = row_of_rooms(3);
    Map& map = sketch.map;
};

TEST_CASE("the list names a light and a decal that a loop's budget cuts short" *
          doctest::test_suite("threads")) {
    Sketch sketch;
    sketch.room({0, 0}, {64, 64});
    sketch.portal(sketch.side(1, {0, 0}, {64, 0}), sketch.side(1, {64, 64}, {0, 64}));
    sketch.portal(sketch.side(1, {64, 0}, {64, 64}), sketch.side(1, {0, 64}, {0, 0}));
    sketch.map.start.at = Vec2{10, 10};
    const auto warnings_at = [&](double reach) {
        sketch.map.lights = {{.at = {32, 32}, .radius = reach, .dynamic = true}};
        sketch.map.decals = {{.at = {32, 32}, .on = DecalSurface::floor, .size = reach}};
        EditorFixture fixture(sketch.map);
        return std::ranges::count_if(fixture.findings(), [](const edit::Finding& finding) {
            return finding.text.find("loop of portals") != std::string::npos;
        });
    };
    CHECK(warnings_at(48) == 0);
    CHECK(warnings_at(4096) == 2);
}

TEST_CASE("the list warns of each thing that plainly cannot work") {
    Quest quest;
    Map& map = quest.map;
    std::string expected;
    SUBCASE("a door's key") {
        map.doors[0].key = "blue";
        expected = "door: no thing is the key \"blue\"";
    }
    SUBCASE("a trigger's key") {
        map.triggers[0].key = "blue";
        expected = "trigger \"exit\": no thing is the key \"blue\"";
    }
    SUBCASE("a key behind its own door") {
        map.things[0].at = {640, 128};
        expected = "no way from the start to the key \"red\"";
    }
    SUBCASE("an exit behind a locked door") {
        map.doors[0].locked = true;
        expected = "no way from the start to what fires it";
    }
    SUBCASE("a door that no trigger opens") {
        map.doors[0].opens = DoorActivation::trigger;
        map.doors[0].tag = "gate";
        expected = "none opens \"gate\"";
    }
    SUBCASE("an exit that nothing fires") {
        map.sectors[2].fires = "";
        expected = "no side, sector or thing fires it";
    }
    SUBCASE("a lift on a solid wall") {
        quest.add_switch({.name = "lift", .action = TriggerAction::floor, .by = 8});
        expected = "\"lift\" has no sector to act on";
    }
    SUBCASE("a lift on a thing") {
        map.things[0].fires = "lift";
        map.triggers.push_back({.name = "lift", .action = TriggerAction::ceiling, .by = 8});
        expected = "which has no sector to act on";
    }
    SUBCASE("a crossing on a solid wall") {
        quest.add_switch({.name = "hello", .on = Activation::cross, .message = "Hello"});
        expected = "cannot be crossed";
    }
    SUBCASE("a next map") {
        map.triggers[0].target = "next";
        expected = "next.sectors\" to exit to";
    }
    SUBCASE("a shader") {
        map.materials["odd"] = {.base = "brick", .parameters = {.shader = "swirl"}};
        map.sectors[0].material = "odd";
        expected = "no surface shader \"swirl\"";
    }
    SUBCASE("a marker's height") {
        map.markers = {{.at = {9, 9}, .z = 500}};
        expected = "marker: it is at 500, and is moved";
    }
    SUBCASE("an emitter's height") {
        map.emitters = {{.at = {9, 9}, .z = -5, .effect = Effect::smoke}};
        expected = "emitter: it is at -5, and is moved";
    }
    const std::string warnings = quest.warnings();
    CHECK_MESSAGE(warnings.find(expected) != std::string::npos, warnings);
}

TEST_CASE("a map that can be won has no warning, whichever way leads to the key") {
    Quest quest;
    Map& map = quest.map;
    CHECK(quest.warnings() == "");
    map.things[0].at = {640, 128};
    SUBCASE("a teleport") {
        map.markers = {{.at = {600, 64}}};
        quest.add_switch({.name = "go", .action = TriggerAction::teleport, .target = "marker"});
    }
    SUBCASE("a switch that opens the door") {
        map.doors[0].tag = "gate";
        quest.add_switch({.name = "go", .action = TriggerAction::turn_on, .target = "gate"});
    }
    SUBCASE("a portal") {
        quest.sketch.portal(quest.sketch.side(1, {0, 256}, {0, 0}),
                            quest.sketch.side(3, {768, 0}, {768, 256}));
    }
    SUBCASE("a shaped portal") {
        map.shaped_portals = {{{SectorId{1}, {1, 128}}, {SectorId{3}, {767, 128}}}};
    }
    CHECK(quest.warnings() == "");
}

TEST_CASE("a game module may give a key, so with one only a likely slip is doubted") {
    Quest quest;
    quest.map.doors[0].key = "blue";
    CHECK(find_dead_ends(quest.map, Topology(quest.map), true).empty());
    quest.map.doors[0].key = "rde";
    quest.map.triggers[0].key = "redd";
    CHECK(find_dead_ends(quest.map, Topology(quest.map), true).back().text.ends_with("\"red\"?"));
}

TEST_CASE("the warning of a missing next map goes when the file comes") {
    Quest quest;
    quest.map.triggers[0].target = "next";
    EditorFixture fixture(quest.map);
    CHECK(fixture.findings().at(0).culprits.sectors == std::set{SectorId{3}});
    put_file(fixture.folder / "next.sectors", fixture.text());
    fixture.editor.watch_files();
    fixture.editor.watch_files();
    CHECK(fixture.findings().empty());
}

TEST_CASE("the fix for water under the floor drains it") {
    Quest quest;
    quest.map.sectors[1].water = WaterSettings{-50};
    EditorFixture fixture(quest.map);
    const edit::Fix fix = fixture.findings().at(0).fixes.at(0);
    REQUIRE(fixture.context.apply(fix.label, fix.edit));
    CHECK(!fixture.map().sectors.at(1).water);
}

TEST_CASE("a message names the player's own keys, and other braces stay") {
    CHECK(with_key_hints("{use} opens {doors}; {{fire}} {use",
                         {{"use", "Mouse 4"}, {"fire", "{use}"}}) ==
          "Mouse 4 opens {doors}; {{use}} {use");
}

} // namespace
} // namespace lintel::test
