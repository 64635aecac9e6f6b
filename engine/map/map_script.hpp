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

enum class ThingKind : std::uint8_t { scenery, drone, explosive, health, key, portal_gun };
constexpr std::array<std::string_view, 6> thing_kind_names{"scenery", "drone", "explosive",
                                                           "health",  "key",   "portal_gun"};

/// How far over its floor a drone flies, for one of size 1.
constexpr double drone_altitude = 32;

struct KeyLook {
    std::string_view name;
    Pixel color;
};

/// A key with any other name looks like the last.
constexpr std::array key_looks{KeyLook{"red", 0xf04838}, KeyLook{"blue", 0x4888ff},
                               KeyLook{"green", 0x48d060}, KeyLook{"yellow", 0xffd040}};

inline KeyLook look_of_key(std::string_view name) {
    const auto* const look = std::ranges::find(key_looks, name, &KeyLook::name);
    return look != key_looks.end() ? *look : key_looks.back();
}

/// The properties of a kind of thing.
struct ThingTraits {
    std::string_view mesh; ///< The built-in one, for a thing that names none.
    double health = 0;     ///< Default hit points, or what a pickup restores.
    bool is_pickup = false;
    bool is_destructible = false;
};

constexpr ThingTraits traits_of(ThingKind kind) {
    switch (kind) {
    case ThingKind::drone:
        return {.mesh = "drone", .health = 60, .is_destructible = true};
    case ThingKind::explosive:
        return {.mesh = "drum", .health = 20, .is_destructible = true};
    case ThingKind::health:
        return {.mesh = "medkit", .health = 25, .is_pickup = true};
    case ThingKind::key:
        return {.mesh = "key_", .is_pickup = true};
    case ThingKind::portal_gun:
        return {.mesh = "portal_gun", .is_pickup = true};
    case ThingKind::scenery:
        break;
    }
    return {};
}

/// The built-in mesh of a thing that names none; empty for scenery.
inline std::string default_mesh(ThingKind kind, std::string_view key = {}) {
    return std::string(traits_of(kind).mesh)
        .append(kind == ThingKind::key ? look_of_key(key).name : "");
}

} // namespace lintel
