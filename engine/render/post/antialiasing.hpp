// Morphological anti-aliasing: finds the stair steps in a picture's edges, and blends them away. It
// looks at colours alone, so it cannot tell a portal from any other opening.
#pragma once

#include "asset/image.hpp"
#include "render/post/post_kernels.hpp"

#include <vector>

namespace lintel {

/// Call start(), then find_edges() for every band, and then blend_steps() for every band. Any
/// thread may take any band.
class Antialiaser {
public:
    explicit Antialiaser(InstructionSet set) : kernels_(post_kernels(set)) {}

    void start(const Canvas& picture);
    void find_edges(int band);
    void blend_steps(int band) const;

private:
    /// A bit for each pixel. Rows and words off the picture are clear.
    struct Bitmap {
        std::vector<std::uint64_t> bits;
        std::ptrdiff_t stride = 0;

        [[nodiscard]] std::uint64_t* row(int y);
        [[nodiscard]] const std::uint64_t* row(int y) const;
    };

    /// A row next to the band's, as it was before any band was blended, or one of its own.
    [[nodiscard]] const Pixel* neighbour(int y, int band) const;
    void blend_level_steps(int y, int band) const;
    void blend_upright_steps(int y, int band) const;

    PostKernels kernels_;
    Canvas picture_;
    Bitmap under_;            ///< There is an edge under the pixel.
    Bitmap beside_;           ///< There is one to its right.
    std::vector<Pixel> ends_; ///< Each band's first row and its last.
};

} // namespace lintel
