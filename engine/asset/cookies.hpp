// Built-in procedural pictures: light cookies, a decal, a sphere map and the flag's banner. Each
// maps a point, in map units from the bottom left, to a colour.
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
