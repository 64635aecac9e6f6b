// Lights one band: first its spans, before they are shaded, and then its objects, once painted.
#pragma once

#include "render/lit/light.hpp"

namespace lintel {

/// One thread's working memory.
class LightPainter {
public:
    explicit LightPainter(InstructionSet set)
        : kernels_(light_kernels(set)), raster_(raster_kernels(set)) {}

    /// Makes room, so that painting need not allocate.
    void reserve(const LightPlan& plan, int width, std::size_t edges_in_a_band);

    /// Each row's spans, by its place in the bin; empty for a row that is left to another task.
    using BandSpans = std::array<std::span<const RowSpan>, band_rows>;

    /// The band's top must be set.
    void start(const LightPlan& plan, Band& band, int bin, const BandSpans& rows);

    /// Which row of the band's planes has the light for this one. It lasts until the next call.
    int light_of(int row);

    void finish(const ObjectList& objects);

private:
    void add_to_patch(const Surface& surface, int row, PixelRun run);

    LightKernels kernels_;
    RasterKernels raster_;
    LightScratch scratch_;
    LightTask task_;
    const BandSpans* rows_ = nullptr;
    std::vector<Patch> patches_;

    /// Patches by their surface's key. A stale or displaced entry costs only a second patch.
    std::array<int, 256> recent_{};
};

} // namespace lintel
