// Runs what moves by itself in the 3D view: shaders, water, textures, clips, particles and flicker.
#pragma once

#include "level/map_logic.hpp"

namespace lintel::edit {

/// Whether anything in the map does.
bool is_animated(const Map& map, const World& world, const Materials& materials);

/// Sets the world's clock, after it has run for this many more ticks.
void animate_world(World& world, const MapLogic& logic, double seconds, int ticks);

} // namespace lintel::edit
