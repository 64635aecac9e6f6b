// The table of Doom's line specials, with the numbers that Boom added for the same actions.
#include "doom/specials/line_types.hpp"

namespace lintel {
namespace {

using enum GoalReference;
using enum MoverDirection;

struct LineRow {
    std::array<int, 8> specials{}; ///< By DoomActivation.
    SpecialAction action;
    std::vector<int> for_monsters; ///< Those of them that monsters set off too.
    bool is_for_player = true;
};

MapTrigger floor_motion(MoverDirection direction, GoalReference to, double by, double speed) {
    return flat_motion(TriggerAction::floor, direction, to, by, speed);
}

MapTrigger ceiling_motion(MoverDirection direction, GoalReference to, double by = 0) {
    return flat_motion(TriggerAction::ceiling, direction, to, by, 1);
}

template <class Value>
MapTrigger with(MapTrigger trigger, Value MapTrigger::* member, std::type_identity_t<Value> value) {
    trigger.*member = std::move(value);
    return trigger;
}

SpecialAction tagged(MapTrigger trigger) {
    return {.trigger = std::move(trigger)};
}

SpecialAction locked_door(DoorKind kind, double speed, std::string_view color) {
    return tagged(
        with(door_motion(kind, speed), &MapTrigger::keys, key_of(color, KeyForms::either)));
}

/// It takes its look from the line's sector as it sets off, and goes back down if it meets a body.
SpecialAction rising_platform(GoalReference to, double by, DamageChange damage) {
    return tagged(with(changing(floor_motion(up, to, by, 0.5), Change::from_trigger, damage),
                       &MapTrigger::reverses, true));
}

SpecialAction teleport_of(Aim aim, bool is_silent, bool is_reversed = false) {
    return {.aim = aim,
            .trigger = {.action = TriggerAction::teleport, .silent = is_silent},
            .is_relative = is_silent,
            .is_reversed = is_reversed};
}

std::vector<LineRow> door_rows() {
    using enum DoorKind;
    return {
        {{4, 90, 29, 63, 0, 0, 0, 1}, tagged(door_motion(open_wait_close, 2)), {1, 4}},
        {{108, 105, 111, 114, 0, 0, 0, 117}, tagged(door_motion(open_wait_close, 8))},
        {{2, 86, 103, 61, 0, 46, 31}, tagged(door_motion(open, 2)), {46}},
        {{109, 106, 112, 115, 0, 0, 118}, tagged(door_motion(open, 8))},
        {{3, 75, 50, 42}, tagged(door_motion(close, 2))},
        {{110, 107, 113, 116}, tagged(door_motion(close, 8))},
        {{16, 76, 175, 196}, tagged(door_motion(close_wait_open, 2, 30 * tics_a_second))},
        {{0, 0, 0, 0, 0, 0, 0, 26}, locked_door(open_wait_close, 2, "blue")},
        {{0, 0, 0, 0, 0, 0, 0, 27}, locked_door(open_wait_close, 2, "yellow")},
        {{0, 0, 0, 0, 0, 0, 0, 28}, locked_door(open_wait_close, 2, "red")},
        {{0, 0, 0, 0, 0, 0, 32}, locked_door(open, 2, "blue")},
        {{0, 0, 0, 0, 0, 0, 34}, locked_door(open, 2, "yellow")},
        {{0, 0, 0, 0, 0, 0, 33}, locked_door(open, 2, "red")},
        {{0, 0, 133, 99}, locked_door(open, 8, "blue")},
        {{0, 0, 137, 136}, locked_door(open, 8, "yellow")},
        {{0, 0, 135, 134}, locked_door(open, 8, "red")},
    };
}

std::vector<LineRow> floor_rows() {
    const MapTrigger to_ceiling =
        with(floor_motion(up, lowest_ceiling, 0, 1), &MapTrigger::with_own, true);
    const MapTrigger still = floor_motion(down, start, 0, 1);
    return {
        {{38, 82, 23, 60}, tagged(floor_motion(down, lowest_floor, 0, 1))},
        {{37, 84, 159, 177},
         tagged(changing(floor_motion(down, lowest_floor, 0, 1), Change::from_goal,
                         DamageChange::copy))},
        {{19, 83, 102, 45}, tagged(floor_motion(down, highest_floor, 0, 1))},
        {{36, 98, 71, 70},
         tagged(with(floor_motion(down, highest_floor, 8, 4), &MapTrigger::stays_if_level, true))},
        {{219, 220, 221, 222}, tagged(floor_motion(down, next_floor_down, 0, 1))},
        {{119, 128, 18, 69}, tagged(floor_motion(up, next_floor, 0, 1))},
        {{130, 129, 131, 132}, tagged(floor_motion(up, next_floor, 0, 4))},
        {{5, 91, 101, 64, 24}, tagged(to_ceiling)},
        {{56, 94, 55, 65}, tagged(crushing(with(to_ceiling, &MapTrigger::by, -8), 10, 0))},
        {{58, 92, 161, 180}, tagged(floor_motion(up, start, 24, 1))},
        {{59, 93, 160, 179},
         tagged(
             changing(floor_motion(up, start, 24, 1), Change::from_trigger, DamageChange::copy))},
        {{142, 147, 140, 178}, tagged(floor_motion(up, start, 512, 1))},
        {{30, 96, 158, 176}, {Aim::by_texture, floor_motion(up, start, 1, 1)}},
        {{153, 154, 189, 190}, tagged(changing(still, Change::from_trigger, DamageChange::copy))},
        {{239, 240, 241, 78}, tagged(changing(still, Change::from_goal, DamageChange::copy))},
        {{8, 256, 7, 258}, {Aim::stairs, floor_motion(up, floor, 8, 0.25)}},
        {{100, 257, 127, 259}, {Aim::stairs, crushing(floor_motion(up, floor, 16, 4), 10, 0)}},
        {{146, 155, 9, 191},
         {Aim::donut, floor_motion(down, floor, 0, 0.5), floor_motion(up, floor, 0, 0.5)}},
    };
}

std::vector<LineRow> lift_rows() {
    constexpr double wait = 3 * tics_a_second;
    const auto elevator = [](GoalReference to) {
        return tagged(flat_motion(TriggerAction::elevator, any, to, 0, 4));
    };
    return {
        {{22, 95, 20, 68, 47}, rising_platform(next_floor, 0, DamageChange::clear)},
        {{143, 148, 15, 66}, rising_platform(start, 24, DamageChange::keep)},
        {{144, 149, 14, 67}, rising_platform(start, 32, DamageChange::keep)},
        {{10, 88, 21, 62}, tagged(lift_motion(lowest_floor, 4, wait)), {10, 88}},
        {{121, 120, 122, 123}, tagged(lift_motion(lowest_floor, 8, wait))},
        {{53, 87, 162, 181}, tagged(perpetual_motion(1, wait))},
        {{54, 89, 163, 182}, tagged({.action = TriggerAction::stop_floor})},
        {{0, 212, 0, 211}, {Aim::toggle}},
        {{227, 228, 229, 230}, elevator(next_floor)},
        {{231, 232, 233, 234}, elevator(next_floor_down)},
        {{235, 236, 237, 238}, elevator(trigger_floor)},
    };
}

std::vector<LineRow> ceiling_rows() {
    return {
        {{40, 0, 166, 186}, tagged(ceiling_motion(up, highest_ceiling))},
        {{0, 151},
         {Aim::tagged, ceiling_motion(up, highest_ceiling),
          floor_motion(down, lowest_floor, 0, 1)}},
        {{145, 152, 41, 43}, tagged(ceiling_motion(down, floor))},
        {{44, 72, 167, 187}, tagged(ceiling_motion(down, floor, 8))},
        {{199, 201, 203, 205}, tagged(ceiling_motion(down, lowest_ceiling))},
        {{200, 202, 204, 206}, tagged(ceiling_motion(down, highest_floor))},
        {{25, 73, 49, 184}, tagged(crusher_motion(1))},
        {{141, 150, 165, 185}, tagged(crusher_motion(1))},
        {{6, 77, 164, 183}, tagged(crushing(crusher_motion(2), 10, 1))},
        {{57, 74, 168, 188}, tagged({.action = TriggerAction::stop_ceiling})},
    };
}

std::vector<LineRow> other_rows() {
    const MapTrigger leave{.action = TriggerAction::exit};
    return {
        {{35, 79, 170, 139}, tagged(light_change({.number = 35}))},
        {{13, 81, 171, 138}, tagged(light_change({.number = max_light}))},
        {{12, 80, 169, 192}, tagged(light_change({brightest}))},
        {{104, 157, 173, 194}, tagged(light_change({darkest}))},
        {{17, 156, 172, 193},
         tagged({.action = TriggerAction::flicker, .flicker = strobe_of(5, 35)})},
        {{39, 97, 174, 195}, teleport_of(Aim::teleport, false), {39, 97, 174, 195}},
        {{125, 126}, teleport_of(Aim::teleport, false), {125, 126}, false},
        {{207, 208, 209, 210}, teleport_of(Aim::teleport, true), {207, 208, 209, 210}},
        {{268, 269}, teleport_of(Aim::teleport, true), {268, 269}, false},
        {{243, 244}, teleport_of(Aim::line_teleport, true), {243, 244}},
        {{262, 263}, teleport_of(Aim::line_teleport, true, true), {262, 263}},
        {{266, 267}, teleport_of(Aim::line_teleport, true), {266, 267}, false},
        {{264, 265}, teleport_of(Aim::line_teleport, true, true), {264, 265}, false},
        {{52, 0, 11, 0, 197}, {Aim::exit, leave}},
        {{124, 0, 51, 0, 198}, {Aim::secret_exit, leave}},
    };
}

std::map<int, DoomLineType> make_doom_types() {
    std::map<int, DoomLineType> types;
    for (const std::vector<LineRow>& rows :
         {door_rows(), floor_rows(), lift_rows(), ceiling_rows(), other_rows()}) {
        for (const LineRow& row : rows) {
            for (std::size_t column = 0; column < row.specials.size(); ++column) {
                const int special = row.specials[column];
                const auto kind = static_cast<DoomActivation>(column);
                DoomLineType& type = types[special] = {
                    row.action, activation_of(kind, row.is_for_player,
                                              std::ranges::count(row.for_monsters, special) > 0)};
                type.action.aim = kind >= DoomActivation::d1 ? Aim::door : type.action.aim;
            }
        }
    }
    types.erase(0);
    return types;
}

} // namespace

LineActivation activation_of(DoomActivation kind, bool by_player, bool by_monsters) {
    constexpr std::array activations{Activation::cross, Activation::use, Activation::shoot,
                                     Activation::use};
    LineActivation activation{.repeats = slot(kind) % 2 != 0};
    activation.by_player[slot(activations[slot(kind) / 2])] = by_player;
    activation.by_monsters[slot(activations[slot(kind) / 2])] = by_monsters;
    return activation;
}

std::optional<DoomLineType> find_doom_type(int special, int tag) {
    static const std::map<int, DoomLineType> types = make_doom_types();
    const auto found = types.find(special);
    if (found == types.end()) {
        return find_generalised_type(special, tag);
    }
    DoomLineType type = found->second;
    (type.action.aim == Aim::line_teleport ? type.action.id : type.action.tag) = tag;
    type.action.lack = type.action.aim == Aim::door && tag != 0 ? "doors that light a room" : "";
    return type;
}

} // namespace lintel
