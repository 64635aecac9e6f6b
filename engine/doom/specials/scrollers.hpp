// The specials that move textures and bodies from the start: scrollers, conveyors, friction, wind,
// currents and point pushers.
#pragma once

#include "doom/conversion.hpp"

namespace lintel {

/// Returns the numbers of the lines that have one.
std::set<int> add_scrollers(Conversion& conversion);

/// For a fraction of its speed that a body keeps in a tic.
void set_friction(MapFlat& floor, double kept);

/// From the speed that a body gains in each tic on the ground, to the one that it comes up to.
Vec2 top_speed_of(Vec2 thrust);

} // namespace lintel
