// What fills an opening, as a caster: its grate, or the wall round its door.
//
// Baked light spills past the edges of an opening, by its penumbra and its luxels. A shadow that
// stopped at those edges would have a bright rim, so these go on a little way into the wall.
#pragma once

#include "world/billboards.hpp"

namespace lintel {

enum class OpeningCaster : std::uint8_t { grate, collar };

/// From its own frame, where it lies in x and z, to its side's sector. A collar's is its doorway's.
Transform frame_of_filling(const World& world, SideIndex index, OpeningCaster filling);

/// In its own frame. A collar is this less the doorway.
Billboard billboard_of_filling(const World& world, SideIndex index, OpeningCaster filling);

} // namespace lintel
