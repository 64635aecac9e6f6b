// The commands that copy and paste, which the Edit and 3D menus share.
#pragma once

#include "app/editor.hpp"

namespace lintel::edit {

/// With nothing selected, a command takes what is under the cursor. False, with a message, if there
/// is nothing there either.
bool take_selection(Editor& editor);

/// Copies the selection. False if there was nothing to copy.
bool copy(Editor& editor);
void cut(Editor& editor);

/// On the plan the copy follows the pointer. In 3D it lands where the pointer is.
void paste(Editor& editor);
void duplicate(Editor& editor);
void paste_properties(Editor& editor);

inline bool can_paste(const Editor& editor) {
    return !editor.context.clipboard.clip.is_empty();
}

} // namespace lintel::edit
