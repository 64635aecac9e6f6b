// The player under Doom's rules: movement, weapons and items, against the figures that the Doom
// Wiki publishes.
#include "support/doom_arena.hpp"

#include "game/actors.hpp"

#include <numeric>

namespace lintel::test {
namespace {

struct WeaponFigures {
    const char* kind;
    const char* ammo;
    int cost;
    double tics; ///< From one shot to the next.
    double mean; ///< The damage of a shot that all hits.
    double most;
    double distance; ///< To the target's edge.
};

constexpr std::array weapon_figures{
    WeaponFigures{"fist", "bullets", 0, 17, 11, 20, 30},
    WeaponFigures{"chainsaw", "bullets", 0, 4, 11, 20, 30},
    WeaponFigures{"pistol", "bullets", 1, 14, 10, 15, 30},
    WeaponFigures{"shotgun", "shells", 1, 37, 70, 105, 30},
    WeaponFigures{"super_shotgun", "shells", 2, 51, 200, 300, 30},
    WeaponFigures{"chaingun", "bullets", 1, 4, 10, 15, 30},
    WeaponFigures{"rocket_launcher", "rockets", 1, 20, 90 + 117, 160 + 128, 200},
    WeaponFigures{"plasma_gun", "cells", 1, 3, 22.5, 40, 200},
    WeaponFigures{"bfg", "cells", 40, 40, 450 + 40 * 67.5, 800 + 40 * 120, 18}};

Data own(Playing& game, std::string_view name) {
    return game.field(game.play.player_actor(), name);
}

/// The player starts on these things.
Map heap_of(std::initializer_list<const char*> kinds) {
    Map map = doom_rooms(2).map;
    for (const char* const kind : kinds) {
        map.things.push_back(thing_of(kind, {64, 256}));
    }
    return map;
}

double wound_from(Playing& game, double amount, std::string_view cause = {}) {
    const double before = game.player.health;
    damage(game.play, game.play.player_actor(), amount, ActorId::none, cause);
    return before - game.player.health;
}

} // namespace

TEST_CASE("each weapon has its published rate, damage and use of ammunition") {
    constexpr int plenty = 100'000;
    const int stride = (4 + effort(4) - 1) / effort(4);
    for (std::size_t i = 0; i < weapon_figures.size(); i += slot(stride)) {
        const WeaponFigures& figures = weapon_figures[i];
        const std::string kind = figures.kind;
        INFO(kind);
        Map map = kind == "fist" || kind == "pistol" ? heap_of({}) : heap_of({figures.kind});
        map.things.push_back(thing_of("mancubus", {64 + 48 + figures.distance, 256}));
        Playing game(map, {64, 256});
        Actor& target = game.actor("mancubus");
        make_dummy(game, target);
        set_field(game, game.play.player_actor(), fmt::format("ammo.{}", figures.ammo), plenty);
        game.tap({.actions = {kind == "fist" ? "slot_1" : "run"}});
        game.run(120);
        REQUIRE(own(game, "weapon").text == kind);

        const int shots = 60;
        game.run(static_cast<int>(std::lround(shots * figures.tics * ticks_in_a_tic)) - 3,
                 {.fire = true});
        double largest = 0;
        const auto health = [&] { return target.health.value_or(0); };
        for (int tick = 0; tick < 200; ++tick) {
            const double before = health();
            game.run(1);
            largest = std::max(largest, before - health());
        }
        CHECK(plenty - own(game, "ammo")[figures.ammo].integer == shots * figures.cost);
        CHECK((1e8 - health()) / shots == doctest::Approx(figures.mean).epsilon(0.15));
        CHECK(largest <= figures.most);
    }
}

TEST_CASE("the player gathers speed, runs, slides and falls as in Doom") {
    Playing game(doom_rooms(12).map, {64, 256});
    const auto speed = [&] { return length(game.player.body.velocity.xy()); };
    game.run(60, {.forward = 1});
    CHECK(speed() == doctest::Approx(291.7 * (1 - std::pow(0.90625, 35))).epsilon(0.005));
    game.run(200, {.forward = 1, .run = true});
    CHECK(speed() == doctest::Approx(583.3).epsilon(0.001));
    const double from = game.player.body.feet.position.x;
    CHECK(game.run(200).x - from == doctest::Approx(16.67 * 0.90625 / 0.09375).epsilon(0.03));
    CHECK(speed() == 0);
    game.run(2, {.turn = 45});
    game.run(200, {.strafe = 1, .run = true});
    CHECK(speed() == doctest::Approx(466.7).epsilon(0.001));
    game.run(2, {.turn = -45});
    game.run(100, {.forward = 1, .actions = {"always_run"}});
    CHECK(speed() > 570);
    game.player.body.feet.position.z = 130;
    game.player.body.on_ground = false;
    game.run(12);
    CHECK(game.player.body.velocity.z == doctest::Approx(-35 * 35 * 0.2));
}

TEST_CASE("an empty weapon gives way to the best that is not, and keys choose among them") {
    Playing game(heap_of({"shotgun", "super_shotgun", "chainsaw"}), {64, 256});
    const auto after = [&](const Input& input) {
        game.tap(input);
        game.run(120);
        return own(game, "weapon").text;
    };
    CHECK(after({}) == "chainsaw");
    CHECK(after({.actions = {"slot_3"}}) == "super_shotgun");
    CHECK(after({.actions = {"slot_3"}}) == "shotgun");
    CHECK(after({.actions = {"slot_7"}}) == "shotgun");
    set_field(game, game.play.player_actor(), "ammo.shells", 1);
    game.run(200, {.fire = true});
    CHECK(after({}) == "pistol");
    CHECK(after({.weapon = true}) == "fist");
    CHECK(after({.actions = {"weapon_down"}}) == "pistol");
}

TEST_CASE("a level shot is helped up to a monster on a ledge, and one that is aimed is not") {
    Sketch sketch = doom_rooms(2);
    sketch.map.sectors[1].floor.z = 96;
    sketch.map.things = {thing_of("baron", {540, 256})};
    for (const double pitch : {0.0, -20.0}) {
        Playing game(sketch.map, {200, 256});
        make_dummy(game, game.actor("baron"));
        game.run(40, {.look = pitch / 40});
        game.run(12, {.fire = true});
        CHECK((game.actor("baron").health < 1e8) == (pitch == 0));
    }
}

TEST_CASE("health, armour and ammunition have Doom's amounts and limits") {
    Playing full(heap_of({"stimpack", "medikit", "health_bonus", "green_armor", "green_armor",
                          "armor_bonus"}),
                 {64, 256});
    full.run(1);
    CHECK(full.player.health == 101);
    CHECK(own(full, "armor").number == 101);
    CHECK(full.actors("green_armor").size() == 1);
    CHECK(full.actors("medikit").size() == 1);
    CHECK(wound_from(full, 90) == 60);
    full.run(1);
    CHECK(full.player.health == 41 + 10 + 25);

    Playing rich(
        heap_of({"soulsphere", "soulsphere", "blue_armor", "backpack", "box_of_bullets",
                 "cell_pack", "box_of_shells", "box_of_rockets", "blue_keycard", "red_skull_key"}),
        {64, 256});
    rich.run(1);
    CHECK(rich.player.health == 200);
    CHECK(wound_from(rich, 90) == 45);
    const Data ammo = own(rich, "ammo");
    CHECK(std::array{ammo["bullets"].number, ammo["shells"].number, ammo["rockets"].number,
                     ammo["cells"].number} == std::array{110.0, 24.0, 6.0, 120.0});
    CHECK(rich.player.keys == std::set<std::string>{"blue", "red skull"});
}

TEST_CASE("each power lasts as long as in Doom") {
    Playing game(heap_of({"invulnerability", "radiation_suit", "invisibility", "light_visor"}),
                 {64, 256});
    const auto run_until = [&](double seconds) { game.run(ticks_in(seconds) - game.play.ticks); };
    run_until(29.9);
    CHECK(wound_from(game, 50) == 0);
    run_until(30.1);
    CHECK(wound_from(game, 5) == 5);
    run_until(59.9);
    CHECK(wound_from(game, 10, "floor") == 0);
    CHECK(own(game, "is_shadow").is_true());
    run_until(60.1);
    CHECK(wound_from(game, 10, "floor") == 10);
    CHECK_FALSE(own(game, "is_shadow").is_true());
    run_until(110);
    const Shot bright = shoot(game.scene(), 64, 40);
    run_until(120.1);
    CHECK(green_of(bright.color.at(32, 21)) >
          green_of(shoot(game.scene(), 64, 40).color.at(32, 21)));

    Map map = heap_of({"berserk"});
    map.things.push_back(thing_of("baron", {130, 256}));
    Playing strong(map, {64, 256});
    make_dummy(strong, strong.actor("baron"));
    strong.run(100);
    strong.run(875, {.fire = true});
    CHECK((1e8 - strong.actor("baron").health.value_or(0)) / 30 ==
          doctest::Approx(110).epsilon(0.2));
}

TEST_CASE("barrels go off in a chain, and shots pass the pillars that stop a body") {
    Map map = heap_of({});
    map.things = {thing_of("tall_green_pillar", {150, 256}), thing_of("barrel", {400, 256}),
                  thing_of("barrel", {480, 256}), thing_of("zombieman", {540, 300}, 0)};
    Playing game(map, {64, 256});
    set_field(game, game.actor("zombieman"), "frame_ends", false);
    game.run(300, {.fire = true});
    CHECK(game.actors("barrel").empty());
    CHECK(game.actor("zombieman").is_dead);
    CHECK(game.player.health == 100);
    CHECK(game.run(60, {.forward = 1, .jump = true}).x == doctest::Approx(150 - 32).epsilon(0.01));
}

TEST_CASE("the options give the portal gun and moving light, for as long as they are on") {
    Playing game(heap_of({"plasma_gun"}), {64, 256});
    const auto lights_on = [&] {
        return std::ranges::count_if(game.world.lights(), &Light::is_on);
    };
    game.run(100, {.fire = true});
    CHECK(lights_on() == 0);
    game.run(30, {.fire = true, .actions = {"moving_light"}});
    CHECK(lights_on() > 1);
    game.run(300);
    CHECK(lights_on() == 0);
    game.run(100, {.actions = {"portal_gun", "slot_8"}});
    CHECK(own(game, "weapon").text == "portal_gun");
    game.run(100);
    CHECK(own(game, "weapon").text == "pistol");
}

} // namespace lintel::test
