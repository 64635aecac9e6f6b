// Insets and outsets: a band of even width along the outline of some sectors.
#pragma once

#include "document/edits/basics.hpp"
#include "document/plan.hpp"

namespace lintel::edit {

/// The outer borders of the sectors taken together, each counter-clockwise and without vertices
/// that lie on a straight line.
std::vector<std::vector<Vec2>> borders_of(const Plan& plan, const std::set<SectorId>& sectors);

/// The border, moved inward by `distance`. Walls that shrink to nothing are left out. Refuses if
/// nothing is left, or if it would cross itself.
std::vector<Vec2> offset_border(std::vector<Vec2> border, double distance);

/// Draws each border's offset, and returns the sectors between the two. With a `wall_height`, their
/// floors rise by that much, and so does the sky over them and inside them if it must.
std::set<SectorId> add_band(Map& map, const std::string& layer,
                            std::span<const std::vector<Vec2>> borders, double distance,
                            double wall_height);

} // namespace lintel::edit
