// Pastes the parts of a clip that have no sector of their own, and the properties of a clip.
#pragma once

#include "document/edits/paste.hpp"
#include "document/selection.hpp"

namespace lintel::edit {

/// Puts each of the clip's loose objects in the sector that it is over, and takes it from the clip.
void paste_loose_objects(Map& map, Clip& clip, const PasteRequest& request, Pasted& pasted);

/// Draws the clip's loose walls, and gives them their textures, triggers and doors.
void paste_loose_walls(Map& map, const Clip& clip, const PasteRequest& request, Pasted& pasted);

/// Makes the selected sectors, sides or objects like the clip's first of that kind, apart from
/// where they are. Refuses if it has none.
void paste_properties(Map& map, const Plan& plan, Clip clip, const Selection& selection,
                      ShownLevel level);

} // namespace lintel::edit
