// Actors: their events, paths and senses, props, and platforms. Twins must agree on all of it.
#include "support/playing.hpp"

namespace lintel::test {
namespace {

const std::string hunter = R"(
lintel.actor("rat", {
  mesh = "ball", radius = 12, height = 24, health = 30,
  tick = function(self) self.left = self:chase(lintel.player, 150) end,
  touch = function(self, other) other:damage(0.1, self) end,
}))";

MapThing thing_in(int sector, Vec2 at, std::string kind) {
    return {.sector = SectorId{sector}, .at = at, .kind = std::move(kind)};
}

/// Five rooms in a U, from (0, 0) round to (0, 512), so that the way does not follow the line of
/// sight.
Sketch rooms_in_a_u() {
    Sketch sketch;
    for (const Vec2 corner : {Vec2{0, 0}, {256, 0}, {256, 256}, {256, 512}, {0, 512}}) {
        sketch.room(corner, corner + Vec2{256, 256}, 0, 200);
    }
    sketch.map.things = {thing_in(5, {40, 640}, "rat")};
    return sketch;
}

TEST_CASE("an actor finds its way round corners, through a door and over steps, alike in twins") {
    Random random(1);
    for (int round = 0; round < effort(6); ++round) {
        CAPTURE(round);
        Sketch sketch = rooms_in_a_u();
        sketch.map.sectors[2].floor.z = 16;
        sketch.map.doors = {{.where = sketch.side(2, {256, 256}, {512, 256}), .width = 96}};
        sketch.map.things.push_back({.sector = SectorId{2}, .at = {300, 200}, .mesh = "crate"});
        TwinGames games(with_script(sketch.map, hunter), random,
                        {random.between(30, 200), random.between(30, 200)});
        run_alike(games, 12 * ticks_per_second, {.strafe = 0.02});
        CHECK(games.cut.player.health < full_health);
        CHECK(games.cut.player.health == doctest::Approx(games.whole.player.health));
    }
}

TEST_CASE("there is no way past a locked door or up a cliff, but there is by a lift") {
    const auto reaches = [](const Map& map) {
        Playing game(level_of(with_script(map, hunter)), Vec2{100, 100});
        game.run(20 * ticks_per_second);
        CHECK(game.field(game.actor("rat"), "left").is_nil() ==
              (game.player.health == full_health));
        return game.player.health < full_health;
    };
    Sketch locked = rooms_in_a_u();
    locked.map.doors = {{.where = locked.side(2, {256, 256}, {512, 256}), .locked = true}};
    CHECK(!reaches(locked.map));

    Sketch cliff = rooms_in_a_u();
    for (std::size_t i = 0; i < 3; ++i) {
        cliff.map.sectors[i].floor.z = 96;
    }
    CHECK(!reaches(cliff.map));
    cliff.map.sectors[2].tags = {"lift"};
    cliff.style(cliff.side(4, {256, 512}, {512, 512})).fires = "call";
    cliff.map.triggers = {{.name = "call",
                           .on = Activation::use,
                           .who = Who::anyone,
                           .action = TriggerAction::floor,
                           .target = "lift",
                           .by = -96,
                           .speed = 96,
                           .wait = 3}};
    CHECK(reaches(cliff.map));
}

TEST_CASE("an actor goes up a ramp to a bridge, and not to the floor under its target") {
    Sketch sketch = row_of_rooms(2);
    sketch.room({0, 256}, {256, 512}, 40, 256);
    sketch.room({256, 256}, {512, 512}, 60, 256);
    sketch.map.sectors[0].floor.z = 20;
    sketch.map.sectors[0].ceiling.z = sketch.map.sectors[1].ceiling.z = 256;
    sketch.map.slabs = {{.sector = SectorId{2},
                         .bottom = {.z = 72, .material = "wood"},
                         .top = {.z = 80, .material = "wood"},
                         .material = "wood"}};
    sketch.map.things = {thing_in(2, {400, 100}, "rat")};
    const LoadedLevel level = level_of(with_script(sketch.map, hunter));
    Playing game(level, player_at(level, {.at = Vec2{400, 100}, .eye_z = 121}));
    game.run(10 * ticks_per_second);
    CHECK(game.actor("rat").body.feet.position.z == 80);
    CHECK(game.player.health < full_health);
}

TEST_CASE("actors see and hear through portals, and a noise goes round corners") {
    Random random(2);
    Sketch sketch = rooms_in_a_u();
    sketch.map.things.push_back(thing_in(2, {400, 100}, "rat"));
    TwinGames games(with_script(sketch.map, R"(
        lintel.actor("rat", { mesh = "rat",
          tick = function(self) self.seen = (self:sees(lintel.player) or {}).distance end,
          hear = function(self, _, source, distance) self.heard = source == lintel.player and distance end })
        lintel.on("tick", function() lintel.noise(lintel.player, lintel.ticks() == 0 and 500 or 4000) end))"),
                    random, {100, 100}, 0, Resizing::never);
    games.run(1);
    for (const Playing* const game : {&games.whole, &games.cut}) {
        const std::vector<Actor*> rats = game->actors("rat");
        CHECK(game->field(*rats[0], "seen").is_nil());
        CHECK(game->field(*rats[0], "heard").is_nil());
        CHECK(game->field(*rats[1], "seen").number == doctest::Approx(300).epsilon(0.01));
        CHECK(game->field(*rats[1], "heard").number == doctest::Approx(300).epsilon(0.01));
    }
    games.run(1);
    CHECK(games.cut.field(games.cut.actor("rat"), "heard").number > 700);
}

TEST_CASE("props fall, stack, are pushed, carried and thrown, alike in twins") {
    Random random(3);
    for (int round = 0; round < effort(6); ++round) {
        CAPTURE(round);
        Sketch sketch = row_of_rooms(4);
        sketch.map.things = {thing_in(1, {150, 128}, "prop"), thing_in(1, {200, 30}, "prop"),
                             thing_in(1, {203, 32}, "prop")};
        sketch.map.things[2].z = 80;
        TwinGames games(sketch.map, random, {90, random.between(120, 136)});
        const std::vector<Actor*> props = games.whole.actors("prop");
        run_alike(games, 90);
        CHECK(props[2]->body.feet.position.z == doctest::Approx(32));
        run_alike(games, 70, {.forward = 1});
        CHECK(props[0]->body.feet.position.x > 256);
        run_alike(games, 1, {.use = true});
        REQUIRE(props[0]->carrier == ActorId::player);
        run_alike(games, 45, {.forward = 1, .turn = 0.1});
        CHECK(games.unlikeness() < 0.01);
        const double x = props[0]->body.feet.position.x;
        run_alike(games, 1, {.look = 20, .fire = true});
        run_alike(games, 120);
        CHECK(props[0]->body.feet.position.x > x + 150);
        CHECK(props[0]->is_resting);
        CHECK(games.whole.world.decals().is_empty()); // The throw was no shot.
    }
}

TEST_CASE("a plate is pressed for as long as a prop is on it") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.doors = {{.where = sketch.side(1, {256, 0}, {256, 256}),
                         .opens = DoorActivation::trigger,
                         .wait = 0,
                         .tag = "gate"}};
    sketch.map.things = {thing_in(1, {150, 128}, "plate"), thing_in(1, {150, 128}, "prop")};
    sketch.map.things[0].fields = {{"opens", "gate"}};
    Playing game(sketch.map, {100, 128});
    game.run(4 * ticks_per_second);
    CHECK(game.world.doors()[0].open == 1);
    game.tap({.use = true});
    game.run(2 * ticks_per_second);
    CHECK(game.world.doors()[0].open == 0);
}

TEST_CASE("a platform carries through portals, and a swinging solid pushes, alike in twins") {
    Random random(4);
    for (int round = 0; round < effort(4); ++round) {
        CAPTURE(round);
        Sketch sketch = row_of_rooms(3);
        sketch.map.things = {thing_in(1, {120, 128}, "raft"), thing_in(1, {150, 150}, "prop"),
                             thing_in(3, {640, 128}, "arm"), thing_in(3, {660, 190}, "prop")};
        sketch.map.things[1].z = 20;
        TwinGames games(with_script(sketch.map, R"(
            lintel.actor("raft", { box = { 128, 128, 16 }, physics = "kinematic",
              start = function(self) self:after(1, "go", 90) self:after(4, "go", 0) end,
              go = function(self, speed) self.velocity = lintel.direction(self.yaw) * (speed * self.size) end })
            lintel.actor("arm", { box = { { 0, -4, 0 }, { 100, 4, 64 } }, physics = "kinematic", spin = 45 }))"),
                        random, {30, 128});
        run_alike(games, 13, {.forward = 1});
        run_alike(games, 5 * ticks_per_second);
        const std::vector<Actor*> props = games.whole.actors("prop");
        CHECK(games.whole.player.body.feet.position.x == doctest::Approx(95 + 270));
        CHECK(games.whole.player.body.feet.position.z == doctest::Approx(16));
        CHECK(props[0]->body.feet.position.x == doctest::Approx(150 + 270));
        CHECK(length(props[1]->body.feet.position.xy() - Vec2{660, 190}) > 30);
    }
}

TEST_CASE("an actor's events come in order, and its clips and states play") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.things = {thing_in(1, {200, 128}, "ghost")};
    Playing game(level_of(with_script(sketch.map, R"(
        local notes = {}
        local function note(word) return function(_, detail)
          notes[#notes + 1] = word .. (type(detail) ~= "table" and detail or "")
          lintel.state.notes = table.concat(notes, " ")
        end end
        lintel.assets { sprites = { burn = { frames = { "fern", "flame" }, rate = 10 } } }
        lintel.actor("ghost", { states = { idle = "fern", burning = "burn" }, radius = 10, height = 50, health = 30,
          start = note("start"), enter = note("enter"), leave = note("leave"), hurt = note("hurt"), die = note("die"),
          hit = note("hit"), finished = note("finished:"),
          use = function(self) self:push({ 1000, 0 }) self:play("burning", { loop = false }) self:every(9, "never") end,
          never = note("never") }))")),
                 Vec2{150, 128});
    game.tap({.use = true});
    game.run(2 * ticks_per_second);
    game.run(20, {.fire = true});
    game.run(10 * ticks_per_second);
    CHECK(game.state("notes").text == "start leave1 enter2 finished:burning hit hurt20 hurt20 die");
    CHECK(game.actors("ghost").empty());
}

} // namespace
} // namespace lintel::test
