// What a game module can ask of the game. tools/module_test.py builds and reloads real ones.
#include "support/playing.hpp"

namespace lintel::test {
namespace {

Map map_for_a_module() {
    Sketch sketch = row_of_rooms(2);
    sketch.map.markers = {{.sector = SectorId{2}, .at = {400, 128}, .yaw = 180, .name = "nest"}};
    sketch.map.triggers = {{.name = "bell", .message = "Ding"}};
    sketch.map.things = {{.sector = SectorId{1}, .at = {30, 30}, .mesh = "crate"}};
    return sketch.map;
}

TEST_CASE("a module spawns, sights and moves things through a portal, and fires triggers") {
    Random random(2);
    TwinGames games(map_for_a_module(), random, {100, 128});
    Playing& playing = games.cut;
    host_game(playing.play, [&](Game& game) {
        const Pose nest = need(game.marker("Nest", 0));
        const ThingHandle crate = game.spawn("crate", nest);
        Pose low = game.eye();
        low.z = 4;
        CHECK(need(game.look(low, 1000)).thing == crate);
        CHECK(!need(game.look(low, 100)).is_blocked);
        CHECK(game.place(crate, need(game.look(low, 100)).end));
        CHECK(need(game.pose_of(crate)).x == doctest::Approx(200));
        game.remove(crate);
        CHECK(!game.pose_of(crate));

        CHECK(game.fire("bell"));
        CHECK(game.has_fired("bell"));
        game.give_key("Red");
        CHECK(game.has_key("red"));
        CHECK(game.spawn("drone", nest) != ThingHandle::none);
    });
    CHECK(playing.play.hud_message.text == "Ding");
    playing.run(3 * ticks_per_second);
    CHECK(playing.player.health < full_health);
}

TEST_CASE("a module has the whole of the scripts' API") {
    Playing playing(map_for_a_module(), {100, 128});
    host_game(playing.play, [](Game& game) {
        const Data crate = game.call({}, "spawn", {"prop", game.call({}, "marker", {"nest"})});
        CHECK(game.set(crate, "size", 0.5));
        CHECK(game.get(crate, "pos.x").number == 400);
        CHECK(game.call(game.get({}, "player"), "sees", {crate})["distance"].number > 300);
        CHECK(game.refusal().empty());
        CHECK(game.call({}, "marker", {"nets"}).is_nil());
        CHECK(game.refusal().find(R"(there is no marker "nets")") != std::string::npos);
    });
    playing.run(1);
    CHECK(playing.actor("prop").body.size == 0.5);
}

TEST_CASE("what means nothing to the level is refused") {
    Playing playing(map_for_a_module(), {100, 128});
    const Body before = playing.player.body;
    host_game(playing.play, [](Game& game) {
        const double nan = std::nan("");
        for (const Pose& pose :
             {Pose{9, 100, 100}, Pose{1, 400, 100}, Pose{1, nan, 100}, Pose{1, 100, 100, 0, nan}}) {
            CHECK(!game.teleport(pose));
            CHECK(!game.explode(pose, 1));
            CHECK(!game.look(pose, 10));
            CHECK(game.spawn("drone", pose) == ThingHandle::none);
        }
        CHECK(game.spawn("piano", game.eye()) == ThingHandle::none);
        CHECK(!game.marker("nest", -1));
        CHECK(!game.pose_of(ThingHandle::none));
        CHECK(!game.place(ThingHandle{99}, game.eye()));
        CHECK(!game.fire("gong"));
        game.set_health(nan);
    });
    CHECK(playing.player.body == before);
    CHECK(playing.player.health == full_health);
}

TEST_CASE("a module's thing is a copy of the map's, as that was when the level started") {
    Map map = map_for_a_module();
    map.things = {{.at = {30, 30},
                   .mesh = "figure",
                   .scale = 1.5,
                   .animation = "stand",
                   .radius = 9,
                   .glows = true,
                   .material = "brick",
                   .roll = 20},
                  {.at = {30, 200}, .sprite = "brick", .radius = 5}};
    Playing playing(map, {100, 128});
    for (std::size_t i = 0; i < map.things.size(); ++i) {
        const Object original = playing.world.object(playing.world.level().things[i].object);
        host_game(playing.play, [&](Game& game) {
            const Vec2 at = map.things[i].at;
            CHECK(need(game.pose_of(game.spawn(i == 0 ? "figure" : "brick", {1, at.x, at.y}))).z ==
                  doctest::Approx(0));
        });
        Object copy = playing.world.object(playing.actors("scenery").back()->object);
        copy.actor = ActorId::none;
        CHECK(copy == original);
    }
    const Trace ray = trace(playing.world, {SectorIndex{0}, {100, 30, 20}}, {-100, 0, 0});
    CHECK(ray.end.position.x == doctest::Approx(30 + 9));
}

} // namespace
} // namespace lintel::test
