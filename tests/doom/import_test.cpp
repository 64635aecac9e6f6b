// The importer, on small WADs whose right answer is known.
#include "support/wad_writer.hpp"

#include "core/hash.hpp"
#include "core/text.hpp"
#include "map/sector_file.hpp"
#include "world/locate.hpp"
#include "world/trace.hpp"

namespace lintel::test {
namespace {

std::vector<Vec2> square() {
    return {{0, 0}, {0, 128}, {128, 128}, {128, 0}};
}

LoadedLevel level_from(const Lumps& lumps, const Log& log = {}) {
    return level_of(need(import_lumps(lumps, log)));
}

double floor_at(const LoadedLevel& level, Vec2 p) {
    return player_at(level, p).body.feet.position.z;
}

/// Which of WALL's four rows is at height z on the wall at x = 128.
unsigned wall_row_at(const LoadedLevel& level, double z) {
    const Viewpoint view = viewpoint_of(player_at(level, {.at = Vec2{127, 64}, .eye_z = z}));
    return red_of(shoot(scene_of(level, view), 15, 15).color.at(7, 7)) - 10;
}

Lumps binary_square(bool hexen) {
    std::string lines;
    for (int i = 0; i < 4; ++i) {
        lines += hexen ? shorts({i, (i + 1) % 4, 1, 0, 0, 0, 0, 0xffff})
                       : shorts({i, (i + 1) % 4, 1, 0, 0, 0, 0xffff});
    }
    Lumps lumps{
        {"E1M1", ""},
        {"THINGS", hexen ? shorts({0, 32, 32, 0, 0, 1, 0, 0, 0, 0}) : shorts({32, 32, 0, 1, 7})},
        {"LINEDEFS", lines},
        {"SIDEDEFS",
         shorts({0, 0}) + padded_name("-") + padded_name("-") + padded_name("wall") + shorts({0})},
        {"VERTEXES", shorts({0, 0, 0, 128, 128, 128, 128, 0})},
        {"SECTORS",
         shorts({0, 128}) + padded_name("FLOOR") + padded_name("FLOOR") + shorts({255, 0, 0})}};
    if (hexen) {
        lumps.emplace_back("BEHAVIOR", "");
    }
    return lumps;
}

} // namespace

TEST_CASE("Doom, Hexen and UDMF forms of one room give one map") {
    UdmfWriter udmf;
    udmf.sector();
    udmf.loop(square(), 0);
    udmf.text = "\xef\xbb\xbf// A comment\r\n/* and\nanother */ " + uppercase(udmf.text);
    const Log log;
    std::vector<std::string> files;
    for (const Lumps& lumps : {binary_square(false), binary_square(true), udmf.lumps()}) {
        MapSource source = need(import_lumps(lumps, log));
        CHECK(source.images.held.at("wall.png").at(5, 2) == (opaque | rgb(12, 243, 0)));
        source.map.name = "";
        files.push_back(format_map(source.map));
    }
    CHECK(files[0] == files[1]);
    CHECK(files[0] == files[2]);
    CHECK(log.text().empty());
}

TEST_CASE("a PWAD's flat replaces the IWAD's, and a missing texture gets a placeholder") {
    Lumps lumps = udmf_pair("heightfloor = 8;", "", R"(texturebottom = "NOWHERE";)").lumps();
    lumps.insert(lumps.end(), {{"FF_START", ""}, {"FLOOR", std::string(4096, 7)}, {"FF_END", ""}});
    const Log log;
    const MapSource source = need(import_lumps(lumps, log));
    CHECK(red_of(source.images.held.at("floor.png").at(0, 0)) == 7);
    CHECK(source.map.materials.at("nowhere").base == "missing");
    CHECK(log.text() == "test: warning: MAP01: missing texture NOWHERE; used a placeholder\n");
}

TEST_CASE("textures are pegged as in Doom") {
    const std::string_view heights = "heightfloor = 21; heightceiling = 99;";
    const std::string_view textures = R"(texturetop = "WALL"; texturebottom = "WALL";)";
    const LoadedLevel pegged = level_from(udmf_pair(heights, "", textures).lumps());
    CHECK(wall_row_at(pegged, 20.5) == 0); // The top row is at the step's top.
    CHECK(wall_row_at(pegged, 99.5) == 3); // The bottom row is at the lintel's bottom.
    const LoadedLevel unpegged = level_from(
        udmf_pair(heights, "dontpegtop = true; dontpegbottom = true;", textures).lumps());
    CHECK(wall_row_at(unpegged, 127.5) == 0); // Both hang from the ceiling.
    CHECK(wall_row_at(unpegged, 20.5) == 3);
}

TEST_CASE("Plane_Align and plane equations slope floors") {
    const LoadedLevel aligned =
        level_from(udmf_pair("heightfloor = 64;", "special = 181; arg0 = 2;").lumps());
    CHECK(floor_at(aligned, {160, 64}) == doctest::Approx(16));
    const LoadedLevel planar = level_from(
        udmf_pair("floorplane_a = -0.6; floorplane_b = 0; floorplane_c = 0.8; floorplane_d = 76.8;",
                  "")
            .lumps());
    CHECK(floor_at(planar, {160, 64}) == doctest::Approx(24));
}

TEST_CASE("a line portal maps its start to the target's end, unscaled, however the widths differ") {
    for (const auto& [source, target] :
         {std::pair{"special = 156; arg0 = 2; arg2 = 2; arg3 = 1;", "id = 2;"},
          {"special = 301; id = 5;", "special = 301; id = 5;"},
          {"special = 376; id = 5;", "special = 377; id = 5;"}}) {
        UdmfWriter map;
        if (std::string_view(target).find("377") != std::string_view::npos) {
            map.text.replace(map.text.find("zdoom"), 5, "doom");
        }
        map.sector();
        map.sector("heightfloor = 16;");
        map.line({0, 0}, {0, 128}, 0);
        map.line({0, 128}, {128, 128}, 0);
        map.line({128, 128}, {128, 0}, 0, -1, source);
        map.line({128, 0}, {0, 0}, 0);
        map.line({700, 0}, {500, 0}, 1, -1, target);
        map.line({500, 0}, {500, 300}, 1);
        map.line({500, 300}, {700, 0}, 1);
        const LoadedLevel level = level_from(map.lumps());
        const Trace ray =
            trace(level.world, viewpoint_of(player_at(level, {100, 100})).eye, {78, 0, 0});
        const double z = std::string_view(source).find("156") != std::string_view::npos ? 57 : 41;
        CHECK(length(ray.end.position - Vec3{528, 50, z}) < 1e-9);
    }
}

TEST_CASE("dirty geometry is repaired, and each repair is reported") {
    UdmfWriter map;
    map.sector();
    map.sector("heightfloor = 8;");
    map.line({0, 0}, {0, 128}, 0);
    map.line({0, 128}, {128, 128}, 0, 1); // Opens onto the void.
    map.line({128, 128}, {128, 40}, 0);   // Stops short of the corner.
    map.line({128, 0}, {0, 0}, 0);
    map.line({96, 0}, {64, 0}, 0); // Lies along another.
    map.line({9, 9}, {9, 9}, 0);
    map.line({40, 60}, {80, 100}, 0, 0); // These two cross.
    map.line({40, 100}, {80, 60}, 0, 0);
    map.text += "linedef { v1 = 0; v2 = 999; sidefront = 0; }";
    const Log log;
    const LoadedLevel level = level_from(map.lumps(), log);
    for (const char* const repair :
         {"sector 0 is not closed; added a wall from (128, 0) to (128, 40)",
          "lines 3 and 4 overlap", "line 4 ends on line 3", "line 5 at (9, 9) has no length",
          "lines 6 and 7 cross at (60, 80)",
          "line 1 has a side that faces the void; made the line solid", "line 8 names a vertex"}) {
        INFO(repair, " is not in ", log.text());
        CHECK(log.has(repair));
    }
    REQUIRE(level.world.sectors().size() == 1);
    CHECK(trace(level.world, {SectorIndex{0}, {60, 20, 9}}, {0, 500, 0}).end.position.y == 128);
}

TEST_CASE("where a face's sidedefs disagree, the map's nodes outrank the majority") {
    UdmfWriter map;
    map.sector();
    map.sector("heightfloor = 8;");
    for (std::size_t i = 0; i < 4; ++i) {
        map.line(square()[i], square()[(i + 1) % 4], i == 3 ? 1 : 0);
    }
    CHECK(floor_at(level_from(map.lumps()), {64, 64}) == 0);

    // One leaf, whose one seg is on line 3, under one node.
    const std::string nodes = "XGLN" + shorts({8, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 3}) +
                              '\0' + shorts({1, 0, 0, 0, 1, 0}) + std::string(16, '\0') +
                              shorts({0, 0x8000, 0, 0x8000});
    Lumps lumps = map.lumps();
    lumps.insert(lumps.end() - 1, {"ZNODES", nodes});
    CHECK(floor_at(level_from(lumps), {64, 64}) == 8);
}

TEST_CASE("any scribble of lines imports as a valid map, or is refused with a message") {
    int loaded = 0;
    for (int seed = 0; seed < effort(300); ++seed) {
        Random random(slot(seed));
        const double grid = seed % 2 == 0 ? 16 : 7.001;
        const auto point = [&] { return Vec2{grid * random.below(12), grid * random.below(12)}; };
        UdmfWriter map;
        map.sector();
        map.sector("heightfloor = 8;");
        map.loop(square(), 0);
        for (int i = random.below(30); i > 0; --i) {
            const Segment line{point(), point()};
            const int front = random.below(2);
            map.line(line.a, line.b, front, random.below(3) - 1);
        }
        const Log log;
        INFO("seed ", seed);
        if (const std::optional<MapSource> source = import_lumps(map.lumps(), log)) {
            const LoadedLevel level = level_of(*source);
            FrameRenderer renderer(1);
            CHECK(writes_each_pixel_once(
                renderer, scene_of(level, viewpoint_of(player_at(level, StartRequest{}))), 32, 20));
            ++loaded;
        } else {
            CHECK(log.has("enclose no sector"));
        }
    }
    CHECK(loaded > effort(300) / 2);
}

TEST_CASE("a damaged WAD is refused or repaired, with a message") {
    const auto refusal = [](const std::string& bytes) {
        const Log log;
        import_files({bytes}, log);
        return log.text();
    };
    const std::string good = wad_bytes(binary_square(false));
    for (std::size_t size = 0; size < good.size(); ++size) {
        CHECK(refusal(good.substr(0, size)).find("error") != std::string::npos);
    }
    CHECK(refusal(wad_bytes(base_graphics())).find("holds no maps") != std::string::npos);
    UdmfWriter map;
    map.text += "vertex { x = 1;\n y = 2 }";
    CHECK(refusal(wad_bytes(map.lumps())).find("TEXTMAP line 4: expected ';'") !=
          std::string::npos);
}

} // namespace lintel::test
