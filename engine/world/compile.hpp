// What the steps of compiling a map share.
#pragma once

#include "map/topology.hpp"
#include "world/world.hpp"

namespace lintel {

Flat compile_flat(const Map& map, const MapSector& sector, const MapFlat& from,
                  const Materials& materials, LevelData& level);

/// Adds water that looks as it would in the sector.
WaterIndex add_water(LevelData& level, const MapSector& sector,
                     const std::optional<WaterSettings>& settings);

/// Takes a world that has only the map's own sectors and sides. Opens its flats, divides its
/// sectors into storeys, and divides its sides into tiers.
void compile_storeys(World& world, LevelData& level, const Map& map, const Topology& topology,
                     const Materials& materials);

} // namespace lintel
