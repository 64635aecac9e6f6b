// Bins screen-space items by the bands of rows that they cross.
#pragma once

#include "raster/raster.hpp"

#include <utility>

namespace lintel {

struct Bins {
    struct Bin {
        std::uint32_t first = 0; ///< In `binned`.
        std::uint32_t count = 0;
        int left = 0; ///< The pixels that its items lie between.
        int right = 0;
    };

    std::vector<std::uint32_t> binned;
    std::vector<Bin> bins; ///< For each band_rows rows of the picture.

    /// A counting sort, which keeps their order. Each item has the pixel runs `across` and `down`.
    template <class Item>
    void sort(const std::vector<Item>& items, int width, int height) {
        const auto bins_of = [](const Item& item) {
            return std::pair(item.down.from / band_rows,
                             (item.down.to + band_rows - 1) / band_rows);
        };
        bins.assign(slot((height + band_rows - 1) / band_rows), {.left = width});
        for (const Item& item : items) {
            for (auto [bin, end] = bins_of(item); bin < end; ++bin) {
                Bin& entry = bins[slot(bin)];
                entry = {0, entry.count + 1, std::min(entry.left, item.across.from),
                         std::max(entry.right, item.across.to)};
            }
        }
        std::uint32_t total = 0;
        for (Bin& bin : bins) {
            bin.first = total;
            total += std::exchange(bin.count, 0);
        }
        binned.resize(total);
        for (std::uint32_t i = 0; i < items.size(); ++i) {
            for (auto [bin, end] = bins_of(items[i]); bin < end; ++bin) {
                Bin& entry = bins[slot(bin)];
                binned[entry.first + entry.count++] = i;
            }
        }
    }

    [[nodiscard]] std::span<const std::uint32_t> in(int bin) const {
        return std::span(binned).subspan(bins[slot(bin)].first, bins[slot(bin)].count);
    }
    [[nodiscard]] PixelRun extent_in(int bin) const {
        return {bins[slot(bin)].left, bins[slot(bin)].right};
    }
};

struct BinnedPrimitives : Bins {
    std::vector<Primitive> primitives;
    int triangles = 0;

    /// Sets all the rest from `primitives`.
    void sort_into_bins(int width, int height) {
        triangles = 0;
        for (const Primitive& primitive : primitives) {
            triangles += primitive.corners - 2;
        }
        sort(primitives, width, height);
    }
};

} // namespace lintel
