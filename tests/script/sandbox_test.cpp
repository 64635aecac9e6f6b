// What a script cannot do, and the parts of Lua's library that are replaced so that it runs alike
// every time.
#include "support/playing.hpp"

namespace lintel::test {
namespace {

/// The first error, from loading or from a few ticks of play; empty if there is none.
std::string error_of(const std::string& script) {
    const Log log;
    std::optional<LoadedLevel> level =
        compile_level(with_script(row_of_rooms(2).map, script), log.report);
    if (!level) {
        return log.text();
    }
    Campaign campaign(std::move(*level), {SectorIndex{0}, {64, 128}});
    for (int tick = 0; tick < 3; ++tick) {
        campaign.advance({});
    }
    return campaign.failure() ? to_string(need(campaign.failure())) : "";
}

void check_error(const std::string& script, std::string_view cause, int line = 1) {
    const std::string error = error_of(script);
    INFO(script, "\n", error);
    CHECK(error.find(fmt::format("game.lua:{}: error", line)) != std::string::npos);
    CHECK(error.find(cause) != std::string::npos);
}

TEST_CASE("an endless loop is stopped, wherever it is and whatever catches errors") {
    // Under an emulator, the limit on time may come first.
    const char* const limit = LINTEL_IS_SLOW != 0 ? "is this loop endless?" : "instructions";
    for (const char* const loop :
         {"while true do end", "while true do pcall(function() while true do end end) end",
          "xpcall(error, function() while true do end end)",
          "string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')", "table.move({}, 1, 1 << 30, 2)"}) {
        check_error(loop, limit);
    }
    check_error("lintel.on('tick', function()\n while true do lintel.find() end end)", limit, 2);
    check_error("local function deep() return 1 + deep() end deep()", "overflow");
}

TEST_CASE("a memory bomb is stopped") {
    check_error("local s = 'x' while true do s = s .. s end", "memory");
    check_error("local s = ('x'):rep(1 << 40)", "memory");
    check_error(
        "local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(1 << 20) .. #t end) end",
        "limit");
}

TEST_CASE("a script reaches no file but other scripts in its folder") {
    for (const char* const name :
         {"io", "os", "debug", "package", "load", "loadfile", "dofile", "string.dump"}) {
        CHECK(error_of(fmt::format("assert({} == nil)", name)) == "");
    }
    check_error("io.open('notes.txt')", "io");
    check_error("require('../other')", "not the name of a script");
    check_error("require('/other')", "not the name of a script");
    check_error("require('os')", "there is no");
    CHECK(error_of("\x1bLua").find("game.lua") != std::string::npos);
}

TEST_CASE("a map's own modules are apart from Lintel's") {
    const MapSource source = with_script(
        row_of_rooms(1).map, "lintel.state.got = require('basics') + require('lib.more')");
    std::filesystem::create_directories(source.images.folder / "lib");
    put_file(source.images.folder / "basics.lua", "\xef\xbb\xbfreturn 40\r\n");
    put_file(source.images.folder / "lib/more.lua", "return 2");
    CHECK(Playing(level_of(source), Vec2{128, 128}).state("got") == Data(42));
}

TEST_CASE("an error names the script's own line, and the cause") {
    check_error("local a = 1\nlocal b = = 2", "unexpected symbol", 2);
    check_error("lintel.actor('rat', { radius = 'wide' })", R"("radius" must be a number)");
    check_error("\nlintel.actor('rat', { mesh = 'ratt' })", "ratt", 2);
    check_error("lintel.spawn('drone', lintel.player)", "has not started");
    check_error("lintel.state = lintel.state or {}\nlintel.state = {}", "cannot be replaced", 2);
    check_error("lintel.kinds.player.tick = function(self) self.x = 1 end",
                "(in tick of player 0)");
    check_error("lintel.on('tick', function() lintel.add_light(lintel.player).colour = 1 end)",
                R"(mean "color")");
    check_error("lintel.on('tick', function()\nlintel.spawn('dorne', lintel.player) end)", "drone",
                2);
    check_error("lintel.on('tick', function()\nlintel.after(1, function() end) end)",
                "cannot be saved", 2);
    check_error("lintel.on('tick', function()\nlintel.player:after(1, 'nap') end)",
                R"(no function "nap")", 2);
    check_error("lintel.on('tick', function()\nlintel.player.velocity = { 0 / 0, 0 } end)", "NaN",
                2);
    check_error("lintel.on('tick', function()\nlintel.draw.text('x') end)", "draw", 2);
    check_error("lintel.on('tick', function()\nlintel.trace(lintel.player, { rnage = 1 }) end)",
                "range", 2);
}

TEST_CASE("tables are visited in one order, sorting is stable, and no address shows") {
    CHECK(error_of(R"(
        local keys, first, second = {}, {}, {}
        for key in pairs({ zebra = 1, [2] = 1, apple = 1, [1] = 1, [-5] = 1 }) do keys[#keys + 1] = key end
        assert(table.concat(keys, ' ') == '-5 1 2 apple zebra', table.concat(keys, ' '))
        assert(next({ [second] = 1, [first] = 1 }) == first)
        local list = {}
        for i = 1, 100 do list[i] = { rank = i % 3, place = i } end
        table.sort(list, function(a, b) return a.rank < b.rank end)
        for i = 2, 100 do assert(list[i - 1].rank < list[i].rank or list[i - 1].place < list[i].place) end
        assert(tostring({}) == 'table' and ('%s'):format(print) == 'function')
        local all = { a = 1, b = 2, c = 3 }
        for key in pairs(all) do all[key] = nil end
        assert(next(all) == nil)
        assert(math.abs(math.sin(1) - 0.8414709848078965) < 1e-15 and math.abs(math.atan(1, 2) - 0.4636476090008061) < 1e-15)
        assert(math.abs(math.exp(2) - 7.38905609893065) < 1e-13 and math.abs(math.log(10) - 2.302585092994046) < 1e-14)
    )") == "");
}

TEST_CASE("patterns match as Lua's manual says") {
    CHECK(error_of(R"lua(
        local function same(a, ...) local b = table.concat({ ... }, '|') assert(a == b, b) end
        same('3|4', ('hello'):find('l+'))
        same('2|2', ('a.b'):find('.', 1, true))
        same('key|value', ('key = value'):match('^(%w+)%s*=%s*(%w+)$'))
        same('(a(b)c)', ('x(a(b)c)y'):match('%b()'))
        same('3|5', ('flaaap'):match('()aa()'))
        same('hello hello world world|2', ('hello world'):gsub('(%w+)', '%1 %1'))
        same('-a-b-c-|4', ('abc'):gsub('', '-'))
        same('X (X) X|3', ('THE (quick) fox'):gsub('%f[%a]%a+', 'X'))
        same('lua-5.4|2', ('$name-$version'):gsub('%$(%w+)', { name = 'lua', version = '5.4' }))
        same('"', ([[say "it" now]]):match('(["\']).-%1'))
        same('b-', ('ab-c'):match('[^a][%-x-z]'))
        local words = {}
        for word in ('one two  three'):gmatch('%S+') do words[#words + 1] = word end
        same('one|two|three', table.unpack(words))
        assert(not pcall(string.match, 'a', '[a') and not pcall(string.match, 'a', '(a') and not pcall(string.match, 'a', '%'))
    )lua") == "");
}

} // namespace
} // namespace lintel::test
