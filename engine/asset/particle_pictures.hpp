// Paints the built-in pictures of particles. Each takes a point from -1 to 1 on both axes, with y
// upward, and an age from 0 to 1. All but the blast are grey, for a particle's colour to tint.
#pragma once

#include "core/color.hpp"
#include "core/vec.hpp"

namespace lintel {

Pixel paint_puff(Vec2 p, double age);
Pixel paint_tongue(Vec2 p, double age);
Pixel paint_blast(Vec2 p, double age);
Pixel paint_chip(Vec2 p, double age);
Pixel paint_halo(Vec2 p, double age);

} // namespace lintel
