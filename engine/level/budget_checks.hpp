// Reports what is dropped when a loop of portals exceeds a budget.
#pragma once

#include "map/validate.hpp"
#include "render/pass.hpp"

namespace lintel {

/// A warning for each light and decal that loses its farthest images. `world` was made from `map`.
std::vector<Fault> find_budget_faults(const Map& map, const World& world);

/// What a frame left out, such as "views, objects". Empty if it is complete.
std::string budgets_spent(const FrameStatistics& frame);

} // namespace lintel
