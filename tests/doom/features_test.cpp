// What Boom's and ZDoom's maps become, beyond the movers that dsda_test.cpp compares.
#include "support/doom_sketch.hpp"

#include "map/sector_file.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

/// Three rooms from the west, each 128 square. The second has tag 1.
DoomSketch doom_row(const DoomSketch::Room& middle = {0, 128, 1}) {
    DoomSketch map;
    map.room({0, 0}, {128, 128});
    map.room({128, 0}, {256, 128}, middle);
    map.room({256, 0}, {384, 128});
    map.things.push_back({{90, 64}});
    return map;
}

/// As `lintel import` would write it, and the others then read it.
MapSource written(const Lumps& lumps) {
    MapSource source = import_over_freedoom(lumps);
    const std::string text = format_map(source.map);
    source.map = map_of(text);
    CHECK(format_map(source.map) == text);
    return source;
}

const MapSector& tagged_middle(const Map& map) {
    const auto is_middle = [&](const MapSector& sector) {
        return std::ranges::all_of(sector.outline, [&](VertexId id) {
            const Vec2 at = map.vertices.at(id).at;
            return at.x >= 128 && at.x <= 256 && at.y >= 0 && at.y <= 128;
        });
    };
    return *std::ranges::find_if(map.sectors, is_middle);
}

const MapSector& sector_tagged(const Map& map, const std::string& tag) {
    const auto found = std::ranges::find_if(map.sectors, [&](const MapSector& sector) {
        return std::ranges::count(sector.tags, tag) > 0;
    });
    REQUIRE(found != map.sectors.end());
    return *found;
}

MapSource imported(const UdmfWriter& map) {
    return need(import_lumps(map.lumps(), Log()));
}

TEST_CASE("Boom's transfers become a sector's light, heights and sky, and a translucent material") {
    DoomSketch sketch = doom_row({-64, 128, 1, 0, 160, "FWATER1", "F_SKY1"});
    sketch.control(213, 1, {0, 64}, {.light = 32});
    sketch.control(242, 1, {0, 64}, {.floor = -8, .ceiling = 128});
    sketch.control(271, 1).upper = "SKY3";
    DoomSketch::Line& glass = sketch.line({128, 128}, {128, 0});
    glass.special = 260;
    glass.middle = "MIDBARS3";
    const MapSource source = written(sketch.lumps());
    const MapSector& pool = tagged_middle(source.map);
    CHECK(sector_tagged(source.map, pool.floor.light_from).light == 32);
    CHECK(sector_tagged(source.map, pool.heights_from).floor.z == -8);
    CHECK(need(pool.sky).material.starts_with("sky3"));
    CHECK(std::ranges::count_if(source.map.sides, [&](const MapSide& side) {
              return !side.grate.material.empty() &&
                     source.map.materials.at(side.grate.material).opacity < 0.7;
          }) == 2);
    CHECK(source.summary.specials.total == 4);
    CHECK(source.summary.specials.working == 4);
}

TEST_CASE("a transfer with no tag reaches every sector that has none") {
    DoomSketch sketch = doom_row({0, 128, 0, 0, 160, "FLAT1", "F_SKY1"});
    sketch.control(271, 0).upper = "SKY3";
    CHECK(need(tagged_middle(written(sketch.lumps()).map).sky).material.starts_with("sky3"));
}

TEST_CASE("a self-referencing sector is an unseen bridge") {
    DoomSketch sketch = doom_row({-64, 128, 1});
    sketch.room({140, 32}, {244, 96});
    for (DoomSketch::Line& line : sketch.lines) {
        if (line.front == 3) {
            line.back = 3;
        }
    }
    Playing game(level_of(written(sketch.lumps())));
    game.player.pitch = -22;
    CHECK(shoot(game.scene(), 15, 15).depth_at(7, 7) > 160);
    for (int tick = 0; tick < 70; ++tick) {
        REQUIRE(game.run(1, {.forward = 1}).z == doctest::Approx(0));
    }
    CHECK(game.player.body.feet.position.x > 256);
}

TEST_CASE("a use goes on through a line that passes it, and no further through one that does not") {
    for (const int flags : {0, 0x200}) {
        DoomSketch sketch;
        sketch.room({0, 0}, {128, 128});
        sketch.room({128, 0}, {144, 128}, {0, 128, 2});
        sketch.room({144, 0}, {160, 128}, {0, 0});
        sketch.room({160, 0}, {384, 128});
        sketch.things.push_back({{100, 64}});
        DoomSketch::Line& first = sketch.line({128, 128}, {128, 0});
        first.special = 138;
        first.tag = 2;
        first.flags = flags;
        sketch.line({144, 128}, {144, 0}).special = 31;
        Playing game(level_of(written(sketch.lumps())));
        game.tap({.use = true});
        CHECK((game.run(180, {.forward = 1}).x > 200) == (flags != 0));
    }
}

TEST_CASE("the harm that ends a level does so only at 10 health, and a secret counts once") {
    Playing game(level_of(written(doom_row({0, 128, 0, 11}).lumps())), Vec2{192, 64});
    int ticks = 0;
    for (; !game.play.events.exit && ticks < 600; ++ticks) {
        game.run(1);
    }
    CHECK(game.player.health <= 10);
    CHECK(game.player.is_alive());
    CHECK(ticks < 600);

    const Map secret = written(doom_row({0, 128, 0, 0x80 + 0x20}).lumps()).map;
    CHECK(tagged_middle(secret).damage > 0);
    CHECK(secret.triggers.at(0).action == TriggerAction::secret);
    CHECK(secret.triggers.at(0).name == tagged_middle(secret).fires);
}

TEST_CASE("things of every skill are kept, and each skill plays with its own") {
    DoomSketch sketch = doom_row();
    sketch.things.insert(sketch.things.end(), {{{160, 32}, 2035, 0, 0, 0, 1},
                                               {{200, 32}, 2035, 0, 0, 0, 6},
                                               {{240, 32}, 2035, 0, 0, 0, 4},
                                               {{160, 96}, 2035, 0, 0, 0, 0x17},
                                               {{200, 96}, 31000}});
    MapSource source = written(sketch.lumps());
    CHECK(source.map.things.size() + source.map.markers.size() == 5);
    for (const auto& [skill, barrels] : {std::pair(1, 1), {3, 1}, {4, 2}, {5, 2}}) {
        source.choice.skill = skill;
        CHECK(count_of(Playing(level_of(source)).actors("barrel")) == barrels);
    }
}

TEST_CASE("a conveyor brings a key and a barrel") {
    DoomSketch sketch = doom_row();
    sketch.control(252, 1, {-128, 0});
    sketch.things.insert(sketch.things.end(), {{{200, 64}, 5}, {{200, 108}, 2035}});
    Random random(1);
    TwinGames games(written(sketch.lumps()), random, {90, 64});
    games.run(120);
    CHECK(games.whole.player.keys.contains("blue"));
    CHECK(games.cut.player.keys.contains("blue"));
    CHECK(games.whole.actor("barrel").body.feet.position.x < 128);
}

TEST_CASE("a player who teleports onto a doll dies, and one who comes out beside it lives") {
    for (const double y : {64, 20}) {
        DoomSketch sketch = doom_row();
        sketch.rooms[2].tag = 2;
        DoomSketch::Line& line = sketch.line({128, 128}, {128, 0});
        line.special = 97;
        line.tag = 2;
        sketch.things.insert(sketch.things.begin(), {{{320, y}}, {{320, 64}, 14}});
        Playing game(level_of(written(sketch.lumps())));
        CHECK(game.run(30, {.forward = 1}).x > 256);
        CHECK(game.player.is_alive() == (y == 20));
    }
}

TEST_CASE("DeHackEd can make a decoration that is walked through") {
    DoomSketch sketch = doom_row();
    sketch.things.push_back({{192, 64}, 2028});
    Lumps lumps = sketch.lumps();
    CHECK(Playing(level_of(written(lumps))).run(60, {.forward = 1}).x < 192);
    lumps.emplace_back("DEHACKED",
                       "Patch File for DeHackEd v3.0\r\n\r\nThing 82 (Lamp)\r\nBits = 0\r\n");
    CHECK(Playing(level_of(written(lumps))).run(60, {.forward = 1}).x > 256);
}

TEST_CASE("a polyobject stands at its start spot, slides when it is used, and comes back") {
    DoomSketch sketch = doom_row();
    sketch.is_hexen = true;
    sketch.room({1000, 0}, {1300, 300});
    for (const auto& [from, to] : {std::pair(Vec2{1100, 228}, Vec2{1100, 100}),
                                   {{1100, 100}, {1116, 100}},
                                   {{1116, 100}, {1116, 228}},
                                   {{1116, 228}, {1100, 228}}}) {
        sketch.lines.push_back({from, to, 3});
    }
    sketch.lines.back().special = 1;
    sketch.lines.back().args = {7};
    DoomSketch::Line& face = sketch.lines[sketch.lines.size() - 4];
    face.special = 8;
    face.flags = 0x600;
    face.args = {7, 32, 64, 100, 70};
    sketch.things.insert(sketch.things.end(), {{{1108, 164}, 9300, 7}, {{150, 64}, 9301, 7}});
    const MapSource source = written(sketch.lumps());
    CHECK(source.summary.specials.working == source.summary.specials.total);
    Random random(3);
    TwinGames games(source, random, {90, 32});
    games.run(30, {.forward = 1});
    CHECK(games.whole.player.body.feet.position.x ==
          doctest::Approx(142 - player_radius).epsilon(0.01));
    games.run(1, {.use = true});
    games.run(50);
    games.run(40, {.forward = 1});
    CHECK(games.whole.player.body.feet.position.x > 200);
    games.run(240);
    games.run(60, {.forward = -1});
    CHECK(games.whole.player.body.feet.position.x ==
          doctest::Approx(158 + player_radius).epsilon(0.01));
    CHECK(games.gap() < 0.05);
}

TEST_CASE("UDMF's flags say who sets a line off and how, and its lock needs the key") {
    const auto opens = [&](const std::string& flags, const Input& input,
                           const std::string& key = "") {
        const UdmfWriter map =
            udmf_pair("id = 1; heightfloor = 128;", "special = 21; arg0 = 1; arg1 = 64; " + flags);
        Playing game(level_of(imported(map)), Vec2{100, 64});
        game.player.keys = {key};
        game.run(20);
        game.run(30, input);
        return game.world.sector(sectors_at(game.world, {192, 64}).front()).floor.z < 128;
    };
    CHECK(opens("playeruse = true;", {.use = true}));
    CHECK_FALSE(opens("playeruse = true;", {.forward = 1, .fire = true}));
    CHECK(opens("playerpush = true;", {.forward = 1}));
    CHECK(opens("impact = true;", {.fire = true}));
    CHECK_FALSE(opens("monsteruse = true;", {.use = true}));
    CHECK_FALSE(opens("playeruse = true; locknumber = 2;", {.use = true}, "red"));
    CHECK(opens("playeruse = true; locknumber = 2;", {.use = true}, "blue"));
}

TEST_CASE("UDMF's looks become tints, lights, mirrors and grates") {
    UdmfWriter map =
        udmf_pair("lightcolor = 0xff8000;", "wrapmidtex = true; midtex3d = true; alpha = 0.5;");
    map.text += "thing { x = 64; y = 64; height = 32; type = 9800; arg0 = 255; arg3 = 64; single = "
                "true; skill3 = true; }";
    const Map result = imported(map).map;
    CHECK(tagged_middle(result).tint == 0xff8000);
    CHECK(result.lights.size() == 1);
    REQUIRE(std::ranges::count(result.sides, true, &MapSide::grate_is_solid) == 2);
    const MapSide& side = *std::ranges::find(result.sides, true, &MapSide::grate_is_solid);
    CHECK(side.grate_repeats);
    CHECK(result.materials.at(side.grate.material).opacity == doctest::Approx(0.5).epsilon(0.02));

    DoomSketch mirrored = doom_row();
    mirrored.is_hexen = true;
    mirrored.line({0, 0}, {0, 128}).special = 182;
    CHECK(std::ranges::count(written(mirrored.lumps()).map.sides, true, &MapSide::mirror) == 1);
}

TEST_CASE(
    "scripts, unknown specials and unknown keys do not count as working, and slopes do not count") {
    const auto summary_with = [](std::string_view line) {
        return imported(udmf_pair("user_mood = 3; gravity = 0.5;", line)).summary;
    };
    const ImportSummary script = summary_with("special = 80; arg0 = 1; playeruse = true;");
    CHECK(script.specials.total == 1);
    CHECK(script.specials.scripts == 1);
    CHECK(script.specials.working == 0);
    CHECK(script.unsupported.has(Lack::script, "ACS"));
    CHECK(script.unsupported.has(Lack::key, "UDMF key sector.gravity"));
    CHECK(summary_with("special = 138; playeruse = true;").specials.working == 0);
    CHECK(summary_with("special = 243; missilecross = true;").specials.working == 0);
    CHECK(summary_with("special = 181; arg0 = 1;").specials.total == 0);
}

} // namespace
} // namespace lintel::test
