// What a player chooses before a game starts, and which then holds for all its levels.
#pragma once

#include "core/vec.hpp"

namespace lintel {

constexpr Range skill_range{1, 5};
constexpr int default_skill = 3;

struct GameChoice {
    int skill = default_skill;
    bool has_monsters = true;
    bool gives_portal_gun = false; ///< Even where a map's start does not.

    friend bool operator==(const GameChoice&, const GameChoice&) = default;
};

} // namespace lintel
