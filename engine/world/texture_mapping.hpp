// Turns the texture keys of a floor or a ceiling into texture coordinates.
#pragma once

#include "map/map.hpp"
#include "world/sectors.hpp"

namespace lintel {

/// For a material of which one repeat covers `size`.
Mapping mapping_of(const MapSector& sector, const MapFlat& flat, Vec2 size);

} // namespace lintel
