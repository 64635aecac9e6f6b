// Built-in pictures for projecting and reflecting, and the flag's. Each is a function from a point,
// in map units from the bottom left.
#pragma once

#include "core/color.hpp"
#include "core/vec.hpp"

namespace lintel {

Pixel paint_banner(Vec2 p, int frame);
Pixel paint_studio(Vec2 p, int frame);
Pixel paint_blinds(Vec2 p, int frame);
Pixel paint_stained_glass(Vec2 p, int frame);
Pixel paint_emblem(Vec2 p, int frame);
Pixel paint_reel(Vec2 p, int frame);

} // namespace lintel
