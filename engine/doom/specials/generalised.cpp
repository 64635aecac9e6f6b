// Boom's generalised line types, whose numbers are fields of bits. The lowest three are the
// activation, and the next two the speed.
#include "doom/specials/line_types.hpp"

namespace lintel {
namespace {

// Where each family's numbers start.
constexpr int generalised_crushers = 0x2f80;
constexpr int generalised_stairs = 0x3000;
constexpr int generalised_lifts = 0x3400;
constexpr int generalised_locked_doors = 0x3800;
constexpr int generalised_doors = 0x3c00;
constexpr int generalised_ceilings = 0x4000;
constexpr int generalised_floors = 0x6000;
constexpr int generalised_end = 0x8000;

struct Generalised {
    SpecialAction action;
    bool is_for_monsters = false;
};

/// 1, 2, 4 or 8.
double speed_in(int special) {
    return 1U << static_cast<unsigned>(bits_of(special, 3, 2));
}

Generalised generalised_flat(int special, TriggerAction flat) {
    constexpr int by_24 = 6;
    const int goal = bits_of(special, 7, 3);
    const int change = bits_of(special, 10, 2);
    SpecialAction action =
        generic_motion(flat, has_bit(special, 6), goal, speed_in(special), goal == by_24 ? 24 : 32);
    action.trigger = generic_change(action.trigger, change, has_bit(special, 5));
    action.trigger = crushing(action.trigger, has_bit(special, 12) ? 10 : 0,
                              flat == TriggerAction::floor ? 0 : 1);
    return {action, change == 0 && has_bit(special, 5)};
}

Generalised generalised_door(int special) {
    constexpr std::array waits{35, 150, 300, 1050};
    return {{.trigger = door_motion(static_cast<DoorKind>(bits_of(special, 5, 2)),
                                    2 * speed_in(special), waits[slot(bits_of(special, 8, 2))])},
            has_bit(special, 7)};
}

Generalised generalised_locked_door(int special) {
    constexpr std::array colors{"red", "blue", "yellow"};
    MapTrigger door =
        door_motion(static_cast<DoorKind>(bits_of(special, 5, 1)), 2 * speed_in(special));
    const int key = bits_of(special, 6, 3);
    const bool skull_is_card = has_bit(special, 9);
    if (key == 0 || key == 7) {
        door.keys = key == 0 ? any_key() : all_keys(skull_is_card);
    } else {
        const KeyForms own = key > 3 ? KeyForms::skull : KeyForms::card;
        door.keys =
            key_of(colors[slot(key - 1) % colors.size()], skull_is_card ? KeyForms::either : own);
    }
    return {{.trigger = door}};
}

Generalised generalised_lift(int special) {
    constexpr std::array seconds{1, 3, 5, 10};
    constexpr std::array goals{GoalReference::lowest_floor, GoalReference::next_floor_down,
                               GoalReference::lowest_ceiling};
    const double wait = seconds[slot(bits_of(special, 6, 2))] * tics_a_second;
    const std::size_t goal = slot(bits_of(special, 8, 2));
    const double speed = 2 * speed_in(special);
    return {{.trigger = goal < goals.size() ? lift_motion(goals[goal], speed, wait)
                                            : perpetual_motion(speed, wait)},
            has_bit(special, 5)};
}

Generalised generalised_stair(int special) {
    constexpr std::array speeds{0.25, 0.5, 2.0, 4.0};
    constexpr std::array steps{4, 8, 16, 24};
    const bool rises = has_bit(special, 8);
    const int step = steps[slot(bits_of(special, 6, 2))];
    return {{.aim = Aim::stairs,
             .trigger = flat_motion(
                 TriggerAction::floor, rises ? MoverDirection::up : MoverDirection::down,
                 GoalReference::floor, rises ? step : -step, speeds[slot(bits_of(special, 3, 2))]),
             .stairs = {.ignores_texture = has_bit(special, 9), .alternates = has_bit(special, 0)}},
            has_bit(special, 5)};
}

Generalised generalised_crusher(int special) {
    constexpr double fastest_to_slow_down = 2;
    const MapTrigger crusher = crusher_motion(speed_in(special));
    return {
        {.trigger = speed_in(special) <= fastest_to_slow_down ? crusher : crushing(crusher, 10, 1)},
        has_bit(special, 5)};
}

Generalised decode(int special) {
    if (special >= generalised_ceilings) {
        return generalised_flat(special, special >= generalised_floors ? TriggerAction::floor
                                                                       : TriggerAction::ceiling);
    }
    if (special >= generalised_locked_doors) {
        return special >= generalised_doors ? generalised_door(special)
                                            : generalised_locked_door(special);
    }
    if (special >= generalised_stairs) {
        return special >= generalised_lifts ? generalised_lift(special)
                                            : generalised_stair(special);
    }
    return generalised_crusher(special);
}

} // namespace

SpecialAction generic_motion(TriggerAction flat, bool rises, int goal, double speed,
                             double distance) {
    using enum GoalReference;
    constexpr int by_texture = 5;
    const std::array of_floors{highest_floor, lowest_floor, rises ? next_floor : next_floor_down,
                               lowest_ceiling, ceiling};
    const std::array of_ceilings{highest_ceiling, lowest_ceiling,
                                 rises ? next_ceiling : next_ceiling_down, highest_floor, floor};
    const MoverDirection direction = rises ? MoverDirection::up : MoverDirection::down;
    if (goal >= 0 && goal < by_texture) {
        return {.trigger = flat_motion(
                    flat, direction,
                    (flat == TriggerAction::floor ? of_floors : of_ceilings)[slot(goal)], 0,
                    speed)};
    }
    const double by = goal == by_texture ? 1 : distance;
    return {goal == by_texture ? Aim::by_texture : Aim::tagged,
            flat_motion(flat, direction, start, rises ? by : -by, speed)};
}

MapTrigger generic_change(MapTrigger trigger, int kind, bool is_from_goal) {
    constexpr std::array damages{DamageChange::clear, DamageChange::keep, DamageChange::copy};
    return kind < 1 || kind > 3
               ? trigger
               : changing(std::move(trigger),
                          is_from_goal ? Change::from_goal : Change::from_trigger_at_end,
                          damages[slot(kind - 1)]);
}

std::optional<DoomLineType> find_generalised_type(int special, int tag) {
    if (special < generalised_crushers || special >= generalised_end) {
        return std::nullopt;
    }
    auto [action, is_for_monsters] = decode(special);
    const auto kind = static_cast<DoomActivation>(bits_of(special, 0, 3));
    action.is_manual = kind >= DoomActivation::d1;
    action.tag = tag;
    action.stairs.alternates = action.stairs.alternates && !action.is_manual;
    const bool is_door = special >= generalised_locked_doors && special < generalised_ceilings;
    action.lack = is_door && action.is_manual && tag != 0 ? "doors that light a room" : "";
    return DoomLineType{action, activation_of(kind, true, is_for_monsters)};
}

} // namespace lintel
