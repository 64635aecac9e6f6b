// The first argument is the tag, and the second is nearly always a speed in eighths of a unit a
// tic. Some waits are in eighths of a second.
#include "doom/specials/hexen_movers.hpp"

#include "doom/specials/line_types.hpp"

namespace lintel {
namespace {

constexpr double eighth = 1.0 / 8;
constexpr double tics_in_an_eighth = tics_a_second / 8;
constexpr double at_once = 1e6;

// The goals of generic_motion().
constexpr int to_highest = 0;
constexpr int to_lowest = 1;
constexpr int to_nearest = 2;
constexpr int to_facing_neighbour = 3;
constexpr int to_own_other_flat = 4;
constexpr int by_texture_height = 5;
constexpr int by_distance = 6;

/// A special that is one of the generic motions. The last four are the indices of arguments, or 0.
struct MotionRow {
    int special = 0;
    bool rises = false;
    int goal = 0;
    double unit =
        0; ///< What multiplies the distance in the third argument; or -1 if it takes no time.
    std::size_t change = 0;
    std::size_t crush = 0;
    std::size_t gap = 0;
};

constexpr auto floor_motions =
    std::to_array<MotionRow>({{20, false, by_distance, 1, 3},
                              {36, false, by_distance, 8, 3},
                              {23, true, by_distance, 1, 3, 4},
                              {35, true, by_distance, 8, 3, 4},
                              {21, false, to_lowest, 0, 2},
                              {22, false, to_nearest, 0, 2},
                              {24, true, to_highest, 0, 2, 3},
                              {25, true, to_nearest, 0, 2, 3},
                              {238, true, to_facing_neighbour, 0, 2, 3, 4},
                              {240, true, by_texture_height, 0, 2, 3},
                              {256, false, to_highest, 0, 2},
                              {257, true, to_lowest, -1, 1, 2},
                              {258, false, to_facing_neighbour, 0, 2},
                              {259, true, to_own_other_flat, 0, 2, 3, 4},
                              {260, true, to_own_other_flat, -1, 1, 2, 3},
                              {261, false, by_texture_height, 0, 2}});

constexpr auto ceiling_motions =
    std::to_array<MotionRow>({{40, false, by_distance, 1, 3, 4},
                              {199, false, by_distance, 8, 3, 4},
                              {41, true, by_distance, 1, 3},
                              {198, true, by_distance, 8, 3},
                              {192, false, to_facing_neighbour, 0, 2, 3, 4},
                              {252, true, to_nearest, 0, 2},
                              {253, false, to_lowest, 0, 2, 3},
                              {254, false, to_own_other_flat, 0, 2, 3, 4},
                              {262, true, to_highest, 0, 2},
                              {263, false, to_highest, -1, 1, 2},
                              {264, false, to_nearest, 0, 2, 3},
                              {265, true, to_lowest, 0, 2},
                              {266, true, to_facing_neighbour, 0, 2},
                              {267, false, to_own_other_flat, -1, 1, 2, 3},
                              {268, true, by_texture_height, 0, 2},
                              {269, false, by_texture_height, 0, 2, 3}});

/// From 1 to 6: each way with the damage, from the trigger and then from the neighbour.
MapTrigger with_hexen_change(MapTrigger trigger, int change) {
    return change < 1 || change > 6
               ? trigger
               : generic_change(std::move(trigger), (change + 1) / 2, change % 2 == 0);
}

std::optional<SpecialAction> motion_in(std::span<const MotionRow> rows, TriggerAction flat,
                                       int special, const SpecialArguments& arguments) {
    const auto row = std::ranges::find(rows, special, &MotionRow::special);
    if (row == rows.end()) {
        return std::nullopt;
    }
    const auto given = [&](std::size_t index) { return index == 0 ? 0 : arguments[index]; };
    SpecialAction action =
        generic_motion(flat, row->rises, row->goal, row->unit < 0 ? at_once : arguments[1] * eighth,
                       arguments[2] * row->unit);
    MapTrigger& trigger = action.trigger;
    trigger = crushing(with_hexen_change(trigger, given(row->change)), given(row->crush), 1);
    trigger.by = row->gap != 0 ? std::clamp(-facing_of(flat_moved_by(flat)) * given(row->gap),
                                            -max_coordinate, max_coordinate)
                               : trigger.by;
    trigger.with_own =
        flat == TriggerAction::floor && row->rises && row->goal == to_facing_neighbour;
    return action;
}

SpecialAction to_height(TriggerAction flat, const SpecialArguments& arguments, double unit) {
    MapTrigger trigger =
        flat_motion(flat, MoverDirection::any, GoalReference::start, 0, arguments[1] * eighth);
    trigger.to.number = std::clamp(arguments[2] * unit * (arguments[3] != 0 ? -1 : 1),
                                   -max_coordinate, max_coordinate);
    return {.trigger = with_hexen_change(trigger, arguments[4])};
}

SpecialAction generic_flat(TriggerAction flat, const SpecialArguments& arguments) {
    const int flags = arguments[4];
    SpecialAction action =
        generic_motion(flat, has_bit(flags, 3),
                       arguments[3] >= 1 && arguments[3] <= 6 ? arguments[3] - 1 : by_distance,
                       arguments[1] * eighth, arguments[2]);
    action.trigger =
        crushing(generic_change(action.trigger, bits_of(flags, 0, 2), has_bit(flags, 2)),
                 has_bit(flags, 4) ? 20 : 0, 1);
    return action;
}

std::optional<SpecialAction> floor_special(int special, const SpecialArguments& arguments) {
    using enum GoalReference;
    using enum MoverDirection;
    const double speed = arguments[1] * eighth;
    const auto floor_to = [&](MoverDirection direction, GoalReference to, double by) {
        return flat_motion(TriggerAction::floor, direction, to, by, speed);
    };
    MapTrigger trigger;
    switch (special) {
    case 28: // Floor_RaiseAndCrush
    case 99: // Floor_RaiseAndCrushDoom
        trigger = crushing(floor_to(up, special == 28 ? ceiling : lowest_ceiling, -8), arguments[2],
                           arguments[3] == 2 ? 0 : 1);
        trigger.with_own = special == 99;
        return SpecialAction{.trigger = trigger};
    case 37: // Floor_MoveToValue
    case 68:
        return to_height(TriggerAction::floor, arguments, special == 37 ? 1 : 8);
    case 66: // Floor_LowerInstant
    case 67:
        return generic_motion(TriggerAction::floor, special == 67, by_distance, at_once,
                              8.0 * arguments[2]);
    case 200:
        return generic_flat(TriggerAction::floor, arguments);
    case 235: // Floor_TransferTrigger
    case 236:
        return SpecialAction{.trigger =
                                 changing(floor_to(down, start, 0),
                                          special == 235 ? Change::from_trigger : Change::from_goal,
                                          DamageChange::copy)};
    case 239: // Floor_RaiseByValueTxTy
        return SpecialAction{.trigger = changing(floor_to(up, start, arguments[2]),
                                                 Change::from_trigger, DamageChange::copy)};
    case 241: // Floor_LowerToLowestTxTy
        return SpecialAction{.trigger = changing(floor_to(down, lowest_floor, 0), Change::from_goal,
                                                 DamageChange::copy)};
    case 242: // Floor_LowerToHighest
        trigger = floor_to(down, highest_floor, arguments[2] - 128.0);
        trigger.stays_if_level = arguments[3] != 1;
        return SpecialAction{.trigger = trigger};
    case 250: // Floor_Donut
        return SpecialAction{
            Aim::donut, floor_to(down, floor, 0),
            flat_motion(TriggerAction::floor, up, floor, 0, arguments[2] * eighth)};
    case 46: // Floor_CrushStop
    case 61: // Plat_Stop
        return SpecialAction{.trigger = {.action = TriggerAction::stop_floor}};
    default:
        return motion_in(floor_motions, TriggerAction::floor, special, arguments);
    }
}

enum class CrusherCycle : std::uint8_t { for_ever, once, down_only };

/// The speeds are arguments. Mode 2 rests on a body, and mode 3 slows down.
SpecialAction crusher_of(CrusherCycle cycle, double down, double up, int damage, int mode,
                         double lip = 8) {
    MapTrigger crusher = crusher_motion(down * eighth, damage);
    crusher.crush_pace = mode == 3 || (mode == 0 && down == 8 && up == 8) ? crusher.crush_pace : 1;
    crusher.crush_pace = mode == 2 ? 0 : crusher.crush_pace;
    crusher.by = std::clamp(lip, 0.0, max_coordinate);
    crusher.repeat = cycle == CrusherCycle::for_ever;
    crusher.wait = cycle == CrusherCycle::down_only ? std::nullopt : crusher.wait;
    if (up != down && crusher.wait) {
        crusher.back_speed =
            std::clamp(up * eighth * tics_a_second, mover_speed_range.low, mover_speed_range.high);
    }
    return {.trigger = crusher};
}

std::optional<SpecialAction> ceiling_special(int special, const SpecialArguments& arguments) {
    using enum CrusherCycle;
    const auto [tag, second, third, fourth, fifth] = arguments;
    switch (special) {
    case 42: // Ceiling_CrushAndRaise
    case 45:
        return crusher_of(special == 42 ? for_ever : once, second, second / 2.0, third, fourth);
    case 43: // Ceiling_LowerAndCrush
        return crusher_of(down_only, second, second, third, fourth);
    case 97: // Ceiling_LowerAndCrushDist
        return crusher_of(down_only, second, second, third, fifth, fourth);
    case 104: // Ceiling_CrushAndRaiseSilentDist
    case 168:
        return crusher_of(for_ever, third, third, fourth, fifth, second);
    case 169: // Generic_Crusher2
    case 205:
        return crusher_of(for_ever, second, third, fifth,
                          special == 169 ? 2
                                         : 1 + 2 * static_cast<int>(second <= 24 && third <= 24));
    case 195: // Ceiling_CrushRaiseAndStayA
    case 255:
        return crusher_of(once, second, third, fourth, fifth, 0);
    case 196: // Ceiling_CrushAndRaiseA
    case 197:
        return crusher_of(for_ever, second, third, fourth, fifth, 0);
    case 44: // Ceiling_CrushStop
        return SpecialAction{.trigger = {.action = TriggerAction::stop_ceiling}};
    case 47: // Ceiling_MoveToValue
    case 69:
        return to_height(TriggerAction::ceiling, arguments, special == 47 ? 1 : 8);
    case 193: // Ceiling_LowerInstant
    case 194:
        return generic_motion(TriggerAction::ceiling, special == 194, by_distance, at_once,
                              8.0 * third);
    case 201:
        return generic_flat(TriggerAction::ceiling, arguments);
    default:
        return motion_in(ceiling_motions, TriggerAction::ceiling, special, arguments);
    }
}

/// Up to `to`, and back after the wait.
MapTrigger rising_lift(GoalReference to, double by, double speed, double wait) {
    MapTrigger lift = lift_motion(to, speed, wait);
    lift.direction = MoverDirection::up;
    lift.by = std::clamp(by, -max_coordinate, max_coordinate);
    lift.with_own = to == GoalReference::highest_floor;
    lift.reverses = true;
    return lift;
}

MapTrigger sinking_lift(GoalReference to, double by, double speed, double wait) {
    MapTrigger lift = lift_motion(to, speed, wait);
    lift.by = std::clamp(by, -max_coordinate, max_coordinate);
    lift.stays_if_level = to != GoalReference::start && by != 0;
    return lift;
}

MapTrigger generic_lift(const SpecialArguments& arguments) {
    constexpr std::array goals{GoalReference::lowest_floor, GoalReference::next_floor_down,
                               GoalReference::lowest_ceiling};
    const double speed = arguments[1] * eighth;
    const double wait = arguments[2] * tics_in_an_eighth;
    const int kind = arguments[3];
    if (kind >= 1 && kind <= 3) {
        return lift_motion(goals[slot(kind - 1)], speed, wait);
    }
    return kind == 4 ? perpetual_motion(speed, wait)
                     : rising_lift(GoalReference::start, 8.0 * arguments[4], speed, wait);
}

std::optional<MapTrigger> lift_special(int special, const SpecialArguments& arguments) {
    using enum GoalReference;
    const double speed = arguments[1] * eighth;
    const double wait = arguments[2];
    const auto elevator = [&](GoalReference to, double by) {
        return flat_motion(TriggerAction::elevator, MoverDirection::any, to, by, speed);
    };
    const auto rise_and_change = [&](GoalReference to, double by, DamageChange damage) {
        return changing(flat_motion(TriggerAction::floor, MoverDirection::up, to, by, speed),
                        Change::from_trigger, damage);
    };
    switch (special) {
    case 60: // Plat_PerpetualRaise
    case 207:
        return perpetual_motion(speed, wait, special == 60 ? 8 : std::clamp(arguments[3], 0, 1024));
    case 62: // Plat_DownWaitUpStay
    case 206:
        return sinking_lift(lowest_floor, special == 62 ? 8 : arguments[3], speed, wait);
    case 63: // Plat_DownByValue
        return sinking_lift(start, -8.0 * arguments[3], speed, wait);
    case 64: // Plat_UpWaitDownStay
    case 172:
        return rising_lift(special == 64 ? highest_floor : next_floor, 0, speed, wait);
    case 65: // Plat_UpByValue
        return rising_lift(start, 8.0 * arguments[3], speed, wait);
    case 203:
        return generic_lift(arguments);
    case 228: // Plat_RaiseAndStayTx0
        return rise_and_change(next_floor, 0, DamageChange::clear);
    case 230: // Plat_UpByValueStayTx
        return rise_and_change(start, 8.0 * arguments[2], DamageChange::keep);
    case 95: // FloorAndCeiling_LowerByValue
    case 96:
        return elevator(start, (special == 95 ? -1.0 : 1.0) * arguments[2]);
    case 245: // Elevator_RaiseToNearest
    case 247:
        return elevator(special == 245 ? next_floor : next_floor_down, 0);
    case 246: // Elevator_MoveToFloor
        return elevator(trigger_floor, 0);
    default:
        return std::nullopt;
    }
}

SpecialAction stairs_of(const SpecialArguments& arguments, bool rises, StairRule rule,
                        int step_delay, int reset) {
    SpecialAction action{Aim::stairs,
                         flat_motion(TriggerAction::floor,
                                     rises ? MoverDirection::up : MoverDirection::down,
                                     GoalReference::floor, (rises ? 1.0 : -1.0) * arguments[2],
                                     arguments[1] * eighth)};
    action.stairs = rule;
    action.trigger.wait = reset > 0 ? std::optional(seconds_in(reset)) : std::nullopt;
    action.lack = step_delay > 0 ? "stairs that pause at each step" : "";
    return action;
}

std::optional<SpecialAction> shaped_special(int special, const SpecialArguments& arguments) {
    using enum GoalReference;
    const auto [tag, speed, third, fourth, fifth] = arguments;
    const auto apart = [&](double down, double up, double ceiling_speed) {
        return SpecialAction{
            Aim::tagged,
            flat_motion(TriggerAction::floor, MoverDirection::down,
                        down == 0 ? lowest_floor : start, -down, arguments[1] * eighth),
            flat_motion(TriggerAction::ceiling, MoverDirection::up,
                        up == 0 ? highest_ceiling : start, up, ceiling_speed * eighth)};
    };
    switch (special) {
    case 26: // Stairs_BuildDown
    case 27:
        return stairs_of(arguments, special == 27, {.is_by_marks = true}, fourth, fifth);
    case 31: // Stairs_BuildDownSync
    case 32:
        return stairs_of(arguments, special == 32, {.is_in_step = true, .is_by_marks = true}, 0,
                         fourth);
    case 217: // Stairs_BuildUpDoom
    case 270:
    case 273:
        return stairs_of(arguments, special != 270, {}, fourth, fifth);
    case 271: // Stairs_BuildUpDoomSync
    case 272:
        return stairs_of(arguments, special == 271, {.is_in_step = true}, 0, fourth);
    case 204: // Generic_Stairs
        return stairs_of(arguments, has_bit(fourth, 0),
                         {.ignores_texture = has_bit(fourth, 1), .alternates = true}, 0, fifth);
    case 29: // Pillar_Build
    case 94:
        return SpecialAction{Aim::pillar,
                             crushing(flat_motion(TriggerAction::floor, MoverDirection::up, start,
                                                  third, speed * eighth),
                                      special == 94 ? fourth : 0, 1)};
    case 30: // Pillar_Open
        return apart(third, fourth, speed);
    case 251: // FloorAndCeiling_LowerRaise
        return apart(0, 0, third);
    case 231: // Plat_ToggleCeiling
        return SpecialAction{Aim::toggle};
    default:
        return std::nullopt;
    }
}

} // namespace

std::optional<SpecialAction> find_hexen_mover(int special, const SpecialArguments& arguments) {
    if (const std::optional<MapTrigger> lift = lift_special(special, arguments)) {
        return SpecialAction{.trigger = *lift};
    }
    for (const auto family : {floor_special, ceiling_special, shaped_special}) {
        if (std::optional<SpecialAction> action = family(special, arguments)) {
            return action;
        }
    }
    return std::nullopt;
}

} // namespace lintel
