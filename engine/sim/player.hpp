// The player: plain data, advanced one fixed tick at a time.
#pragma once

#include "sim/doors.hpp"

#include <lintel/input.hpp>

#include <set>

namespace lintel {

// For a player of size 1. Speeds are in units a second.
constexpr double player_radius = 16;
constexpr double player_height = 56;
constexpr double player_eye_height = 41;
constexpr double player_step = 24;
constexpr double walk_speed = 300;
constexpr double run_speed = 600;
constexpr double jump_speed = 280;
constexpr double swim_speed = 160;
constexpr double crouch_fraction = 0.5; ///< Of height, eye height and speed.

struct InputButton {
    std::string_view name;
    bool Input::* member;
};

/// By their names in replays and in scripts.
inline constexpr std::array input_buttons{
    InputButton{"run", &Input::run},           InputButton{"jump", &Input::jump},
    InputButton{"crouch", &Input::crouch},     InputButton{"fire", &Input::fire},
    InputButton{"use", &Input::use},           InputButton{"flashlight", &Input::flashlight},
    InputButton{"alt_fire", &Input::alt_fire}, InputButton{"weapon", &Input::weapon}};

constexpr double full_health = 100;

/// How the player moves, for size 1. A script may change it.
struct Gait {
    double walk_speed = lintel::walk_speed;
    double run_speed = lintel::run_speed;
    double jump_speed = lintel::jump_speed;
    double swim_speed = lintel::swim_speed;
    double air_control =
        1200;                ///< The most that steering adds to the speed in a second, in the air.
    double acceleration = 0; ///< The same on the ground; 0 for no limit.
    double crouching = crouch_fraction;
    double grip = 1; ///< The fraction of the way to the speed that it wants that it goes in a tick.
    double walk_strafe =
        0; ///< Speeds sideways, which add to the speed ahead. 0 for none of their own.
    double run_strafe = 0;
    double reach = use_reach;
    double height = player_height;
    double eye_height = player_eye_height;
    bool steers = true; ///< If not, only turning and looking work, and a script sets the velocity.

    friend bool operator==(const Gait&, const Gait&) = default;
};

struct GaitNumber {
    std::string_view name;
    double Gait::* member;
    Range range;
};

/// The height is not here, since every actor has one.
inline constexpr std::array gait_numbers{GaitNumber{"walk_speed", &Gait::walk_speed, {0, 10000}},
                                         GaitNumber{"run_speed", &Gait::run_speed, {0, 10000}},
                                         GaitNumber{"jump_speed", &Gait::jump_speed, {0, 10000}},
                                         GaitNumber{"swim_speed", &Gait::swim_speed, {0, 10000}},
                                         GaitNumber{"air_control", &Gait::air_control, {0, 1e6}},
                                         GaitNumber{"acceleration", &Gait::acceleration, {0, 1e6}},
                                         GaitNumber{"crouching", &Gait::crouching, {0.1, 1}},
                                         GaitNumber{"grip", &Gait::grip, {0.001, 1}},
                                         GaitNumber{"walk_strafe", &Gait::walk_strafe, {0, 10000}},
                                         GaitNumber{"run_strafe", &Gait::run_strafe, {0, 10000}},
                                         GaitNumber{"reach", &Gait::reach, {1, 4096}},
                                         GaitNumber{"eye_height", &Gait::eye_height, {1, 4096}}};

struct Player {
    Body body;
    double pitch = 0;
    double eye_height = player_eye_height; ///< Over the feet; it trails steps and crouches.
    double walked = 0;                     ///< Since it last stood still, in its own units.
    bool has_flashlight_on = false;
    Input last_input;

    double health = full_health;
    std::set<std::string> keys;
    Gait gait;

    [[nodiscard]] bool is_alive() const { return health > 0; }
};

/// Where and how a player starts.
struct Spawn {
    SectorIndex sector{};
    Vec2 at;
    std::optional<double> eye_z; ///< By default, standing.
    double yaw = 0;
    double pitch = 0;
};

Player spawn_player(const World& world, const Spawn& spawn);

/// It is in the sector of the feet, which it may overhang.
Viewpoint viewpoint_of(const Player& player);

/// What a tick did, as frames drawn between ticks need it.
struct Tick {
    Viewpoint before;
    Viewpoint after;
    MoveResult stride;
};

Tick advance(const World& world, Player& player, const Input& input);

/// The view part-way (0 to 1) through a tick, on the right side of any portal that was crossed.
Viewpoint interpolate(const World& world, const Tick& tick, double fraction);

} // namespace lintel
