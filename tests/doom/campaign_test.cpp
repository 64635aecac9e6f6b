// Whole games of Freedoom: recorded replays, a bot in every map, bosses, screens and saved games.
#include "support/doom_arena.hpp"

#include "campaign/load.hpp"
#include "core/file.hpp"
#include "game/actors.hpp"
#include "support/doom_bot.hpp"
#include "world/locate.hpp"

#include <cstdlib>
#include <sstream>

namespace lintel::test {
namespace {

Campaign campaign_in(const char* wad, const std::string& map, GameChoice choice = {}) {
    const MapAddress address{freedoom(wad), {.map = map, .game = choice}};
    LoadedLevel level = need(load_level(address, Log().report));
    std::string cause;
    const Spawn spawn = need(find_spawn(level, {}, cause));
    return {std::move(level), spawn, address,
            [](const MapAddress& next, const Report& report) { return load_level(next, report); }};
}

void play_step(Campaign& campaign, const ReplayStep& step) {
    for (int tick = 0; tick < step.ticks && !campaign.play().events.exit; ++tick) {
        campaign.advance(step.each_tick());
    }
}

int dead_in(const GameState& play) {
    int count = 0;
    play.actors.for_each([&](const Actor& actor) { count += actor.is_dead ? 1 : 0; });
    return count;
}

/// Presses use every second until the screens have gone. Gives their kinds.
std::vector<std::string> pages_shown(Campaign& campaign) {
    std::vector<std::string> kinds;
    for (int tick = 0; campaign.play().is_paused && tick < 20'000; ++tick) {
        const std::string kind =
            campaign.play().script->get({}, "state.pages").items.at(0)["kind"].text;
        kinds.insert(kinds.end(), kinds.empty() || kinds.back() != kind ? 1 : 0, kind);
        campaign.advance({.use = tick % 60 == 30});
        REQUIRE_FALSE(campaign.failure());
    }
    return kinds;
}

struct DoomRun {
    const char* wad;
    const char* map;
    int skill;
    const char* exit;
    int least_kills;
    const char* route;

    [[nodiscard]] std::filesystem::path file() const {
        return source_dir() / "maps/replays" / fmt::format("{}-{}.replay", wad, lowercase(map));
    }
};

constexpr std::array doom_runs{
    DoomRun{"freedoom1", "E1M1", 3, "e1m2", 10,
            "-105 262 135 40 248 100 300 166 948 166 1007 60 1014 -107 1154 -283 1271 -290 1469 "
            "-488 1520 -470 1335 -282 1279 -272 1445 -272 1465 -366 2081 -330 2081 -200 2080 -100 "
            "2080 -100 2140 -366 2355 -161 2368 205 2368 290 2268 304 2268 526 2203 585 2333 592 "
            "2407 514 2590 691 2600 761 2317 1044 2148 1112 2006 1137 1797 1268 1002 1264 649 910 "
            "592 933 576 1066 505 1072 208 1368 205 1483 121 1568 -20 1426 -233 1416 -233 1316 "
            "-162 1245 -205 1202 -304 1200 -350 1280 -420 1280"},
    DoomRun{"freedoom2", "MAP01", 3, "map02", 5,
            "753 -159 809 -103 881 -103 945 -39 985 -39 1185 161 1297 169 1321 57 1465 -87 1625 "
            "-87 1665 -127 1641 -159 1540 -159 1809 -167 1873 -183 1897 -207 1905 -775 1833 -847 "
            "1513 -880 1225 -1007 601 -1007 465 -855 345 -855 216 -760 216 -690 216 -600"},
    DoomRun{"freedoom1", "E1M8", 1, "", 2,
            "2521 305 2689 305 2753 257 2657 129 2473 -55 2464 -224 2473 -279 2441 -303 2233 -303 "
            "2137 -399 1841 -399 1728 -270 1849 -399 3081 -399 3200 -265 3089 -399 3089 -463 2849 "
            "-719 2849 -2039 2809 -2079 2641 -2079 2585 -2119 2585 -2247 2529 -2303 2529 -2479 "
            "2489 -2535 2185 -2527 2113 -2599 1665 -2599 1593 -2527 1289 -2535 1249 -2495 1241 "
            "-2303 1209 -2271 1097 -2271 1057 -2231 1057 -2119 1025 -2087 841 -2079 801 -2039 801 "
            "-1519 793 -1263 745 -1215 745 -815 617 -623 425 -431 100 -400 425 -400 417 -159 425 "
            "-400 -250 -400 100 -450 425 -431 617 -623 745 -815 800 -1500 1020 -1550 800 -1500 745 "
            "-815 617 -623 425 -431 345 -87 345 73 377 105 737 105 801 217 960 330"}};

std::optional<Replay> try_run(const DoomRun& run, int seed) {
    std::vector<Vec2> route;
    std::istringstream numbers(run.route);
    for (Vec2 point; numbers >> point.x >> point.y;) {
        route.push_back(point);
    }
    Replay replay{.map = {fmt::format("{}.wad", run.wad), run.map}, .choice = {run.skill}};
    Campaign campaign = campaign_in(run.wad, run.map, replay.choice);
    DoomBot bot(seed, std::move(route));
    GameState& play = campaign.play();
    while (!play.events.exit && play.player.is_alive() && campaign.ticks() < 15'000) {
        const int before = campaign.ticks();
        ReplayStep& step = replay.steps.emplace_back(bot.decide(play));
        play_step(campaign, step);
        step.ticks = play.events.exit && step.input.turn == 0 && step.input.look == 0
                         ? campaign.ticks() - before
                         : step.ticks;
    }
    MESSAGE(std::string(run.map), " seed ", seed, ": tick ", campaign.ticks(), " at ",
            play.player.body.feet.position.x, ", ", play.player.body.feet.position.y, ", health ",
            play.player.health, ", kills ", dead_in(play));
    return play.events.exit && dead_in(play) >= run.least_kills ? std::optional(replay)
                                                                : std::nullopt;
}

void require_all_inside(const GameState& play) {
    play.actors.for_each([&](const Actor& actor) {
        const Place feet = play.body_of(actor).feet;
        const Clearance room = clearance_at(play.world, feet.sector, feet.position.xy());
        const bool is_inside =
            nudged_inside(play.world, feet.sector, feet.position.xy(), {1, 0}) &&
            (actor.traits.physics != Physics::dynamic || actor.is_dead || !actor.traits.is_solid ||
             (feet.position.z > room.floor - 1 && feet.position.z < room.ceiling + 1));
        if (!is_inside) {
            FAIL(actor.kind->name, " ", number_of(actor.id), " is outside at ", feet.position.x,
                 ", ", feet.position.y, ", ", feet.position.z);
        }
    });
}

void kill_all(Campaign& campaign, std::string_view kind, int ticks) {
    GameState& play = campaign.play();
    play.actors.for_each([&](Actor& actor) {
        damage(play, actor, actor.kind->name == kind ? actor.health.value_or(0) : 0);
    });
    for (int tick = 0; tick < ticks && !play.events.exit; ++tick) {
        play.player.health = 100;
        campaign.advance({});
    }
}

double lowest_floor_of(const GameState& play, const std::string& tag) {
    return play.world.sector(play.logic.tags.at(tag).sectors.front()).floor.z;
}

} // namespace

TEST_CASE("record the Doom replays again" * doctest::skip()) {
    for (const DoomRun& run : doom_runs) {
        std::optional<Replay> replay;
        for (int seed = 1; !replay && seed <= 40; ++seed) {
            replay = try_run(run, seed);
        }
        CHECK(replay);
        if (replay) {
            put_file(
                run.file(),
                fmt::format("# Freedoom's {}, fought through to its exit. A bot played it.\n{}",
                            run.map, format_replay(*replay)));
        }
    }
}

TEST_CASE("the replays fight through E1M1, MAP01 and the bosses of E1M8") {
    if (!has_known_freedoom()) {
        return;
    }
    for (const DoomRun& run : std::span(doom_runs).first(slot(std::min(effort(3), 3)))) {
        INFO(std::string(run.map));
        const Replay replay = need(load_replay(run.file(), Log().report));
        CHECK(replay.choice.skill == run.skill);
        Campaign campaign = campaign_in(run.wad, run.map, replay.choice);
        for (const ReplayStep& step : replay.steps) {
            play_step(campaign, step);
        }
        REQUIRE(campaign.play().events.exit == run.exit);
        CHECK(dead_in(campaign.play()) >= run.least_kills);
        const Data ammo = campaign.play().script->get({}, "player.ammo");
        const double health = campaign.play().player.health;
        const bool is_last = std::string_view(run.exit).empty();
        CHECK(pages_shown(campaign) == (is_last
                                            ? std::vector<std::string>{"tally", "story", "picture"}
                                            : std::vector<std::string>{"tally", "entering"}));
        CHECK(lowercase(campaign.level().name) == (is_last ? lowercase(run.map) : run.exit));
        CHECK(campaign.play().script->get({}, "player.ammo") == ammo);
        CHECK(campaign.play().player.health == health);
    }
}

TEST_CASE(
    "a bot plays Freedoom's maps for a minute each, with no error and nobody out of the map") {
    const int stride = (68 + effort(14) - 1) / effort(14);
    int maps = 0;
    int kills = 0;
    for (const char* const wad : {"freedoom1", "freedoom2"}) {
        for (const std::string& map : need(maps_in(freedoom(wad)))) {
            if (maps++ % stride != 0) {
                continue;
            }
            INFO(map);
            Campaign campaign = campaign_in(wad, map, {1 + maps % 5, true, maps % 3 == 0});
            DoomBot bot(maps);
            while (campaign.ticks() < 60 * ticks_per_second && !campaign.play().events.exit) {
                campaign.play().player.health = std::max(campaign.play().player.health, 1000.0);
                play_step(campaign, bot.decide(campaign.play()));
                REQUIRE_MESSAGE(!campaign.failure(),
                                to_string(campaign.failure().value_or(Message{})));
                campaign.ticks() % 60 == 0 ? require_all_inside(campaign.play()) : void();
            }
            kills += dead_in(campaign.play());
        }
    }
    CHECK(maps == 68);
    CHECK(kills >= 100 / stride);
}

TEST_CASE("the last boss of a kind opens the way") {
    if (!has_known_freedoom()) {
        return;
    }
    Campaign simple = campaign_in("freedoom2", "MAP07");
    const double wall = lowest_floor_of(simple.play(), "tag_666");
    kill_all(simple, "arachnotron", 300);
    CHECK(lowest_floor_of(simple.play(), "tag_666") == wall);
    CHECK(std::ranges::count(simple.play().machinery.is_spent, true) == 1);
    kill_all(simple, "mancubus", 300);
    CHECK(lowest_floor_of(simple.play(), "tag_666") < wall - 64);

    Campaign tower = campaign_in("freedoom1", "E2M8");
    kill_all(tower, "cyberdemon", 600);
    CHECK(tower.play().events.exit == "");
}

TEST_CASE("MAP30 spawns monsters, and rockets through the hole win the game") {
    Campaign campaign = campaign_in("freedoom2", "MAP30");
    GameState& play = campaign.play();
    Actor& player = play.player_actor();
    const auto stand_at = [&](Vec3 at) {
        put_actor(play, player, {{sectors_at(play.world, at.xy()).front(), at}, 90});
        play.player.body.velocity = {};
        play.player.health = 1000;
    };
    const auto run = [&](Vec3 at, int ticks, const Input& input) {
        for (int tick = 0; tick < ticks && !play.events.exit; ++tick) {
            stand_at(at);
            campaign.advance(input);
        }
    };
    const int first = play.next_actor;
    run({544, 1120, 0}, 120, {});
    const Vec3 before_the_hole{-2208, 3580, 236};
    run(before_the_hole, 900, {});
    int spawned = 0;
    play.actors.for_each([&](Actor& actor) {
        const bool is_new =
            number_of(actor.id) >= first && actor.kind->find_field("ambush") != nullptr;
        spawned += is_new ? 1 : 0;
        damage(play, actor, actor.kind->find_field("ambush") != nullptr ? 5000 : 0);
    });
    CHECK(spawned >= 2);
    play.script->set({}, "player.ammo.rockets", 20);
    run(before_the_hole, 900, {.fire = true});
    REQUIRE(play.events.exit == "");
    CHECK(pages_shown(campaign) == std::vector<std::string>{"tally", "story", "cast"});
}

TEST_CASE("a game that is saved in a fight goes on the same, at its own skill") {
    Campaign campaign = campaign_in("freedoom2", "MAP02", {4, true, true});
    DoomBot bot(5);
    while (campaign.ticks() < 900) {
        campaign.play().player.health = 200;
        play_step(campaign, bot.decide(campaign.play()));
    }
    const Log log;
    const SavedGame saved =
        need(decode_save(encode_save(need(campaign.save(log.report))), log.report));
    Campaign loaded = campaign_in("freedoom2", "MAP01");
    REQUIRE_MESSAGE(loaded.load(saved, log.report), log.text());
    CHECK(loaded.level().choice == GameChoice{4, true, true});
    while (campaign.ticks() < 1500) {
        const ReplayStep step = bot.decide(campaign.play());
        play_step(campaign, step);
        play_step(loaded, step);
    }
    CHECK(dead_in(campaign.play()) > 0);
    REQUIRE(loaded.play().actors.size() == campaign.play().actors.size());
    for (std::size_t i = 0; i < loaded.play().actors.size(); ++i) {
        CHECK(loaded.play().actors[i].body.feet == campaign.play().actors[i].body.feet);
        CHECK(loaded.play().actors[i].health == campaign.play().actors[i].health);
    }
    CHECK(loaded.play().player.body.feet == campaign.play().player.body.feet);
}

} // namespace lintel::test
