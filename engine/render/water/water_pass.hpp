// The water pass, a kernel that draws water over a band's pixels:
//
//   1. for each cell of a few pixels, ripples give a normal, and that gives how much is mirrored
//      and how far the reflection and the bottom are pushed aside;
//   2. each pixel is tinted by the length of its ray that is under water;
//   3. each then takes a tinted pixel from beside it in its row, and one of the reflection.
#pragma once

#include "render/water/water_list.hpp"

#include <vector>

namespace lintel {

/// A cell is two rows high, and one of these wide.
constexpr int narrow_cell = 2;
constexpr int wide_cell = 4;

struct WaterPass {
    const Water* water = nullptr;
    const UnderwaterInterval* underwater = nullptr;
    const Reflection* reflection = nullptr; ///< Null if it mirrors nothing.
    const PixelRays* rays = nullptr;        ///< In the upright eye's frame.
    bool has_grid = false; ///< The band's `wave_inverse_depth` then holds the water's surface.
    Affine to_own;         ///< From that frame to the water's.
    Brightness light;
    FogBlend fog;
    float seconds = 0;
    int top = 0; ///< The band's first row, in the picture.
};

/// One thread's working memory. The arrays have spare room.
struct WaterScratch {
    SurfaceBlock block;

    // For each cell of a row.
    std::vector<float> water_fog; ///< For each unit of depth.
    std::vector<Pixel> deep;
    std::vector<std::uint32_t> mirrored;
    std::vector<std::int32_t> bottom_from; ///< In the row.
    std::vector<std::int32_t> seen_from;   ///< In the reflection.

    // For each pixel. Where there is no water, the top byte is set.
    std::vector<Pixel> tinted;
    std::vector<Pixel> bottom;
    std::vector<Pixel> seen;

    void resize(int width);
};

using WaterKernel = void (*)(const WaterPass&, const Runs&, Band&, WaterScratch&);

WaterKernel water_kernel(InstructionSet set);

} // namespace lintel
