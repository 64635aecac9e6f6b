// Reading, validating and writing sector files.
#include "support/frame_hash.hpp"
#include "support/random_map.hpp"

#include "map/sector_file.hpp"

#include <algorithm>

namespace lintel::test {
namespace {

constexpr std::string_view hall = R"(format = 1
[start]
at = [64, 64]
[vertices]
1 = [0, 0]
2 = [512, 0]
3 = [512, 128]
4 = [0, 128]
5 = [200, 32]
6 = [300, 32]
7 = [250, 96]
8 = [600, 64]
9 = [256, 0]
[[sector]]
id = 1
outline = [1, 2, 3, 4]
floor = { z = 0, material = "#102030" }
ceiling = { z = 128, material = "#8090a0" }
material = "#a0a0a0"
[[portal]]
a = { sector = 1, wall = [2, 3] }
b = { sector = 1, wall = [4, 1] }
)";

std::string replaced(std::string_view text, std::string_view old, std::string_view with) {
    std::string result(text);
    REQUIRE(result.find(old) != std::string::npos);
    for (std::size_t at = 0; (at = result.find(old, at)) != std::string::npos; at += with.size()) {
        result.replace(at, old.size(), with);
    }
    return result;
}

/// Everything that `lintel check` would print.
std::string verdict_on(std::string_view text) {
    const Log log;
    if (const std::optional<Map> map = parse_map(text, log.report)) {
        compile_level({*map, {}}, log.report);
    }
    return log.text();
}

struct Fault {
    std::string_view old;
    std::string_view with;
    std::string_view message;
};

constexpr std::string_view outline = "outline = [1, 2, 3, 4]";

} // namespace

TEST_CASE("each fault is reported with its line, its object and its cause") {
    CHECK(verdict_on(hall).empty());
    for (const Fault& fault : std::initializer_list<Fault>{
             {"format = 1", "format = 2", ":1: error: format 2 is newer"},
             {"format = 1", "", R"("format" is missing)"},
             {"id = 1", "id = ", ":15: error: not valid TOML"},
             {"id = 1", "id = 1.5", R"(:15: error: sector: "id" must be a whole number)"},
             {"2 = [512, 0]", "2 = [nan, 0]",
              R"(:6: error: vertices: "2" must be a finite number)"},
             {"2 = [512, 0]", "2 = [1e7, 0]", "must be from -1000000 to 1000000"},
             {"z = 128", "z = inf", R"(:18: error: sector 1: ceiling: "z" must be a finite)"},
             {"z = 128", "z = \"128\"", "without quotes"},
             {"z = 128", "z = -1", ":14: warning: sector 1: the ceiling (-1) is under the floor"},
             {"[[sector]]", "[sector]", "double brackets"},
             {outline, "outline = [1, 2]", ":14: error: sector 1: the outline is open"},
             {outline, "outline = [1, 2, 3, 44]", "the outline names unknown vertex 44"},
             {outline, "outline = [1, 3, 2, 4]", "crosses wall"},
             {outline, "outline = [1, 2, 2, 3, 4]", "wall [2, 2] has no length"},
             {outline, "outline = [1, 2, 9, 3, 4]", "overlaps wall"},
             {outline, "outline = [1, 7, 3, 2, 7, 4]", "the outline crosses itself"},
             {outline, "outline = [1, 5, 4]\nholes = [[2, 3, 8]]", "hole 1 lies outside"},
             {"id = 1", "id = 1\nholes = [[5, 6, 8]]", "crosses wall"},
             {"id = 1", "id = 1\nholes = [5, 6, 7]", "must be a list of loops"},
             {"id = 1", "id = 1\nwalls = [[2, 8]]", "free-standing wall [2, 8] lies outside"},
             {"id = 1", "id = 1\nligth = 9",
              R"(:16: warning: sector 1: unknown key "ligth"; did you mean "light"?)"},
             {"\"#a0a0a0\"", "\"brik\"", R"(unknown material "brik"; did you mean "brick"?)"},
             {"\"#a0a0a0\"", "\"#a0a\"", "a colour is written as"},
             {"at = [64, 64]", "at = [-5, 64]",
              ":2: error: start: (-5, 64) is outside every sector"},
             {"wall = [4, 1]", "wall = [1, 2]", ":20: error: portal: unequal widths"},
             {"wall = [4, 1]", "wall = [1, 3]", "portal: b: sector 1 has no wall [1, 3]"},
             {"wall = [4, 1]", "wall = [3, 2]", "a and b are the same side"},
             {"a = { sector = 1", "a = { sector = 5", "portal: a: unknown sector 5"},
             {"[[portal]]", "[[door]]\nsector=1\nwall=[2,3]\ntrigger=9\n[[portal]]",
              ":20: warning: door: its trigger, sector 9, does not exist"},
             {"[[portal]]", "[[door]]\nsector=1\nwall=[2,3]\nopens='trigger'\n[[portal]]",
              "warning: door: it opens by a trigger, but"},
             {"[[portal]]", "[[door]]\nsector=1\nwall=[2,3]\nheight=200\n[[portal]]",
              "warning: door: it is 200 high, and its sector only 128"},
             {"[[portal]]", "[[door]]\nsector=1\nwall=[2,3]\nmaterial='none'\n[[portal]]",
              "error: door: its leaves cannot be"},
             {"[[portal]]", "[[thing]]\nsector=1\nat=[9,9,300]\nmesh='gem'\n[[portal]]",
              "warning: thing: it is at 300, above the ceiling (128)"},
             {"[[portal]]", "[[thing]]\nat=[9,9]\nmesh='fern'\n[[portal]]",
              R"(write "sprite" in place of "mesh")"},
             {"[[portal]]",
              "[sprites]\ntorch={frames=['flame']}\n[[thing]]\nat=[9,9]\nsprite='torh'\n[[portal]]",
              R"(unknown sprite "torh"; did you mean "torch"?)"},
             {"[[portal]]",
              "[[shaped_portal]]\na={sector=1,at=[99,0]}\nb={sector=1,at=[140,0]}\n[[portal]]",
              "warning: shaped portal: b: it may overlap"},
             {"[[portal]]",
              "[[shaped_portal]]\na={sector=1,at=[99,0],lift=50}\nb={sector=1,at=[300,0]}\n[["
              "portal]]",
              "warning: shaped portal: a: its top is 154 above"},
             {"[[portal]]",
              "[[shaped_portal]]\na={sector=1,at=[99,0]}\nb={sector=1,at=[300,0]}\nshape='circle'"
              "\n[[portal]]",
              R"(unknown shape "circle"; it is one of rectangle)"},
             {"[[portal]]",
              "[[portal]]\na={sector=1,wall=[1,4]}\nb={sector=1,wall=[3,2]}\n[[portal]]",
              ":23: error: portal: wall [2, 3] of sector 1 is in two portals; the other is on line "
              "20"},
             {"[[portal]]", "[[side]]\nsector=1\nwall=[1,2]\nsolid=false\n[[portal]]",
              "must be solid"},
             {"[[portal]]", "[[light]]\nat=[-9,9]\n[[portal]]",
              ":20: error: light: (-9, 9) is outside every sector"},
             {"[[portal]]", "[[light]]\nat=[9,9]\ncolor='red'\n[[portal]]",
              R"(:22: error: light: "color" must be written as)"},
             {"[[portal]]", "[[light]]\nat=[9,9]\nradius=0\n[[portal]]",
              R"(light: "radius" must be from)"},
             {"[[portal]]", "[[light]]\nat=[9,9]\ntrigger=9\n[[portal]]",
              "warning: light: its trigger, sector 9, does not exist"},
             {"[start]", "[materials]\nx = {}\n[start]", R"(needs either an "image" or a "base")"},
         }) {
        const std::string verdict = verdict_on(replaced(hall, fault.old, fault.with));
        INFO(fault.with, " gave ", verdict);
        CHECK(verdict.find(fault.message) != std::string::npos);
    }
}

TEST_CASE("faults of every stage come out in one run") {
    std::string text = replaced(hall, "z = 0,", "z = nan,");
    text = replaced(text, "wall = [4, 1]", "wall = [1, 2]");
    text = replaced(text, "#a0a0a0", "cheese");
    text = replaced(text, "id = 1", "id = 1\nwalls = [[5, 8]]");
    CHECK(std::ranges::count(verdict_on(text), '\n') == 4);
}

TEST_CASE("a key of 100,000 parts is refused, and dots in text and comments are not counted") {
    std::string key = "a";
    for (int i = 0; i < 100'000; ++i) {
        key += ".a";
    }
    CHECK(verdict_on("x = '''\n''''\n" + key + " = 1").find(":3: error: a key has more") !=
          std::string::npos);
    CHECK(verdict_on(fmt::format("name = \"\\\"{0}\" # {0}\n{1}", key, hall)).empty());
}

TEST_CASE("a file as people type it reads like a clean one") {
    const std::string clean = format_map(map_of(hall));
    for (const std::string& text :
         {"\xef\xbb\xbf" + std::string(hall), replaced(hall, "\n", "\r\n\r\n"),
          replaced(hall, "#a0a0a0", "#A0A0A0"), replaced(hall, "128", "128.0"),
          replaced(hall, "= 1\n", "= 1.0\n"),
          replaced(hall, outline, "outline = [1, 2, 3, 4, 1]")}) {
        CHECK(format_map(map_of(text)) == clean);
    }
}

TEST_CASE("a file in another encoding is refused as not UTF-8") {
    const std::string latin_1 = "name = 'caf\xe9'\r\n" + std::string(hall);
    std::string utf_16 = "\xff\xfe";
    for (const char c : latin_1) {
        utf_16 += {c, '\0'};
    }
    CHECK(verdict_on(latin_1).find(":1: error: not valid TOML (UTF-8)") != std::string::npos);
    CHECK(verdict_on(utf_16).find(":1: error: not valid TOML (UTF-8)") != std::string::npos);
}

TEST_CASE("a file is found by the name that it had on Windows") {
    const std::filesystem::path tests = source_dir() / "tests";
    const std::string text = replaced(hall, "#a0a0a0", "mine") + "[materials]\nmine = ";
    const Log log;
    CHECK(compile_level({map_of(text + R"('Format-1\Stripes.PNG')"), {tests, {}}}, log.report));
    CHECK(verdict_on(text + R"("art\poster.png")").find("single quotes") != std::string::npos);
}

TEST_CASE("every shipped map survives a save") {
    for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "maps")) {
        if (entry.path().extension() == ".sectors") {
            const std::string text = need(read_file(entry.path(), mebibyte, Log().report));
            const std::string saved = format_map(map_of(text));
            CHECK(format_map(map_of(saved)) == saved);
        }
    }
}

TEST_CASE("every key of format 1 survives a save") {
    for (const std::string name :
         {"every-key", "every-game-key", "every-surface-key", "every-storey-key",
          "every-particle-key", "every-machine-key", "every-doom-key"}) {
        const Log log;
        const std::filesystem::path path = source_dir() / "tests/format-1" / (name + ".sectors");
        const std::string text = need(read_file(path, mebibyte, log.report));
        CHECK(format_map(map_of(text)) == text.substr(text.find('\n') + 1));

        const LoadedLevel level = need(load_level({path}, log.report));
        CHECK(log.text().empty());
        check_frame(name, scene_of(level, viewpoint_of(player_at(level, StartRequest{}))));
    }
}

TEST_CASE("saving gives the same bytes whatever the order in memory, and the same picture") {
    Random random(3);
    for (int i = 0; i < effort(16); ++i) {
        Map map = random_map(random);
        map.start = {SectorId{1}, Vec2{48, 200}};
        const std::string saved = format_map(map);
        const LoadedLevel level = level_of(map);
        const Viewpoint view = random_viewpoint(random, level.world);
        CHECK(shoot(scene_of(level, view), 64, 40).color ==
              shoot(scene_of(level_of(map_of(saved)), view), 64, 40).color);

        std::ranges::reverse(map.sectors);
        std::ranges::reverse(map.portals);
        CHECK(format_map(map) == saved);
        CHECK(format_map(map_of(saved)) == saved);
    }
}

TEST_CASE("overlapping sectors need their own vertices, and a start that says which") {
    Sketch shared;
    shared.room({0, 0}, {64, 64});
    shared.room({0, 0}, {64, 64});
    shared.map.start.at = Vec2{32, 32};
    const Log log;
    CHECK_FALSE(compile_level({shared.map, {}}, log.report));
    CHECK(log.has("need vertices of their own"));
    CHECK(log.has("sectors 1 and 2 overlap at (32, 32)"));
}

} // namespace lintel::test
