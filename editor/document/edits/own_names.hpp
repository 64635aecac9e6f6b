// Gives a linked copy tags and triggers of its own. In the copy "booth_2", the tag "lift" is
// "lift@booth_2", so the same name can be found again each time that the copy is brought up to
// date.
#pragma once

#include "map/map.hpp"

#include <set>

namespace lintel::edit {

/// The tags, markers, camera paths and triggers that are defined in the map.
std::set<std::string> own_names_in(const Map& map);

/// Renames those of a clip for the group that it is to be. `earlier` are the names that this group
/// had before, which are used again. No new name is one that `map` has.
void give_own_names(Map& clip, const Map& map, const std::string& group,
                    const std::set<std::string>& earlier);

} // namespace lintel::edit
