// Reads the portals in Eternity's ExtraData, a text lump that adds to a map in Doom's format.
#pragma once

#include "doom/extensions.hpp"

namespace lintel {

/// Gives each line and sector that names a record the record's id, numbered special and portals.
/// EMAPINFO says which lump is the map's.
void read_extra_data(std::string_view text, DoomMap& map, DoomExtensions& extensions,
                     const Report& report);

} // namespace lintel
