// Imports Doom's things: the start, sprites, pickups, barrels, spare starts and ZDoom's bridges.
#pragma once

#include "doom/conversion.hpp"
#include "map/definitions.hpp"

namespace lintel {

/// One of Doom's things that has a special, and what it became among the map's.
struct ThingSpecial {
    int source = 0;
    std::size_t thing = 0;
};

/// Adds the things of every skill. One that has no look becomes a marker, such as "thing_9001",
/// and is counted as unsupported unless some other step knows it.
std::vector<ThingSpecial> add_things(Conversion& conversion, const Definitions& rules);

/// The skills and the kinds of game that a thing is in.
void copy_skills(const DoomThing& from, MapThing& thing);

} // namespace lintel
