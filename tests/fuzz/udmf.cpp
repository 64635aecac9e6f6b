// Fuzzes the text of a UDMF map.
#include "fuzz/doom.hpp"
#include "fuzz/targets.hpp"

namespace lintel::fuzz {
namespace {

bool run_udmf(std::string_view input) {
    static const test::Lumps pictures = graphics();
    test::Lumps lumps = pictures;
    lumps.insert(lumps.end(), {{"MAP01", ""}, {"TEXTMAP", std::string(input)}, {"ENDMAP", ""}});
    return run_wad(test::wad_bytes(lumps));
}

/// Two rooms, with the specials given to the walls at the two ends and to the line between.
std::string two_rooms(std::string_view name_space,
                      const std::array<std::string_view, 3>& specials) {
    test::UdmfWriter map;
    map.text += fmt::format("namespace = \"{}\"; // A comment.\n/* Another. */\n", name_space);
    map.text += "thing { x = 90; y = 64; height = 8; angle = 90; type = 3001; single = true; "
                "skill3 = true; }\nthing { x = 200; y = 64; type = 14; }\n";
    map.sector("textureceiling = \"F_SKY1\"; fadecolor = 0x8090a0; xpanningfloor = 3; "
               "yscalefloor = 2; rotationfloor = 30; lightfloor = 9; lightfloorabsolute = true;");
    map.text += '\n';
    map.sector("id = 1; special = 8; heightfloor = 8; ceilingplane_a = 0.1; ceilingplane_b = 0; "
               "ceilingplane_c = -1; ceilingplane_d = 100;");
    map.text += '\n';
    map.line({0, 0}, {0, 128}, 0, -1, specials[0]);
    map.line({256, 128}, {256, 0}, 1, -1, specials[1]);
    map.line({128, 128}, {128, 0}, 0, 1, specials[2],
             "texturetop = \"SW1A\"; offsetx = 1; offsety_top = 2; scalex_mid = 0.5; light = 9;");
    for (int room = 0; room < 2; ++room) {
        const double west = 128.0 * room;
        map.line({west, 128}, {west + 128, 128}, room, -1, "dontpegbottom = true;");
        map.line({west + 128, 0}, {west, 0}, room, -1, "blocking = true;");
    }
    return map.text;
}

std::vector<std::string> udmf_seeds() {
    return {
        two_rooms("zdoom", {"id = 1; special = 156; arg0 = 2; arg2 = 3; arg3 = 1;",
                            "id = 2; special = 156; arg0 = 1; arg2 = 3; arg3 = 1;",
                            "special = 181; arg0 = 1; arg1 = 2;"}),
        two_rooms(
            "zdoom",
            {"special = 202; arg0 = 1; arg1 = 16; arg3 = 8; playeruse = true; locknumber = 1;",
             "special = 209; arg0 = 1; arg1 = 2;",
             "special = 215; id = 3; arg1 = 3; playercross = true; midtex3d = true; alpha = 0.5;"}),
        two_rooms("zdoom", {"special = 1; arg0 = 1;",
                            "special = 223; arg0 = 1; arg1 = 3; arg2 = 2; arg3 = 160;",
                            "special = 7; arg0 = 1; arg1 = 8; arg2 = 64; playercross = true;"}) +
            "thing { x = 9; y = 9; type = 9300; angle = 1; } thing { x = 70; y = 9; type = 9301; "
            "angle = 1; }\n"
            "thing { x = 150; y = 9; type = 9080; } thing { x = 50; y = 50; type = 9800; arg0 = "
            "99; arg3 = 50; }",
        two_rooms("doom", {"special = 242; arg0 = 1;", "special = 247; arg0 = 1;",
                           "special = 24906; arg0 = 1;"}),
        two_rooms("doom",
                  {"id = 5; special = 376;", "id = 5; special = 377;", "special = 62; arg0 = 1;"})};
}

} // namespace

const Target udmf_target{"udmf", Grain::text, run_udmf, udmf_seeds};

} // namespace lintel::fuzz
