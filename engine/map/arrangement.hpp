// Builds a planar arrangement: turns any set of lines into edges that meet only at their ends.
#pragma once

#include "core/geometry.hpp"

#include <optional>
#include <string>
#include <vector>

namespace lintel {

/// Points this near are one point, and a point this near a line is on it.
constexpr double weld_distance = 1.0 / 256;

/// Far more than the largest maps need, and a bound on what crossing lines can multiply into.
constexpr std::size_t max_arrangement_edges = 2'000'000;

struct LineUse {
    int line = 0;
    bool forward = true; ///< Whether the line runs the same way as the edge.
};

struct ArrangedEdge {
    int from = 0;
    int to = 0;
    std::vector<LineUse> uses; ///< More than one where lines overlap.
};

struct Arrangement {
    std::vector<Vec2> vertices;
    std::vector<ArrangedEdge> edges;
    std::vector<std::string> repairs;

    [[nodiscard]] Segment segment_of(const ArrangedEdge& edge) const;
};

/// Whether to list the repairs that were made.
enum class Repairs { list, skip };

/// Welds vertices, drops lines of no length, splits at crossings, T-junctions and `cuts`, and
/// merges overlaps. An absent line is skipped. Nothing if the lines cannot be separated.
std::optional<Arrangement> arrange(std::span<const std::optional<Segment>> lines,
                                   std::span<const Vec2> cuts, Repairs repairs = Repairs::list);

} // namespace lintel
