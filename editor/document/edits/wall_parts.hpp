// Which parts of a wall are in sight, and the edits that make a material show on them. A side of a
// Doom map names a material for each part that Doom drew, and has "none" for the rest.
#pragma once

#include "document/edits/basics.hpp"
#include "document/plan.hpp"

namespace lintel::edit {

/// The sector that one steps into through the side, if it is open.
const MapSector* beyond(const Plan& plan, SideIndex index);

/// The wall's parts that have some height. At a portal the upper and the lower both count.
std::vector<WallPart> parts_in_sight(const Plan& plan, SideIndex index);

/// Sets "none" explicitly on each of these parts that inherits it from the side's material.
void pin_gaps(MapSide& side, std::span<const WallPart> parts);

/// After the material of these sectors is set: takes off the overrides that a Doom map came with,
/// and any others if they would hide it everywhere. Switches, skies and gaps stay.
void reveal_sector_material(Map& map, const std::set<SectorId>& sectors);

/// The same before the material of these sides is set.
void reveal_side_material(Map& map, const std::set<SideRef>& sides);

/// Gives a material to each part that an edit has exposed, or that a new lift can expose, and that
/// is undrawn only because its whole side is. `topology` is the map's.
void paint_new_faces(const Plan& before, Map& map, const Topology& topology);

} // namespace lintel::edit
