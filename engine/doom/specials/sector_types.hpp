// Converts sector specials: lights, damage, secrets, timed doors, and Hexen's winds and currents.
#pragma once

#include "doom/conversion.hpp"

namespace lintel {

void add_sector_types(Conversion& conversion);

/// Has every piece of the sector fire one name, and returns that.
std::string fire_from_sector(Conversion& conversion, int sector);

/// The light of its darkest neighbour, or its own if that is darker.
int darkest_around(const Conversion& conversion, int sector);

// These read the flags in a sector's special.
bool has_friction(const DoomMap& map, const DoomSector& sector);
bool has_push(const DoomMap& map, const DoomSector& sector);
bool shows_second_sky(const DoomMap& map, const DoomSector& sector);

/// Hexen's 26 and 27, by turns, mark the steps of a stair.
int stair_mark_of(const DoomMap& map, const DoomSector& sector);

} // namespace lintel
