// Finds the lumps of a mod that would change a map in its own port, and that Lintel has not read.
#pragma once

#include "doom/resources/resources.hpp"
#include "doom/unsupported.hpp"

namespace lintel {

/// Call it once the map has been imported. An IWAD's lumps are not counted.
void count_unread_lumps(const Resources& resources, Unsupported& unsupported);

} // namespace lintel
