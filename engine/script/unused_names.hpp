// Finds likely slips in a script: an event or a key of a kind that nothing will ever use.
#pragma once

#include "script/host.hpp"

namespace lintel {

/// Warns of each of the host's `own_names` that its scripts spell only once.
void warn_of_unused_names(const ScriptHost& host, const Report& report);

} // namespace lintel
