// The table of Doom's line specials. Speeds are in units a second: Doom runs 35 tics a second, so
// its slowest speed, a unit each tic, is 35.
#include "doom/line_types.hpp"

namespace lintel {
namespace {

struct LineMotion {
    TriggerAction action = TriggerAction::none;
    GoalReference to = GoalReference::start;
    double by = 0;
    double speed = 35;
    std::optional<double> wait;
    GoalReference back = GoalReference::start;
    bool repeat = false;
    bool crush = false;
    Change change = Change::none;
};

struct LineRow {
    /// The special's numbers, in Doom's notation: W1, WR (cross), S1, SR (use), G1, GR (shoot), D1,
    /// DR (use the door itself). 1 is once, and R repeatable.
    std::array<int, 8> specials{};
    LineMotion motion;
    TargetRule target_rule = TargetRule::tagged;
    std::string_view key;
    Who who = Who::player;
    std::optional<double> number; ///< Overrides the motion's goal reference.
};

constexpr LineMotion door_motion(double speed, bool shuts) {
    constexpr double open_for = 150.0 / 35;
    return {TriggerAction::ceiling,
            GoalReference::lowest_ceiling,
            -4,
            speed,
            shuts ? std::optional(open_for) : std::nullopt,
            shuts ? GoalReference::floor : GoalReference::start};
}

constexpr LineMotion floor_motion(GoalReference to, double by, double speed,
                                  Change change = Change::none) {
    return {.action = TriggerAction::floor, .to = to, .by = by, .speed = speed, .change = change};
}

constexpr LineMotion crusher_motion(double speed) {
    return {TriggerAction::ceiling,
            GoalReference::floor,
            8,
            speed,
            0,
            GoalReference::start,
            true,
            true};
}

constexpr auto line_rows = std::to_array<LineRow>({
    // Doors.
    {{4, 90, 29, 63, 0, 0, 0, 1}, door_motion(70, true)},
    {{108, 105, 111, 114, 0, 0, 0, 117}, door_motion(280, true)},
    {{2, 86, 103, 61, 0, 46, 31}, door_motion(70, false)},
    {{109, 106, 112, 115, 0, 0, 118}, door_motion(280, false)},
    {{3, 75, 50, 42}, {TriggerAction::ceiling, GoalReference::floor, 0, 70}},
    {{110, 107, 113, 116}, {TriggerAction::ceiling, GoalReference::floor, 0, 280}},
    {{16, 76, 175, 196}, {TriggerAction::ceiling, GoalReference::floor, 0, 70, 30}},
    {{0, 0, 0, 0, 0, 0, 0, 26}, door_motion(70, true), {}, "blue"},
    {{0, 0, 0, 0, 0, 0, 0, 27}, door_motion(70, true), {}, "yellow"},
    {{0, 0, 0, 0, 0, 0, 0, 28}, door_motion(70, true), {}, "red"},
    {{0, 0, 0, 0, 0, 0, 32}, door_motion(70, false), {}, "blue"},
    {{0, 0, 0, 0, 0, 0, 34}, door_motion(70, false), {}, "yellow"},
    {{0, 0, 0, 0, 0, 0, 33}, door_motion(70, false), {}, "red"},
    {{0, 0, 133, 99}, door_motion(280, false), {}, "blue"},
    {{0, 0, 137, 136}, door_motion(280, false), {}, "yellow"},
    {{0, 0, 135, 134}, door_motion(280, false), {}, "red"},
    // Floors.
    {{38, 82, 23, 60}, floor_motion(GoalReference::lowest_floor, 0, 35)},
    {{37, 84, 159, 177}, floor_motion(GoalReference::lowest_floor, 0, 35, Change::from_goal)},
    {{19, 83, 102, 45}, floor_motion(GoalReference::highest_floor, 0, 35)},
    {{36, 98, 71, 70}, floor_motion(GoalReference::highest_floor, 8, 140)},
    {{119, 128, 18, 69}, floor_motion(GoalReference::next_floor, 0, 35)},
    {{130, 129, 131, 132}, floor_motion(GoalReference::next_floor, 0, 140)},
    {{22, 95, 20, 68, 47}, floor_motion(GoalReference::next_floor, 0, 17.5, Change::from_trigger)},
    {{5, 91, 101, 64, 24}, floor_motion(GoalReference::lowest_ceiling, 0, 35)},
    {{56, 94, 55, 65},
     {.action = TriggerAction::floor,
      .to = GoalReference::lowest_ceiling,
      .by = -8,
      .crush = true}},
    {{58, 92, 161, 180}, floor_motion(GoalReference::start, 24, 35)},
    {{59, 93, 160, 179}, floor_motion(GoalReference::start, 24, 35, Change::from_trigger)},
    {{143, 148, 15, 66}, floor_motion(GoalReference::start, 24, 17.5, Change::from_trigger)},
    {{144, 149, 14, 67}, floor_motion(GoalReference::start, 32, 17.5, Change::from_trigger)},
    {{142, 147, 140, 178}, floor_motion(GoalReference::start, 512, 35)},
    {{8, 0, 7}, floor_motion(GoalReference::start, 8, 8.75), TargetRule::stairs},
    {{100, 0, 127}, floor_motion(GoalReference::start, 16, 140), TargetRule::stairs},
    {{146, 155, 9, 191}, floor_motion(GoalReference::start, 0, 17.5), TargetRule::donut},
    // Lifts.
    {{10, 88, 21, 62}, {TriggerAction::floor, GoalReference::lowest_floor, 0, 140, 3}},
    {{121, 120, 122, 123}, {TriggerAction::floor, GoalReference::lowest_floor, 0, 280, 3}},
    {{53, 87, 162, 181},
     {TriggerAction::floor, GoalReference::lowest_floor, 0, 35, 3, GoalReference::highest_floor,
      true}},
    {{54, 89, 163, 182}, {TriggerAction::stop}},
    // Ceilings and crushers.
    {{40}, {TriggerAction::ceiling, GoalReference::highest_ceiling}},
    {{145, 152, 41, 43}, {TriggerAction::ceiling, GoalReference::floor}},
    {{44, 72, 167, 187}, {TriggerAction::ceiling, GoalReference::floor, 8}},
    {{25, 73, 49, 184}, crusher_motion(35)},
    {{141, 150, 165, 185}, crusher_motion(35)},
    {{6, 77, 164, 183}, crusher_motion(70)},
    {{57, 74, 168, 188}, {TriggerAction::stop}},
    // Lights.
    {.specials = {35, 79, 170, 139}, .motion = {TriggerAction::light}, .number = 35},
    {.specials = {13, 81, 171, 138}, .motion = {TriggerAction::light}, .number = 255},
    {{12, 80, 169, 192}, {TriggerAction::light, GoalReference::brightest}},
    {{104, 157, 173, 194}, {TriggerAction::light, GoalReference::darkest}},
    // Teleports and exits.
    {{39, 97, 174, 195}, {TriggerAction::teleport}, TargetRule::teleport, "", Who::anyone},
    {{125, 126}, {TriggerAction::teleport}, TargetRule::teleport, "", Who::drones},
    {{52, 0, 11, 0, 197}, {TriggerAction::exit}, TargetRule::exit},
    {{124, 0, 51, 0, 198}, {TriggerAction::exit}, TargetRule::secret_exit},
});

} // namespace

std::optional<LineType> find_line_type(int special) {
    constexpr std::array activations{Activation::cross, Activation::use, Activation::shoot,
                                     Activation::use};
    for (const LineRow& row : line_rows) {
        const std::size_t column =
            slot(std::ranges::find(row.specials, special) - row.specials.begin());
        if (special == 0 || column == row.specials.size()) {
            continue;
        }
        const LineMotion& motion = row.motion;
        const bool moves =
            motion.action == TriggerAction::floor || motion.action == TriggerAction::ceiling;
        return LineType{{.on = activations[column / 2],
                         .who = row.who,
                         .once = column % 2 == 0,
                         .key = std::string(row.key),
                         .action = motion.action,
                         .to = {motion.to, row.number},
                         .by = motion.by,
                         .speed = moves ? motion.speed : MapTrigger{}.speed,
                         .wait = motion.wait,
                         .back = {motion.back},
                         .repeat = motion.repeat,
                         .crush = motion.crush,
                         .change = motion.change},
                        column / 2 == 3 ? TargetRule::behind : row.target_rule};
    }
    return std::nullopt;
}

} // namespace lintel
