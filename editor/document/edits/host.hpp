// A clip's host: the sector that it stood in. A prefab or a linked copy is fitted to its new one.
#pragma once

#include "document/edits/basics.hpp"
#include "document/plan.hpp"

namespace lintel::edit {

struct Host {
    MapSector sector; ///< Without its walls.
    std::vector<MapSlab> slabs;
    double floor = 0; ///< Its height by the clip.
};

Host host_at(const Map& map, SectorId sector, Vec2 at);

/// The neighbour that shares the most wall with the sectors, if they have any.
std::optional<Host> host_round(const Plan& plan, const std::set<SectorId>& sectors);

/// Raises the clip to stand on the new host's floor. A floor, a ceiling, a slab or a light level
/// that was the old host's becomes the new one's. `move` puts the clip in its new place.
void change_host(Map& clip, const Host& from, const Host& to, FunctionRef<void()> move);

} // namespace lintel::edit
