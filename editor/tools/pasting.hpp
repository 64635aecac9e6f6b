// Puts the clipboard or a prefab down in the map, for the plan and for the 3D view.
#pragma once

#include "tools/context.hpp"

namespace lintel::edit {

/// Each makes one action and selects the copy, or says why it cannot.
bool paste_clipboard(EditorContext& context, const Motion& motion, ShownLevel level);

/// It is fitted to the sector that its middle is in.
bool place_prefab(EditorContext& context, const Clip& prefab, const Motion& motion);

/// Moves the middle of the clip to `at`, by whole steps, so that what was on the grid stays on it.
/// `turn` comes first, and is about the origin.
Motion motion_to(const Clip& clip, const Motion& turn, Vec2 at, double step);

} // namespace lintel::edit
