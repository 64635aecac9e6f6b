// Parts a clip's own doors and portals from those that lead out of it.
#pragma once

#include "document/edits/clipboard.hpp"

namespace lintel::edit {

/// Drops the portals that lead out of the clip, their doors, and the start.
void keep_to_itself(Clip& clip);

/// Those portals and doors, without the rest of what join_border() would add.
Clip outward_links_of(Clip clip);

} // namespace lintel::edit
