// Lights one band: first its spans, before they are shaded, and then its objects, once painted.
#pragma once

#include "render/coat/coat.hpp"
#include "render/lit/light.hpp"

namespace lintel {

/// One thread's working memory.
class LightPainter {
public:
    explicit LightPainter(InstructionSet set)
        : kernels_(light_kernels(set)), coats_(coat_kernels(set)), raster_(raster_kernels(set)) {}

    /// Makes room, so that painting need not allocate.
    void reserve(const LightPlan& plan, int width, std::size_t edges_in_a_band);

    void poison_scratch(std::uint64_t seed);

    /// The band's top must be set.
    void start(const LightPlan& plan, Band& band, int bin, const BandSpans& rows);

    /// Which row of the band's planes has the light for this one. It lasts until the next call.
    int light_of(int row);

    void finish(const ObjectList& objects);

    /// In place of a plain fill, for a coated figurine. What is opaque waits for finish(), and what
    /// is translucent, which must come after that, is lit and blended at once.
    void fill_coated(const ObjectList& objects, const Facet& facet, const Runs& runs,
                     RasterState state);

private:
    void coat(const Patch& patch);
    [[nodiscard]] Coating coating_of(const Facet& facet, const DrawJob& job,
                                     const FacetNormals& normals) const;

    LightKernels kernels_;
    CoatKernels coats_;
    RasterKernels raster_;
    LightScratch scratch_;
    LightTask task_;
    const BandSpans* rows_ = nullptr;
    Patches patches_;
    std::vector<float> kept_nearness_; ///< From under a translucent facet.
};

} // namespace lintel
