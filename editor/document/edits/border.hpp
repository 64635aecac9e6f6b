// Joins sectors that have just been pasted to what lies round them.
#pragma once

#include "document/edits/paste.hpp"

namespace lintel::edit {

/// Adds the outer faces, portals, doors and decals that are left in the clip, where they find a
/// place, and counts the rest in `pasted`. `sector_ids` gives the map's id for each of the clip's.
void join_border(Map& map, const Clip& clip, const std::map<SectorId, SectorId>& sector_ids,
                 Pasted& pasted);

} // namespace lintel::edit
