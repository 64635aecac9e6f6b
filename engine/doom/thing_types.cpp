// The table of Doom's thing types. Monsters are not solid, since nothing could move them out of the
// player's path.
#include "doom/thing_types.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr std::array<ThingType, 114> thing_types{{
    {3004, "POSS", "AB"},
    {9, "SPOS", "AB"},
    {65, "CPOS", "AB"},
    {3001, "TROO", "AB"},
    {3002, "SARG", "AB"},
    {58, "SARG", "AB"},
    {3006, "SKUL", "AB", 0, true},
    {3005, "HEAD", "A"},
    {69, "BOS2", "AB"},
    {3003, "BOSS", "AB"},
    {68, "BSPI", "AB"},
    {71, "PAIN", "A"},
    {66, "SKEL", "AB"},
    {67, "FATT", "AB"},
    {64, "VILE", "AB"},
    {7, "SPID", "AB"},
    {16, "CYBR", "AB"},
    {84, "SSWV", "AB"},
    {72, "KEEN", "A", 0, false, 72},
    {88, "BBRN", "A", 16},
    {2005, "CSAW", "A"},
    {2001, "SHOT", "A"},
    {82, "SGN2", "A"},
    {2002, "MGUN", "A"},
    {2003, "LAUN", "A"},
    {2004, "PLAS", "A"},
    {2006, "BFUG", "A"},
    {2007, "CLIP", "A"},
    {2048, "AMMO", "A"},
    {2008, "SHEL", "A"},
    {2049, "SBOX", "A"},
    {2010, "ROCK", "A"},
    {2046, "BROK", "A"},
    {2047, "CELL", "A"},
    {17, "CELP", "A"},
    {8, "BPAK", "A"},
    {2011, "STIM", "A"},
    {2012, "MEDI", "A"},
    {2014, "BON1", "ABCDCB"},
    {2015, "BON2", "ABCDCB"},
    {2018, "ARM1", "AB"},
    {2019, "ARM2", "AB"},
    {83, "MEGA", "ABCD", 0, true},
    {2013, "SOUL", "ABCDCB", 0, true},
    {2022, "PINV", "ABCD", 0, true},
    {2023, "PSTR", "A", 0, true},
    {2024, "PINS", "ABCD", 0, true},
    {2025, "SUIT", "A", 0, true},
    {2026, "PMAP", "ABCDCB", 0, true},
    {2045, "PVIS", "AB", 0, true},
    {5, "BKEY", "AB"},
    {6, "YKEY", "AB"},
    {13, "RKEY", "AB"},
    {40, "BSKU", "AB"},
    {39, "YSKU", "AB"},
    {38, "RSKU", "AB"},
    {2035, "BAR1", "AB", 10},
    {70, "FCAN", "ABC", 16, true},
    {48, "ELEC", "A", 16},
    {30, "COL1", "A", 16},
    {31, "COL2", "A", 16},
    {32, "COL3", "A", 16},
    {33, "COL4", "A", 16},
    {36, "COL5", "AB", 16},
    {37, "COL6", "A", 16},
    {41, "CEYE", "ABCB", 16, true},
    {42, "FSKU", "ABC", 16, true},
    {47, "SMIT", "A", 16},
    {43, "TRE1", "A", 16},
    {54, "TRE2", "A", 32},
    {2028, "COLU", "A", 16, true},
    {85, "TLMP", "ABCD", 16, true},
    {86, "TLP2", "ABCD", 16, true},
    {34, "CAND", "A", 0, true},
    {35, "CBRA", "A", 16, true},
    {44, "TBLU", "ABCD", 16, true},
    {45, "TGRN", "ABCD", 16, true},
    {46, "TRED", "ABCD", 16, true},
    {55, "SMBT", "ABCD", 16, true},
    {56, "SMGT", "ABCD", 16, true},
    {57, "SMRT", "ABCD", 16, true},
    {25, "POL1", "A", 16},
    {26, "POL6", "AB", 16},
    {27, "POL4", "A", 16},
    {28, "POL2", "A", 16},
    {29, "POL3", "AB", 16, true},
    {24, "POL5", "A"},
    {79, "POB1", "A"},
    {80, "POB2", "A"},
    {81, "BRS1", "A"},
    {10, "PLAY", "W"},
    {12, "PLAY", "W"},
    {15, "PLAY", "N"},
    {18, "POSS", "L"},
    {19, "SPOS", "L"},
    {20, "TROO", "M"},
    {21, "SARG", "N"},
    {22, "HEAD", "L"},
    {49, "GOR1", "ABCB", 16, false, 68},
    {50, "GOR2", "A", 16, false, 84},
    {51, "GOR3", "A", 16, false, 84},
    {52, "GOR4", "A", 16, false, 68},
    {53, "GOR5", "A", 16, false, 52},
    {63, "GOR1", "ABCB", 0, false, 68},
    {59, "GOR2", "A", 0, false, 84},
    {61, "GOR3", "A", 0, false, 52},
    {60, "GOR4", "A", 0, false, 68},
    {62, "GOR5", "A", 0, false, 52},
    {73, "HDB1", "A", 16, false, 88},
    {74, "HDB2", "A", 16, false, 88},
    {75, "HDB3", "A", 16, false, 64},
    {76, "HDB4", "A", 16, false, 64},
    {77, "HDB5", "A", 16, false, 64},
    {78, "HDB6", "A", 16, false, 64},
}};

/// The number in a map of each of DeHackEd's things, from 1; 0 for those that no map places.
constexpr auto patched_numbers = std::to_array(
    {0,    3004, 9,    64,   0,  66,   0,    0,    67,   0,    65,   3001, 3002, 58,   3005, 3003,
     0,    69,   3006, 7,    68, 16,   71,   84,   72,   88,   89,   87,   0,    0,    2035, 0,
     0,    0,    0,    0,    0,  0,    0,    0,    0,    14,   0,    2018, 2019, 2014, 2015, 5,
     13,   6,    39,   38,   40, 2011, 2012, 2013, 2022, 2023, 2024, 2025, 2026, 2045, 83,   2007,
     2048, 2010, 2046, 2047, 17, 2008, 2049, 8,    2006, 2002, 2005, 2003, 2004, 2001, 82,   85,
     86,   2028, 30,   31,   32, 33,   37,   36,   41,   42,   43,   44,   45,   46,   55,   56,
     57,   47,   48,   34,   35, 49,   50,   51,   52,   53,   59,   60,   61,   62,   63,   22,
     15,   18,   21,   23,   20, 19,   10,   12,   28,   24,   27,   29,   25,   26,   54,   70,
     73,   74,   75,   76,   77, 78,   79,   80,   81});

/// `bits` is a number, or names joined by + or |.
bool has_thing_flag(const std::string& bits, std::string_view name, unsigned bit) {
    if (const std::optional<double> number = parse_number(bits)) {
        return (static_cast<std::uint64_t>(
                    static_cast<std::int64_t>(std::clamp(*number, -1e18, 1e18))) >>
                    bit &
                1U) != 0;
    }
    return lowercase(bits).find(name) != std::string::npos;
}

/// False for a key that it does not know.
bool patch_thing(ThingType& type, const std::string& key, const std::string& value) {
    constexpr int usual_size = 16;
    const double number = parse_number(value).value_or(0);
    const int length = static_cast<int>(std::clamp(number / 65536, 1.0, 4096.0));
    if (key == "bits") {
        const bool is_obstacle = has_thing_flag(value, "solid", 1) &&
                                 (type.radius > 0 || !has_thing_flag(value, "shootable", 2));
        type.radius = is_obstacle ? std::max(type.radius, type.radius > 0 ? 0 : usual_size) : 0;
        type.hanging =
            has_thing_flag(value, "spawnceiling", 8) ? std::max(type.hanging, usual_size) : 0;
    } else if (key == "width") {
        type.radius = type.radius > 0 ? length : 0;
    } else if (key == "height") {
        type.hanging = type.hanging > 0 ? length : 0;
    } else if (key == "id #") {
        type.number = static_cast<int>(std::clamp(number, -1.0, 65535.0));
    } else {
        return false;
    }
    return true;
}

} // namespace

std::map<int, ThingType> thing_types_of(const Resources& resources,
                                        std::span<const DehackedBlock> patches,
                                        Unsupported& unsupported) {
    std::map<int, ThingType> own;
    for (const ThingType& type : thing_types) {
        own[type.number] = type;
    }
    for (const DehackedBlock& block : patches) {
        const bool is_placed =
            block.kind == "thing" && block.number >= 1 && block.number <= count_of(patched_numbers);
        const auto type = is_placed ? own.find(patched_numbers[slot(block.number - 1)]) : own.end();
        auto values = block.values;
        std::ranges::stable_partition(values,
                                      [](const auto& value) { return value.first == "bits"; });
        bool is_whole = type != own.end();
        for (const auto& [key, value] : values) {
            is_whole = type != own.end() && patch_thing(type->second, key, value) && is_whole;
        }
        if (!is_whole && !resources.is_iwad(block.file)) {
            unsupported.add(Lack::feature, "DeHackEd changes to play and text");
        }
    }
    std::map<int, ThingType> types;
    for (const auto& [number, type] : own) {
        if (type.number != number || !types.contains(number)) {
            types[type.number] = type;
        }
    }
    return types;
}

} // namespace lintel
