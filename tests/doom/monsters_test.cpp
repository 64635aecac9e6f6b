// Doom's monsters, against the figures that the Doom Wiki publishes.
#include "support/doom_arena.hpp"

#include "game/actors.hpp"
#include "game/triggers.hpp"

#include <numeric>

namespace lintel::test {
namespace {

struct Wounds {
    int factor = 0; ///< Each is a multiple of this.
    int least = 0;
    int most = 0;
};

struct MonsterFigures {
    const char* kind;
    int health;
    double speed;      ///< In units a second.
    const char* sound; ///< Of each shot.
    double tics;       ///< Of attacking, for each of those.
    Wounds from_afar;
    Wounds from_near;
};

constexpr std::array monster_figures{
    MonsterFigures{"zombieman", 20, 70, "dspistol", 26, {3, 3, 15}},
    MonsterFigures{"shotgun_guy", 30, 93.3, "dsshotgn", 30, {3, 3, 45}},
    MonsterFigures{"chaingunner", 70, 93.3, "dsshotgn", 4.5, {3, 3, 15}},
    MonsterFigures{"trooper", 50, 93.3, "dsshotgn", 12.5, {3, 3, 15}},
    MonsterFigures{"imp", 60, 93.3, "dsfirsht", 22, {3, 3, 24}, {3, 3, 24}},
    MonsterFigures{"demon", 150, 175, "dssgtatk", 24, {}, {4, 4, 40}},
    MonsterFigures{"spectre", 150, 175, "dssgtatk", 24, {}, {4, 4, 40}},
    MonsterFigures{"lost_soul", 100, 46.7, "", 0, {}, {3, 3, 24}},
    MonsterFigures{"cacodemon", 400, 93.3, "dsfirsht", 15, {5, 5, 40}, {5, 5, 60}},
    MonsterFigures{"hell_knight", 500, 93.3, "dsfirsht", 24, {8, 8, 64}, {10, 10, 80}},
    MonsterFigures{"baron", 1000, 93.3, "dsfirsht", 24, {8, 8, 64}, {10, 10, 80}},
    MonsterFigures{"arachnotron", 500, 140, "dsplasma", 9, {5, 5, 40}},
    MonsterFigures{"pain_elemental", 400, 93.3, "", 0},
    MonsterFigures{"revenant", 300, 175, "dsskeatk", 30, {10, 10, 80}, {6, 6, 60}},
    MonsterFigures{"mancubus", 600, 70, "dsfirsht", 80.0 / 6, {8, 8, 128}},
    MonsterFigures{"arch_vile", 700, 262.5, "dsvilatk", 94, {1, 20, 90}},
    MonsterFigures{"spider_mastermind", 3000, 140, "dsshotgn", 4.5, {3, 3, 45}},
    MonsterFigures{"cyberdemon", 4000, 186.7, "dsrlaunc", 22, {1, 20, 288}}};

/// The player is at (400, 256), and only shots can come into that room.
Map fenced(const std::string& kind) {
    Sketch sketch = doom_rooms(2);
    sketch.style(sketch.side(2, {512, 512}, {512, 0})).blocks_drones = true;
    sketch.map.things = {thing_of(kind, {800, 256})};
    return sketch.map;
}

Map alone_with(const std::string& kind, Vec2 at, int rooms = 1) {
    Sketch sketch = doom_rooms(rooms);
    sketch.map.things = {thing_of(kind, at)};
    return sketch.map;
}

/// Its pace from one stride to the next, where nothing came between.
double walking_speed(Playing& game, const Actor& monster) {
    double distance = 0;
    int ticks = 0;
    int last = -100;
    for (int tick = 0; tick < 900; ++tick) {
        const Vec2 from = monster.body.feet.position.xy();
        wound_in_a_tick(game);
        const double stride = length(monster.body.feet.position.xy() - from);
        if (stride > 0 && !game.field(monster, "is_charging").is_true()) {
            const bool follows = tick - last > 1 && tick - last < 12;
            distance += follows ? stride : 0;
            ticks += follows ? tick - last : 0;
            last = tick;
        }
    }
    return distance / ticks * ticks_per_second;
}

void check_attacks(Playing& game, const MonsterFigures& figures, Wounds wounds, bool checks_rate) {
    const Actor& monster = game.actor(figures.kind);
    const Data frames = game.field(monster, "frames");
    const double first = (frames["melee"].is_nil() ? frames["missile"] : frames["melee"]).number;
    std::vector<int> taken;
    int attacking = 0;
    int shots = 0;
    for (int tick = 0; tick < 2400 || (taken.size() < 12 && tick < 20'000); ++tick) {
        if (const double wound = wound_in_a_tick(game); wound > 0) {
            taken.push_back(static_cast<int>(wound));
        }
        const double frame = game.field(monster, "frame").number;
        attacking += frame >= first && frame < frames["pain"].number ? 1 : 0;
        shots += times_heard(game, figures.sound);
    }
    REQUIRE(taken.size() >= 12);
    CHECK(std::ranges::min(taken) >= wounds.least);
    CHECK(std::ranges::max(taken) <= wounds.most);
    CHECK(std::ranges::max(taken) > wounds.most * 0.45);
    CHECK(std::reduce(taken.begin(), taken.end(), 0, std::gcd<int, int>) % wounds.factor == 0);
    if (checks_rate) {
        CHECK(attacking / ticks_in_a_tic / shots == doctest::Approx(figures.tics).epsilon(0.07));
    }
}

bool is_awake(Playing& game, const Actor& monster) {
    return game.field(monster, "is_awake").is_true();
}

/// The pistol takes half a second to come up.
void fire_once(Playing& game) {
    game.run(30);
    game.run(10, {.fire = true});
    game.run(40);
}

/// Two rooms far apart, the second twice the size if `scale` is 2, and joined only by a portal.
Sketch portal_rooms(double scale) {
    Sketch sketch = doom_rooms(1);
    sketch.room({2000, 3000}, Vec2{2000, 3000} + Vec2{512, 512} * scale, 100, 100 + 192 * scale);
    sketch
        .portal(sketch.side(1, {512, 0}, {512, 512}),
                sketch.side(2, {2000, 3000}, {2000 + 512 * scale, 3000}))
        .scale = scale != 1;
    return sketch;
}

} // namespace

TEST_CASE("each monster has its published health, speed, damage and rate") {
    const int stride = (8 + effort(8) - 1) / effort(8);
    for (std::size_t i = 0; i < monster_figures.size(); i += slot(stride)) {
        const MonsterFigures& figures = monster_figures[i];
        INFO(std::string(figures.kind));
        Playing far(alone_with(figures.kind, {3800, 256}, 8), {64, 256});
        CHECK(far.actor(figures.kind).health == figures.health);
        CHECK(walking_speed(far, far.actor(figures.kind)) ==
              doctest::Approx(figures.speed).epsilon(0.04));
        if (figures.from_afar.most > 0) {
            Playing game(fenced(figures.kind), {300, 256});
            check_attacks(game, figures, figures.from_afar, true);
        }
        if (figures.from_near.most > 0) {
            Sketch cell;
            cell.room({0, 200}, {110, 300});
            cell.map.rules = Rules::doom;
            cell.map.start.at = Vec2{20, 250};
            cell.map.things = {thing_of(figures.kind, {70, 250})};
            Playing game(cell.map, {20, 250});
            const Actor& monster = game.actor(figures.kind);
            const bool has_melee = !game.field(monster, "frames")["melee"].is_nil();
            set_field(game, monster, "farthest_shot", has_melee ? -1000 : 1000);
            check_attacks(game, figures, figures.from_near,
                          figures.tics > 0 && figures.from_afar.most == 0);
        }
    }
}

TEST_CASE("a pain elemental spits lost souls, and three more as it dies") {
    Playing game(fenced("pain_elemental"), {300, 256});
    REQUIRE(ticks_until(game, [&] { return !game.actors("lost_soul").empty(); }, 1200) > 0);
    CHECK(length(game.actor("lost_soul").body.velocity) == doctest::Approx(700));
    damage(game.play, game.actor("pain_elemental"), 400);
    game.run(70);
    CHECK(game.actors("lost_soul").size() == 4);
}

TEST_CASE("monsters wake by sight ahead, and by noise unless they lie in ambush") {
    Sketch sketch = doom_rooms(4);
    sketch.map.things = {thing_of("demon", {400, 100}), thing_of("demon", {400, 400}, 0),
                         thing_of("imp", {1200, 256}, 0), thing_of("imp", {1800, 256}, 0)};
    sketch.style(sketch.side(1, {512, 0}, {512, 512})).blocks_noise = true;
    sketch.style(sketch.side(3, {1536, 0}, {1536, 512})).blocks_noise = true;
    Playing game(sketch.map, {64, 256}, 180);
    game.run(40);
    CHECK(is_awake(game, *game.actors("demon")[0]));
    CHECK_FALSE(is_awake(game, *game.actors("demon")[1]));
    fire_once(game);
    CHECK(is_awake(game, *game.actors("demon")[1]));
    CHECK(is_awake(game, *game.actors("imp")[0]));
    CHECK_FALSE(is_awake(game, *game.actors("imp")[1]));

    Sketch corner = doom_rooms(1);
    corner.room({0, 512}, {512, 520}, 100, 110); // A slit.
    corner.room({0, 520}, {512, 1024});
    corner.map.things = {thing_of("imp", {100, 900}), thing_of("imp", {400, 900})};
    corner.map.things[1].fields["ambush"] = true;
    Playing hidden(corner.map, {64, 256}, 180);
    fire_once(hidden);
    CHECK(is_awake(hidden, *hidden.actors("imp")[0]));
    CHECK_FALSE(is_awake(hidden, *hidden.actors("imp")[1]));

    corner.map.sectors[1].ceiling.z = 100;
    Playing shut(corner.map, {64, 256}, 180);
    fire_once(shut);
    CHECK_FALSE(is_awake(shut, *shut.actors("imp")[0]));
}

TEST_CASE("a walker keeps off ledges and opens doors, and a floater rises to a window") {
    Sketch ledge = doom_rooms(2);
    ledge.map.sectors[1].floor.z = 32;
    ledge.map.things = {thing_of("demon", {700, 256})};
    Playing high(ledge.map, {400, 256});
    high.run(600);
    CHECK(high.actor("demon").body.feet.position.z == 32);
    CHECK(high.player.health == 100);

    Sketch rooms = doom_rooms(1);
    rooms.room({512, 0}, {528, 512}, 0, 0);
    rooms.room({528, 0}, {900, 512}, 0, 192);
    rooms.style(rooms.side(3, {528, 512}, {528, 0})).fires = "door";
    rooms.map.triggers = {
        {.name = "door", .who = Who::anyone, .action = TriggerAction::ceiling, .by = 100}};
    rooms.map.things = {thing_of("demon", {700, 256})};
    Playing door(rooms.map, {300, 256});
    damage(door.play, door.actor("demon"), 1, ActorId::player);
    CHECK(ticks_until(door, [&] { return door.player.health < 100; }, 900) > 0);

    rooms.map.sectors[1].floor.z = 100;
    rooms.map.sectors[1].ceiling.z = 180;
    rooms.map.triggers[0].who = Who::player;
    rooms.map.things = {thing_of("cacodemon", {700, 256})};
    Playing window(rooms.map, {300, 256});
    damage(window.play, window.actor("cacodemon"), 1, ActorId::player);
    CHECK(ticks_until(
              window,
              [&] {
                  window.player.health = 100;
                  return window.actor("cacodemon").body.feet.position.x < 480;
              },
              1800) > 0);
}

TEST_CASE("monsters fight whoever hurts them, but a missile does not harm its own kind") {
    Map map = fenced("imp");
    map.things.push_back(thing_of("imp", {600, 256}));
    Playing kin(map, {300, 256});
    make_dummy(kin, *kin.actors("imp")[1]);
    set_field(kin, kin.actor("imp"), "speed", 0);
    int fireballs = 0;
    for (int tick = 0; tick < 900; ++tick) {
        CHECK(wound_in_a_tick(kin) == 0);
        fireballs += times_heard(kin, "dsfirxpl");
    }
    CHECK(fireballs > 2);
    CHECK(kin.actors("imp")[1]->health == 1e8);

    map.things[1].kind = "demon";
    Playing feud(map, {300, 256});
    set_field(feud, feud.actor("imp"), "speed", 0);
    CHECK(ticks_until(
              feud,
              [&] {
                  feud.player.health = 100;
                  return feud.actor("imp").is_dead;
              },
              3000) > 0);
}

TEST_CASE("the dead drop their weapons, stop blocking, and are raised by an arch-vile") {
    Map map = fenced("shotgun_guy");
    map.things.push_back(thing_of("arch_vile", {900, 256}));
    Playing game(map, {300, 256});
    Actor& guy = game.actor("shotgun_guy");
    set_field(game, game.actor("arch_vile"), "frame_ends", false);
    damage(game.play, guy, 30);
    game.run(60);
    CHECK(game.actors("shotgun").size() == 1);
    CHECK_FALSE(guy.traits.is_solid);
    CHECK(game.field(guy, "sprite").text == "spos_l");

    damage(game.play, game.actor("arch_vile"), 1, ActorId::player);
    set_field(game, game.actor("arch_vile"), "farthest_shot", -1000);
    REQUIRE(ticks_until(game, [&] { return !guy.is_dead; }, 1800) > 0);
    CHECK(guy.health == 30);
    CHECK(guy.traits.is_solid);
    CHECK(guy.traits.height == 56);

    remove_actor(game.play, game.actor("arch_vile"));
    damage(game.play, guy, 61);
    game.run(90);
    CHECK(game.field(guy, "sprite").text == "spos_u"); // In pieces.
}

TEST_CASE("a crusher kills a monster, and leaves a pool") {
    Sketch sketch = doom_rooms(2);
    sketch.map.sectors[1].tags = {"press"};
    sketch.map.things = {thing_of("imp", {900, 256}, 0)};
    sketch.map.triggers = {{.name = "go",
                            .on = Activation::start,
                            .action = TriggerAction::ceiling,
                            .target = "press",
                            .to = {.number = 8},
                            .crush = true,
                            .crush_pace = 0.1}};
    Playing game(sketch.map, {64, 256});
    set_field(game, game.actor("imp"), "speed", 0);
    game.run(500);
    CHECK(game.actor("imp").is_dead);
    CHECK(game.field(game.actor("imp"), "sprite").text == "pol5_a");
}

TEST_CASE("skills change wounds, ammunition and speeds, and on the hardest the dead come back") {
    MapSource source{fenced("imp")};
    source.map.things.push_back(thing_of("shells", {64, 256}));
    for (const auto& [skill, wound, shells, speed] :
         {std::tuple{1, 10, 8, 350}, {2, 20, 4, 350}, {4, 20, 4, 350}, {5, 20, 8, 700}}) {
        source.choice.skill = skill;
        Playing game(level_of(source), {64, 256});
        damage(game.play, game.play.player_actor(), 20);
        CHECK(game.player.health == 100 - wound);
        REQUIRE(ticks_until(game, [&] { return !game.actors("imp_fireball").empty(); }, 1800) > 0);
        CHECK(length(game.actor("imp_fireball").body.velocity) == doctest::Approx(speed));
        CHECK(game.field(game.play.player_actor(), "ammo")["shells"].integer == shells);
        damage(game.play, game.actor("imp"), 60);
        const int back = ticks_until(
            game, [&] { return !game.actor("imp").is_dead; }, skill == 5 ? 30'000 : 1500);
        CHECK((skill == 5 ? back >= 12 * ticks_per_second : back == -1));
    }
    source.choice.has_monsters = false;
    const Playing empty(level_of(source), {200, 256});
    CHECK(empty.actors("imp").empty());
    CHECK(empty.actors("shells").size() == 1);
}

TEST_CASE("an imp's fireball comes through a portal, and the imp after it, resized") {
    for (const double scale : {1.0, 2.0}) {
        Sketch sketch = portal_rooms(scale);
        sketch.map.things = {thing_of("imp", Vec2{2000, 3000} + Vec2{256, 480} * scale, 270)};
        Playing game(sketch.map, {64, 256});
        const Actor& imp = game.actor("imp");
        set_field(game, imp, "speed", 0);
        REQUIRE(ticks_until(game, [&] { return game.player.health < 100; }, 1800) > 0);
        CHECK(sector_id(game.level, imp.body.feet) == 2);
        CHECK(game.actor("imp_fireball").body.size == doctest::Approx(1 / scale));
        set_field(game, imp, "speed", 8);
        int claws = 0;
        for (int tick = 0; tick < 3600 && claws == 0; ++tick) {
            wound_in_a_tick(game);
            claws += times_heard(game, "dsclaw");
        }
        CHECK(claws == 1);
        CHECK(imp.body.size == doctest::Approx(1 / scale));
    }
}

TEST_CASE("a monster hears through a portal, and finds its way round to it unseen") {
    Sketch sketch = portal_rooms(1);
    sketch.room({2512, 3000}, {2520, 3512}, 100, 292);
    sketch.polygon({{2520, 3000}, {3400, 3000}, {3400, 3512}, {2520, 3512}}, 100, 292);
    sketch.map.things = {thing_of("demon", {3300, 3060}, 0)};
    Playing game(sketch.map, {64, 256}, 180);
    game.run(60);
    CHECK_FALSE(is_awake(game, game.actor("demon")));
    fire_once(game);
    CHECK(ticks_until(game, [&] { return game.player.health < 100; }, 3600) > 0);
}

TEST_CASE("monsters find their way through the portal gun's portal") {
    for (const auto& [kind, y] :
         {std::pair("imp", 292.0), {"demon", 60}, {"cacodemon", 325}, {"baron", 140}}) {
        INFO(std::string(kind));
        Sketch sketch = doom_rooms(2);
        sketch.style(sketch.side(2, {512, 512}, {512, 0})).blocks = true;
        sketch.map.things = {thing_of(kind, {900, y}, 0)};
        MapSource source{sketch.map};
        source.choice.gives_portal_gun = true;
        Playing game(level_of(source), {200, 400});
        game.tap({.actions = {"slot_8"}});
        game.run(90);
        game.run(2, {.turn = 90});
        game.run(2, {.fire = true});
        game.run(20);
        game.run(2, {.turn = -96});
        game.run(2, {.alt_fire = true});
        REQUIRE(game.play.portals.size() == 1);
        damage(game.play, game.actor(kind), 1, ActorId::player);
        const auto has_come = [&, &monster = game.actor(kind)] {
            game.player.health = 1000;
            game.player.body.drift = {};
            return sector_id(game.level, monster.body.feet) == 1;
        };
        CHECK_MESSAGE(ticks_until(game, has_come, 20 * ticks_per_second) > 0,
                      fmt::format("it is at {:.0f}, {:.0f}, {:.0f}",
                                  game.actor(kind).body.feet.position.x,
                                  game.actor(kind).body.feet.position.y,
                                  game.actor(kind).body.feet.position.z));
    }
}

TEST_CASE("twins agree on a whole fight") {
    Sketch sketch;
    for (int i = 0; i < 9; ++i) {
        const Vec2 low{i % 3 * 320.0, std::floor(i / 3.0) * 320};
        sketch.room(low, low + Vec2{320, 320}, i == 4 ? 16 : 0, i == 2 ? 128 : 192);
    }
    sketch.map.rules = Rules::doom;
    sketch.map.start = {.at = Vec2{61, 70}, .portal_gun = false};
    sketch.map.things = {
        thing_of("imp", {803, 211}),           thing_of("shotgun_guy", {417, 809}, 270),
        thing_of("demon", {611, 523}, 225),    thing_of("cacodemon", {853, 837}, 225),
        thing_of("revenant", {149, 877}, 270), thing_of("lost_soul", {707, 97}),
        thing_of("barrel", {331, 297}),        thing_of("barrel", {367, 331}),
        thing_of("rocket_launcher", {63, 71}), thing_of("box_of_rockets", {65, 73}),
        thing_of("megasphere", {59, 67})};
    for (MapThing& thing : sketch.map.things) {
        thing.sector = SectorId{1 + static_cast<int>(thing.at.x / 320) +
                                3 * static_cast<int>(thing.at.y / 320)};
    }
    Random random(3);
    for (int round = 0; round < effort(3); ++round) {
        TwinGames games(sketch.map, random, {61, 70}, 41,
                        round == 0 ? Half::every_other : Half::random);
        for (int step = 0; step < 40; ++step) {
            games.whole.player.health = games.cut.player.health = 200;
            run_alike(games, 30,
                      {.forward = step % 8 < 2 ? 1.0 : 0.0,
                       .turn = step % 6 < 3 ? 0.61 : -0.53,
                       .fire = true});
            REQUIRE(games.whole.player.health == games.cut.player.health);
        }
        int dead = 0;
        for (std::size_t i = 0; i < games.whole.play.actors.size(); ++i) {
            CHECK(games.whole.play.actors[i].health == games.cut.play.actors[i].health);
            dead += games.whole.play.actors[i].is_dead ? 1 : 0;
        }
        CHECK(dead > 0);
        CHECK(games.unlikeness() < 0.01);
    }
}

} // namespace lintel::test
