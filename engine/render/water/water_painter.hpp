// Lays water over one band, once all that is seen through it has been painted.
#pragma once

#include "render/frame/patches.hpp"
#include "render/water/water_pass.hpp"

namespace lintel {

/// One thread's working memory.
class WaterPainter {
public:
    explicit WaterPainter(InstructionSet set)
        : shade_water_(water_kernel(set)), raster_(raster_kernels(set)) {}

    /// Makes room, so that painting need not allocate.
    void reserve(const WaterList& list, int width, std::size_t edges_in_a_band);

    void poison_scratch(std::uint64_t seed);

    /// Finds the band's water and returns its horizontal extent. Those pixels need inverse depths.
    PixelRun start(const WaterList& list, const BandSpans& rows);

    [[nodiscard]] bool has_eye_in_it() const { return has_eye_in_it_; }

    /// `rays` are in the upright eye's frame.
    void paint(const Scene& scene, const PixelRays& rays, const Reflection& reflection, int bin,
               Band& band);

private:
    void draw_grid(const BinnedPrimitives& grid, const Runs& runs, int bin, Band& band) const;

    WaterKernel shade_water_;
    RasterKernels raster_;
    const WaterList* list_ = nullptr;
    Patches patches_;
    bool has_eye_in_it_ = false;
    WaterScratch scratch_;
};

} // namespace lintel
