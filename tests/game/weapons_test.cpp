// Shots, decals, portals from the gun, and explosions.
#include "game/actors.hpp"
#include "game/triggers.hpp"
#include "support/frame_hash.hpp"
#include "support/playing.hpp"
#include "support/random_map.hpp"
#include "world/decals.hpp"

namespace lintel::test {
namespace {

int decals_in(const World& world, SectorIndex sector) {
    std::size_t count = world.decals().on(flat_id(sector, false)).size() +
                        world.decals().on(flat_id(sector, true)).size();
    for (const Side& side : world.sides_of(sector)) {
        for (const WallPart part : {WallPart::upper, WallPart::middle, WallPart::lower}) {
            count += world.decals().on(wall_id(world.index_of(side), part)).size();
        }
    }
    return static_cast<int>(count);
}

TEST_CASE("the handgun repeats while fire is held, and marks walls, floors and ceilings but not "
          "the sky") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[1].ceiling.material = "sky";
    Playing game(sketch.map, {100, 128});
    int hits = 0;
    for (int tick = 0; tick < ticks_per_second; ++tick) {
        game.run(1, {.fire = true});
        hits += game.play.events.hit ? 1 : 0;
    }
    CHECK(hits == 4);
    CHECK(decals_in(game.world, SectorIndex{1}) == 4);

    for (const auto& [pitch, z] : {std::pair{-60.0, 0.0}, {60.0, 128.0}}) {
        game.player.pitch = pitch;
        game.run(ticks_per_second);
        const Shot before = shoot(game.scene(), 320, 200);
        game.run(1, {.fire = true});
        CHECK(need(game.play.events.hit).position.z == doctest::Approx(z));
        game.run(2 * ticks_per_second);
        const Shot after = shoot(game.scene(), 320, 200);
        CHECK(green_of(after.color.pixels[100 * 320 + 160]) <
              green_of(before.color.pixels[100 * 320 + 160]) / 2);
        CHECK(difference(before, after) < 0.02);
    }
    game.player.pitch = 16;
    game.run(1, {.fire = true});
    CHECK(!game.play.events.hit);
}

TEST_CASE("shots hit the same place in twins, and leave the same marks and sparks") {
    Random random(11);
    int crossings = 0;
    int hits = 0;
    for (int round = 0; round < effort(12); ++round) {
        CAPTURE(round);
        TwinGames games(random_map(random, {.mirrors = false}), random, {40, 200}, 0, Half::random);
        for (int shot = 0; shot < 8; ++shot) {
            const double look = random.between(-25, 25) - games.whole.player.pitch;
            games.run(1, {.turn = random.between(0, 360), .look = look, .fire = true});
            const std::optional<Place> hit = games.whole.play.events.hit;
            REQUIRE(hit.has_value() == games.cut.play.events.hit.has_value());
            CHECK((!hit || games.twins.gap(*hit, need(games.cut.play.events.hit)) < 0.01));
            hits += hit ? 1 : 0;
            crossings += line_of_fire(games.cut.world, viewpoint_of(games.cut.player)).portals;
            games.run(ticks_between_shots - 1);
            CHECK(games.whole.world.particles().count == games.cut.world.particles().count);
        }
        CHECK(games.unlikeness() < 0.01);
    }
    CHECK(crossings > 0);
    CHECK(hits > 4 * effort(12));
}

TEST_CASE("a decal wraps over a corner, a step and a portal, and is alike in twins") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.sectors[1].floor.z = 16;
    sketch.map.decals = {{.sector = SectorId{1},
                          .at = {240, 230},
                          .yaw = 20,
                          .on = DecalSurface::floor,
                          .material = "checker",
                          .size = 96},
                         {.sector = SectorId{2},
                          .at = {270, 255},
                          .z = 100,
                          .yaw = 10,
                          .material = "hazard",
                          .size = 80},
                         {.sector = SectorId{2},
                          .at = {270, 100},
                          .yaw = 30,
                          .on = DecalSurface::ceiling,
                          .material = "crate",
                          .size = 80}};
    Random random(5);
    for (int round = 0; round < 4; ++round) {
        TwinGames games(sketch.map, random, {100, 100}, 35);
        CHECK(decals_in(games.cut.world, SectorIndex{0}) >= 6);
        CHECK(decals_in(games.cut.world, SectorIndex{1}) >= 4);
        CHECK(games.unlikeness() < 0.005);
    }
    Playing marked(sketch.map, {100, 100}, 35);
    check_frame("decals", marked.scene());
}

TEST_CASE("a decal takes its surface's light, and rides on its floor") {
    Sketch sketch = row_of_rooms(1);
    sketch.map.decals = {
        {.at = {128, 128}, .on = DecalSurface::floor, .material = "#ff0000", .size = 16}};
    LoadedLevel level = level_of(sketch.map);
    const auto middle_from = [&](double z) {
        const Viewpoint view{{SectorIndex{0}, {28, 128, z + 100}}, 0, -45};
        return shoot(scene_of(level, view), 64, 40).color.pixels[20 * 64 + 32];
    };
    const Pixel bright = middle_from(0);
    CHECK(red_of(bright) > 100);
    CHECK(green_of(bright) < 8);
    level.world.move(SectorIndex{0}, -200, 0);
    CHECK(middle_from(-200) == bright);
    level.world.set_light(SectorIndex{0}, 64);
    CHECK(red_of(middle_from(-200)) < red_of(bright) / 2);
}

TEST_CASE("only the oldest bullet holes go, and never a map's own decals") {
    Sketch sketch = row_of_rooms(1);
    sketch.map.decals = {{.at = {128, 128}, .on = DecalSurface::floor, .size = 16}};
    LoadedLevel level = level_of(sketch.map);
    const Decal hole{{SectorIndex{0}, {64, 64, 0}}, {0, 0, 1}, 0, {8, 8}};
    for (std::size_t i = 0; i < max_temporary_decals + 10; ++i) {
        level.world.decals().add(project_decal(level.world, hole), false);
    }
    const std::span<const DecalPiece> kept =
        level.world.decals().on(flat_id(SectorIndex{0}, false));
    CHECK(kept.size() == max_temporary_decals + 1);
    CHECK(kept.front().centre.x == 128);
}

TEST_CASE("the portal gun opens a pair that can be shot and walked through, alike in twins") {
    Random random(2);
    TwinGames games(row_of_rooms(2).map, random, {128, 128});
    games.run(1, {.weapon = true});
    games.run(ticks_to_draw);
    games.run(1, {.fire = true}); // Blue, on the far east wall.
    games.run(ticks_between_shots);
    games.run(1, {.alt_fire = true}); // There is no room for both.
    CHECK(!games.whole.gun_end("orange"));
    games.run(ticks_between_shots);
    games.run(1, {.turn = 90, .alt_fire = true});
    games.run(2 * ticks_per_second);
    CHECK(games.unlikeness() < 0.01);
    check_frame("gun-portal", games.whole.scene(true));

    const Trace shot = line_of_fire(games.whole.world, viewpoint_of(games.whole.player));
    CHECK(shot.portals == 1);
    CHECK(shot.end.position.x == doctest::Approx(0));
    games.run(40, {.forward = 1});
    CHECK(sector_id(games.whole.level, games.whole.player.body.feet) == 2);
    CHECK(games.whole.player.body.yaw == doctest::Approx(180));
    CHECK(games.gap() < 0.01);
}

TEST_CASE("the portal gun refuses a low wall, and a map can withhold it") {
    Sketch sketch = row_of_rooms(1);
    sketch.map.sectors[0].ceiling.z = 80;
    Playing low(sketch.map, {128, 128});
    low.tap({.weapon = true});
    low.run(ticks_per_second, {.fire = true});
    CHECK(low.field(low.actor("player"), "weapon").text == "portal_gun");
    CHECK(!low.gun_end("blue"));

    sketch.map.start.portal_gun = false;
    Playing without(sketch.map, {128, 128});
    without.tap({.weapon = true});
    CHECK(without.field(without.actor("player"), "weapon").text == "handgun");
}

TEST_CASE(
    "a drum explodes with a fireball, debris, a flash, a scorch and a push, through a portal") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.things = {{.sector = SectorId{2}, .at = {300, 128}, .kind = "explosive"},
                         {.sector = SectorId{2}, .at = {380, 150}, .kind = "explosive"}};
    Random random(8);
    TwinGames games(sketch.map, random, {180, 128});
    games.run(1, {.look = -8, .fire = true});
    games.run(8);
    const Playing& cut = games.cut;
    CHECK(cut.player.health < full_health - 20);
    CHECK(cut.player.health == doctest::Approx(games.whole.player.health));
    CHECK(cut.player.body.velocity.x < -100);
    CHECK(cut.world.particles().count > 100);
    CHECK(std::ranges::count(cut.world.lights(), true, &Light::is_on) == 1);
    CHECK(cut.world.decals().on(flat_id(SectorIndex{0}, false)).size() == 1);
    CHECK(games.unlikeness() < 0.02);
    check_frame("explosion", games.whole.scene(true));

    games.run(5 * ticks_per_second);
    CHECK(games.gap() < 0.01);
    CHECK(cut.actors("explosive").empty());
    CHECK(std::ranges::none_of(cut.world.lights(), &Light::is_on));
    CHECK(cut.world.particles().count == 0);
}

TEST_CASE("a wall shields from a blast") {
    Sketch sketch = row_of_rooms(2);
    sketch.style(sketch.side(2, {256, 256}, {256, 0})).solid = true;
    Playing game(sketch.map, {230, 128});
    game.explode({2, 280, 128, 30});
    game.run(2);
    CHECK(game.player.health == full_health);
}

TEST_CASE("a marker that is set off many times in a tick explodes once, that many times as hard") {
    Sketch sketch = row_of_rooms(2);
    sketch.map.markers = {{.at = {200, 128}, .z = player_height / 2, .name = "charge"}};
    sketch.map.triggers = {{.name = "boom", .action = TriggerAction::explode, .target = "charge"}};
    Playing game(sketch.map, {200 + 0.9 * blast_radius, 128});
    for (int i = 0; i < 5; ++i) {
        fire(game.play, "boom", std::nullopt);
    }
    game.run(1);
    const auto blasts = [&] {
        return std::ranges::count(game.play.events.noises, "explosion", &Noise::sound);
    };
    CHECK(blasts() == 1);
    CHECK(game.player.health == doctest::Approx(full_health - 5 * 0.1 * blast_damage));
    fire(game.play, "boom", std::nullopt);
    game.run(1);
    CHECK(blasts() == 1);
}

TEST_CASE(
    "in a crowd, a blast harms just those in its reach, and rays meet what a full search does") {
    Sketch sketch;
    sketch.room({0, 0}, {1024, 1024});
    Random random(3);
    for (int i = 0; i < 300; ++i) {
        sketch.map.things.push_back({.at = {random.between(50, 974), random.between(50, 974)},
                                     .kind = "explosive",
                                     .health = 1000});
    }
    Playing game(sketch.map, {20, 20});
    const Place centre{SectorIndex{0}, {500, 500, 20}};
    game.explode({1, 500, 500, 20});
    game.run(1);
    for (const Actor* const drum : game.actors("explosive")) {
        const double distance = length(middle_of(game.play, *drum).position - centre.position);
        CHECK(need(drum->health) ==
              doctest::Approx(1000 - blast_damage * std::max(1 - distance / blast_radius, 0.0)));
    }
}

} // namespace
} // namespace lintel::test
