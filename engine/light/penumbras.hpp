// Softens the shadows of walls' corners, for light that is worked out in each frame.
#pragma once

#include "light/shine.hpp"

namespace lintel {

/// Adds a soft edge to every shaft that passes close by a corner, in whichever sector.
void add_penumbras(const World& world, const Emitter& emitter, Shine& shine);

} // namespace lintel
