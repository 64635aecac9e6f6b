// Imports GZDoom's and Vavoom's light things as lights.
#pragma once

#include "doom/conversion.hpp"

namespace lintel {

/// False if the thing is no light that Lintel has.
bool add_light_thing(Conversion& conversion, const DoomThing& thing, const MapSector& home);

bool is_light_thing(const DoomThing& thing);

/// The tag of the lights whose things have that id.
std::string tag_of_lights(int id);

} // namespace lintel
