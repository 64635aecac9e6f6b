// Deleting and joining vertices, walls and sectors.
#pragma once

#include "document/edits/basics.hpp"
#include "document/selection.hpp"

namespace lintel::edit {

/// `plan` is the map as it is now.
///
/// A sector leaves empty ground. A wall between two sectors joins them; a pillar or a sector whose
/// walls are all selected goes; another outer wall shrinks to its middle. A vertex slides into its
/// nearest neighbour. A portal goes with either of its sides. Of walls with doors, only the doors
/// go.
void erase(Map& map, const Plan& plan, const Selection& selection);

/// Removes the walls between the sectors. Each connected set keeps the properties of its largest.
void join_sectors(Map& map, const std::set<SectorId>& sectors);

/// Brings the vertices together at their centre.
void join_vertices(Map& map, const std::set<VertexId>& vertices);

} // namespace lintel::edit
