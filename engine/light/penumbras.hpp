// Softens the shadows of walls' corners, for light that is worked out in each frame.
#pragma once

#include "light/light_flood.hpp"

namespace lintel {

/// Adds a soft edge to every shaft that passes close by a corner, in whichever sector.
void add_penumbras(const World& world, const LightEmitter& emitter, LightFlood& flood);

} // namespace lintel
