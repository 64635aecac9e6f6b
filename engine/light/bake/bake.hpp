// Bakes a world's static lights into lightmaps.
#pragma once

#include "asset/materials.hpp"
#include "light/lightmap.hpp"

#include <functional>

namespace lintel {

/// Luxels are made larger until a map has no more than this.
constexpr std::size_t max_luxels = std::size_t{1} << 25U;

/// Receives a bake's progress, from 0 to 1. It is called from any of the bake's threads, but from
/// one at a time. Return false to cancel.
using BakeProgress = std::function<bool(double)>;

struct BakeJob {
    const World& world;
    const Materials& materials;
    BakeSettings settings;
    int threads = 0; ///< 0 for one for each core.
    BakeProgress progress;
};

bool has_baked_lights(const World& world);

/// The result is the same on any machine and with any number of threads. Doors are treated as open,
/// and objects are ignored. Null if the bake was cancelled.
LightmapPtr bake(const BakeJob& job);

} // namespace lintel
