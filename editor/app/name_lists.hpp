// The names that an inspector field can be chosen from.
#pragma once

#include "app/editor.hpp"
#include "document/fields/field.hpp"

namespace lintel::edit {

/// In order, each once.
std::vector<std::string> names_for(NameList list, const Editor& editor);

} // namespace lintel::edit
