// The sweeping up that follows every edit, so that no edit has to remember it.
#pragma once

#include "document/plan.hpp"

namespace lintel::edit {

/// Drops what the edit orphaned, lets a portal that it stretched scale, gives new steps a face, and
/// keeps things inside sectors. Faults that `before` had already are left for the user. `topology`
/// stays true.
void settle(const Plan& before, Map& map, const Topology& topology);

} // namespace lintel::edit
