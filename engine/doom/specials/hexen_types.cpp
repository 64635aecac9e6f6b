// The specials in Hexen's numbering: doors, lights, teleports, exits, polyobjects and thrusts.
// Angles are in 256ths of a turn.
#include "core/angle.hpp"
#include "doom/specials/hexen_movers.hpp"
#include "doom/specials/line_types.hpp"

namespace lintel {
namespace {

constexpr double degrees_in_a_byte = 360.0 / 256;

std::optional<SpecialAction> hexen_door(DoorKind kind, int speed, double wait, int lock,
                                        int light_tag) {
    const std::optional<KeyNeeds> keys = keys_of_lock(lock);
    if (!keys) {
        return std::nullopt;
    }
    SpecialAction action{.trigger = door_motion(kind, speed / 8.0, wait),
                         .lack = light_tag != 0 ? "doors that light a room" : ""};
    action.trigger.keys = *keys;
    return action;
}

std::optional<SpecialAction> door_special(int special, const SpecialArguments& arguments) {
    using enum DoorKind;
    const auto [tag, speed, third, fourth, fifth] = arguments;
    const auto after = [](std::optional<SpecialAction> action, int tics) {
        if (action) {
            action->trigger.delay = seconds_in(tics);
        }
        return action;
    };
    switch (special) {
    case 10: // Door_Close
    case 11:
        return hexen_door(special == 10 ? close : open, speed, 0, 0, third);
    case 12: // Door_Raise
        return hexen_door(open_wait_close, speed, third, 0, fourth);
    case 13: // Door_LockedRaise
        return hexen_door(third != 0 ? open_wait_close : open, speed, third, fourth, fifth);
    case 105: // Door_WaitRaise
        return after(hexen_door(open_wait_close, speed, third, 0, fifth), fourth);
    case 106: // Door_WaitClose
        return after(hexen_door(close, speed, 0, 0, fourth), third);
    case 202: // Generic_Door. With bit 7, its tag is that of a light.
        return hexen_door(static_cast<DoorKind>(bits_of(third, 0, 2)), speed,
                          fourth * tics_a_second / 8, fifth, has_bit(third, 7) ? tag : 0);
    case 249: // Door_CloseWaitOpen
        return hexen_door(close_wait_open, speed, third * tics_a_second / 8, 0, fourth);
    default:
        return std::nullopt;
    }
}

MapTrigger flicker_between(SectorFlicker flicker, int bright, int dim) {
    flicker.bright = std::clamp(bright, 0, max_light);
    flicker.dim = std::clamp(dim, 0, max_light);
    return {.action = TriggerAction::flicker, .flicker = flicker};
}

std::optional<MapTrigger> light_special(int special, const SpecialArguments& arguments) {
    const auto [tag, second, third, fourth, fifth] = arguments;
    MapTrigger fade = light_change({.number = std::clamp(second, 0, max_light)});
    switch (special) {
    case 110: // Light_RaiseByValue
    case 111:
        return light_change({}, (special == 110 ? 1.0 : -1.0) * second);
    case 112: // Light_ChangeToValue
    case 113: // Light_Fade
        fade.seconds = special == 113 ? seconds_in(third) : 0;
        return fade;
    case 114: // Light_Glow. A pulse takes a second each way.
        return flicker_between(
            {.kind = Flicker::pulse, .rate = tics_a_second / std::max(fourth, 1)}, second, third);
    case 115: // Light_Flicker
        return flicker_between({Flicker::faulty}, second, third);
    case 116: // Light_Strobe
        return flicker_between(strobe_of(fourth, fifth), second, third);
    case 117: // Light_Stop
        return MapTrigger{.action = TriggerAction::flicker};
    case 232: // Light_StrobeDoom
        return MapTrigger{.action = TriggerAction::flicker, .flicker = strobe_of(second, third)};
    case 233: // Light_MinNeighbor
    case 234:
        return light_change({special == 233 ? GoalReference::darkest : GoalReference::brightest});
    default:
        return std::nullopt;
    }
}

std::optional<SpecialAction> travel_special(int special, const SpecialArguments& arguments) {
    const auto [first, second, third, fourth, fifth] = arguments;
    const MapTrigger loud{.action = TriggerAction::teleport};
    const MapTrigger silent{.action = TriggerAction::teleport, .silent = true};
    const MapTrigger leave{.action = TriggerAction::exit};
    switch (special) {
    case 70: // Teleport
    case 154:
        return SpecialAction{.aim = Aim::teleport, .trigger = loud, .tag = second, .id = first};
    case 71: // Teleport_NoFog
        return SpecialAction{.aim = Aim::teleport,
                             .trigger = silent,
                             .tag = third,
                             .id = first,
                             .is_relative = second != 1,
                             .keeps_bearing = second == 0};
    case 215: // Teleport_Line
        return SpecialAction{.aim = Aim::line_teleport,
                             .trigger = silent,
                             .id = second,
                             .is_relative = true,
                             .is_reversed = third != 0};
    case 74: // Teleport_NewMap
        return SpecialAction{.aim = Aim::numbered_exit,
                             .trigger = leave,
                             .id = first,
                             .lack = second != 0 ? "a map's other starts" : ""};
    case 75: // Teleport_EndGame
        return SpecialAction{Aim::activator, leave};
    case 243: // Exit_Normal
    case 244:
        return SpecialAction{special == 243 ? Aim::exit : Aim::secret_exit, leave};
    default:
        return std::nullopt;
    }
}

std::optional<MapTrigger> polyobject_special(int special, const SpecialArguments& arguments) {
    const double pace = arguments[1] / 8.0 * tics_a_second;
    const int angle = arguments[2];
    const auto within_range = [](double speed) {
        return std::clamp(std::abs(speed), mover_speed_range.low, mover_speed_range.high);
    };
    const auto turn = [&](double way) {
        const double bytes = angle == 0 || angle == 255 ? 256 : std::clamp(angle, -256, 256);
        return MapTrigger{.action = TriggerAction::turn,
                          .by = (pace < 0 ? -way : way) * bytes * degrees_in_a_byte,
                          .speed = within_range(pace * degrees_in_a_byte),
                          .repeat = angle == 255};
    };
    const auto slide = [&](double unit) {
        return MapTrigger{
            .action = TriggerAction::move,
            .speed = within_range(pace),
            .vector = direction_of(angle % 256 * degrees_in_a_byte) *
                      std::clamp(arguments[3] * unit, -extent_range.high, extent_range.high)};
    };
    const auto as_door = [](MapTrigger trigger, int wait) {
        trigger.wait = seconds_in(wait);
        trigger.repeat = false;
        return trigger;
    };
    switch (special) {
    case 2: // Polyobj_RotateLeft
    case 90:
        return turn(1);
    case 3:
    case 91:
        return turn(-1);
    case 4: // Polyobj_Move
    case 92:
        return slide(1);
    case 6:
    case 93:
        return slide(8);
    case 7: // Polyobj_DoorSwing
        return as_door(turn(1), arguments[3]);
    case 8: // Polyobj_DoorSlide
        return as_door(slide(1), arguments[4]);
    case 87: // Polyobj_Stop
        return MapTrigger{.action = TriggerAction::stop};
    default:
        return std::nullopt;
    }
}

/// Thrusts are in units a tic, and upward ones in quarters of that.
std::optional<SpecialAction> thing_special(int special, const SpecialArguments& arguments) {
    const auto [first, second, third, fourth, fifth] = arguments;
    const auto limited = [](double value) { return std::clamp(value, -10000.0, 10000.0); };
    const auto on_activator = [](int id, const MapTrigger& trigger) {
        return id == 0 ? std::optional(SpecialAction{Aim::activator, trigger}) : std::nullopt;
    };
    switch (special) {
    case 72: // ThrustThing
        return on_activator(fourth, {.action = TriggerAction::launch,
                                     .vector = direction_of(first % 256 * degrees_in_a_byte) *
                                               limited(second * tics_a_second)});
    case 128: // ThrustThingZ
        return on_activator(
            first, {.action = TriggerAction::launch,
                    .vector_z = limited(second * (third != 0 ? -0.25 : 0.25) * tics_a_second)});
    case 73: // DamageThing. With no amount, it kills.
        return on_activator(
            0, {.action = TriggerAction::hurt, .by = limited(first == 0 ? 10000 : first)});
    case 248: // HealThing
        return on_activator(0, {.action = TriggerAction::hurt, .by = -limited(first)});
    case 130: // Thing_Activate
    case 131:
        return SpecialAction{.aim = Aim::light_things,
                             .trigger = {.action = special == 130 ? TriggerAction::turn_on
                                                                  : TriggerAction::turn_off},
                             .id = first};
    case 237: // ChangeCamera
        return SpecialAction{.aim = Aim::camera,
                             .trigger = {.action = TriggerAction::camera},
                             .id = first,
                             .ends_on_moving = third != 0};
    default:
        return std::nullopt;
    }
}

} // namespace

std::optional<KeyNeeds> keys_of_lock(int lock) {
    constexpr std::array colors{"red", "blue", "yellow"};
    constexpr int either_from = 129;
    if (lock >= 1 && lock <= 6) {
        return key_of(colors[slot(lock - 1) % colors.size()],
                      lock <= 3 ? KeyForms::card : KeyForms::skull);
    }
    if (lock >= either_from && lock < either_from + 6) {
        return key_of(colors[slot(lock - either_from) % colors.size()], KeyForms::either);
    }
    if (lock == 100 || lock == 228) {
        return any_key();
    }
    if (lock == 101 || lock == 229) {
        return all_keys(lock == 229);
    }
    return lock == 0 ? std::optional(KeyNeeds{}) : std::nullopt;
}

bool is_script_special(int hexen_special) {
    return (hexen_special >= 80 && hexen_special <= 85) || hexen_special == 226 ||
           hexen_special == 129;
}

std::optional<SpecialAction> find_hexen_action(int special, const std::array<int, 5>& arguments) {
    if (const std::optional<MapTrigger> trigger = polyobject_special(special, arguments)) {
        return SpecialAction{.aim = Aim::polyobject, .trigger = *trigger, .id = arguments[0]};
    }
    if (const std::optional<MapTrigger> trigger = light_special(special, arguments)) {
        return SpecialAction{.trigger = *trigger, .tag = arguments[0]};
    }
    const std::optional<SpecialAction> door = door_special(special, arguments);
    if (std::optional<SpecialAction> action = door ? door : find_hexen_mover(special, arguments)) {
        constexpr int generic_door = 202;
        action->tag = special == generic_door && has_bit(arguments[2], 7) ? 0 : arguments[0];
        action->is_manual = action->tag == 0;
        action->aim = door && action->is_manual ? Aim::door : action->aim;
        return action;
    }
    const std::optional<SpecialAction> travel = travel_special(special, arguments);
    return travel ? travel : thing_special(special, arguments);
}

} // namespace lintel
