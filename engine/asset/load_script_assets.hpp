// Loads the assets that a map's scripts ask for.
#pragma once

#include "asset/image_source.hpp"
#include "asset/materials.hpp"
#include "map/definitions.hpp"

namespace lintel {

/// `materials` must have its definitions. An error is reported at the line of script that asks for
/// the asset. Where the map defines the same name, the map's definition counts.
Materials load_script_assets(const Map& map, const ImageSource& images, const Report& report,
                             Materials materials);

} // namespace lintel
