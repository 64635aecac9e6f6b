// Converts Doom's line and sector specials to triggers, scrolling sides, flicker and damage.
#pragma once

#include "doom/convert.hpp"

namespace lintel {

/// Also tags the sectors and names the markers. Each line whose special does nothing gets a note.
SpecialCounts add_triggers(const DoomMap& doom, const Layout& layout,
                           std::span<const LineSides> line_sides, Map& map, const Report& report);

} // namespace lintel
