// Lays out a lightmap chart for each surface, and finds the world positions (probes) at which its
// luxels are sampled.
#pragma once

#include "light/lightmap.hpp"

namespace lintel {

/// A chart's luxels are made larger until it has no more than this.
constexpr std::size_t max_chart_luxels = std::size_t{1} << 20U;

/// How many sides a straight line may cross in a bake. Without a loop of portals it crosses none
/// twice, so only a loop can reach this.
inline int crossing_budget(const World& world) {
    constexpr int laps = 256;
    return count_of(world.sides()) + laps;
}

/// Gives every sector in `lightmap.covers` new charts, without layers.
void lay_out_charts(const World& world, Lightmap& lightmap);

/// A point at which a luxel is sampled. A luxel past the edge of a floor is sampled where the floor
/// continues, through any portal, so there is no seam. One beside a thin wall is sampled on both
/// sides and takes the darker, so there is no light leak.
struct Probe {
    std::size_t luxel = 0; ///< In the rectangle that was asked for.
    Place place;
    Vec3 normal;
    std::array<Vec3, 2> steps; ///< To the next luxels. Zero if those might be off the surface.
    Vec2 east;                 ///< A direction that turns with the map.

    // Accumulated along the path from the chart's sector to the probe's.
    Transform transform;
    std::uint64_t portal_path = 0;
    DoorSet doors;
};

/// `rect` counts every `step`th luxel. Probes are in luxel order; a luxel far outside the surface
/// has none.
void find_probes(const World& world, ChartIndex index, const Chart& chart, LuxelRect rect, int step,
                 std::vector<Probe>& probes);

} // namespace lintel
