// Bakes a world's static lights into lightmaps.
#pragma once

#include "asset/materials.hpp"
#include "light/lightmap.hpp"

#include <functional>

namespace lintel {

/// Luxels are made larger until a map has no more than this.
constexpr std::size_t max_luxels = std::size_t{1} << 25U;

/// Told how far a bake has got, from 0 to 1, on any of its threads but one at a time. It returns
/// false to give up.
using BakeProgress = std::function<bool(double)>;

struct BakeJob {
    const World& world;
    const Materials& materials;
    BakeSettings settings;
    int threads = 0; ///< 0 for one for each core.
    BakeProgress progress;
};

bool has_baked_lights(const World& world);

/// The same on any machine and with any number of threads. Doors are taken to be open, and objects
/// are left out. Null if it was given up.
LightmapPtr bake(const BakeJob& job);

} // namespace lintel
