// Stacks of WADs, PK3s and folders, and the lumps that define textures, animations and maps.
#include "support/doom_sketch.hpp"

#include "asset/picture.hpp"
#include "doom/resources/file_kinds.hpp"
#include "support/editor_fixture.hpp"

namespace lintel::test {
namespace {

constexpr Pixel red_texel = 0xffff0000;
constexpr Pixel blue_texel = 0xff0000ff;

std::string png_of(int width, int height, Pixel color) {
    return encode_png(Image(width, height, color));
}

/// One room, whose walls and floor have these textures.
Lumps room_with(const std::string& wall, const std::string& floor = "FLOOR",
                const std::string& name = "MAP01") {
    DoomSketch map;
    map.room({0, 0}, {128, 128},
             {.light = 255, .floor_texture = floor, .ceiling_texture = "F_SKY1"});
    for (DoomSketch::Line& line : map.lines) {
        line.middle = wall;
    }
    map.line({0, 0}, {0, 128}).special = 11;
    map.things.push_back({{64, 64}});
    return map.lumps(name);
}

/// The map comes last, and the base's pictures first.
MapSource stacked(const Lumps& map, std::vector<std::string> files, const Log& log = {}) {
    files.insert(files.begin(), wad_bytes(base_graphics()));
    files.push_back(wad_bytes(map));
    std::optional<MapSource> source = import_files(files, log);
    REQUIRE_MESSAGE(source.has_value(), log.text());
    return need(std::move(source));
}

Pixel wall_color(const MapSource& source) {
    const LoadedLevel level = level_of(source);
    return shoot(scene_of(level, viewpoint_of(player_at(level, {120, 64}))), 15, 15)
               .color.at(7, 7) |
           opaque;
}

Vec2 wall_size(const MapSource& source) {
    const LoadedLevel level = level_of(source);
    return level.materials[level.world.detail(SideIndex{0}).parts[slot(WallPart::middle)].material]
        .size;
}

std::size_t times_lacked(const MapSource& source, std::string_view feature) {
    const std::vector<UnsupportedFeature> list = source.summary.unsupported.list();
    const auto found = std::ranges::find(list, feature, &UnsupportedFeature::name);
    return found == list.end() ? 0 : found->count;
}

TEST_CASE("a later file overrides an earlier one, whether it is a WAD or a PK3") {
    const std::string wad =
        wad_bytes({{"TX_START", ""}, {"MINE", png_of(4, 4, red_texel)}, {"TX_END", ""}});
    const std::string pk3 = zip_bytes({{"Textures/walls/Mine.PNG", png_of(4, 4, blue_texel)}});
    CHECK(wall_color(stacked(room_with("MINE"), {wad, pk3})) == blue_texel);
    CHECK(wall_color(stacked(room_with("MINE"), {pk3, wad})) == red_texel);
    CHECK(wall_color(stacked(room_with("MINE"), {zip_bytes({{"my mod/inner.wad", wad}})})) ==
          red_texel);
}

TEST_CASE(
    "an artist's file beside a picture is passed over, and a format that is not read is named") {
    const std::string noise(5000, 'x');
    const MapSource source =
        stacked(room_with("MINE"), {zip_bytes({{"textures/mine.png", png_of(4, 4, red_texel)},
                                               {"textures/mine.psd", noise},
                                               {"textures/old/mine.gif", noise}})});
    CHECK(wall_color(source) == red_texel);
    CHECK(times_lacked(source, "pictures in GIF format") == 1);
}

TEST_CASE("a wall takes a texture and a floor a flat, where both have one name") {
    const std::string pk3 = zip_bytes({{"flats/wall.png", png_of(4, 4, blue_texel)},
                                       {"sprites/wall.png", png_of(4, 4, red_texel)}});
    const MapSource source = stacked(room_with("WALL", "WALL"), {pk3});
    CHECK(wall_size(source) == Vec2{8, 4});
    const LoadedLevel level = level_of(source);
    CHECK(level.materials[level.world.sector(SectorIndex{0}).floor.material].size == Vec2{4, 4});
}

TEST_CASE("UDMF names a texture by a long name or by its whole path") {
    const std::string pk3 = zip_bytes({{"textures/a_very_long_name.png", png_of(4, 4, red_texel)},
                                       {"art/deep/Blue Wall.png", png_of(4, 4, blue_texel)}});
    for (const auto& [name, color] : {std::pair("A_VERY_LONG_NAME", red_texel),
                                      {"a_very_l", red_texel},
                                      {"Art/Deep/blue wall.png", blue_texel}}) {
        UdmfWriter map;
        map.sector();
        map.loop({{0, 0}, {0, 128}, {128, 128}, {128, 0}}, 0);
        for (std::size_t at = 0; (at = map.text.find("\"WALL\"")) != std::string::npos;) {
            map.text.replace(at + 1, 4, name);
        }
        CHECK(wall_color(stacked(map.lumps(), {pk3})) == color);
    }
}

TEST_CASE("TEXTURES builds and scales a texture, as people write it, and a hi-res picture keeps "
          "its size") {
    const std::string textures = "\xef\xbb\xbf// Mine.\r\n#include \"more/walls.txt\"\r\n";
    const std::string walls = "WallTexture \"Big\", 32, 16 {\r\n XScale 2.0 /* half */ yscale "
                              "4\r\n Patch \"dot\", 0, 0 { FlipX }\r\n}";
    const std::string pk3 = zip_bytes({{"TEXTURES.txt", textures},
                                       {"more/walls.txt", walls},
                                       {"patches/dot.png", png_of(32, 16, red_texel)},
                                       {"hires/wall.png", png_of(64, 32, blue_texel)}});
    const Log log;
    const MapSource built = stacked(room_with("BIG"), {pk3}, log);
    CHECK(wall_size(built) == Vec2{16, 4});
    CHECK(wall_color(built) == red_texel);
    CHECK_FALSE(log.has("TEXTURES"));
    const MapSource sharp = stacked(room_with("WALL"), {pk3});
    CHECK(wall_size(sharp) == Vec2{8, 4});
    CHECK(wall_color(sharp) == blue_texel);

    stacked(room_with("WALL"), {zip_bytes({{"textures.txt", "\n\ntexture BAD, 4, {"}})}, log);
    CHECK_MESSAGE(log.has("line 3"), log.text());
}

TEST_CASE("an animation is the range of lumps between its ends, from ANIMATED or ANIMDEFS") {
    Lumps flats{{"FF_START", ""},
                {"FIRST", std::string(4096, 2)},
                {"ZED", std::string(4096, 3)},
                {"LAST", std::string(4096, 4)},
                {"FF_END", ""}};
    const auto with = [&](const std::string& lump, const std::string& data) {
        Lumps lumps = flats;
        lumps.emplace_back(lump, data);
        return stacked(room_with("WALL", "FIRST"), {wad_bytes(lumps)}).map.materials.at("first");
    };
    const MapMaterial boom =
        with("ANIMATED", '\0' + padded_name("LAST") + '\0' + padded_name("FIRST") + '\0' +
                             shorts({7, 0}) + '\xff');
    CHECK(boom.frames == std::vector<std::string>{"zed", "last"});
    CHECK(boom.rate == doctest::Approx(5));
    CHECK(with("ANIMDEFS", "flat FIRST range LAST tics 7").frames == boom.frames);
    CHECK(with("ANIMDEFS", "flat first\npic first tics 5\npic last tics 10").frames ==
          std::vector<std::string>{"last", "last"});
}

TEST_CASE("SWITCHES and ANIMDEFS make switches") {
    const Lumps pictures{{"TX_START", ""},
                         {"OFF", png_of(4, 4, red_texel)},
                         {"LIT", png_of(4, 4, blue_texel)},
                         {"TX_END", ""}};
    for (const auto& lump : Lumps{{"SWITCHES", padded_name("OFF") + '\0' + padded_name("LIT") +
                                                   '\0' + shorts({1}) + std::string(20, '\0')},
                                  {"ANIMDEFS", "switch OFF on pic LIT tics 0"}}) {
        CHECK(stacked(room_with("OFF"), {wad_bytes(pictures), wad_bytes({lump})})
                  .map.materials.at("off")
                  .pressed == "lit");
    }
}

TEST_CASE(
    "UMAPINFO and both forms of MAPINFO give the title, the sky, the music and the next map") {
    const Lumps assets{{"textures/mysky.png", png_of(4, 4, blue_texel)},
                       {"music/tune.wav", contents_of(source_dir() / "tests/format-1/beep.wav")},
                       {"maps/map05.wad", wad_bytes(room_with("WALL"))}};
    for (const auto& lump :
         Lumps{{"umapinfo.txt", "MAP MAP01 { levelname = \"Home\" skytexture = \"MYSKY\" music = "
                                "\"TUNE\" next = \"MAP05\" }"},
               {"zmapinfo", "defaultmap { sky1 = \"MYSKY\" }\nmap MAP01 \"Home\" { music = "
                            "\"music/tune.wav\"\n next = \"MAP05\" }"},
               {"mapinfo.lmp",
                "; Hexen's way\nmap 1 \"Home\"\nsky1 MYSKY 0\nmusic TUNE\nnext 5\n"}}) {
        CAPTURE(lump.first);
        Lumps files = assets;
        files.push_back(lump);
        const Map map = stacked(room_with("WALL"), {zip_bytes(files)}).map;
        CHECK(map.title == "Home");
        CHECK(map.sky.material == "mysky");
        CHECK(map.music.ends_with("tune.wav"));
        CHECK(map.triggers.at(0).target.starts_with("map05"));
    }
    CHECK(stacked(room_with("WALL"), {}).map.triggers.at(0).target.empty());
}

TEST_CASE("a definition can be made of the texture that it replaces") {
    const MapSource source =
        stacked(room_with("WALL"),
                {zip_bytes({{"textures.txt",
                             "texture WALL, 8, 4 { patch WALL, 0, 0 { blend 0, 255, 0 } }"}})});
    CHECK(red_of(wall_color(source)) == 0);
    CHECK(green_of(wall_color(source)) > 200);
}

TEST_CASE("a slip in a lump of text is named, with its place") {
    for (const auto& [lump, text, warning] : std::vector<std::array<std::string, 3>>{
             {"umapinfo", "map MAP01 {\nlevelname = \"A\nnext = \"MAP01\"\n}",
              "line 2: a quote is never closed"},
             {"textures.txt", "\ntexture A, 4, 4 {\ntexture B, 4, 4 {}",
              "line 2: a brace is never closed"},
             {"umapinfo", "map MAP01 { next = \"MAP2\" }", "next map is given as \"MAP2\""},
             {"umapinfo", "map MAP01 { music = \"TUNE\" }", "no file has its music"},
             {"animdefs", "texture WALL pic WALL tics 4 pic NOPE tics 4", "lacks its frame NOPE"},
             {"textures/wall.png", png_of(4, 4, red_texel).substr(0, 40),
              "damaged texture WALL"}}) {
        const Log log;
        stacked(room_with("WALL"), {zip_bytes({{lump, text}})}, log);
        CHECK_MESSAGE(log.has(warning), log.text());
    }
}

TEST_CASE("scripts, lumps and missing textures are named once, with a count") {
    const std::string pk3 = zip_bytes({{"decorate.monsters", "actor A {}"},
                                       {"decorate.items", "actor B {}"},
                                       {"zscript.zs", "class C {}"},
                                       {"sbarinfo.txt", "height 0;"},
                                       {"readme.txt", "Hello."}});
    const MapSource source = stacked(room_with("ABSENT"), {pk3});
    CHECK(times_lacked(source, "DECORATE") == 2);
    CHECK(times_lacked(source, "ZScript") == 1);
    CHECK(times_lacked(source, "lump SBARINFO") == 1);
    CHECK(times_lacked(source, "lump README") == 0);
    CHECK(source.summary.missing_textures.contains("ABSENT"));
}

TEST_CASE("a zip bomb, a path that leaves its archive, and a damaged file are refused") {
    const auto refusal = [](const std::string& archive) {
        const Log log;
        CHECK_FALSE(
            import_files({wad_bytes(base_graphics()), archive, wad_bytes(room_with("MINE"))}, log));
        return log.text();
    };
    for (const char* const path :
         {"../up.txt", "maps/../../up.txt", "/etc/up", "C:\\up.txt", "a\\..\\..\\b"}) {
        CHECK(refusal(zip_bytes({{path, "x"}})).find("leads out of the archive") !=
              std::string::npos);
    }
    const std::string bomb = zip_bytes({{"zeros", std::string(80 * mebibyte, '\0')}});
    CHECK(refusal(bomb).find("zip bomb") != std::string::npos);
    CHECK(refusal(zip_bytes({{"inner.pk3", bomb}})).find("zip bomb") != std::string::npos);

    std::string damaged = zip_bytes({{"textures/mine.png", png_of(4, 4, red_texel)}});
    damaged[70] = static_cast<char>(~damaged[70]);
    CHECK(refusal(damaged).find("mine.png") != std::string::npos);
    CHECK(refusal(damaged.substr(0, 80)).find("zip archive") != std::string::npos);
}

TEST_CASE("a folder opens as its archive would, without the links that leave it") {
    const Folder folder;
    std::filesystem::create_directories(folder / "mod/maps");
    std::filesystem::create_directories(folder / "mod/textures");
    put_file(folder / "base.wad", wad_bytes(base_graphics()));
    put_file(folder / "mod/maps/Start.wad", wad_bytes(room_with("MINE", "SECRET")));
    put_file(folder / "mod/textures/mine.png", png_of(4, 4, red_texel));
    put_file(folder / "secret.png", png_of(4, 4, blue_texel));
    std::filesystem::create_symlink(folder / "secret.png", folder / "mod/textures/secret.png");
    const Log log;
    const MapSource source =
        need(read_map_source(folder / "mod", {.iwad = folder / "base.wad"}, log.report));
    CHECK(source.map.name == "START");
    CHECK(wall_color(source) == red_texel);
    CHECK(source.summary.missing_textures.contains("SECRET"));
    CHECK(log.has("leads out of the folder"));
}

TEST_CASE("a file of another kind is named for what it is") {
    const Folder folder;
    for (const auto& [bytes, kind] :
         Lumps{{shorts({7, 0, 100, 0, 100, 0, 0, 0, 512, 0, 1}), "a Build map"},
               {"{\n\"classname\" \"worldspawn\"\n}", "a Quake map"},
               {"7z\xbc\xaf\x27\x1c", "7-Zip"}}) {
        for (const char* const name : {"e1l1.map", "mod.wad", "mod.pk3"}) {
            put_file(folder / name, bytes);
            const Log log;
            CHECK_FALSE(read_map_source(folder / name, {}, log.report));
            CHECK_MESSAGE(log.has(kind), log.text());
        }
    }
}

} // namespace
} // namespace lintel::test
