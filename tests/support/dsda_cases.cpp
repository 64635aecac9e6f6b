// Every mover has the same surroundings, with a different height on each side:
//
//                         +-------+
//                         |  -64  |
//     +-------+-------+   +-------+-------+-------+
//     | start |       |   |   0   |  -16  |  16   |    The start is further west, unless the line
//     +-------+-------+   +-------+-------+-------+    works the sector behind it.
//                         |  48   |
//                         +-------+
#include "support/dsda_cases.hpp"

#include "doom/specials/line_types.hpp"
#include "support/random_map.hpp"

namespace lintel::test {
namespace {

DsdaCase mover_case(std::string name, int special, Deed deed, bool is_manual, bool is_shut) {
    DsdaCase made{std::move(name), {}, deed};
    DoomSketch& map = made.map;
    const double west = is_manual ? 128 : -256;
    map.room({256, 0}, {384, 128}, {0, is_shut ? 0 : 128, is_manual ? 0 : 1});
    map.room({384, 0}, {512, 128}, {-16, 100, 0, 0, 96});
    map.room({512, 0}, {640, 128}, {16, 200});
    map.room({256, 128}, {384, 256}, {-64, 200, 0, 0, 208, "FLAT1", "FLAT1"});
    map.room({256, -128}, {384, 0}, {48, 160, 0, 0, 144, "FLAT10", "FLAT10"});
    map.room({west, 0}, {west + 128, 128}, {8, 144, 0, 0, 160, "FLAT14", "FLAT14"});
    if (!is_manual) {
        map.room({west + 128, 0}, {west + 256, 128},
                 {8, deed == Deed::shoot ? 8 : 144, 0, 0, 160, "FLAT14", "FLAT14"});
    }
    map.line({384, 128}, {384, 0}).lower = "STEP1";
    DoomSketch::Line& line = map.line({west + 128, 128}, {west + 128, 0});
    line.special = special;
    line.tag = is_manual ? 0 : 1;
    map.things.push_back({{west + 100, 64}});
    return made;
}

void add_doom_case(int special, std::vector<DsdaCase>& cases) {
    const std::optional<DoomLineType> type = find_doom_type(special, 0);
    if (!type) {
        return;
    }
    const MapTrigger& trigger = type->action.trigger;
    const auto is_by = [&](Activation kind) { return type->activation.by_player[slot(kind)]; };
    if ((moves_flats(trigger.action) || trigger.action == TriggerAction::light ||
         type->action.aim == Aim::toggle) &&
        trigger.keys.empty()) {
        const Deed other = is_by(Activation::cross) ? Deed::walk : Deed::shoot;
        cases.push_back(
            mover_case(fmt::format("doom-{}{}", special, trigger.repeat ? "-endless" : ""), special,
                       is_by(Activation::use) ? Deed::use : other,
                       type->action.aim == Aim::door || type->action.is_manual,
                       trigger.action == TriggerAction::ceiling && trigger.by == -4));
    }
}

void add_hexen_cases(std::vector<DsdaCase>& cases) {
    constexpr int used_again = 0x600;
    // Generic_Crusher is not here: dsda-doom takes it to the floor, and ZDoom to 8 above.
    // clang-format off
    const std::vector<std::array<int, 5>> specials{
        {10, 16}, {11, 16}, {12, 32, 70}, {249, 16, 16}, {202, 16, 0, 20}, {202, 64, 2, 8},
        {105, 16, 35, 20}, {106, 16, 20},
        {20, 8, 40}, {21, 16}, {22, 8}, {23, 8, 40}, {24, 16}, {25, 8}, {28, 8, 10}, {35, 16, 8},
        {36, 16, 8}, {37, 16, 30, 1}, {66, 0, 4}, {67, 0, 4}, {68, 16, 5},
        {200, 16, 0, 1, 14}, {200, 16, 24, 0, 11}, {235}, {238, 16}, {239, 8, 24}, {240, 8},
        {241, 8}, {242, 32, 136}, {250, 4, 8},
        {40, 8, 40}, {41, 8, 40}, {42, 16, 10}, {43, 16, 10}, {45, 32, 10}, {47, 16, 90},
        {69, 16, 20}, {168, 24, 16, 10}, {192, 16}, {193, 0, 4}, {194, 0, 4}, {195, 16, 32, 10},
        {196, 16, 32, 10},
        {198, 16, 4}, {199, 16, 4}, {201, 16, 0, 2, 0}, {252, 16}, {253, 16},
        {254, 16},
        {60, 16, 35}, {62, 32, 105}, {63, 32, 35, 4}, {64, 32, 35}, {65, 32, 35, 4}, {172, 16, 35},
        {203, 32, 16, 2}, {203, 32, 16, 0, 3}, {206, 32, 105, 0}, {207, 16, 35, 4}, {228, 8},
        {230, 8, 3},
        {29, 8, 0}, {29, 8, 32}, {95, 16, 24}, {96, 16, 24}, {245, 16}, {246, 16}, {247, 16},
        {251, 8, 16}, {204, 8, 8, 1}, {217, 8, 8},
        {110, 32}, {111, 32}, {112, 200}, {113, 32, 70}, {233}, {234}};
    // clang-format on
    for (const auto& [special, second, third, fourth, fifth] : specials) {
        const bool opens =
            special == 11 || special == 12 || special == 105 || (special == 202 && third == 0);
        const bool is_endless =
            need(find_hexen_action(special, {1, second, third, fourth, fifth})).trigger.repeat;
        DsdaCase made = mover_case(fmt::format("hexen-{}-{}-{}-{}-{}{}", special, second, third,
                                               fourth, fifth, is_endless ? "-endless" : ""),
                                   special, Deed::use, false, opens);
        made.map.is_hexen = true;
        DoomSketch::Line& line = made.map.line({-128, 128}, {-128, 0});
        line.flags = used_again;
        line.args = {1, second, third, fourth, fifth};
        cases.push_back(std::move(made));
    }
}

/// A hall that runs east, in three parts. The first two have tag 1.
DsdaCase hall_case(std::string name, int sector_special = 0) {
    DsdaCase made{std::move(name)};
    made.map.room({0, 0}, {256, 256}, {0, 128, 1, sector_special});
    made.map.room({256, 0}, {512, 256}, {0, 128, 1, sector_special});
    made.map.room({512, 0}, {2048, 256});
    made.map.things.push_back({{64, 96}});
    return made;
}

DsdaCase belt_case(std::string name, int special, Vec2 vector, int sector_special = 0) {
    DsdaCase made = hall_case(std::move(name), sector_special);
    made.map.control(special, 1, vector);
    return made;
}

/// A belt takes the player over a line with the special, which leads to a room with a line of its
/// own.
DsdaCase teleport_case(int special, int angle, double length = 256) {
    DsdaCase made =
        belt_case(fmt::format("teleport-{}-{}-{}", special, angle, length), 252, {96, 0});
    made.map.rooms[1].tag = 0;
    DoomSketch::Line& line = made.map.line({256, 256}, {256, 0});
    line.special = special;
    line.tag = 2;
    made.map.room({0, 1024}, {length, 1280}, {32, 160, 2});
    made.map.room({0, 1280}, {length, 1536}, {32, 160});
    made.map.line({0, 1280}, {length, 1280}).tag = 2;
    made.map.things.push_back({{128, 1152}, 14, angle});
    return made;
}

/// The control sector's floor starts to rise when a belt takes a doll over a line.
DsdaCase driven_case(std::string name, int special, Vec2 vector) {
    DsdaCase made = hall_case(std::move(name));
    made.map.control(special, 1, vector, {0, 128, 3});
    made.map.room({0, 512}, {64, 576}, {0, 128, 4});
    made.map.room({64, 512}, {256, 576});
    made.map.control(252, 4, {64, 0});
    DoomSketch::Line& line = made.map.line({64, 576}, {64, 512});
    line.special = 58;
    line.tag = 3;
    made.map.things.insert(made.map.things.begin(), DoomSketch::Thing{{32, 544}});
    return made;
}

} // namespace

std::vector<DsdaCase> mover_cases() {
    std::vector<DsdaCase> cases;
    for (int special = 1; special < 270; ++special) {
        add_doom_case(special, cases);
    }
    Random random(22);
    for (const auto& [first, end, count] : {std::array{0x2f80, 0x3000, 12},
                                            {0x3000, 0x3400, 24},
                                            {0x3400, 0x3800, 24},
                                            {0x3c00, 0x4000, 24},
                                            {0x4000, 0x6000, 48},
                                            {0x6000, 0x8000, 48}}) {
        for (int i = 0; i < count; ++i) {
            add_doom_case(first + random.below(end - first), cases);
        }
    }
    add_hexen_cases(cases);
    return cases;
}

std::vector<DsdaCase> body_cases() {
    constexpr int has_friction = 0x100;
    constexpr int has_push = 0x200;
    std::vector<DsdaCase> cases{belt_case("belt", 252, {64, 0}),
                                belt_case("belt-aslant", 253, {96, 8}),
                                belt_case("belt-too-slow", 252, {16, 0}),
                                belt_case("floor-scrolls-only", 251, {64, 0}),
                                belt_case("wind", 224, {64, 16}, has_push),
                                belt_case("current", 225, {32, 0}, has_push),
                                belt_case("wind-without-its-flag", 224, {64, 0}),
                                driven_case("belt-by-displacement", 247, {128, 0}),
                                driven_case("belt-that-accelerates", 216, {4, 0}),
                                teleport_case(97, 90),
                                teleport_case(208, 90),
                                teleport_case(208, 45),
                                teleport_case(244, 0),
                                teleport_case(244, 0, 512),
                                teleport_case(263, 0),
                                teleport_case(126, 0)};
    for (const int length : {60, 140}) {
        cases.push_back(belt_case(fmt::format("friction-{}", length), 252, {48, 0}, has_friction));
        cases.back().map.control(223, 1, {1.0 * length, 0});
    }
    cases.push_back(belt_case("point-that-pushes", 226, {48, 0}, has_push));
    cases.back().map.things.push_back({{2, 96}, 5001});
    cases.push_back(belt_case("point-that-pulls", 226, {200, 0}, has_push));
    cases.back().map.things.push_back({{400, 96}, 5002});
    cases.back().map.line({256, 256}, {256, 0}).flags = 1;
    for (const int special : {4, 5, 7, 16, 0x20, 0x40, 0x60, 0x1000}) {
        cases.push_back(hall_case(fmt::format("damage-{}", special), special));
    }
    for (const int special : {25, 6, 56}) {
        cases.push_back(driven_case(fmt::format("crushed-{}", special), 0, {0, 64}));
        cases.back().map.rooms[0] = {0, 96, 5};
        DoomSketch::Line& line = cases.back().map.line({64, 576}, {64, 512});
        line.special = special;
        line.tag = 5;
    }
    return cases;
}

} // namespace lintel::test
