// Keeps the files that a map needs with it when it is written somewhere else.
#pragma once

#include "asset/load_materials.hpp"

#include <functional>

namespace lintel {

/// Maps each file name in a map to its path from the output folder. See exit_file() for maps.
using PlacedImages = std::map<std::string, std::filesystem::path>;

/// Gives the files that a map's script needs, itself included. Its second argument is the map's
/// folder. It reports any that it leaves out.
using ScriptFileFinder = std::function<std::set<std::filesystem::path>(
    const Map&, const std::filesystem::path&, const Report&)>;

/// A script's files keep their names. Copies images to NAME_images beside `output`, models and
/// sounds to NAME_files, and the maps that exits lead to, with their files. Skips what is in
/// `placed` or already there. Updates the file names in `map`, and never overwrites a file.
[[nodiscard]] bool place_images(Map& map, const ImageSource& images,
                                const std::filesystem::path& output, PlacedImages& placed,
                                const Report& report, const ScriptFileFinder& find_script_files);

} // namespace lintel
