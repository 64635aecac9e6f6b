// The import of 3D floors, sector portals and slopes, on small WADs whose right answer is known.
#include "support/playing.hpp"
#include "support/wad_writer.hpp"

#include "map/sector_file.hpp"
#include "world/trace.hpp"

namespace lintel::test {
namespace {

/// Builds a map of separate rooms. The start is at (32, 32).
class RoomsWad : public UdmfWriter {
public:
    explicit RoomsWad(std::string_view name_space = "zdoom") {
        text.replace(text.find("zdoom"), 5, name_space);
    }

    /// `walls` has keys for the west, north, east and south lines.
    void room(Vec2 low, Vec2 high, std::string_view keys, std::array<std::string, 4> walls = {}) {
        sector(keys);
        const std::array corners{low, Vec2{low.x, high.y}, high, Vec2{high.x, low.y}};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            line(corners[i], corners[(i + 1) % corners.size()], rooms_, -1, walls[i]);
        }
        ++rooms_;
    }

    /// A control sector, out of the way.
    void control(int bottom, int top, std::string line_keys, std::string_view keys = "") {
        const Vec2 low{rooms_ * 32.0, -1000};
        room(low, low + Vec2{16, 16},
             fmt::format("{} heightfloor = {}; heightceiling = {};", keys, bottom, top),
             {std::move(line_keys)});
    }

    void thing(int type, Vec2 at, std::string_view keys = "") {
        text +=
            fmt::format("thing {{ type = {}; x = {}; y = {}; single = true; skill3 = true; {} }}",
                        type, at.x, at.y, keys);
    }

    [[nodiscard]] MapSource source(const Log& log = {}) const {
        return need(import_lumps(lumps(), log));
    }

private:
    int rooms_ = 0;
};

std::string special_with(int special, std::initializer_list<int> arguments) {
    std::string keys = fmt::format("special = {};", special);
    int place = 0;
    for (const int argument : arguments) {
        keys += fmt::format(" arg{} = {};", place++, argument);
    }
    return keys;
}

RoomsWad tagged_hall(std::string_view keys = "id = 1;", std::string_view name_space = "zdoom") {
    RoomsWad wad(name_space);
    wad.room({0, 0}, {256, 256}, fmt::format("{} heightceiling = 512;", keys));
    return wad;
}

/// Where a ray straight up or down from the point ends.
Vec3 plumb(const LoadedLevel& level, Vec3 from, double way = -1) {
    const Place eye = viewpoint_of(player_at(level, {.at = from.xy(), .eye_z = from.z})).eye;
    return trace(level.world, eye, {0, 0, 4096 * way}).end.position;
}

bool is_about(Vec3 a, Vec3 b) {
    return length(a - b) < 0.01;
}

double imported_height(const MapSource& source, FlatSide flat, Vec2 p) {
    const Map& map = source.map;
    const MapSector& sector = map.sectors.at(slot(Topology(map).sectors_at(p).at(0)));
    return height_at(map, sector, sector.flat(flat), p);
}

/// A room from 0 to 128, and 1,000 to its east a smaller one that is to lie under it.
RoomsWad over_a_cellar(std::string_view name_space, std::string_view upper, std::string_view lower,
                       const std::array<std::string, 4>& upper_walls,
                       const std::array<std::string, 4>& lower_walls) {
    RoomsWad wad(name_space);
    wad.room({0, 0}, {256, 128}, upper, upper_walls);
    wad.room({1000, 0}, {1128, 128},
             fmt::format("{} heightfloor = -200; heightceiling = 0;", lower), lower_walls);
    return wad;
}

} // namespace

TEST_CASE("a 3D floor is a slab in each sector with its tag, and the start stands on it") {
    RoomsWad wad = tagged_hall(R"(id = 9; moreids = "4 259";)");
    wad.control(96, 112, special_with(160, {3, 1, 0, 255, 1}), "lightlevel = 80;");
    wad.thing(1, {64, 64}, "height = 150;");
    wad.thing(14, {90, 64}, "height = 100;");
    wad.thing(14, {120, 64}, "height = 20;");
    const Log log;
    const MapSource source = wad.source(log);
    CHECK(log.text().empty());
    REQUIRE(source.map.slabs.size() == 1);
    CHECK(source.map.slabs[0].light == 80);
    CHECK(source.map.slabs[0].material == "wall");
    CHECK(!source.map.slabs[0].follows);
    CHECK(source.map.markers.at(0).z == 112);
    CHECK(source.map.markers.at(1).z == 0);
    CHECK(map_of(format_map(source.map)).slabs.size() == 1);
    Playing game(level_of(source));
    CHECK(game.run(10, {.forward = 1}).z == 112);
    CHECK(plumb(game.level, {64, 64, 41}, 1).z == doctest::Approx(96));
}

TEST_CASE("a 3D floor's type, flags and alpha choose what its slab is like") {
    RoomsWad wad = tagged_hall();
    wad.control(48, 32, special_with(160, {1, 0}));
    wad.control(64, 80, special_with(160, {1, 3, 2, 51}));
    wad.control(96, 112, special_with(160, {1, 1, 1 + 8, 0}));
    wad.control(128, 144, special_with(160, {1, 3, 4 + 2, 128}), "fadecolor = 255;");
    wad.control(160, 176, special_with(160, {1, 3, 2, 0}));
    const MapSource source = wad.source();
    const std::vector<MapSlab>& slabs = source.map.slabs;
    const auto texel_of = [&](const std::string& material) {
        return source.images.held.at(source.map.materials.at(material).image).at(0, 0);
    };
    REQUIRE(slabs.size() == 4);
    CHECK((slabs[0].solid && slabs[0].bottom.z == 32 && slabs[0].top.z == 48));
    CHECK(!slabs[1].solid);
    CHECK(source.map.materials.at(slabs[1].top.material).opacity == 0.2);
    CHECK((slabs[2].solid && slabs[2].bottom.z == 112 && !slabs[2].light));
    CHECK(alpha_of(texel_of(slabs[2].top.material)) == 0);
    CHECK(texel_of(slabs[3].material) == 0x800000ffU);
}

TEST_CASE("a 3D floor's edges can look like the walls round its sector") {
    RoomsWad wad = tagged_hall("");
    wad.sector("id = 1;");
    const std::array<Vec2, 3> corners{{{100, 100}, {100, 200}, {200, 100}}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        wad.line(corners[i], corners[(i + 1) % 3], 1, 0,
                 i == 0 ? special_with(160, {1, 1, 32, 255}) : "", R"(texturebottom = "LOW";)");
    }
    CHECK(wad.source().map.slabs.at(0).material == "low");
}

TEST_CASE("a swimmable 3D floor is water on the floor or on a slab, unless it hangs in the air") {
    RoomsWad wad = tagged_hall();
    wad.control(-8, 24, special_with(160, {1, 2, 0, 128}));
    wad.control(116, 140, special_with(160, {1, 2, 0, 128}));
    wad.control(100, 116, special_with(160, {1, 1, 0, 255}));
    wad.control(300, 320, special_with(160, {1, 2, 0, 128}));
    const Log log;
    const Map map = wad.source(log).map;
    CHECK(need(map.sectors[0].water).z == 24);
    CHECK(need(map.sectors[0].water).color == rgb(1, 254, 0));
    REQUIRE(map.slabs.size() == 2);
    CHECK(need(map.slabs[0].water).z == 140);
    CHECK(!map.slabs[1].solid);
    CHECK(log.has("has air under it"));
}

TEST_CASE("a sector is cut where a sloped 3D floor enters its floor, and where it thins away") {
    RoomsWad wad = tagged_hall();
    // The top is z = x / 2 - 64.
    wad.control(-32, 0, special_with(160, {1, 1, 0, 255}),
                "ceilingplane_a = 0.5; ceilingplane_c = -1; ceilingplane_d = -64;");
    const MapSource source = wad.source();
    CHECK(source.map.slabs.size() == 2);
    const LoadedLevel level = level_of(source);
    CHECK(is_about(plumb(level, {100, 50, 200}), {100, 50, 0}));
    CHECK(is_about(plumb(level, {200, 50, 200}), {200, 50, 36}));
}

TEST_CASE("a 3D floor moves with a control sector that a line moves, and carries the player") {
    RoomsWad wad("doom");
    wad.room({0, 0}, {64, 64}, "id = 1; heightceiling = 512;",
             {"", "", "special = 103; id = 2;", ""});
    wad.control(-16, 0, "special = 281; id = 1;", "id = 2;");
    wad.control(200, 216, "special = 400; id = 1;");
    MapSource source = wad.source();
    REQUIRE(source.map.slabs.size() == 2);
    CHECK(source.map.slabs[0].follows);
    CHECK(!source.map.slabs[1].follows);
    source.map.triggers.at(0).to.number = 40;
    source.map.triggers.at(0).by = 0;
    Playing game(level_of(source));
    game.tap({.use = true});
    CHECK(game.run(60).z == doctest::Approx(40));
}

TEST_CASE("each form of linked portal opens the part of a floor that has a room under it") {
    const auto set_portal = [](int tag, int plane, int seen) {
        return special_with(57, {tag, 6, plane, seen});
    };
    const auto classic = [](int special, int tag) {
        return fmt::format("special = {}; id = {};", special, tag);
    };
    RoomsWad zdoom = over_a_cellar("zdoom", "id = 1;", "id = 3;", {}, {});
    RoomsWad doom = over_a_cellar("doom", "id = 1;", "", {}, {classic(385, 2)});
    zdoom.control(0, 8, special_with(57, {3, 1, 1, 2}));
    for (const bool is_east : {false, true}) {
        const Vec2 low{is_east ? 1000.0 : 0, 500};
        zdoom.room(low, low + Vec2{8, 8}, "",
                   {set_portal(1, 0, is_east ? 1 : 0), set_portal(2, 1, is_east ? 0 : 1)});
        doom.room(low, low + Vec2{8, 8}, "",
                  {classic(is_east ? 359 : 361, 1), classic(is_east ? 360 : 358, 2)});
    }
    const RoomsWad eternity = over_a_cellar("eternity", "portalfloor = 7;", "portalceiling = -7;",
                                            {special_with(300, {7, 5, 4})}, {"id = 4;"});
    for (const RoomsWad& wad : {zdoom, doom, eternity}) {
        const Log log;
        const MapSource source = wad.source(log);
        CHECK(log.has("has nothing on its far side"));
        REQUIRE(source.map.flat_portals.size() == 1);
        CHECK(!source.map.flat_portals[0].one_way);
        Playing game(level_of(source));
        CHECK(is_about(plumb(game.level, {200, 50, 41}), {200, 50, 0}));
        CHECK(is_about(plumb(game.level, {1050, 50, -100}, 1), {50, 50, 128}));
        CHECK(is_about(game.run(90), {1032, 32, -200}));
    }
}

TEST_CASE("ExtraData defines portals for a map in Doom's format") {
    std::string lines;
    for (int i = 0; i < 8; ++i) {
        constexpr std::array specials{270, 401, 0, 0};
        lines += shorts(
            {i, i / 4 * 4 + (i + 1) % 4, 1, specials[slot(i % 4)], i / 4 + 1, i / 4, 0xffff});
    }
    const auto side = [](int sector) {
        return shorts({0, 0}) + padded_name("-") + padded_name("-") + padded_name("WALL") +
               shorts({sector});
    };
    const std::string flats = padded_name("FLOOR") + padded_name("FLOOR") + shorts({255, 0, 0});
    const std::string records = R"(# The anchor is record 2.
        linedef { recordnum 1 special Portal_Define args { 7, 5, 4 } }
        linedef { recordnum = 2; /* id 9 */ id = 4; }
        sector { recordnum 1 portalid.floor 7 } sector { recordnum 2 portalid.ceiling -7 })";
    Lumps lumps{
        {"EDATA", records},
        {"EMAPINFO", "[MAP02]\nextradata = OTHER\n[MAP01]\nextradata = edata\n"},
        {"MAP01", ""},
        {"THINGS", shorts({32, 32, 0, 1, 7})},
        {"LINEDEFS", lines},
        {"SIDEDEFS", side(0) + side(1)},
        {"VERTEXES", shorts({0, 0, 0, 64, 64, 64, 64, 0, 500, 0, 500, 64, 564, 64, 564, 0})},
        {"SECTORS", shorts({0, 128}) + flats + shorts({-90, 0}) + flats}};
    const Log log;
    CHECK(is_about(plumb(level_of(need(import_lumps(lumps, log))), {20, 30, 41}), {520, 30, -90}));
    CHECK(log.text().empty());
    lumps[0].second.resize(records.find("7, 5"));
    CHECK(need(import_lumps(lumps, log)).map.flat_portals.empty());
    CHECK(log.has("names ExtraData record 2, which does not exist"));
}

TEST_CASE("a portal that is only for the eye shows the room below, and holds the player up") {
    RoomsWad stacked = over_a_cellar("zdoom", "", "", {}, {});
    stacked.thing(9077, {64, 64}, "id = 5;");
    stacked.thing(9078, {1064, 64}, "id = 5;");
    const RoomsWad lined = over_a_cellar("zdoom", "id = 1;", "", {special_with(57, {1, 0, 0, 0})},
                                         {special_with(57, {1, 0, 0, 1})});
    for (const RoomsWad& wad : {stacked, lined}) {
        Playing game(level_of(wad.source()));
        CHECK(is_about(game.run(30), {32, 32, 0}));
        const Viewpoint view =
            viewpoint_of(player_at(game.level, {.at = Vec2{64, 64}, .pitch = -89}));
        CHECK(shoot(scene_of(game.level, view), 15, 15).depth_at(7, 7) ==
              doctest::Approx(241).epsilon(0.01));
    }
}

TEST_CASE("cuts pass through a stack of portals whose rooms all differ") {
    RoomsWad wad("eternity");
    for (int i = 0; i < 4; ++i) {
        const Vec2 origin{1000.0 * i, 0};
        const Vec2 low = origin + Vec2{-10.0 * i, 7.0 * i};
        wad.room(low, low + Vec2{200, 200},
                 fmt::format(
                     "heightfloor = {}; heightceiling = {}; portalfloor = {}; portalceiling = {};",
                     -128 * i, 128 - 128 * i, i < 3 ? i + 1 : 0, -i));
        wad.room(
            origin + Vec2{0, 500}, origin + Vec2{8, 508}, "",
            {fmt::format("id = {}; {}", i + 1, i < 3 ? special_with(300, {i + 1, 5, i + 2}) : "")});
    }
    const Log log;
    const LoadedLevel level = level_of(wad.source(log));
    CHECK(!log.has("differs"));
    CHECK(is_about(plumb(level, {100, 100, 41}), {3100, 100, -384}));
    CHECK(is_about(plumb(level, {185, 100, 41}), {1185, 100, -128}));
    CHECK(is_about(plumb(level, {100, 17, 41}), {2100, 17, -256}));
}

TEST_CASE("an edge portal opens a lower wall into the room under the floor behind it") {
    RoomsWad wad("eternity");
    wad.room({0, 0}, {512, 512}, "heightceiling = 256;");
    wad.room({1100, 100}, {1200, 200}, "heightceiling = 64; portalceiling = -1;",
             {"id = 4; portal = -1;"});
    wad.sector("heightfloor = 64; heightceiling = 256; portalfloor = 1;");
    wad.line({100, 200}, {100, 100}, 0, 2, "lowerportal = true; " + special_with(300, {1, 5, 4}));
    wad.line({100, 100}, {200, 100}, 0, 2);
    wad.line({200, 100}, {200, 200}, 0, 2);
    wad.line({200, 200}, {100, 200}, 0, 2);
    const MapSource source = wad.source();
    CHECK(!source.map.portals.at(0).one_way);
    const LoadedLevel level = level_of(source);
    const auto shot_from = [&](double z) {
        const Place eye = viewpoint_of(player_at(level, {.at = Vec2{50, 150}, .eye_z = z})).eye;
        return trace(level.world, eye, {100, 0, 0}).end.position;
    };
    CHECK(is_about(shot_from(41), {1150, 150, 41}));
    CHECK(is_about(shot_from(100), {150, 150, 100}));
}

TEST_CASE("each portal that cannot be made is named in a warning, and the map loads") {
    RoomsWad wad = tagged_hall("id = 1; portalceiling = 9;");
    for (const int type : {2, 3, 4, 77, 6}) {
        wad.control(0, 8, special_with(57, {1, type}));
    }
    wad.control(0, 8, special_with(57, {1, 1, 0, 8}));
    wad.control(0, 8, special_with(300, {3, 5, 99}));
    const Log log;
    CHECK(level_of(wad.source(log)).world.find(SectorId{1}) != SectorIndex::none);
    for (const char* const part :
         {"a fixed-plane portal", "a horizon portal", "an unknown type", "no line pairs with",
          "copies the portal of tag 8", "no anchor line", "shows portal 9"}) {
        CHECK_MESSAGE(log.has(part), part);
    }
}

TEST_CASE("a portal that would go on cutting its own sector gives up, and the map loads") {
    RoomsWad wad = tagged_hall("portalfloor = 1; portalceiling = -1;", "eternity");
    wad.room({0, 500}, {8, 508}, "", {special_with(300, {1, 5, 4})});
    wad.room({0.125, 509}, {8, 517}, "", {"id = 4;"});
    const Log log;
    CHECK(level_of(wad.source(log)).world.find(SectorId{1}) != SectorIndex::none);
    CHECK(log.has("too many cuts"));
}

TEST_CASE("vertex heights slope a triangle, and a thing's height overrides a vertex's") {
    UdmfWriter wad;
    wad.sector();
    wad.loop({{0, 0}, {0, 256}, {256, 0}}, 0);
    wad.text += "vertex { x = 256; y = 0; zfloor = 64; zceiling = 500; }"
                "thing { type = 1505; x = 256; y = 0; height = 256; }";
    const MapSource source = need(import_lumps(wad.lumps(), Log()));
    CHECK(imported_height(source, FlatSide::floor, {128, 32}) == doctest::Approx(32));
    CHECK(imported_height(source, FlatSide::ceiling, {128, 32}) == doctest::Approx(192));
}

TEST_CASE("slope things come first, then things that copy planes, and then Plane_Copy") {
    RoomsWad wad;
    const auto strip = [&](double y, std::string_view keys, std::string west) {
        wad.room({0, y}, {128, y + 64}, keys, {std::move(west)});
    };
    strip(0, "", special_with(118, {2}));
    strip(100, "id = 2;", "");
    wad.thing(9510, {9, 110}, "arg0 = 1;");
    strip(200, "id = 1;", "id = 6;");
    wad.thing(9500, {64, 210}, "arg0 = 6; height = 16;");
    strip(300, "", "");
    wad.thing(9503, {64, 310}, "arg0 = 45; angle = 180; height = -8;");
    strip(400, "", "arg0 = 3;");
    wad.thing(1500, {64, 410}, "id = 3; height = 32;");
    strip(500, "", "id = 7;");
    wad.thing(9500, {0.001, 510}, "arg0 = 7; height = 100;");
    const Log log;
    const MapSource source = wad.source(log);
    for (const double y : {10, 110, 210}) {
        CHECK(imported_height(source, FlatSide::floor, {100, y}) == doctest::Approx(25));
    }
    CHECK(imported_height(source, FlatSide::ceiling, {100, 310}) == doctest::Approx(156));
    CHECK(imported_height(source, FlatSide::floor, {100, 410}) == doctest::Approx(50));
    CHECK(imported_height(source, FlatSide::floor, {100, 510}) == 0);
    CHECK(log.has("would be upright"));
}

TEST_CASE("Hexen's format gives slope things their arguments, and 3D floors theirs") {
    std::string lines;
    for (int i = 0; i < 4; ++i) {
        // The special and its five arguments are bytes: 160 (1, 1, 0, 255, 0).
        lines += shorts({i, (i + 1) % 4, 1, i == 0 ? 160 + 256 : 0, 1, 255, 0, 0xffff});
    }
    const Lumps lumps{{"MAP01", ""},
                      {"THINGS", shorts({0, 32, 32, 0, 0, 1,    0, 0,         0, 0,
                                         0, 64, 64, 0, 0, 9502, 0, 135 * 256, 0, 0})},
                      {"LINEDEFS", lines},
                      {"SIDEDEFS", shorts({0, 0}) + padded_name("-") + padded_name("-") +
                                       padded_name("WALL") + shorts({0})},
                      {"VERTEXES", shorts({0, 0, 0, 128, 128, 128, 128, 0})},
                      {"SECTORS", shorts({0, 128}) + padded_name("FLOOR") + padded_name("FLOOR") +
                                      shorts({255, 0, 1})},
                      {"BEHAVIOR", ""}};
    const MapSource source = need(import_lumps(lumps, Log()));
    CHECK(imported_height(source, FlatSide::floor, {100, 10}) == doctest::Approx(36));
    CHECK(source.map.slabs.at(0).bottom.slope.x == doctest::Approx(1));
}

} // namespace lintel::test
