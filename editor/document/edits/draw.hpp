// Drawing lines on a layer.
#pragma once

#include "core/segment_bvh.hpp"
#include "document/edits/basics.hpp"
#include "map/topology.hpp"

namespace lintel::edit {

/// Draws from point to point; a path that ends where it began is a loop. Walls are split where it
/// meets them, sectors are divided or gain holes, and empty ground that it encloses becomes a
/// sector. What is left inside a sector stands free. Returns the new sectors.
std::set<SectorId> draw_path(Map& map, const std::string& layer, std::span<const Vec2> points);

/// Draws several loops at once. Each is counter-clockwise or each is clockwise, and has its first
/// point again at the end. Unlike draw_path(), it does not mind if they are all walls already.
void draw_loops(Map& map, const std::string& layer, std::span<const std::vector<Vec2>> loops);

/// The sectors of the layer that lie inside a loop, whose lines must be walls.
std::set<SectorId> sectors_inside(const Map& map, const std::string& layer,
                                  std::span<const Vec2> loop);

/// The sector of the layer that has the point; none if there is no such sector.
SectorIndex sector_on_layer(const Map& map, const Topology& topology, const std::string& layer,
                            Vec2 at);

// Loops, with the first point again at the end.
std::vector<Vec2> rectangle_in(const Box& box);
std::vector<Vec2> ellipse_in(const Box& box, int sides);

} // namespace lintel::edit
