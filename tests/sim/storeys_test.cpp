// Play among slabs, flat portals and portals of limited height.
#include "audio/propagation.hpp"
#include "support/playing.hpp"
#include "support/random_map.hpp"
#include "world/waters.hpp"

namespace lintel::test {
namespace {

using doctest::Approx;

/// Three rooms 256 high in a row. A slab at 96 to 112 spans the second.
Sketch rooms_with_a_bridge() {
    Sketch sketch = row_of_rooms(3);
    for (MapSector& sector : sketch.map.sectors) {
        sector.ceiling.z = 256;
    }
    sketch.map.slabs = {{SectorId{2}, {96, "wood"}, {112, "tile"}, "brick"}};
    return sketch;
}

/// One room whose floor opens into its own ceiling, with a quarter turn.
Sketch endless_pit() {
    Sketch sketch;
    const Loop loop = sketch.room({0, 0}, {128, 128}).outline;
    sketch.map.flat_portals = {{{SectorId{1}, FlatSide::floor, {loop[0], loop[1]}},
                                {SectorId{1}, FlatSide::ceiling, {loop[1], loop[2]}}}};
    return sketch;
}

/// The floor of room 2 opens into room 3, which is half its size.
Sketch shrinking_pit() {
    Sketch sketch = row_of_rooms(2);
    const Loop rim = sketch.map.sectors[1].outline;
    sketch.new_layer();
    const Loop below = sketch.room({1000, 0}, {1128, 128}, -100, 0).outline;
    sketch.map.flat_portals = {{{SectorId{2}, FlatSide::floor, {rim[0], rim[1]}},
                                {SectorId{3}, FlatSide::ceiling, {below[0], below[1]}},
                                false,
                                true}};
    return sketch;
}

Playing playing_at(const Map& map, Vec2 at, double feet, double yaw = 0) {
    LoadedLevel level = level_of(map);
    const Player player = player_at(level, {{}, at, feet + player_eye_height, yaw});
    return {std::move(level), player};
}

MapTrigger slab_lift(double to) {
    return {.name = "go",
            .on = Activation::start,
            .action = TriggerAction::floor,
            .target = "lift",
            .to = {.number = to},
            .speed = 120};
}

TEST_CASE("a body walks under a bridge and over it, hits its head on it, and falls off its edge") {
    const Map map = rooms_with_a_bridge().map;
    Playing under = playing_at(map, {200, 128}, 0);
    CHECK(under.run(30, {.forward = 1}) == Vec3{350, 128, 0});
    double highest = 0;
    under.run(1, {.jump = true});
    under.player.body.velocity.z = 600;
    for (int tick = 0; tick < 30; ++tick) {
        highest = std::max(highest, under.run(1).z);
    }
    CHECK(highest == Approx(96 - player_height));

    Playing over = playing_at(map, {300, 128}, 112);
    CHECK(over.run(44, {.forward = 1}).z == 112); // Its rim is still on the slab.
    CHECK(sector_id(over.level, over.player.body.feet) == 3);
    over.run(4, {.forward = 1});
    CHECK(over.run(60).z == 0);
}

TEST_CASE(
    "a see-through slab carries bodies and stops shots, and one that is not solid does neither") {
    Sketch sketch = rooms_with_a_bridge();
    sketch.map.slabs[0] = {SectorId{2}, {96, "bars"}, {112, "bars"}, "bars"};
    Playing on_bars = playing_at(sketch.map, {300, 128}, 150);
    CHECK(on_bars.run(60).z == 112);
    const Place eye = viewpoint_of(on_bars.player).eye;
    CHECK(trace(on_bars.world, eye, {0, 0, -500}).end.position.z == 112);
    CHECK(trace(on_bars.world, eye, {0, 0, -500}, {.is_sight = true}).end.position.z == 0);
    sketch.map.slabs[0].solid = false;
    CHECK(playing_at(sketch.map, {300, 128}, 150).run(60).z == 0);
}

TEST_CASE("a slab moves by a trigger, carries bodies and things, and stops at the next slab") {
    Sketch sketch = rooms_with_a_bridge();
    sketch.map.slabs[0].tag = "lift";
    sketch.map.things = {{.at = {450, 60}, .z = 112, .mesh = "crate"},
                         {.at = {450, 200}, .mesh = "crate"}};
    sketch.map.triggers = {slab_lift(180)};
    Playing playing = playing_at(sketch.map, {300, 128}, 112);
    CHECK(playing.run(60).z == Approx(180));
    const auto height_of_thing = [&](std::size_t i) {
        return playing.world.object(playing.world.level().things[i].object).place.position.z;
    };
    CHECK(height_of_thing(0) == Approx(180));
    CHECK(height_of_thing(1) == 0);

    sketch.map.slabs.push_back({SectorId{2}, {150, "wood"}, {160, "wood"}});
    sketch.map.things.clear();
    Playing beside = playing_at(sketch.map, {100, 128}, 0);
    beside.run(60);
    CHECK(beside.world.slab(SlabIndex{0}).top.z == Approx(150));
}

TEST_CASE(
    "a slab waits over a body or crushes it, and one that has sunk into the floor is walked over") {
    Sketch sketch = rooms_with_a_bridge();
    sketch.map.slabs[0].tag = "lift";
    sketch.map.triggers = {slab_lift(0)};
    Playing under = playing_at(sketch.map, {300, 128}, 0);
    under.run(120);
    CHECK(under.world.slab(SlabIndex{0}).bottom.z == Approx(player_height).epsilon(0.05));
    CHECK(under.player.health == full_health);
    under.run(40, {.forward = -1});
    under.run(60);
    CHECK(under.world.slab(SlabIndex{0}).top.z == Approx(0));
    CHECK(under.run(100, {.forward = 1}).x > 550);

    sketch.map.triggers[0].crush = true;
    Playing crushed = playing_at(sketch.map, {300, 128}, 0);
    crushed.run(200);
    CHECK(!crushed.player.is_alive());
}

TEST_CASE(
    "a slab follows its sector's floor and ceiling, and slabs of one tag move alike in twins") {
    Sketch sketch = rooms_with_a_bridge();
    sketch.map.slabs[0].follows = SectorId{3};
    LoadedLevel level = level_of(sketch.map);
    level.world.move(SectorIndex{2}, -8, 24);
    CHECK(level.world.slab(SlabIndex{0}).bottom.z == 88);
    CHECK(level.world.sector(level.world.sector(SectorIndex{1}).above).floor.z == 136);

    sketch.map.slabs = {{SectorId{1}, {96, "wood"}, {112, "tile"}},
                        {SectorId{2}, {96, "wood"}, {112, "tile"}}};
    sketch.map.slabs[0].tag = sketch.map.slabs[1].tag = "lift";
    sketch.map.triggers = {slab_lift(20)};
    Random random(4);
    TwinGames games(make_twins({sketch.map, {}}, random, {}, Half::every_other),
                    {{}, Vec2{150, 128}, 153});
    games.run(40, {.forward = 1});
    CHECK(games.whole.player.body.feet.position.z < 60);
    CHECK(games.gap() < 1e-3);
    CHECK(games.unlikeness() < 0.005);
}

TEST_CASE("a slab's named heights count its neighbours' slabs, and it stops at a flat portal") {
    Sketch sketch = rooms_with_a_bridge();
    sketch.map.slabs.push_back({SectorId{1}, {0, "wood"}, {8, "wood"}});
    sketch.map.slabs[1].tag = "lift";
    sketch.map.triggers = {slab_lift(0)};
    sketch.map.triggers[0].to = {GoalReference::next_floor};
    CHECK(playing_at(sketch.map, {128, 128}, 8).run(120).z == Approx(112));

    Sketch shaft = endless_pit();
    shaft.map.slabs = {sketch.map.slabs[1]};
    for (const double to : {-500, 500}) {
        shaft.map.triggers = {slab_lift(to)};
        Playing playing = playing_at(shaft.map, {64, 64}, 8);
        playing.run(120);
        CHECK(playing.world.slab(SlabIndex{0}).top.z == Approx(to < 0 ? 8 : 128));
        CHECK(playing.player.body.on_ground);
    }
}

TEST_CASE("a sector fires under its bridge, and the bridge fires over it") {
    Sketch sketch = rooms_with_a_bridge();
    sketch.map.slabs.push_back({SectorId{1}, {96, "wood"}, {112, "wood"}});
    sketch.map.sectors[1].fires = "under";
    sketch.map.slabs[0].fires = "over";
    sketch.map.triggers = {{.name = "under", .action = TriggerAction::exit, .target = "below"},
                           {.name = "over", .action = TriggerAction::exit, .target = "above"}};
    for (const double z : {0, 112}) {
        Playing playing = playing_at(sketch.map, {253, 128}, z);
        playing.run(1, {.forward = 1});
        CHECK(playing.play.events.exit == (z > 0 ? "above" : "below"));
    }
}

TEST_CASE("water may stand on a slab with dry ground under it, or under one that is dry") {
    Sketch sketch = rooms_with_a_bridge();
    const auto depth_at = [&](double z) {
        const LoadedLevel level = level_of(sketch.map);
        return depth_in_water(
            level.world, {storey_at(level.world, SectorIndex{1}, {300, 128}, z), {300, 128, z}});
    };
    sketch.map.slabs[0].water = WaterSettings{.z = 160};
    CHECK(depth_at(120) == 40);
    CHECK(depth_at(20) <= 0);
    sketch.map.slabs[0].water.reset();
    sketch.map.sectors[1].water = WaterSettings{.z = 50};
    CHECK(depth_at(120) <= 0);
    CHECK(depth_at(20) == 30);
}

TEST_CASE("a fall down an endless pit turns with each lap, and reaches a terminal speed") {
    Playing playing = playing_at(endless_pit().map, {40, 64}, 30);
    int laps = 0;
    for (int tick = 0; tick < 600; ++tick) {
        const Vec3 feet = playing.run(1);
        laps += playing.play.last_tick.stride.portals;
        REQUIRE((feet.z > -0.01 && feet.z < 128));
    }
    CHECK(playing.player.body.velocity.z == Approx(-terminal_speed));
    CHECK(laps > 190);
    CHECK(turn_between(playing.player.body.yaw, 90.0 * laps) == Approx(0));
}

TEST_CASE("a body shrinks through a floor, and a one-way floor leaves the ceiling solid") {
    Sketch sketch = shrinking_pit();
    sketch.map.sectors[2].fires = "land";
    sketch.map.triggers = {{.name = "land", .message = "Down"}};
    for (const bool is_one_way : {false, true}) {
        sketch.map.flat_portals[0].one_way = is_one_way;
        Playing playing = playing_at(sketch.map, {200, 128}, 0);
        CHECK(playing.run(13, {.forward = 1}).z == 0);
        playing.run(10, {.forward = 1});
        for (int tick = 0; tick < 90; ++tick) {
            playing.run(1);
            REQUIRE(playing.player.eye_height > 16); // The ceiling does not push the eye down.
        }
        CHECK(playing.player.body.feet.position.z == -100);
        CHECK(playing.player.body.size == Approx(0.5));
        CHECK(playing.play.hud_message.text == "Down");
        const Trace up = trace(playing.world, playing.player.body.middle(), {0, 0, 1000});
        CHECK(sector_id(playing.level, up.end) == (is_one_way ? 3 : 2));
    }
}

TEST_CASE("a portal of limited height is the wall that it was, over and under its opening") {
    Sketch sketch = row_of_rooms(2);
    const SideRef near = sketch.side(1, {256, 0}, {256, 256});
    sketch.new_layer();
    sketch.room({1000, 0}, {1256, 256});
    MapPortal& portal = sketch.portal(near, sketch.side(3, {1000, 0}, {1000, 256}));
    portal.height = 64;
    portal.lift = 16;
    Playing playing = playing_at(sketch.map, {128, 128}, 0);
    const auto reached_at = [&](int sector, Vec3 from, double way) {
        return sector_id(
            playing.level,
            trace(playing.world, {SectorIndex{sector - 1}, from}, {way * 200, 0, 0}).end);
    };
    CHECK(std::array{reached_at(1, {128, 128, 8}, 1), reached_at(1, {128, 128, 40}, 1),
                     reached_at(1, {128, 128, 90}, 1)} == std::array{2, 3, 2});
    CHECK(std::array{reached_at(3, {1100, 128, 8}, -1), reached_at(3, {1100, 128, 40}, -1),
                     reached_at(3, {1100, 128, 90}, -1)} == std::array{3, 1, 3});
    CHECK(playing.run(50, {.forward = 1}).x > 1050);
}

TEST_CASE("each storey has its own door, and its own portal") {
    Sketch sketch = rooms_with_a_bridge();
    const SideRef wall = sketch.side(2, {512, 0}, {512, 256});
    sketch.map.slabs.push_back({SectorId{3}, {96, "wood"}, {112, "tile"}});
    sketch.map.doors = {{.where = wall, .width = 96, .height = 80},
                        {.where = wall, .width = 96, .height = 80, .lift = 112}};
    const SideRef end = sketch.side(3, {768, 0}, {768, 256});
    MapPortal& portal = sketch.portal(end, sketch.side(1, {0, 0}, {0, 256}));
    portal.lift = portal.floor_step = 112;
    portal.height = 80;
    Playing playing = playing_at(sketch.map, {450, 128}, 112);
    CHECK(playing.run(20, {.forward = 1}).x == Approx(496));
    playing.tap({.use = true});
    playing.run(70);
    CHECK(playing.world.door(DoorIndex{0}).open == 0);
    CHECK(playing.world.door(DoorIndex{1}).open == 1);
    CHECK(playing.run(70, {.forward = 1}).z == 0);
    CHECK(sector_id(playing.level, playing.player.body.feet) == 1);
}

TEST_CASE("shaped portals work in a lower wall, an upper wall and a slab's edge") {
    Sketch sketch = rooms_with_a_bridge();
    sketch.map.sectors[1].floor.z = 80;
    sketch.map.sectors[1].ceiling.z = 200;
    sketch.map.slabs = {{SectorId{2}, {120, "wood"}, {160, "tile"}}};
    const auto add = [&](double y, double lift, double height) {
        sketch.map.shaped_portals.push_back({{SectorId{1}, {256, y}, lift},
                                             {SectorId{3}, {768, y}},
                                             "rectangle",
                                             {},
                                             {48, height}});
    };
    add(40, 0, 72);
    add(120, 124, 32);
    add(200, 208, 32);
    Playing playing = playing_at(sketch.map, {200, 40}, 0);
    for (const Vec2 at : {Vec2{40, 30}, {120, 140}, {200, 220}}) {
        const Place from{SectorIndex{0}, {200, at.x, at.y}};
        CHECK(sector_id(playing.level, trace(playing.world, from, {100, 0, 0}).end) == 3);
        CHECK(shoot(scene_of(playing.level, {from}, {10}), 9, 9).depth_at(4, 4) ==
              Approx(56 + 256));
        CHECK(trace(playing.world, {from.sector, from.position + Vec3{0, 40, 0}}, {100, 0, 0})
                  .end.position.x == 256);
    }
    CHECK(sector_id(playing.level,
                    trace(playing.world, {SectorIndex{0}, {200, 40, 100}}, {100, 0, 0}).end) == 2);
    playing.run(25, {.forward = 1});
    CHECK(sector_id(playing.level, playing.player.body.feet) == 3);
    playing.run(25, {.forward = -1});
    CHECK(sector_id(playing.level, playing.player.body.feet) == 1);
}

TEST_CASE("the portal gun works on a step that is high enough, until that sinks") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[0].ceiling.z = sketch.map.sectors[1].ceiling.z = 256;
    sketch.map.sectors[1].floor.z = 128;
    Playing playing = playing_at(sketch.map, {128, 128}, 0);
    playing.tap({.weapon = true});
    playing.run(ticks_to_draw);
    playing.tap({.fire = true});
    playing.run(30, {.turn = 3});
    playing.tap({.alt_fire = true});
    playing.run(30, {.turn = -3});
    REQUIRE(playing.play.portals.size() == 1);
    playing.run(35, {.forward = 1});
    CHECK(playing.player.body.yaw == Approx(270));

    playing.world.move(SectorIndex{1}, -128, 0);
    playing.run(1);
    CHECK(playing.play.portals.empty());
    CHECK(!playing.gun_end("blue"));
    CHECK(playing.gun_end("orange"));
}

TEST_CASE(
    "shots, decals, particles, drones and the cameras are alike when a map is cut along a level") {
    for (const double z : {12.0, 36.0, 70.0}) {
        Sketch sketch = row_of_rooms(2);
        sketch.map.sectors[0].material = sketch.map.sectors[1].material = "brick";
        sketch.map.sectors[1].floor.z = 16;
        sketch.map.things = {{.sector = SectorId{2}, .at = {450, 60}, .yaw = 180, .kind = "drone"},
                             {.sector = SectorId{2}, .at = {330, 128}, .kind = "explosive"}};
        sketch.map.emitters = {{.sector = SectorId{1},
                                .at = {200, 160},
                                .effect = Effect::sparks,
                                .style = effect_styles[slot(Effect::sparks)]}};
        sketch.map.emitters[0].style.rate = 60;
        Random random(slot(z));
        TwinGames games(make_level_twins(sketch.map, z, random, Resizing::never),
                        {{}, Vec2{60, 128}});
        INFO("cut at ", z);
        games.run(20, {.turn = 0.5, .look = 0.1, .fire = true});
        games.run(20, {.turn = -0.5, .look = -0.1});
        CHECK(!games.cut.world.decals().is_empty());
        CHECK(games.unlikeness() < 0.01);
        games.whole.camera = games.cut.camera = "third";
        games.run(25, {.forward = 0.5, .jump = true, .fire = true});
        games.run(100);
        CHECK(games.gap() < 1e-3);
        CHECK(games.whole.player.health < full_health);
        CHECK(games.cut.player.health == Approx(games.whole.player.health));
        CHECK(games.twins.gap(games.whole.framing().view.eye, games.cut.framing().view.eye) < 1e-3);
        CHECK(games.cut.world.particles().count == games.whole.world.particles().count);
        CHECK(games.unlikeness() < 0.02);
    }
}

TEST_CASE("a camera path and water's surface pass through a level cut") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[0].water = sketch.map.sectors[1].water =
        WaterSettings{.z = 50, .ripples = 0};
    sketch.map.cameras = {{.sector = SectorId{1}, .at = {60, 100}, .z = 110, .pitch = -20},
                          {.sector = SectorId{2}, .at = {400, 150}, .z = 10, .pitch = 30}};
    for (const double z : {30.0, 80.0}) {
        Random random(slot(z));
        TwinGames games(make_level_twins(sketch.map, z, random, Resizing::never),
                        {{}, Vec2{30, 30}});
        games.whole.camera = games.cut.camera = "shot";
        for (int step = 0; step < 5; ++step) {
            games.run(23);
            INFO("cut at ", z, ", step ", step);
            CHECK(games.twins.gap(games.whole.framing().view.eye, games.cut.framing().view.eye) <
                  1e-3);
            CHECK(games.gap() < 1e-3);
            CHECK(games.unlikeness() < 0.01);
        }
    }
}

TEST_CASE("sound is heard alike when a map is cut along a level") {
    int unlike = 0;
    int heard = 0;
    for (int seed = 0; seed < effort(10); ++seed) {
        Random random(slot(seed));
        const double z = random_level(random);
        const Twins twins = make_level_twins(random_map(random, {.cut_at = z}), z, random);
        const Viewpoint ear{random_place(random, twins.whole.world), random.between(0, 360)};
        SoundPropagation whole(twins.whole.world, ear);
        SoundPropagation cut(twins.cut.world, twins.in_cut(ear));
        for (int i = 0; i < 10; ++i) {
            const Place source = random_place(random, twins.whole.world);
            const Heard a = whole.hear(source).value_or(Heard{});
            const Heard b = cut.hear(twins.in_cut(source)).value_or(Heard{});
            heard += a.distance > 0 ? 1 : 0;
            unlike +=
                std::abs(a.distance - b.distance) > 1 || length(a.from - b.from) > 0.03 ? 1 : 0;
        }
    }
    CHECK(unlike == 0);
    CHECK(heard > effort(50));
}

TEST_CASE("a line that changes storey on its way stops at a free-standing wall") {
    Sketch sketch = endless_pit();
    MapFlatPortal& pit = sketch.map.flat_portals[0];
    pit.b = pit.a;
    pit.b.flat = FlatSide::ceiling;
    sketch.map.sectors[0].walls = {{sketch.vertex({64, 8}), sketch.vertex({64, 120})}};
    const LoadedLevel level = level_of(sketch.map);
    for (int angle = -80; angle <= 80; angle += 10) {
        for (const double drop : {0, 4000, -4000}) {
            const Glide line = glide(level.world, {SectorIndex{0}, {60, 64, 40}},
                                     with_z(direction_of(angle) * 40, drop));
            INFO(angle, " degrees, dropping ", drop);
            CHECK(!line.is_whole);
            CHECK(line.end.position.x == Approx(64));
        }
    }
}

TEST_CASE("sound comes round the edge of a slab and up a pit, and not through a floor") {
    const LoadedLevel bridge = level_of(rooms_with_a_bridge().map);
    const Viewpoint ear{{SectorIndex{1}, {300, 128, 40}}};
    const Place upstairs{bridge.world.sector(SectorIndex{1}).above, {300, 128, 150}};
    const Heard round = need(SoundPropagation(bridge.world, ear).hear(upstairs));
    CHECK(round.distance == Approx(std::hypot(44, 56) + 16 + std::hypot(44, 38)).epsilon(0.01));
    CHECK(round.from.x < -0.5);

    Sketch sealed = row_of_rooms(1);
    sealed.map.slabs = {{SectorId{1}, {60, "wood"}, {64, "wood"}}};
    const LoadedLevel flats = level_of(sealed.map);
    CHECK(!SoundPropagation(flats.world, {{SectorIndex{0}, {100, 100, 40}}})
               .hear(Place{SectorIndex{1}, {100, 100, 90}}));

    const LoadedLevel pit = level_of(shrinking_pit().map);
    CHECK(need(SoundPropagation(pit.world, {{SectorIndex{0}, {60, 128, 40}}})
                   .hear(Place{SectorIndex{2}, {1064, 64, -80}}))
              .distance == Approx(std::hypot(324, 200)).epsilon(0.1));
}

} // namespace
} // namespace lintel::test
