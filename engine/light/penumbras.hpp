// Softens the shadows of wall corners, for lights that are computed per frame.
#pragma once

#include "light/light_flood.hpp"

namespace lintel {

/// Adds a soft edge to every light frustum that passes close to a corner, in any sector.
void add_penumbras(const World& world, const LightEmitter& emitter, LightFlood& flood);

} // namespace lintel
