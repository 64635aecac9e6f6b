// Gives an imported map its skies: its own, those that lines transfer, and skyboxes.
#pragma once

#include "doom/conversion.hpp"

namespace lintel {

void add_skies(Conversion& conversion);

bool is_sky_transfer(const DoomMap& map, const Linedef& line);

} // namespace lintel
