// Bodies and rays among things, doors and shaped portals.
#include "support/playing.hpp"

#include "world/locate.hpp"

namespace lintel::test {
namespace {

struct AtADoor : Playing {
    using Playing::Playing;

    [[nodiscard]] double open() const { return level.world.doors().front().open; }

    [[nodiscard]] Trace shot(Vec3 from) const {
        return trace(level.world, {SectorIndex{0}, from}, {2000, 0, 0});
    }
};

/// With a door at x = 256, which is in a portal if the rooms are apart.
Map rooms_with(MapDoor door, double apart = 0) {
    Sketch sketch;
    sketch.room({0, 0}, {256, 128});
    sketch.room({256 + apart, 0}, {768 + apart, 128});
    door.where = sketch.side(1, {256, 0}, {256, 128});
    if (apart > 0) {
        sketch.portal(door.where, sketch.side(2, {256 + apart, 128}, {256 + apart, 0}));
    }
    sketch.map.doors = {door};
    return sketch.map;
}

Map room_with(const MapThing& thing) {
    Sketch sketch;
    sketch.room({0, 0}, {512, 256}, 0, 200);
    sketch.map.things = {thing};
    return sketch.map;
}

TEST_CASE("a crate stops a body and a ray, and can be jumped on and walked off") {
    AtADoor game(room_with({.at = {200, 128}, .mesh = "crate"}), {64, 128});
    CHECK(game.run(60, {.forward = 1}).x == doctest::Approx(168));
    CHECK(game.shot({10, 128, 20}).end.position.x == doctest::Approx(184));
    CHECK(game.shot({10, 128, 33}).end.position.x == doctest::Approx(512));
    game.run(14, {.jump = true});
    game.run(8, {.forward = 1});
    CHECK(game.run(30).z == doctest::Approx(32));
    CHECK(game.player.body.on_ground);
    CHECK(game.run(60, {.forward = 1}).z == 0);
}

TEST_CASE(
    "a low thing is a step, a high one is walked under, and one that is not solid is not there") {
    CHECK(AtADoor(room_with({.at = {200, 128}, .mesh = "crate", .scale = 0.5}), {100, 128})
              .run(20, {.forward = 1})
              .z == doctest::Approx(16));
    for (const MapThing& thing : {MapThing{.at = {200, 128}, .z = 56, .mesh = "crate"},
                                  {.at = {200, 128}, .mesh = "crate", .solid = false},
                                  {.at = {200, 128}, .sprite = "fern"}}) {
        CHECK(AtADoor(room_with(thing), {100, 128}).run(40, {.forward = 1}).x ==
              doctest::Approx(300));
    }
}

TEST_CASE(
    "every style and frame blocks when shut, opens by use from either side, and shuts again") {
    for (const DoorStyle style :
         {DoorStyle::split, DoorStyle::slide, DoorStyle::portcullis, DoorStyle::iris}) {
        for (const std::string_view frame : outline_names) {
            CAPTURE(fmt::format("{} {}", door_style_names[slot(style)], frame));
            const double apart = frame == "arch" ? 1000 : 0;
            AtADoor game(rooms_with({.style = style, .frame = std::string(frame)}, apart),
                         {128, 64});
            CHECK(game.run(60, {.forward = 1}).x == doctest::Approx(240));
            CHECK(game.shot({10, 64, 41}).end.position.x == doctest::Approx(256));
            game.run(60, {.use = true});
            CHECK(game.shot({10, 64, 41}).end.position.x == doctest::Approx(768 + apart));
            CHECK(game.run(14, {.forward = 1}).x == doctest::Approx(310 + apart));
            game.run(250);
            CHECK(game.open() == 0);
            game.run(1, {.turn = 180});
            game.run(60, {.use = true});
            CHECK(game.run(30, {.forward = 1}).x == doctest::Approx(160));
        }
    }
}

TEST_CASE("a door rests where it starts, and a body passes only if the gap is wide enough") {
    AtADoor narrow(rooms_with({.open = 0.2}), {128, 64});
    CHECK(narrow.run(600, {.forward = 1}).x < 256);
    CHECK(narrow.open() == 0.2);
    CHECK(narrow.shot({10, 64, 41}).end.position.x > 256);
    CHECK(AtADoor(rooms_with({.open = 0.5}), {128, 64}).run(60, {.forward = 1}).x > 400);
}

TEST_CASE("using the wall beside a door does nothing") {
    for (const double y : {20.0, 64.0}) {
        AtADoor playing(rooms_with({.width = 48}), {200, y});
        playing.run(30, {.use = true});
        CHECK((playing.open() > 0) == (y == 64));
    }
}

TEST_CASE("doors open by approach or by a trigger, and not when locked") {
    AtADoor approach(rooms_with({.opens = DoorActivation::approach}), {64, 64});
    approach.run(100);
    CHECK(approach.open() == 0);
    CHECK(approach.run(150, {.forward = 1}).x > 300);

    AtADoor trigger(rooms_with({.opens = DoorActivation::trigger, .trigger = SectorId{2}}),
                    {200, 64});
    trigger.run(100, {.use = true});
    CHECK(trigger.open() == 0);
    trigger.player = player_at(trigger.level, {700, 64});
    trigger.run(60);
    CHECK(trigger.open() == 1);

    AtADoor locked(rooms_with({.opens = DoorActivation::approach, .locked = true}), {200, 64});
    CHECK(locked.run(200, {.forward = 1, .use = true}).x == doctest::Approx(240));
}

TEST_CASE("a door never traps a body, however it is worked") {
    for (int seed = 0; seed < effort(40); ++seed) {
        Random random(slot(seed));
        AtADoor game(rooms_with({.style = static_cast<DoorStyle>(seed % 4),
                                 .frame = seed % 3 == 0 ? "round" : "rectangle",
                                 .open = 1,
                                 .seconds = 0.3,
                                 .wait = 0.1},
                                seed % 2 * 1000),
                     {251, 64});
        game.player.body.feet.position.z = 24;
        for (int tick = 0; tick < 200; ++tick) {
            game.run(1, {.use = seed == 0 || random.chance(0.3)});
            REQUIRE(game.open() > 0.9);
        }
        CHECK(game.run(30, {.forward = 1}).x > 300);
    }
}

TEST_CASE("a shaped portal is walked through where the body fits, and can be moved while playing") {
    Sketch sketch;
    sketch.room({0, 0}, {256, 256});
    sketch.room({1000, 0}, {1256, 512});
    AtADoor game(sketch.map, {128, 128});
    World& world = game.level.world;
    const auto side_at = [&](Vec2 at) {
        return world.index_of(*std::ranges::find_if(
            world.sides(), [&](const Side& side) { return distance_to(side, at) == 0; }));
    };
    const auto open = [&](double y, Vec2 size) {
        return world.open_portal(Shape(outline_named("oval", size)),
                                 {side_at({256, y}), {256, y, 0}},
                                 {side_at({1128, 0}), {1128, 0, 0}});
    };
    const auto walk_at = [&](double y, bool crouch = false) {
        game.player = player_at(game.level, {128, y});
        return game.run(120, {.forward = 1, .crouch = crouch});
    };
    ShapedPortal portal = open(128, {72, 104});
    CHECK(walk_at(128).x == doctest::Approx(1128));
    CHECK(walk_at(190).x == doctest::Approx(240));
    CHECK(game.shot({10, 128, 52}).end.position.y == doctest::Approx(512));
    CHECK(game.shot({10, 155, 5}).end.position.x == doctest::Approx(256));

    world.close_portal(portal);
    portal = open(190, {56, 56});
    CHECK(walk_at(128).x == doctest::Approx(240));
    CHECK(walk_at(190).x == doctest::Approx(240));
    CHECK(walk_at(190, true).x == doctest::Approx(1128));
    world.close_portal(portal);
    CHECK(walk_at(190, true).x == doctest::Approx(240));
}

TEST_CASE("twins of the hall of doors are walked alike, and never left") {
    const MapSource source =
        need(read_map_source(source_dir() / "maps/doors.sectors", {}, Log().report));
    const Materials materials = level_of(source).materials;
    int portals = 0;
    for (int seed = 0; seed < effort(24); ++seed) {
        CAPTURE(seed);
        Random random(slot(seed));
        Twins twins = make_twins(source, random, materials);
        const Player initial_player =
            player_at(twins.whole, {random.between(150, 800), random.between(60, 260)},
                      90.0 * random.below(4) + random.between(-20, 20));
        GameState play(twins.whole, initial_player);
        GameState cut(twins.cut, initial_player);
        start_playing(play);
        start_playing(cut);
        const Player& whole = play.player;
        Input input;
        for (int tick = 0; tick < 600; ++tick) {
            CAPTURE(tick);
            if (tick % 30 == 0) {
                input = {1,
                         random.between(-0.5, 0.5),
                         random.between(-2, 2),
                         0,
                         random.chance(0.5),
                         random.chance(0.2),
                         random.chance(0.1),
                         false,
                         random.chance(0.5)};
            }
            cut.player = twins.in_cut(whole);
            portals += advance(play, input).stride.portals;
            advance(cut, input);
            REQUIRE(twins.gap(whole.body.feet, cut.player.body.feet) < 0.01);
            REQUIRE(nudged_inside(twins.whole.world, whole.body.feet.sector,
                                  whole.body.feet.position.xy(), {1, 0}));
        }
    }
    CHECK(portals > 0);
}

} // namespace
} // namespace lintel::test
