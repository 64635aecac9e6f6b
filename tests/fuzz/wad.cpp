// Fuzzes WADs: the directory, pictures, nodes, and maps in Doom's format and Hexen's.
#include "fuzz/doom.hpp"
#include "fuzz/stage.hpp"
#include "fuzz/targets.hpp"

namespace lintel::fuzz {
namespace {

using test::Lumps;
using test::padded_name;
using test::shorts;

struct SeedLine {
    int from = 0;
    int to = 0;
    int front = 0; ///< A sidedef has its sector's number.
    int back = -1;
    int doom_special = 0;
    int tag = 0;
    int hexen_special = 0;
};

//  4 --- 5 --- 6 --- 7
//  |  0  |  1  |  2  |
//  0 --- 1 --- 2 --- 3
constexpr auto seed_lines = std::to_array<SeedLine>({{0, 4, 0, -1, 376, 9, 156},
                                                     {4, 5, 0, -1, 48},
                                                     {5, 6, 1, -1, 7, 1},
                                                     {6, 7, 2, -1, 11},
                                                     {7, 3, 2, -1, 377, 9, 156},
                                                     {3, 2, 2, -1, 9, 1},
                                                     {2, 1, 1, -1, 97, 2},
                                                     {1, 0, 0, -1, 62, 2},
                                                     {5, 1, 0, 1, 1, 0, 181},
                                                     {6, 2, 1, 2, 88, 2}});

Lumps binary_map(bool is_hexen) {
    std::string lines;
    for (const SeedLine& line : seed_lines) {
        // Hexen's six bytes: the special, and arguments that tie two portals or slope a floor.
        const int target = line.hexen_special == 156 ? 1 + line.from % 2 : 1;
        lines += shorts({line.from, line.to, line.back < 0 ? 1 : 4}) +
                 (is_hexen ? shorts({line.hexen_special + 256 * target, 256 + 3 - target, 0})
                           : shorts({line.doom_special, line.tag})) +
                 shorts({line.front, line.back});
    }
    std::string vertices;
    for (int i = 0; i < 8; ++i) {
        vertices += shorts({96 * (i % 4), 128 * (i / 4)});
    }
    std::string sides;
    std::string sectors;
    for (int i = 0; i < 3; ++i) {
        sides += shorts({i, 0}) + padded_name("WALL") + padded_name("SW1A") +
                 padded_name(i == 1 ? "PICTURE" : "WALL") + shorts({i});
        sectors += shorts({8 * i, 128 - 16 * i}) + padded_name(i == 1 ? "NUKAGE1" : "FLOOR") +
                   padded_name(i == 0 ? "F_SKY1" : "FLOOR") + shorts({160, 4 * i, i});
    }
    std::string things;
    int x = 0;
    for (const int type : {1, 2035, 3001, 5, 14}) {
        x += 50;
        things +=
            is_hexen ? shorts({0, x, 64, 0, 0, type, 0x107, 0, 0, 0}) : shorts({x, 64, 0, type, 7});
    }
    Lumps lumps{{"MAP01", ""},       {"THINGS", things},     {"LINEDEFS", lines},
                {"SIDEDEFS", sides}, {"VERTEXES", vertices}, {"SECTORS", sectors}};
    const std::string split = shorts({96, 0, 0, 128, 0, 0, 0, 0, 0, 0, 0, 0});
    if (is_hexen) {
        const std::string leaves = shorts({8, 0, 0, 0, 2, 0, 1, 0, 1, 0, 2, 0});
        const std::string segs = shorts({1, 0, 5, 0, 2}) + '\0' + shorts({0, 0, 4, 0, 0}) + '\0';
        lumps.emplace_back("NODES", "XNOD" + leaves + segs + shorts({1, 0}) + split +
                                        shorts({0, 0x8000, 1, 0x8000}));
        lumps.emplace_back("BEHAVIOR", "");
    } else {
        lumps.emplace_back("SEGS", shorts({5, 6, 0, 2, 0, 0, 0, 4, 0, 0, 0, 0}));
        lumps.emplace_back("SSECTORS", shorts({1, 0, 1, 1}));
        lumps.emplace_back("NODES", split + shorts({0x8000, 0x8001}));
    }
    std::ranges::move(graphics(), std::back_inserter(lumps));
    return lumps;
}

std::vector<std::string> wad_seeds() {
    return {test::wad_bytes(binary_map(false)), test::wad_bytes(binary_map(true))};
}

} // namespace

Lumps graphics() {
    Lumps lumps = test::base_graphics();
    std::ranges::find(lumps, "FLOOR", &Lumps::value_type::first)->second.resize(64);
    const std::string patch = std::ranges::find(lumps, "PATCH", &Lumps::value_type::first)->second;
    lumps.insert(lumps.end(), {{"FF_START", ""},
                               {"NUKAGE1", "abcd"},
                               {"NUKAGE2", "efgh"},
                               {"FF_END", ""},
                               {"TX_START", ""},
                               {"SKY1", patch},
                               {"SW1A", patch},
                               {"SW2A", patch},
                               {"PICTURE", encode_png(Image(3, 2, opaque))},
                               {"TX_END", ""},
                               {"S_START", ""},
                               {"BAR1A0", patch},
                               {"TROOA1", patch},
                               {"TROOA2A8", patch},
                               {"BKEYA0", patch},
                               {"S_END", ""}});
    return lumps;
}

bool run_wad(std::string_view input) {
    const Quiet log;
    OpenResources open;
    std::optional<ImportedMap> imported = open.resources.add_bytes(std::string(input), log.report)
                                              ? import_doom_map(std::move(open), log.report)
                                              : std::nullopt;
    return imported &&
           show_map(source_of(std::move(*imported)), log, std::hash<std::string_view>{}(input));
}

const Target wad_target{"wad", Grain::lumps, run_wad, wad_seeds};

} // namespace lintel::fuzz
