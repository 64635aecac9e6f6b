// Converts line portals to Lintel's portals, which join whole sides of equal width.
#pragma once

#include "doom/layout.hpp"
#include "doom/line_portals.hpp"

namespace lintel {

/// Where lines must be split so that each portal's two lines fall into matching pieces.
std::vector<Vec2> portal_cuts(const DoomMap& doom, const Layout& layout,
                              std::span<const LinePortal> portals);

/// How the map that is being built names the side of a half-edge.
SideRef side_ref_of(const Layout& layout, HalfEdge half);

/// Adds the portals to a map that has a [[side]] for every side.
void add_portals(const DoomMap& doom, const Layout& layout, std::span<const LinePortal> portals,
                 Map& map, const Report& report);

} // namespace lintel
