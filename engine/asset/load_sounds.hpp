// Reads a map's own sounds.
#pragma once

#include "asset/load_materials.hpp"

namespace lintel {

/// Reports each file that cannot be read, and each name that is unknown. Those that `materials`
/// holds are kept.
void load_sounds(const Map& map, const ImageSource& source, const Report& report,
                 Materials& materials);

} // namespace lintel
