// Adding, renaming and removing the map's own materials.
#pragma once

#include "document/edits/basics.hpp"

namespace lintel::edit {

/// Adds it as `name`, with a number after it if that is taken. Returns the name that it got.
std::string add_material(Map& map, const std::string& name, const MapMaterial& material);

/// Renames the material and every use of it. Refuses a name that is taken. Returns the new name as
/// the map spells it.
std::string rename_material(Map& map, const std::string& name, const std::string& wanted);

/// Refuses while it is in use.
void remove_material(Map& map, const std::string& name);

} // namespace lintel::edit
