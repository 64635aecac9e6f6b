// A counting sort.
#include "raster/bins.hpp"

#include <utility>

namespace lintel {

void BinnedFacets::sort_into_bins(int width, int height) {
    const auto bins_of = [](const Facet& facet) {
        return std::pair(facet.down.from / band_rows, (facet.down.to + band_rows - 1) / band_rows);
    };
    triangles = 0;
    bins.assign(slot((height + band_rows - 1) / band_rows), {.left = width});
    for (const Facet& facet : facets) {
        triangles += facet.corners - 2;
        for (auto [bin, end] = bins_of(facet); bin < end; ++bin) {
            Bin& entry = bins[slot(bin)];
            entry = {0, entry.count + 1, std::min(entry.left, facet.across.from),
                     std::max(entry.right, facet.across.to)};
        }
    }
    std::uint32_t total = 0;
    for (Bin& bin : bins) {
        bin.first = total;
        total += std::exchange(bin.count, 0);
    }
    binned.resize(total);
    for (std::uint32_t i = 0; i < facets.size(); ++i) {
        for (auto [bin, end] = bins_of(facets[i]); bin < end; ++bin) {
            Bin& entry = bins[slot(bin)];
            binned[entry.first + entry.count++] = i;
        }
    }
}

} // namespace lintel
