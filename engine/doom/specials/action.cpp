// Makes the triggers that Doom's kinds of mover stand for.
#include "doom/specials/action.hpp"

namespace lintel {
namespace {

constexpr std::array<std::string_view, 3> key_colors{"red", "blue", "yellow"};

/// A mover in Doom finds that it has arrived only in the tic after it has.
double pause_of(double tics) {
    return seconds_in(tics + 1);
}

} // namespace

MapTrigger flat_motion(TriggerAction flat, MoverDirection direction, GoalReference to, double by,
                       double speed) {
    return {.action = flat,
            .to = {to},
            .by = std::clamp(by, -max_coordinate, max_coordinate),
            .speed =
                std::clamp(speed * tics_a_second, mover_speed_range.low, mover_speed_range.high),
            .direction = direction,
            .sounds = "floor"};
}

MapTrigger door_motion(DoorKind kind, double speed, double wait) {
    const bool opens = kind == DoorKind::open || kind == DoorKind::open_wait_close;
    MapTrigger door = opens ? flat_motion(TriggerAction::ceiling, MoverDirection::up,
                                          GoalReference::lowest_ceiling, -4, speed)
                            : flat_motion(TriggerAction::ceiling, MoverDirection::down,
                                          GoalReference::floor, 0, speed);
    door.sounds = speed < 8 ? "door" : "fast_door";
    if (kind == DoorKind::open_wait_close || kind == DoorKind::close_wait_open) {
        door.wait = pause_of(wait);
        door.back = {opens ? GoalReference::floor : GoalReference::start};
        door.reverses = !opens;
    }
    return door;
}

MapTrigger lift_motion(GoalReference to, double speed, double wait) {
    MapTrigger lift = flat_motion(TriggerAction::floor, MoverDirection::down, to, 0, speed);
    lift.wait = pause_of(wait);
    lift.sounds = "lift";
    return lift;
}

MapTrigger perpetual_motion(double speed, double wait, double lip) {
    MapTrigger lift = lift_motion(GoalReference::lowest_floor, speed, wait);
    lift.by = lip;
    lift.back = {GoalReference::highest_floor};
    lift.repeat = true;
    lift.with_own = true;
    return lift;
}

MapTrigger crushing(MapTrigger trigger, double damage, double pace) {
    constexpr double tics_a_blow = 4;
    if (damage > 0) {
        trigger.crush = true;
        trigger.crush_damage =
            std::min(damage * tics_a_second / tics_a_blow, crush_damage_range.high);
        trigger.crush_pace = std::clamp(pace, 0.0, 1.0);
    }
    return trigger;
}

MapTrigger crusher_motion(double speed, double damage) {
    constexpr double crushing_speed = 1.0 / 8;
    MapTrigger crusher =
        flat_motion(TriggerAction::ceiling, MoverDirection::down, GoalReference::floor, 8, speed);
    crusher.wait = pause_of(0);
    crusher.repeat = true;
    return crushing(crusher, damage, crushing_speed / std::max(speed, crushing_speed));
}

MapTrigger changing(MapTrigger trigger, Change change, DamageChange damage) {
    trigger.change = change;
    trigger.change_damage = damage;
    return trigger;
}

MapTrigger light_change(Goal to, double by) {
    return {.action = TriggerAction::light,
            .to = to,
            .by = std::clamp(by, -max_coordinate, max_coordinate)};
}

SectorFlicker strobe_of(double bright, double dark) {
    const double period = std::max(bright + dark, 1.0);
    return {.kind = Flicker::strobe,
            .rate = tics_a_second / period,
            .duty = std::clamp(bright / period, 0.0, 1.0)};
}

KeyNeeds key_of(std::string_view color, KeyForms forms) {
    std::vector<std::string> choices;
    if (forms != KeyForms::skull) {
        choices.emplace_back(color);
    }
    if (forms != KeyForms::card) {
        choices.push_back(fmt::format("{} skull", color));
    }
    return {choices};
}

KeyNeeds any_key() {
    std::vector<std::string> choices;
    for (const std::string_view color : key_colors) {
        std::ranges::copy(key_of(color, KeyForms::either).front(), std::back_inserter(choices));
    }
    return {choices};
}

KeyNeeds all_keys(bool skull_is_card) {
    KeyNeeds needs;
    for (const std::string_view color : key_colors) {
        needs.push_back(key_of(color, skull_is_card ? KeyForms::either : KeyForms::card).front());
        needs.insert(needs.end(), skull_is_card ? 0 : 1, key_of(color, KeyForms::skull).front());
    }
    return needs;
}

} // namespace lintel
