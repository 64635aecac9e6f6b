// Find and replace, as the dialog offers it.
#pragma once

#include "app/editor.hpp"
#include "document/edits/replace.hpp"

namespace lintel::edit {

/// Selects all that uses the name, and zooms to it.
void select_users(Editor& editor, NameKind kind, const std::string& name);

/// One action. For things, `to` is a name in the browser.
void replace_all(Editor& editor, NameKind kind, const std::string& from, const std::string& to,
                 bool is_within_selection);

} // namespace lintel::edit
