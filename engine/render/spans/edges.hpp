// The first half of turning column spans into row spans. Wherever a surface has a row in one column
// that it lacked in the last, a row span starts. Those starts, the surface's left edge, are all
// that rows need.
#pragma once

#include "raster/raster.hpp"
#include "visibility/sweep.hpp"

namespace lintel {

/// A surface starts at `column` in rows [first_row, end_row) of one band.
struct LeftEdge {
    std::int32_t column = 0;
    std::int32_t surface = 0;
    std::uint8_t first_row = 0;
    std::uint8_t end_row = 0;
};

/// Left edges, by band, in no order within one.
using BandEdges = std::vector<std::vector<LeftEdge>>;

/// Rows [top, bottom) of one column.
struct RowRange {
    int top = 0;
    int bottom = 0;
};

/// Adds the left edge of `spans`. `before` is what the surface covers in the column before.
using EdgeKernel = void (*)(const Window& spans, RowRange before, int surface, BandEdges& edges);

EdgeKernel edge_kernel(InstructionSet set);

} // namespace lintel
