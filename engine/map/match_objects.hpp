// Finds which objects of an edited file are those of the file as it was.
#pragma once

#include "map/map.hpp"

namespace lintel {

/// For the line of each old object, its line in the new text, or 0 if it is gone.
using LineMoves = std::map<std::size_t, std::size_t>;

LineMoves match_lines(const Map& old, const Map& now);
LineMoves match_lines(const MeshEdits& old, const MeshEdits& now);

} // namespace lintel
