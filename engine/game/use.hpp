// The use key: finds what the player faces, and works it.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

/// At most one of these is set.
struct UseTarget {
    Actor* actor = nullptr;
    std::vector<Activator> sides;
    DoorIndex door = DoorIndex::none;
    LightIndex lamp = LightIndex::none;
};

UseTarget find_use_target(const GameState& play);

/// A handler of the event "use" may take the key for itself.
void use(GameState& play);

} // namespace lintel
