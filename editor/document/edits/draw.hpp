// Drawing lines on a layer.
#pragma once

#include "core/segment_bvh.hpp"
#include "document/edits/basics.hpp"

namespace lintel::edit {

/// Draws from point to point; a path that ends where it began is a loop. Walls are split where it
/// meets them, sectors are divided or gain holes, and empty ground that it encloses becomes a
/// sector. What is left inside a sector stands free. Returns the new sectors.
std::set<SectorId> draw_path(Map& map, const std::string& layer, std::span<const Vec2> points);

// Loops, with the first point again at the end.
std::vector<Vec2> rectangle_in(const Box& box);
std::vector<Vec2> ellipse_in(const Box& box, int sides);

} // namespace lintel::edit
