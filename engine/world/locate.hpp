// Point queries: which sector contains a point, and the floor and ceiling heights there.
#pragma once

#include "world/world.hpp"

namespace lintel {

/// How far nudged_inside moves a point.
constexpr double nudge_length = 1e-6;

/// Exact. A point on the boundary may fall either way.
bool contains(const World& world, SectorIndex sector, Vec2 p);

/// A point next to p, strictly inside the sector and in no special position: no ray from it runs
/// through two vertices or along a wall, so sight and movement never meet a tie. p may be on the
/// boundary, or outside it by a rounding error. `facing` (a unit vector) orients the nudge, so
/// that twins are nudged alike. Nothing if p is further outside.
std::optional<Vec2> nudged_inside(const World& world, SectorIndex sector, Vec2 p, Vec2 facing);

/// Whether the sector has no open flat, and no side within `radius` of the place. A flood from
/// there would find nothing.
bool is_in_the_open(const World& world, const Place& place, double radius);

/// Every one of the map's sectors that has p inside it or, if there is none, on its boundary.
std::vector<SectorIndex> sectors_at(const World& world, Vec2 p);

struct Clearance {
    double floor = 0;
    double ceiling = 0;

    [[nodiscard]] double height() const { return ceiling - floor; }

    /// The base height nearest to z at which something of height `tall` fits. If none does, the
    /// floor.
    [[nodiscard]] double fit(double z, double tall = 0) const {
        return std::max(std::min(z, ceiling - tall), floor);
    }
};

Clearance clearance_at(const World& world, SectorIndex sector, Vec2 p);

/// The place, moved to the floor's current height if `rides`.
inline Place riding(const World& world, Place place, bool rides) {
    if (rides) {
        place.position.z = clearance_at(world, place.sector, place.position.xy()).floor;
    }
    return place;
}

/// The storey of the map's sector that has the height at p, or else the nearest. Without a height,
/// it is the lowest that is more than `tall` high, if any is.
SectorIndex storey_at(const World& world, SectorIndex sector, Vec2 p, std::optional<double> z,
                      double tall = 0);

/// The clearance just through an open tier at p, within its limits, in the coordinates of the
/// side's own sector.
Clearance clearance_beyond(const World& world, const Side& side, Vec2 p);

/// The higher of the floors before and behind the aperture's middle, in its shape's units.
double floor_at(const World& world, const Aperture& aperture);

/// Whether a side is a wall in plan: solid, a mirror, with no gap at its middle, or a shaped
/// portal's that floors and ceilings have buried.
bool is_shut(const World& world, const Side& side);

} // namespace lintel
