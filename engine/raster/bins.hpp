// Facets, sorted into the bands that they cross.
#pragma once

#include "raster/raster.hpp"

namespace lintel {

struct BinnedFacets {
    struct Bin {
        std::uint32_t first = 0; ///< In `binned`.
        std::uint32_t count = 0;
        int left = 0; ///< The pixels that its facets lie between.
        int right = 0;
    };

    std::vector<Facet> facets;
    std::vector<std::uint32_t> binned;
    std::vector<Bin> bins; ///< For each band_rows rows of the picture.
    int triangles = 0;

    /// Sets all the rest from `facets`.
    void sort_into_bins(int width, int height);

    [[nodiscard]] std::span<const std::uint32_t> in(int bin) const {
        return std::span(binned).subspan(bins[slot(bin)].first, bins[slot(bin)].count);
    }
};

} // namespace lintel
