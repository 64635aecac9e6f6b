// All of a world that can change. It is plain data, with indices and ids in place of pointers, so a
// copy of it is a complete snapshot.
#pragma once

#include "world/apertures.hpp"
#include "world/decal_store.hpp"
#include "world/lights.hpp"
#include "world/object_table.hpp"
#include "world/particles.hpp"
#include "world/sectors.hpp"

namespace lintel {

/// The time that driven surfaces have scrolled for, and how fast that last ran.
struct DrivenClock {
    double seconds = 0;
    double rate = 0;
};

struct WorldState {
    double seconds = 0; ///< The clock that animations follow.
    std::vector<DrivenClock> clocks;

    /// Grows whenever a height or a portal changes, or a door starts or stops hiding what is behind
    /// it.
    std::uint64_t revision = 0;

    std::vector<Sector> sectors; ///< The map's, and then their upper storeys.
    std::vector<Slab> slabs;
    /// The map's, then those of upper storeys, upper tiers, and last shaped portals' and backings.
    std::vector<Side> sides;
    std::vector<SideDetail> own_details; ///< Of pressed switches and of shaped portals' sides.

    std::vector<Portal> portals{Portal{}}; ///< The identity, and then each by its index.
    std::vector<PortalIndex> free_portals;
    std::vector<std::vector<SideIndex>> portals_into; ///< By sector.

    std::vector<Aperture> apertures;
    std::vector<ApertureIndex> free_apertures; ///< Of shaped portals; each keeps its side.
    std::vector<Door> doors;

    ObjectTable objects;
    std::vector<Light> lights;
    DecalStore decals;
    Particles particles;
};

} // namespace lintel
