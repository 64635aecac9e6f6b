// What a sector file says about triggers, and the cameras and markers that they name.
// docs/triggers.md and docs/cameras.md describe each key. All names are in lower case.
#pragma once

#include "common/walls.hpp"
#include "map/map_light.hpp"

namespace lintel {

constexpr Range mover_speed_range{1.0 / 16, 1'000'000};
constexpr Range health_range{0, 1000};
constexpr Range crush_damage_range{0, 1e6};

/// How a trigger is activated.
enum class Activation : std::uint8_t { use, cross, shoot, start, touch, stand };
constexpr std::array<std::string_view, 6> activation_names{"use",   "cross", "shoot",
                                                           "start", "touch", "stand"};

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
    exit,
    elevator,
    stop_floor,
    stop_ceiling,
    flicker,
    move,
    turn,
    launch,
    hurt,
    secret
};
constexpr std::array<std::string_view, 21> trigger_action_names{
    "none",         "floor",    "ceiling", "stop",    "light",  "turn_on",  "turn_off",
    "toggle",       "teleport", "camera",  "explode", "exit",   "elevator", "stop_floor",
    "stop_ceiling", "flicker",  "move",    "turn",    "launch", "hurt",     "secret"};

/// Whether the action moves a floor, a ceiling or both.
constexpr bool moves_flats(TriggerAction action) {
    return action == TriggerAction::floor || action == TriggerAction::ceiling ||
           action == TriggerAction::elevator;
}

/// An elevator is measured by its floor.
constexpr FlatSide flat_moved_by(TriggerAction action) {
    return action == TriggerAction::ceiling ? FlatSide::ceiling : FlatSide::floor;
}

constexpr bool stops_flats(TriggerAction action) {
    return action == TriggerAction::stop || action == TriggerAction::stop_floor ||
           action == TriggerAction::stop_ceiling;
}

constexpr bool moves_things(TriggerAction action) {
    return action == TriggerAction::move || action == TriggerAction::turn;
}

/// A height or a light level that is measured when a trigger fires. All but `start`, `floor`,
/// `ceiling` and `trigger_floor` are the neighbours'.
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
    brightest,
    next_floor_down,
    next_ceiling,
    next_ceiling_down,
    trigger_floor
};
constexpr std::array<std::string_view, 14> goal_reference_names{
    "start",           "floor",          "ceiling",           "lowest_floor", "highest_floor",
    "next_floor",      "lowest_ceiling", "highest_ceiling",   "darkest",      "brightest",
    "next_floor_down", "next_ceiling",   "next_ceiling_down", "trigger_floor"};

/// What a reference measures, named by the action that changes it. None for `start`.
constexpr TriggerAction quantity_of(GoalReference reference) {
    switch (reference) {
    case GoalReference::floor:
    case GoalReference::lowest_floor:
    case GoalReference::highest_floor:
    case GoalReference::next_floor:
    case GoalReference::next_floor_down:
    case GoalReference::trigger_floor:
        return TriggerAction::floor;
    case GoalReference::ceiling:
    case GoalReference::lowest_ceiling:
    case GoalReference::highest_ceiling:
    case GoalReference::next_ceiling:
    case GoalReference::next_ceiling_down:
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

/// Whose material a moving floor or ceiling takes.
enum class Change : std::uint8_t { none, from_trigger, from_goal, from_trigger_at_end };
constexpr std::array<std::string_view, 4> change_names{"none", "from_trigger", "from_goal",
                                                       "from_trigger_at_end"};

/// What becomes of a sector's damage when it takes another's material.
enum class DamageChange : std::uint8_t { copy, keep, clear };
constexpr std::array<std::string_view, 3> damage_change_names{"copy", "keep", "clear"};

enum class MoverDirection : std::uint8_t { any, up, down };
constexpr std::array<std::string_view, 3> mover_direction_names{"any", "up", "down"};

/// Which of the firings of its name a trigger takes part in.
enum class Turns : std::uint8_t { all, odd, even };
constexpr std::array<std::string_view, 3> turns_names{"all", "odd", "even"};

/// How a sector's own light varies.
struct SectorFlicker {
    Flicker kind = Flicker::none;
    std::optional<int> dim; ///< By default, its darkest neighbour's light.
    double rate = 1;
    std::optional<int> bright; ///< By default, its own.
    double duty = 0.25;
    double phase = 0;

    friend bool operator==(const SectorFlicker&, const SectorFlicker&) = default;
};

/// One key from each of these lists is needed.
using KeyNeeds = std::vector<std::vector<std::string>>;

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

    KeyNeeds keys;
    std::optional<double> health;
    Turns turns = Turns::all;
    bool exclusive = false;
    std::string from; ///< A sector's tag, or for a teleport a marker.
    MoverDirection direction = MoverDirection::any;
    bool with_own = false;
    bool stays_if_level = false;
    std::optional<double> back_speed;
    bool reverses = false;
    double crush_damage = 80;
    double crush_pace = 0.25;
    DamageChange change_damage = DamageChange::copy;
    double seconds = 0;
    SectorFlicker flicker;
    bool silent = false;
    double spread = 1;
    Vec2 vector;
    std::optional<double> vector_z;
    std::string sounds; ///< What the names of a mover's sounds start with.
    int line = 0;

    friend bool operator==(const MapTrigger&, const MapTrigger&) = default;

    /// `key` and `keys` together.
    [[nodiscard]] KeyNeeds needs() const {
        KeyNeeds all = keys;
        if (!key.empty()) {
            all.insert(all.begin(), {key});
        }
        return all;
    }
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

/// Doom's rules fire the trigger called this and a kind, when the last of that kind dies.
constexpr std::string_view last_death_prefix = "last_";

/// The scripts that run before the map's own.
enum class Rules : std::uint8_t { standard, none, doom };
constexpr std::array<std::string_view, 3> rules_names{"standard", "none", "doom"};

} // namespace lintel
