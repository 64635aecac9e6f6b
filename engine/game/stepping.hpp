// Moves an actor by one whole stride or not at all, as the monsters of grid-minded games do.
#pragma once

#include "game/game_state.hpp"

namespace lintel {

enum class StrideOutcome : std::uint8_t {
    made,
    waits, ///< It is falling, is rising or sinking toward a gap, or has worked a door or a switch.
    blocked
};

/// `motion` is in the actor's own units.
StrideOutcome try_stride(GameState& play, Actor& actor, Vec2 motion);

} // namespace lintel
