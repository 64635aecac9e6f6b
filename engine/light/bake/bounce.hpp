// Bakes one bounce of indirect light: each node of a coarse grid casts rays over its hemisphere and
// sums the direct light on the surfaces that they hit.
#pragma once

#include "asset/materials.hpp"
#include "light/bake/charts.hpp"

namespace lintel {

/// Bounced light fades out by this distance, for a sector of scale 1.
constexpr double bounce_reach = 1024;

/// A chart's direct light, averaged round each node. It is `nodes_across` wide.
struct Radiosity {
    Dimmer dimmer;
    std::vector<Vec3> nodes;
};

std::vector<Radiosity> radiosities_of(const World& world, const Chart& chart);

/// The mean colour of a material, from 0 to 1.
Vec3 albedo_of(const Materials& materials, MaterialIndex material);

struct BounceScene {
    const World& world;
    const Materials& materials;
    const Lightmap& lightmap;
    std::span<const std::vector<Radiosity>> radiosities; ///< By chart.
    double strength = 1;
};

/// The layers of one rectangle of a chart's nodes, each as large as the rectangle.
std::vector<BounceLayer> bake_bounce(const BounceScene& scene, ChartIndex index, LuxelRect rect);

/// Merges one layer from bake_bounce() into the chart's layers.
void join_bounce(const BounceLayer& piece, LuxelRect rect, Chart& chart);

} // namespace lintel
