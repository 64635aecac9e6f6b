// What the player asks for during one tick. A replay's steps have the same fields.
#pragma once

#include <string>
#include <vector>

namespace lintel {

struct Input {
    double forward = 0; ///< From -1 to 1.
    double strafe = 0;  ///< To the right, from -1 to 1.
    double turn = 0;    ///< Degrees to the left.
    double look = 0;    ///< Degrees upward.
    bool run = false;
    bool jump = false;
    bool crouch = false;
    bool fire = false;
    bool use = false;
    bool flashlight = false; ///< Each press turns it on or off.
    bool alt_fire = false;
    bool weapon = false; ///< Each press switches weapon.
    bool reload = false; ///< The level first starts afresh round the player, as after a hot reload.
    int choice = 0;      ///< The item that is chosen in the game's menu, counted from 1.
    std::vector<std::string> actions = {}; ///< Those of the game's own that are held.

    friend bool operator==(const Input&, const Input&) = default;
};

} // namespace lintel
