// Lays lightmaps on surfaces, and finds where in the world each of their luxels is to be measured.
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

/// Gives the sectors that it covers new charts, without layers.
void lay_out_charts(const World& world, Lightmap& lightmap);

/// A luxel past the edge of a floor is measured where the floor goes on, through any portal, so
/// there is no seam. One beside a thin wall is measured on both sides and takes the lesser, so
/// there is no leak.
struct Probe {
    std::size_t luxel = 0; ///< In the rectangle that was asked for.
    Place place;
    Vec3 normal;
    std::array<Vec3, 2> steps; ///< To the next luxels. Zero if those might be off the surface.
    Vec2 east;                 ///< A direction that turns with the map.

    // On the way from the chart's sector.
    Transform transform;
    std::uint64_t portal_path = 0;
    DoorSet doors;
};

/// `rect` counts every `step`th luxel. Probes come in order of luxel; one far outside has none.
void find_probes(const World& world, ChartIndex index, const Chart& chart, LuxelRect rect, int step,
                 std::vector<Probe>& probes);

} // namespace lintel
