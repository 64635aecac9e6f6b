// What each of Doom's line specials does, as a trigger.
#pragma once

#include "map/map_script.hpp"

namespace lintel {

/// What must be worked out from the map to finish the trigger.
enum class Sequel : std::uint8_t { tagged, behind, stairs, donut, teleport, exit, secret_exit };

struct LineType {
    MapTrigger trigger; ///< Without a name or a target.
    Sequel sequel = Sequel::tagged;
};

/// Doom's own numbers, and those that Boom added for other ways to set off the same actions.
std::optional<LineType> find_line_type(int special);

} // namespace lintel
