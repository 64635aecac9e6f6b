// Groups a band's spans into patches (one surface, at most one run per row), so that a clip plane
// can trim all 16 rows of a patch at once.
#pragma once

#include "raster/runs.hpp"
#include "render/frame/observer.hpp"

#include <array>
#include <bit>
#include <span>
#include <vector>

namespace lintel {

/// Each row's spans, by its place in the bin; empty for a row that is left to another task.
using BandSpans = std::array<std::span<const RowSpan>, band_rows>;

/// The spans in one band that have one key, or some of them if a row has several.
struct Patch {
    const Surface* surface = nullptr; ///< The first span's surface.
    std::uint64_t key = 0;
    int next = -1; ///< Index of the next patch in its bucket, or -1.
    Runs runs;
};

class Patches {
public:
    Patches() { clear(); }

    /// Makes room, so that adding need not allocate.
    void reserve(std::size_t count) { patches_.reserve(std::bit_ceil(count)); }
    void clear() {
        patches_.clear();
        buckets_.fill(-1);
    }
    [[nodiscard]] std::span<const Patch> all() const { return patches_; }

    void add(const Surface& surface, std::uint64_t key, int row, PixelRun run) {
        int* link = &buckets_[key % buckets_.size()];
        while (*link >= 0 &&
               (patches_[slot(*link)].key != key || patches_[slot(*link)].runs.has(row))) {
            link = &patches_[slot(*link)].next;
        }
        const int index = *link >= 0 ? *link : count_of(patches_);
        *link = index;
        if (index == count_of(patches_)) {
            patches_.push_back({&surface, key});
        }
        patches_[slot(index)].runs.set(row, run);
    }

private:
    std::vector<Patch> patches_;

    /// A chained hash table. It must be exact, since a patch's extent sets how finely it is lit.
    std::array<int, 256> buckets_{};
};

} // namespace lintel
