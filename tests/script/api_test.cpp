// The rest of the game API: the level, timers, menus, drawing, sound, and its reference.
#include "asset/draw_text.hpp"
#include "campaign/listener.hpp"
#include "game/hud.hpp"
#include "script/lua_script.hpp"
#include "support/playing.hpp"

#include <sstream>

namespace lintel::test {
namespace {

LoadedLevel scripted_rooms(const std::string& script, Map map = row_of_rooms(2).map) {
    return level_of(with_script(std::move(map), script));
}

TEST_CASE("the annotations describe every function and property") {
    std::istringstream lines(contents_of(source_dir() / "maps/scripts/annotations/lintel.lua"));
    std::set<std::string> described;
    std::string owner;
    for (std::string line; std::getline(lines, line);) {
        const auto word_after = [&](std::string_view start) {
            return line.substr(start.size(),
                               line.find_first_of(" ?(", start.size()) - start.size());
        };
        if (line.starts_with("---@class ")) {
            owner = word_after("---@class ");
            owner = owner == "Traits" ? "Actor" : owner.substr(0, owner.find(':'));
        } else if (line.starts_with("---@field ")) {
            described.insert(owner + '.' + word_after("---@field "));
        } else if (line.starts_with("function ")) {
            described.insert(word_after(line.starts_with("function lintel.") ? "function lintel."
                                                                             : "function "));
        }
    }
    std::string checks;
    for (const std::string& name : described) {
        checks += name.front() >= 'a'
                      ? fmt::format("assert(lintel.{0}, '{0}')\n",
                                    name.starts_with("lintel.") ? name.substr(7) : name)
                      : "";
    }
    for (const std::string& name : api_names()) {
        CHECK_MESSAGE(described.contains(name), name);
    }
    CHECK(scripted_rooms(checks).map->script == "game.lua");
}

TEST_CASE("timers ring on time, repeat, and can be cancelled") {
    Playing game(scripted_rooms(R"(
        lintel.state.rung = {}
        lintel.on("ring", function(word) table.insert(lintel.state.rung, word .. lintel.ticks()) end)
        local function stop() lintel.cancel("ring") end
        lintel.on("start", function()
          lintel.every(0.5, "ring", "a") lintel.after(0.25, "ring", "b") lintel.after(1.25, stop) lintel.after(2, "ring", "c")
        end))"),
                 Vec2{64, 128});
    game.run(3 * ticks_per_second);
    CHECK(game.state("rung") == Data::list({"b15", "a30", "a60"}));
}

TEST_CASE("dialogue stops the level, and goes on by use or by a choice") {
    Playing game(scripted_rooms(R"(
        lintel.on("answer", function(text, number) lintel.state.answer = text .. number end)
        lintel.on("start", function() lintel.dialogue { speaker = "Señora", "One", "Two", choices = { "Sí", "No" }, done = "answer" } end))"),
                 Vec2{64, 128});
    CHECK(game.run(10, {.forward = 1}).x == 64);
    CHECK(need(game.play.menu).text == "One");
    game.run(5, {.use = true});
    CHECK(need(game.play.menu).items == std::vector<std::string>{"Sí", "No"});
    game.run(1, {.choice = 3});
    game.run(1, {.choice = 2});
    CHECK(game.state("answer").text == "No2");
    CHECK(game.run(10, {.forward = 1}).x > 64);
}

TEST_CASE("a script works sectors, doors, lights and cameras, and changes the player's rules") {
    Sketch sketch = row_of_rooms(3);
    sketch.map.sectors[2].tags = {"lift"};
    sketch.map.doors = {
        {.where = sketch.side(1, {256, 0}, {256, 256}), .locked = true, .tag = "gate"}};
    sketch.map.rules = Rules::none;
    Playing game(scripted_rooms(R"(
        lintel.kinds.player.walk_speed = 60
        lintel.on("start", function()
          lintel.move("lift", { by = 32, speed = 64 })
          lintel.sector(1).light = 40
          lintel.doors("gate")[1]:open()
          lintel.add_light(lintel.player, { color = "#ff0000" })
          lintel.camera({ sector = 2, x = 300, y = 10, z = 90 }, 60)
          assert(not lintel.kinds.drone)
        end))",
                                sketch.map),
                 Vec2{64, 128});
    CHECK(game.run(ticks_per_second + 5, {.forward = 1, .fire = true}).x == doctest::Approx(129));
    CHECK(game.sector(3).floor.height.at({}) == 32);
    CHECK(game.sector(1).light == 40);
    CHECK(game.world.doors()[0].open == 1);
    CHECK(game.world.lights().at(0).color == Vec3{1, 0, 0});
    CHECK(game.framing().view.eye.position == Vec3{300, 10, 90});
    CHECK(game.world.decals().is_empty());
}

TEST_CASE("poses and traces go through portals, and a script can join two walls") {
    Random random(5);
    Sketch sketch = row_of_rooms(2);
    sketch.map.markers = {{.sector = SectorId{2}, .at = {400, 128}, .name = "far"}};
    TwinGames games(with_script(sketch.map, R"(
        lintel.on("start", function()
          local state, far = lintel.state, lintel.marker("far")
          state.apart = (far - lintel.player.pos).distance
          state.gap = (lintel.player.pos:ahead(336) - far).distance
          assert((lintel.spawn("prop", far) - lintel.player).distance > 330)
          lintel.find("prop")[1]:remove()
          state.range = lintel.trace(lintel.player).distance
        end))"),
                    random, {64, 128});
    for (const Playing* const game : {&games.whole, &games.cut}) {
        CHECK(game->state("apart").number == doctest::Approx(336));
        CHECK(game->state("gap").number < 1e-6);
        CHECK(game->state("range").number == doctest::Approx(448));
    }
    const SideRef west = sketch.side(1, {0, 0}, {0, 256});
    const SideRef east = sketch.side(2, {512, 0}, {512, 256});
    Playing loop(scripted_rooms(
                     fmt::format("lintel.on('start', function() lintel.connect({{ sector = 1, wall "
                                 "= {{ {}, {} }} }}, {{ sector = 2, wall = {{ {}, {} }} }}) end)",
                                 number_of(west.wall.from), number_of(west.wall.to),
                                 number_of(east.wall.from), number_of(east.wall.to)),
                     sketch.map),
                 Vec2{64, 128});
    CHECK(loop.run(2 * ticks_per_second, {.forward = 1}).x == doctest::Approx(64 + 600 - 512));
}

TEST_CASE("a HUD is drawn in points at any size, and a game can replace the standard one") {
    const Playing game(scripted_rooms(R"(
        lintel.assets { materials = { "checker" } }
        lintel.off("draw", "crosshair")
        lintel.on("draw", "health", function()
          lintel.draw.rect { anchor = "bottom_right", x = -10, y = -10, width = 100, height = 50, color = "#00ff00" }
          lintel.draw.image("checker", { width = 64 })
        end))"),
                       Vec2{64, 128});
    for (const int scale : {1, 2}) {
        Image screen(1280 * scale, 720 * scale);
        draw_hud(screen.canvas(), game.play, game.framing(), 1);
        const auto count_where = [&](auto test) {
            return std::ranges::count_if(screen.pixels,
                                         [&](Pixel pixel) { return test(pixel & 0xffffffU); });
        };
        CHECK(count_where([](Pixel color) { return color == 0x00ff00; }) ==
              100 * 50 * scale * scale);
        CHECK(green_of(screen.at(1265 * scale, 705 * scale)) == 255);
        CHECK(count_where([](Pixel color) { return color != 0; }) ==
              (100 * 50 + 64 * 64) * scale * scale);
    }
}

TEST_CASE("text is UTF-8: each letter has its own picture, and lines wrap between words") {
    std::set<std::string> pictures;
    const std::array letters{"n", "ñ", "?", "w", "u", "Ж", "λ"};
    for (const char* const letter : letters) {
        Image image(32, 32);
        draw_text(image.canvas(), {4, 4}, letter, {});
        pictures.insert(hash_of(image));
    }
    CHECK(pictures.size() == letters.size());
    CHECK(missing_letters("Señora Жλ", Font::regular()) == "");
    CHECK(missing_letters("a猫", Font::regular()) == "猫");
    CHECK(wrapped("Señora Señora Señora", {}, text_size("Señora Señora", {}).x + 1) ==
          "Señora Señora\nSeñora");
}

/// The mean square of one channel, over some ticks.
double loudness_of(Campaign& campaign, Listener& listener, int ticks, const Volumes& volumes = {},
                   std::size_t channel = 0) {
    double sum = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        campaign.advance({});
        const SoundBlock block = listener.hear(campaign, volumes);
        for (std::size_t i = channel; i < block.size(); i += 2) {
            sum += 1.0 * block[i] * block[i];
        }
    }
    return sum / ticks / frames_per_tick;
}

TEST_CASE("music streams in stereo, loops, fades, and has a volume of its own") {
    const MapSource source = with_script(row_of_rooms(1).map, R"(
        lintel.assets { music = { tone = "tone.wav" } }
        local function hush() lintel.music(nil, { fade = 1 }) end
        lintel.on("start", function() lintel.music("tone", { fade = 0 }) lintel.after(3, hush) end))");
    std::vector<std::int16_t> left_only(sample_rate / 2);
    for (std::size_t i = 0; i < left_only.size(); i += 2) {
        left_only[i] = i % 200 < 100 ? 4000 : -4000;
    }
    put_file(source.images.folder / "tone.wav", encode_wav(left_only));
    Campaign campaign(level_of(source), {SectorIndex{0}, {64, 128}});
    Listener listener;
    const double full = loudness_of(campaign, listener, 60);
    CHECK(full == doctest::Approx(4000.0 * 4000).epsilon(0.1));
    CHECK(loudness_of(campaign, listener, 30, {}, 1) == 0);
    CHECK(loudness_of(campaign, listener, 30, {.effects = 0}) ==
          doctest::Approx(full).epsilon(0.05));
    CHECK(loudness_of(campaign, listener, 60, {.music = 0.5}) ==
          doctest::Approx(full / 4).epsilon(0.1));
    CHECK(loudness_of(campaign, listener, 62) == doctest::Approx(full / 3).epsilon(0.15));
    CHECK(loudness_of(campaign, listener, 10) == 0);
}

TEST_CASE("a sound can be changed and stopped") {
    Campaign campaign(scripted_rooms(R"(
        local motor
        local function soften() motor.volume = 0.25 end
        local function stop() motor:stop() assert(not motor.playing) end
        lintel.on("start", function()
          motor = lintel.play_sound("motor", nil, { loop = true, volume = 0.5 })
          lintel.after(2, soften) lintel.after(4, stop)
        end))"),
                      {SectorIndex{0}, {64, 128}});
    Listener listener;
    const double full = loudness_of(campaign, listener, 120);
    CHECK(loudness_of(campaign, listener, 120) == doctest::Approx(full / 4).epsilon(0.2));
    CHECK(loudness_of(campaign, listener, 30) < full / 20);
    CHECK(loudness_of(campaign, listener, 10) == 0);
    CHECK(!campaign.failure());
}

} // namespace
} // namespace lintel::test
