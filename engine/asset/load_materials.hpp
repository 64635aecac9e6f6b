// Loads or generates the assets that a map uses: materials, models, sprites and sounds.
#pragma once

#include "asset/image_source.hpp"
#include "asset/materials.hpp"
#include "map/definitions.hpp"

namespace lintel {

/// Reports each name that is unknown, and each image or model that cannot be read. Those in `held`
/// are kept, and not loaded again.
Materials load_materials(const Map& map, const ImageSource& source, const Report& report,
                         Materials held = {});

/// Loads one material, model or sprite.
Materials with_asset(const Map& map, const ImageSource& source, const Report& report,
                     Materials held, const AssetNeed& need);

/// Tries the materials, models and sprites that the map defines but `loaded` lacks, because nothing
/// uses them. What would be errors are reported as warnings.
void check_unused_assets(const Map& map, const ImageSource& source, const Materials& loaded,
                         const Report& report);

/// Warns of each shader that a material names and has not been given.
void warn_of_missing_shaders(const Materials& materials, const Report& report);

/// The image of one material, or nothing if it cannot be loaded.
std::optional<Image> picture_of(const Map& map, const ImageSource& source, const std::string& name);

} // namespace lintel
