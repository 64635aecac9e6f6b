// The line specials that shape a map when it loads: horizons and line portals.
#pragma once

#include "core/report.hpp"
#include "doom/doom_map.hpp"

namespace lintel {

bool is_horizon(const DoomMap& map, const Linedef& line);

/// Whether the line's special does its work as the map loads: one of these, a 3D floor or a sector
/// portal.
bool shapes_the_map(const DoomMap& map, const Linedef& line);

enum class PortalAnchor { none, floor, ceiling };

/// One way, from the front of one line to the front of another. The source's start maps to the
/// target's end, unscaled.
struct LinePortal {
    int source = 0;
    int target = 0;
    PortalAnchor anchor = PortalAnchor::none;
    bool is_passable = true;

    /// True for the reverse of another portal. It is measured from the same two ends as that one,
    /// which matters when the lines differ in length.
    bool is_return = false;

    /// An edge portal takes only the source's lower or upper wall.
    WallPart part = WallPart::middle;
};

std::vector<LinePortal> find_line_portals(const DoomMap& map, const Report& report);

} // namespace lintel
