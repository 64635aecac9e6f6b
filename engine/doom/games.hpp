// Tells the maps of Heretic, Hexen and Strife, whose things have other numbers, from Doom's.
#pragma once

#include "doom/doom_map.hpp"
#include "doom/resources/resources.hpp"

namespace lintel {

/// Sets the map's `game`, unless it has one.
void recognise_game(const Resources& resources, DoomMap& map);

} // namespace lintel
