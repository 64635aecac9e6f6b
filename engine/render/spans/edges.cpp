// Finds the left edges of a surface's column spans. Most columns repeat their neighbour's span, so
// a SIMD scan looks for the few that grow.
#include "render/spans/edges.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/spans/edges.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {
namespace {

HWY_INLINE void add_edge(int column, int top, int bottom, int surface, BandEdges& edges) {
    while (top < bottom) {
        const std::size_t band = slot(top) / band_rows;
        const int band_top = static_cast<int>(band) * band_rows;
        const int end = std::min(bottom, band_top + band_rows);
        LeftEdge& edge = edges[band].emplace_back();
        edge.column = column;
        edge.surface = surface;
        edge.first_row = static_cast<std::uint8_t>(top - band_top);
        edge.end_row = static_cast<std::uint8_t>(end - band_top);
        top = end;
    }
}

void find_edges(const Window& spans, RowRange before, int surface, BandEdges& edges) {
    const int* const tops = spans.top;
    const int* const bottoms = spans.bottom;
    const int first = spans.first_column;
    const int count = spans.count;
    add_edge(first, tops[0], std::min(before.top, bottoms[0]), surface, edges);
    add_edge(first, std::max(before.bottom, tops[0]), bottoms[0], surface, edges);

    for (int i = 1; i < count; i += lanes) {
        const Ints top = hn::LoadU(ints, tops + i);
        const Ints bottom = hn::LoadU(ints, bottoms + i);
        const unsigned wanted = first_lanes(count - i);
        unsigned grows_up = bits_of(top < hn::Min(hn::LoadU(ints, tops + i - 1), bottom)) & wanted;
        unsigned grows_down =
            bits_of(hn::Max(hn::LoadU(ints, bottoms + i - 1), top) < bottom) & wanted;
        for (; grows_up != 0; grows_up &= grows_up - 1) {
            const int at = i + std::countr_zero(grows_up);
            add_edge(first + at, tops[at], std::min(tops[at - 1], bottoms[at]), surface, edges);
        }
        for (; grows_down != 0; grows_down &= grows_down - 1) {
            const int at = i + std::countr_zero(grows_down);
            add_edge(first + at, std::max(bottoms[at - 1], tops[at]), bottoms[at], surface, edges);
        }
    }
}

} // namespace
} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lintel {

HWY_EXPORT(find_edges);

EdgeKernel edge_kernel(InstructionSet set) {
    return HWY_DISPATCH_TABLE(find_edges)[dispatch_slot(set)];
}

} // namespace lintel
#endif
