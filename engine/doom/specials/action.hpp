// A line's or a thing's special, in one form for Doom's, Boom's and Hexen's numbers: what it does,
// with what must still be worked out from the map.
#pragma once

#include "doom/doom_map.hpp"

namespace lintel {

/// What the trigger's target is.
enum class Aim : std::uint8_t {
    tagged,    ///< The sectors with the tag.
    door,      ///< The sector behind the line, which turns round when it is used again.
    activator, ///< Whoever sets it off.
    stairs,    ///< From each tagged sector.
    donut,
    by_texture,    ///< Each tagged sector moves by its shortest texture. `by` is 1 or -1.
    toggle,        ///< Each tagged floor goes to its ceiling and back, by turns.
    pillar,        ///< Each tagged floor and ceiling meet, `by` over the floor or else half-way.
    teleport,      ///< The destination with the id, in a sector with the tag.
    line_teleport, ///< The line with the id.
    exit,
    secret_exit,
    numbered_exit, ///< The map whose number is the id.
    polyobject,    ///< The one whose number is the id.
    light_things,  ///< Those with the id.
    camera         ///< The thing with the id.
};

struct StairRule {
    bool ignores_texture = false;
    bool alternates = false;  ///< Up and down, by turns.
    bool is_in_step = false;  ///< All its steps arrive together.
    bool is_by_marks = false; ///< Its steps are marked by Hexen's two sector specials.
};

struct SpecialAction {
    Aim aim = Aim::tagged;
    MapTrigger trigger;              ///< With no name, target or activation.
    std::optional<MapTrigger> other; ///< A second, for the same sectors.
    int tag = 0;
    int id = 0;
    StairRule stairs;
    bool is_manual = false;      ///< The sector behind the line stands for those with the tag.
    bool is_relative = false;    ///< A teleport keeps the body's bearing and speed.
    bool keeps_bearing = false;  ///< It does not turn the body at all.
    bool is_reversed = false;    ///< One to a line comes out at its back.
    bool ends_on_moving = false; ///< Of a camera.
    std::string_view lack;       ///< A detail of it that is left out.
};

/// A line in Doom's numbering has its activation in its special.
struct DoomLineType {
    SpecialAction action;
    LineActivation activation;
};

// The parts of which the tables are made. Speeds are in units a tic, and times in tics.

constexpr double seconds_in(double tics) {
    return std::clamp(tics / tics_a_second, seconds_range.low, seconds_range.high);
}

MapTrigger flat_motion(TriggerAction flat, MoverDirection direction, GoalReference to, double by,
                       double speed);

enum class DoorKind : std::uint8_t { open_wait_close, open, close_wait_open, close };
MapTrigger door_motion(DoorKind kind, double speed, double wait = 150);

/// Down to `to`, and back after the wait.
MapTrigger lift_motion(GoalReference to, double speed, double wait);
MapTrigger perpetual_motion(double speed, double wait, double lip = 0);

/// `damage` is dealt every four tics.
MapTrigger crushing(MapTrigger trigger, double damage, double pace);

/// To 8 over the floor and back, for ever. A slow one goes slower still while it crushes.
MapTrigger crusher_motion(double speed, double damage = 10);

MapTrigger changing(MapTrigger trigger, Change change, DamageChange damage);
MapTrigger light_change(Goal to, double by = 0);

/// Bright and dark for so many tics.
SectorFlicker strobe_of(double bright, double dark);

/// Keys are called "blue" and "blue skull".
enum class KeyForms : std::uint8_t { card, skull, either };
KeyNeeds key_of(std::string_view color, KeyForms forms);
KeyNeeds any_key();
KeyNeeds all_keys(bool skull_is_card);

} // namespace lintel
