// Arcs and splines, as paths to draw and as bends in walls that are there.
#pragma once

#include "document/edits/basics.hpp"

namespace lintel::edit {

constexpr Range curve_segments_range{2, 128};

/// From a to b, with its middle `bulge` to the left of theirs. With 0 `segments`, it has about one
/// for each 11 degrees.
std::vector<Vec2> arc_between(Segment chord, double bulge, int segments);

/// The bulge of the arc that passes through a third point.
double bulge_through(Segment chord, Vec2 point);

/// A smooth path through the points. It is a loop if they end where they began.
std::vector<Vec2> spline_through(std::span<const Vec2> points);

/// Bends each side into an arc, whose middle moves into the side's sector by `ratio` of its length.
void bend_sides(Map& map, const std::set<SideRef>& sides, double ratio, int segments);

/// Offsets the textures of the walls along a path, so that they run on from each wall to the next.
void run_textures_along(Map& map, const std::string& layer, std::span<const Vec2> path);

/// Whole units keep files readable, where a shape's walls are long enough not to suffer.
Vec2 rounded_for_walls(Vec2 point, double wall_length);

} // namespace lintel::edit
