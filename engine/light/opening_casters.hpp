// Shadow casters that stand in an opening: its grate, or its collar (the wall round its door).
//
// Baked light bleeds past the edges of an opening, by its penumbra and luxel size. A shadow that
// stopped at those edges would have a bright rim, so these extend a little into the wall.
#pragma once

#include "world/billboards.hpp"

namespace lintel {

enum class OpeningCaster : std::uint8_t { grate, collar };

/// From the caster's local frame, where it lies in x and z, to its side's sector. A collar uses its
/// doorway's frame.
Transform opening_caster_frame(const World& world, SideIndex index, OpeningCaster kind);

/// In the caster's local frame. A collar is this rectangle minus the doorway.
Billboard opening_caster_billboard(const World& world, SideIndex index, OpeningCaster kind);

} // namespace lintel
