// Keeps the files that a map needs with it when it is written somewhere else.
#pragma once

#include "asset/load_materials.hpp"

namespace lintel {

/// Maps each file name in a map to its path from the output folder. See exit_file() for maps.
using PlacedImages = std::map<std::string, std::filesystem::path>;

/// Copies images to NAME_images beside `output`, models and sounds to NAME_files, and the maps that
/// exits lead to, with their files. Skips what is in `placed` or already there. Updates the file
/// names in `map`, and never overwrites a file.
[[nodiscard]] bool place_images(Map& map, const ImageSource& images,
                                const std::filesystem::path& output, PlacedImages& placed,
                                const Report& report);

} // namespace lintel
