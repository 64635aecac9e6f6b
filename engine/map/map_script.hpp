// What a sector file says about triggers, and the cameras and markers that they name.
// docs/triggers.md and docs/cameras.md describe each key. All names are in lower case.
#pragma once

#include "map/map_light.hpp"

namespace lintel {

constexpr Range mover_speed_range{1.0 / 16, 1'000'000};
constexpr Range health_range{0, 1000};

/// How a trigger is activated.
enum class Activation : std::uint8_t { use, cross, shoot, start };
constexpr std::array<std::string_view, 4> activation_names{"use", "cross", "shoot", "start"};

enum class Who : std::uint8_t { player, drones, anyone };
constexpr std::array<std::string_view, 3> who_names{"player", "drones", "anyone"};

enum class TriggerAction : std::uint8_t {
    none,
    floor,
    ceiling,
    stop,
    light,
    turn_on,
    turn_off,
    toggle,
    teleport,
    camera,
    explode,
    exit
};
constexpr std::array<std::string_view, 12> trigger_action_names{
    "none",     "floor",  "ceiling",  "stop",   "light",   "turn_on",
    "turn_off", "toggle", "teleport", "camera", "explode", "exit"};

/// A height or a light level that is measured when a trigger fires. From `lowest_floor` on, they
/// are the neighbours'.
enum class GoalReference : std::uint8_t {
    start,
    floor,
    ceiling,
    lowest_floor,
    highest_floor,
    next_floor,
    lowest_ceiling,
    highest_ceiling,
    darkest,
    brightest
};
constexpr std::array<std::string_view, 10> goal_reference_names{
    "start",      "floor",          "ceiling",         "lowest_floor", "highest_floor",
    "next_floor", "lowest_ceiling", "highest_ceiling", "darkest",      "brightest"};

/// What a reference measures, named by the action that changes it. None for `start`.
constexpr TriggerAction quantity_of(GoalReference reference) {
    switch (reference) {
    case GoalReference::floor:
    case GoalReference::lowest_floor:
    case GoalReference::highest_floor:
    case GoalReference::next_floor:
        return TriggerAction::floor;
    case GoalReference::ceiling:
    case GoalReference::lowest_ceiling:
    case GoalReference::highest_ceiling:
        return TriggerAction::ceiling;
    case GoalReference::darkest:
    case GoalReference::brightest:
        return TriggerAction::light;
    case GoalReference::start:
        break;
    }
    return TriggerAction::none;
}

struct Goal {
    GoalReference reference = GoalReference::start;
    std::optional<double> number; ///< Overrides the reference.

    friend bool operator==(const Goal&, const Goal&) = default;
};

/// Whose material and damage a moving floor takes.
enum class Change : std::uint8_t { none, from_trigger, from_goal };
constexpr std::array<std::string_view, 3> change_names{"none", "from_trigger", "from_goal"};

struct MapTrigger {
    std::string name; ///< All of one name fire together.
    Activation on = Activation::use;
    Who who = Who::player;
    bool once = false;
    std::string key;
    double delay = 0;
    std::string message;
    std::string sound;

    TriggerAction action = TriggerAction::none;
    std::string target; ///< A tag, a marker, a camera or a map.
    Goal to;
    double by = 0;
    double speed = 70;
    std::optional<double> wait; ///< Before it goes back; without one it stays.
    Goal back;
    bool repeat = false;
    bool crush = false;
    Change change = Change::none;
    int line = 0;

    friend bool operator==(const MapTrigger&, const MapTrigger&) = default;
};

struct MapMarker {
    std::optional<SectorId> sector;
    Vec2 at;
    std::optional<double> z; ///< By default, on the floor.
    double yaw = 0;
    std::string name = "marker";
    std::string editor_group;
    int line = 0;

    friend bool operator==(const MapMarker&, const MapMarker&) = default;
};

/// Cameras of one name are a path, in the order of the file.
struct MapCamera {
    std::optional<SectorId> sector;
    Vec2 at;
    std::optional<double> z; ///< By default, half-way up.
    double yaw = 0;
    double pitch = 0;
    std::optional<double> fov;
    double seconds = 2; ///< To the next. The last is held for so long, or with 0 for ever.
    std::string name = "shot";
    std::string editor_group;
    int line = 0;

    friend bool operator==(const MapCamera&, const MapCamera&) = default;
};

/// How a sector's own light varies.
struct SectorFlicker {
    Flicker kind = Flicker::none;
    std::optional<int> dim; ///< By default, its darkest neighbour's light.
    double rate = 1;

    friend bool operator==(const SectorFlicker&, const SectorFlicker&) = default;
};

/// The scripts that run before the map's own.
enum class Rules : std::uint8_t { standard, none };
constexpr std::array<std::string_view, 2> rules_names{"standard", "none"};

} // namespace lintel
