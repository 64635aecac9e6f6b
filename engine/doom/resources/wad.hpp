// WAD files: a directory of named lumps.
#pragma once

#include "doom/resources/lump.hpp"

#include <istream>
#include <memory>

namespace lintel {

/// Reads only the directory. Null after an error.
std::unique_ptr<LumpSource> open_wad(std::unique_ptr<std::istream> stream, const Report& report);

} // namespace lintel
