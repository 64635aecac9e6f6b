// Copying sectors out of a map, and pasting them into one.
#pragma once

#include "document/edits/move.hpp"

namespace lintel::edit {

/// A map of those sectors alone, with their sides, things, lamps and doors, the portals among them,
/// and the materials that they use. A portal to a sector that stays behind stays with the original.
Map copy_sectors(const Map& map, const std::set<SectorId>& sectors);

/// Adds the clip under ids of its own, on top of what is there. Its first layer goes on `layer`,
/// and any others keep their names. Returns the new sectors.
std::set<SectorId> paste(Map& map, Map clip, const std::string& layer, const Motion& motion);

} // namespace lintel::edit
