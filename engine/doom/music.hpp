// Gives an imported map its music.
#pragma once

#include "doom/import.hpp"

namespace lintel {

/// `name` is a lump's, or a file's path. A format that cannot be played is counted as unsupported.
void add_music(const Resources& resources, const std::string& name, ImportedMap& result,
               const Report& report);

} // namespace lintel
