// Translates Doom's line specials to triggers.
#pragma once

#include "map/map_script.hpp"

namespace lintel {

/// What must be worked out from the map to finish the trigger.
enum class TargetRule : std::uint8_t { tagged, behind, stairs, donut, teleport, exit, secret_exit };

struct LineType {
    MapTrigger trigger; ///< Without a name or a target.
    TargetRule target_rule = TargetRule::tagged;
};

/// Doom's own numbers, and those that Boom added for other activations of the same actions.
std::optional<LineType> find_line_type(int special);

} // namespace lintel
