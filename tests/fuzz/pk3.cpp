// Fuzzes a PK3's directory, and the lumps of text and tables that a mod can have.
#include "fuzz/doom.hpp"
#include "fuzz/targets.hpp"

namespace lintel::fuzz {
namespace {

test::Lumps one_room() {
    test::UdmfWriter map;
    map.sector();
    map.loop({{0, 0}, {0, 128}, {128, 128}, {128, 0}}, 0);
    map.text += "thing { x = 90; y = 64; type = 2035; single = true; skill3 = true; }";
    return map.lumps();
}

std::vector<std::string> pk3_seeds() {
    return {test::zip_bytes(
        {{"base.wad", test::wad_bytes(graphics())},
         {"maps/map01.wad", test::wad_bytes(one_room())},
         {"filter/doom.id/textures/wall.png", encode_png(Image(3, 2, opaque))},
         {"textures.txt", "#include \"more.txt\""},
         {"more.txt", "flat FLOOR, 4, 4 { patch PATCH, 0, 0 }"},
         {"inner.pk3", test::zip_bytes({{"hires/floor.png", encode_png(Image(8, 8, opaque))}})}})};
}

constexpr auto definition_lumps =
    std::to_array<std::string_view>({"TEXTURES", "ANIMDEFS", "MAPINFO", "UMAPINFO", "EMAPINFO",
                                     "DEHACKED", "ANIMATED", "SWITCHES"});

/// The first line names the lump, and the rest is its contents.
bool run_definitions(std::string_view input) {
    const std::string_view name = input.substr(0, input.find('\n'));
    if (name == input || std::ranges::count(definition_lumps, name) == 0) {
        return false;
    }
    test::Lumps lumps = graphics();
    std::ranges::move(one_room(), std::back_inserter(lumps));
    lumps.emplace_back(name, input.substr(name.size() + 1));
    return run_wad(test::wad_bytes(lumps));
}

std::vector<std::string> definition_seeds() {
    using test::padded_name;
    return {R"(TEXTURES
// A comment.
#include "TEXTURES"
define "PICTURE" 8 8
texture optional "WALL", 16, 8 { xscale 2 yscale 0.5 worldpanning offset 1, 2
  patch "PATCH", 0, 0 { flipx flipy rotate 90 alpha 0.5 style translucent blend "#ff0000" useoffsets }
  graphic FLOOR, 4, -2 }
sprite BAR1A0, 4, 4 { patch WALL, 0, 0 }
flat FLOOR, 4, 4 { nulltexture })",
            R"(ANIMDEFS
flat FLOOR pic 1 tics 8 pic NUKAGE2 rand 2 9 oscillate
flat optional NUKAGE1 range NUKAGE2 tics 4
texture WALL allowdecals pic SW1A tics 3 pic SW2A tics 1
switch doom 1 WALL on sound x pic SW1A tics 0 off pic WALL tics 0
warp flat FLOOR cameratexture CAM 8 8 fit 4 4)",
            R"(MAPINFO
include "MAPINFO"
gameinfo { titlepage = "A" }
defaultmap { sky1 = "SKY1", 0.5 evenlighting }
map MAP01 lookup "HUSTR_1" { levelnum = 1 next = endgame { pic = "A" } secretnext = "MAP01" fade = "80 90 a0" outsidefog = "#102030" music = "$A" }
doomednums { 2035 = Barrel })",
            "MAPINFO\n; Hexen's.\nmap 1 \"A\"\nwarptrans 1\nnext 1\nsky1 SKY1 10\nsky2 WALL "
            "0\nfadetable FOGMAP\nlightning\n",
            R"(UMAPINFO
MAP MAP01 { levelname = "A" label = clear skytexture = "WALL" next = "MAP01" nextsecret = "MAP02" endgame = true intertext = "a", "b" bossaction = Fatso, 23, 666 })",
            "EMAPINFO\n[MAP01]\nlevelname = A\nskyname = WALL\nnextlevel = MAP01\nextradata = "
            "EMAPINFO\n",
            "DEHACKED\nPatch File for DeHackEd v3.0\n\nThing 31 (Barrel)\nBits = "
            "SOLID+SHOOTABLE\nWidth = 655360\nID # = 2035\n\nFrame 1\nDuration = 3\n\nText 4 "
            "4\nBAR1TROO\n[STRINGS]\nHUSTR_1 = A\\\n  B\n",
            "ANIMATED\n" + ('\0' + padded_name("NUKAGE2")) + '\0' + padded_name("FLOOR") + '\0' +
                test::shorts({8, 0}) + '\xff',
            "SWITCHES\n" + padded_name("WALL") + '\0' + padded_name("SW2A") + '\0' +
                test::shorts({1})};
}

} // namespace

const Target pk3_target{"pk3", Grain::bytes, run_wad, pk3_seeds};
const Target definitions_target{"definitions", Grain::text, run_definitions, definition_seeds};

} // namespace lintel::fuzz
