// Runs an edit on a copy of a map, cleans up after it, and judges the result.
#pragma once

#include "core/function_ref.hpp"
#include "document/patch.hpp"
#include "document/plan.hpp"

namespace lintel::edit {

/// Changes a copy of the map. It may throw a Refusal, and then nothing has happened.
using Edit = FunctionRef<void(Map&)>;

/// Why an edit was refused, or nothing if it was made.
using Verdict = std::optional<std::string>;

struct Outcome {
    PlanPtr plan;
    Patch patch;
};

/// The edit, followed by settle(). It may throw a Refusal.
PlanPtr cleaned_up(const Plan& before, Edit edit);

/// The same, with linked groups following. It also refuses an edit that would put an error into a
/// valid part of the map. Any thread may call it.
Outcome outcome_of(const Plan& before, Edit edit);

} // namespace lintel::edit
