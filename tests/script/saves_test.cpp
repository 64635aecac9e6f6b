// Saved games, checkpoints, what goes on to the next level, and the hot reload of scripts.
// tools/scripts_test.py loads saves in new processes.
#include "campaign/replay.hpp"
#include "core/data_text.hpp"
#include "map/sector_file.hpp"
#include "support/playing.hpp"

namespace lintel::test {
namespace {

std::optional<LoadedLevel> load_for_campaign(const MapAddress& address, const Report& report) {
    return load_level(address, report);
}

Campaign campaign_in(const LoadedLevel& level, const std::filesystem::path& path = {}) {
    std::string cause;
    return {level, need(find_spawn(level, {}, cause)), {path}, load_for_campaign};
}

const LoadedLevel& sample_level() {
    static const LoadedLevel level =
        need(load_level({source_dir() / "tests/format-1/scripted/game.sectors"}, Log().report));
    return level;
}

/// Two rooms and a script, on disk.
struct GameFolder {
    explicit GameFolder(const std::string& script) {
        map.start.at = {64, 128};
        map.script = "game.lua";
        put_file(path, format_map(map));
        put_file(folder / "game.lua", script);
    }

    [[nodiscard]] LoadedLevel level() const { return need(load_level({path}, Log().report)); }
    [[nodiscard]] Campaign start() const { return campaign_in(level(), path); }

    Folder folder;
    std::filesystem::path path = folder / "first.sectors";
    Map map = row_of_rooms(2).map;
};

std::string log_after(Campaign& campaign, int ticks, const Input& input = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
        campaign.advance(input);
    }
    std::string text = campaign.failure() ? to_string(need(campaign.failure())) : "";
    for (const auto& entry : campaign.play().events.log) {
        text += json_of(entry.second);
    }
    return text;
}

Input restless_input(Random& random) {
    return {.forward = random.between(-0.5, 1),
            .strafe = random.between(-1, 1),
            .turn = random.between(-6, 6),
            .look = random.between(-0.5, 0.5),
            .jump = random.chance(0.2),
            .crouch = random.chance(0.1),
            .fire = random.chance(0.4),
            .use = random.chance(0.4),
            .alt_fire = random.chance(0.3),
            .weapon = random.chance(0.2)};
}

TEST_CASE(
    "a game that is saved at any tick of random play, and loaded, goes on just as it would have") {
    for (int seed = 0; seed < effort(12); ++seed) {
        CAPTURE(seed);
        Random random(slot(seed));
        Campaign steady = campaign_in(sample_level());
        Campaign loaded = campaign_in(sample_level());
        steady.camera = loaded.camera = seed % 2 == 0 ? "first" : "third";
        const Log log;
        Input input;
        for (int tick = 0; tick < 900; ++tick) {
            CAPTURE(tick);
            input = tick % 20 == 0 ? restless_input(random) : input;
            REQUIRE(log_after(steady, 1, input) == log_after(loaded, 1, input));
            REQUIRE(steady.play().player.body.feet == loaded.play().player.body.feet);
            if (random.chance(0.02)) {
                const std::string bytes = encode_save(need(loaded.save(log.report)));
                REQUIRE_MESSAGE(loaded.load(need(decode_save(bytes, log.report)), log.report),
                                log.text());
            }
        }
        CHECK(!steady.failure());
        CHECK(json_of(need(steady.save(log.report)).state()) ==
              json_of(need(loaded.save(log.report)).state()));
        const auto picture_of = [](const Campaign& game) {
            return hash_of(
                shoot(game.director().stage(game.play(), game.framing(90), false), 160, 100).color);
        };
        CHECK(picture_of(steady) == picture_of(loaded));
    }
}

TEST_CASE("format 1: a saved game goes on as the game that it was saved from") {
    const std::filesystem::path folder = source_dir() / "tests/format-1/scripted";
    const Log log;
    Campaign loaded = campaign_in(sample_level());
    REQUIRE_MESSAGE(loaded.load(need(read_save(folder / "game.save", log.report)), log.report),
                    log.text());
    CHECK(loaded.ticks() == 203);
    CHECK(loaded.play().portals.size() == 1);

    Campaign played = campaign_in(sample_level());
    for (const ReplayStep& step : need(load_replay(folder / "game.replay", log.report)).steps) {
        log_after(played, step.ticks, step.each_tick());
    }
    CHECK(log_after(loaded, 120) == log_after(played, 120));
    CHECK(length(loaded.play().player.body.feet.position -
                 played.play().player.body.feet.position) < 0.01);
}

TEST_CASE("a save that is damaged, later or for another map is refused, and play goes on") {
    const GameFolder game(
        "local n = 0 lintel.on('tick', function() n = n + 1 lintel.log('n', n) end)");
    Campaign campaign = game.start();
    const std::string good = encode_save(need(campaign.save(Log().report)));
    std::string flipped = good;
    flipped[good.size() / 2] ^= 1;
    std::string later = good;
    later[save_signature.size()] = '2';
    SavedGame wrong = need(campaign.save(Log().report));
    wrong.set_state(Data::table({{"start", wrong.state()["start"]}, {"now", Data::table()}}));
    GameFolder other("");
    other.map.sectors[1].floor.z = 8;
    put_file(other.path, format_map(other.map));
    int ticks = 0;
    for (const auto& [bytes, cause] :
         {std::pair<std::string, std::string>{good.substr(0, good.size() - 1), "cut short"},
          {"", "cut short"},
          {flipped, "damaged"},
          {later, "later release"},
          {"format = 1", "not a saved game"},
          {encode_save(wrong), "damaged"},
          {encode_save(need(other.start().save(Log().report))), "has changed"},
          {encode_save(need(campaign_in(sample_level(), "scripted.sectors").save(Log().report))),
           "not this map"}}) {
        const Log log;
        const std::optional<SavedGame> saved = decode_save(bytes, log.report);
        CHECK((!saved || !campaign.load(*saved, log.report)));
        CHECK_MESSAGE(log.has(cause), log.text());
        CHECK(log_after(campaign, 1) == std::to_string(++ticks));
    }
    CHECK(!campaign.level().materials.all().empty());
}

TEST_CASE("a value that cannot be saved is an error that names its field") {
    const GameFolder game("lintel.on('tick', function()\n local n = 0\n lintel.state.bag = { count "
                          "= function() return n end } end)");
    Campaign campaign = game.start();
    log_after(campaign, 1);
    const Log log;
    CHECK(!campaign.save(log.report));
    CHECK_MESSAGE(log.has("lintel.state.bag.count"), log.text());
}

TEST_CASE("state goes on to the next level, a death returns to the checkpoint, and a save finds "
          "its level") {
    GameFolder game(R"(
        local player, own = lintel.player, 0
        lintel.state.coins = 0
        lintel.on("tick", function()
          if lintel.input.pressed("jump") then lintel.state.coins, player.hat, own = lintel.state.coins + 1, "red", own + 1 end
          if lintel.input.pressed("run") then lintel.exit("second") end
          if lintel.input.pressed("crouch") then lintel.checkpoint() end
          if lintel.input.pressed("alt_fire") then lintel.restart() end
          lintel.log("all", { lintel.state.coins, player.hat or "none", own, lintel.level().name })
        end))");
    game.map.name = "Second";
    put_file(game.folder / "second.sectors", format_map(game.map));
    Campaign campaign = game.start();
    const auto tap = [&](const Input& input) {
        log_after(campaign, 1, input);
        return log_after(campaign, 1);
    };
    tap({.jump = true});
    CHECK(tap({.run = true}) == R"([1, "red", 0, "Second"])");
    tap({.jump = true});
    CHECK(tap({.alt_fire = true}) == R"([1, "red", 0, "Second"])");
    tap({.jump = true});
    tap({.crouch = true});
    tap({.jump = true});

    const Log log;
    const SavedGame saved = need(campaign.save(log.report));
    campaign = game.start();
    REQUIRE_MESSAGE(campaign.load(saved, log.report), log.text());
    CHECK(tap({}) == R"([3, "red", 2, "Second"])");
    CHECK(tap({.alt_fire = true}) == R"([2, "red", 1, "Second"])");
    REQUIRE(campaign.start_over(log.report));
    CHECK(tap({}) == R"([0, "none", 0, "first"])");
}

TEST_CASE("a reloaded script has its new code and constants, and the state that play made, even "
          "after an error") {
    const auto script = [](int step, std::string_view fault) {
        return fmt::format(R"(
            local step, total = {}, 0
            lintel.actor("rat", {{ mesh = "rat", radius = step, tick = function(self) self.age = (self.age or 0) + 1 end }})
            lintel.on("start", function() lintel.state.rat = lintel.spawn("rat", {{ x = 400, y = 99 }}) end)
            lintel.on("tick", function()
              if lintel.ticks() == 5 then {} end
              total = total + step
              lintel.log("all", {{ total, lintel.state.rat.age or 0, lintel.state.rat.radius, #lintel.find("rat") }})
            end))",
                           step, fault);
    };
    const GameFolder game(script(1, "error('oops')"));
    Campaign campaign = game.start();
    CHECK(log_after(campaign, 20).find("game.lua:6: error: oops") != std::string::npos);
    put_file(game.folder / "game.lua", script(10, ""));
    campaign.replace(game.level());
    CHECK(log_after(campaign, 2) == "[25, 6, 10, 1]");
    CHECK(campaign.reloads() == 0);
    CHECK(campaign.messages.empty());
}

} // namespace
} // namespace lintel::test
