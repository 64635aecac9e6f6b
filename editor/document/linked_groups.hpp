// What groups do after an edit: a locked one refuses it, and linked ones follow it.
#pragma once

#include "document/plan.hpp"

#include <set>

namespace lintel::edit {

/// `after` is `before` with an edit that touched these sectors. Returns it with the edit carried to
/// the other copies of each linked group that it changed. Refuses if it changed a group that is
/// locked or hidden, or two copies in different ways.
PlanPtr with_groups_following(const Plan& before, PlanPtr after, const std::set<SectorId>& touched,
                              bool has_changed_triggers);

} // namespace lintel::edit
