// Keeps the files that a map needs with it when it is written somewhere else.
#pragma once

#include "asset/load_materials.hpp"

namespace lintel {

/// For each name that a map gives a file, its name from the new place. See exit_file() for maps.
using PlacedImages = std::map<std::string, std::filesystem::path>;

/// Copies images to NAME_images beside `output`, models and sounds to NAME_files, and next maps
/// with theirs, unless they are in `placed` or there already. The map is renamed. No file is
/// replaced.
[[nodiscard]] bool place_images(Map& map, const ImageSource& images,
                                const std::filesystem::path& output, PlacedImages& placed,
                                const Report& report);

} // namespace lintel
