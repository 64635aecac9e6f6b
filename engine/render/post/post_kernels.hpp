// Kernels that work on rows of a finished picture.
#pragma once

#include "core/color.hpp"
#include "core/simd.hpp"

#include <span>

namespace lintel {

struct PostKernels {
    /// Multiplies the darkest colours by `brightness`, and lighter ones by less. White stays white.
    void (*brighten)(std::span<Pixel> row, double brightness);

    /// Writes a bit for each pixel: whether it differs much from the one to its right, and from the
    /// one under it.
    void (*find_edges)(std::span<const Pixel> row, const Pixel* next_row, std::uint64_t* beside,
                       std::uint64_t* under);

    /// Filters between two rows, which are `down` apart out of 256, and stretches them over `row`.
    /// `scratch` has room for one of them, and 3 * max_lanes more.
    void (*enlarge)(std::span<const Pixel> upper, const Pixel* lower, unsigned down,
                    std::span<Pixel> row, Pixel* scratch);
};

PostKernels post_kernels(InstructionSet set);

} // namespace lintel
