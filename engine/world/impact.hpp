// Swept collision of a disc with a wall, in plan.
#pragma once

#include "core/geometry.hpp"

#include <optional>

namespace lintel {

// Fractions of the radius. Sliding along a wall may graze it by rounding, which is neither a new
// contact nor, by a wide margin, an overlap.
constexpr double graze = 1e-9;
constexpr double least_overlap = 1e-7;

/// The fraction of `path` at which a disc meets `wall`, if the move takes it any deeper in.
std::optional<double> time_of_impact(Segment path, double radius, Segment wall);

} // namespace lintel
