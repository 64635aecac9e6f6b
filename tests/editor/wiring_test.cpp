// Switches, lifts and targets that are wired by pointing, and then played.
#include "support/editor_fixture.hpp"

#include "document/edits/replace.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

/// A room, with a ledge 96 high along its east side.
struct Ledge : EditorFixture {
    Ledge() {
        rectangle({0, 0}, {384, 256});
        set("ceiling.z", "256");
        rectangle({256, 0}, {384, 256});
        set("floor.z", "96");
    }
};

TEST_CASE("a key, a click and a drag make a switch that looks like one, and a lift that carries") {
    Ledge ledge;
    ledge.keys({"Shift+W"});
    ledge.click({128, 253});
    ledge.drag({192, 192}, {256, 256});
    CHECK(ledge.findings().empty());

    Playing game(ledge.map(), {128, 208}, 90);
    const auto switch_seen = [&] { return shoot(game.scene(), 80, 60).color; };
    const Image up = switch_seen();
    game.tap({.use = true});
    CHECK(difference(up, switch_seen(), 24) > 0.002);
    game.run(50);
    game.player.body.yaw = 0;
    CHECK(game.run(40, {.forward = 1}).z == doctest::Approx(0));
    CHECK(game.run(240, {.forward = 1}).z == doctest::Approx(96));
    CHECK(game.player.body.feet.position.x > 280);
}

TEST_CASE("twins agree on a ride on that lift") {
    Ledge ledge;
    ledge.keys({"Shift+W"});
    ledge.click({253, 64});
    ledge.drag({192, 128}, {256, 192});
    Random random(2);
    TwinGames games(ledge.map(), random, {208, 64});
    games.run(1, {.use = true});
    games.run(50);
    games.run(25, {.strafe = -1});
    games.run(260);
    CHECK(games.whole.player.body.feet.position.z == doctest::Approx(96));
    CHECK(games.gap() < 0.01);
}

TEST_CASE("a switch opens the door or lights the lamp that is clicked, or ends the level") {
    Ledge ledge;
    ledge.rectangle({-128, 64}, {0, 192});
    ledge.keys({"K"});
    ledge.click({3, 128});
    ledge.keys({"Shift+W"});
    ledge.click({64, 3});
    ledge.click({3, 128});
    ledge.keys({"Shift+W"});
    ledge.click({160, 3});
    CHECK(ledge.map().triggers.at(1).action == TriggerAction::exit);
    CHECK(ledge.findings().empty());

    Playing game(ledge.map(), {64, 48}, 270);
    game.tap({.use = true});
    game.run(400);
    CHECK(game.world.door(DoorIndex{0}).open == 1);
}

TEST_CASE("a trigger is aimed by a click, which tags its target and suits its action to it") {
    Ledge ledge;
    ledge.keys({"B"});
    ledge.click({128, 128});
    ledge.keys({"L"});
    ledge.click({3, 128});
    ledge.set("trigger", "rising ceiling");
    const edit::Selection wall = ledge.context.selection;
    ledge.editor.pick_target(0);
    ledge.click({320, 128});
    CHECK(ledge.sector_at({320, 128}).tags == std::vector{ledge.map().triggers[0].target});
    CHECK(ledge.map().triggers[0].action == TriggerAction::ceiling);
    CHECK(ledge.context.selection == wall);

    ledge.editor.pick_target(0);
    ledge.click({128, 128});
    CHECK(ledge.map().triggers[0].action == TriggerAction::toggle);
    CHECK(ledge.map().triggers[0].target == ledge.map().lights[0].tag);
    CHECK(ledge.findings().empty());

    ledge.context.apply("Forget its goal", [](Map& map) {
        map.triggers[0].to = {};
        map.triggers[0].by = 0;
    });
    ledge.editor.pick_target(0);
    ledge.click({320, 128});
    CHECK(ledge.map().triggers[0].by == 64);
    CHECK(ledge.errors() == "");
}

TEST_CASE("a prism and one ready-made trigger make a wall that slides when it is used") {
    Ledge ledge;
    ledge.choose("prism");
    ledge.click({96, 128});
    CHECK(edit::name_of(ledge.map().things.at(0)) == "prism");
    REQUIRE(ledge.set("trigger", "sliding thing"));
    CHECK(ledge.findings().empty());

    Playing game(ledge.map(), {96, 80}, 90);
    CHECK(game.run(30, {.forward = 1}).y < 120);
    game.tap({.use = true});
    CHECK(game.run(120, {.forward = 1}).y > 160);
}

TEST_CASE("a trigger that is aimed at a thing moves it, and the inspector makes a conveyor") {
    Ledge ledge;
    ledge.choose("crate");
    ledge.click({128, 64});
    ledge.keys({"L"});
    ledge.click({3, 128});
    ledge.set("trigger", "rising ceiling");
    ledge.editor.pick_target(0);
    ledge.click({128, 64});
    CHECK(ledge.map().triggers[0].action == TriggerAction::move);
    ledge.keys({"S"});
    ledge.click({64, 200});
    CHECK(ledge.set("floor.carry", "40", 1));
    CHECK(ledge.findings().empty());

    Playing game(ledge.map(), {40, 100}, 180);
    game.tap({.use = true});
    CHECK(game.run(90).y > 140);
    CHECK(game.world.object(game.world.level().things[0].object).place.position.z > 32);
}

} // namespace
} // namespace lintel::test
