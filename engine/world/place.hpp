// Positions in a world: a place, and a viewpoint at one.
#pragma once

#include "core/ids.hpp"
#include "core/vec.hpp"

namespace lintel {

/// Sectors may overlap, so coordinates mean nothing without one.
struct Place {
    SectorIndex sector = SectorIndex::none;
    Vec3 position;

    friend bool operator==(const Place&, const Place&) = default;
};

struct Viewpoint {
    Place eye;
    double yaw = 0;
    double pitch = 0; ///< From -90 to 90.
    double size = 1;  ///< The viewer's. Depth, fog and falloff are in the viewer's units.
};

} // namespace lintel
