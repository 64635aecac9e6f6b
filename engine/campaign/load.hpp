// Loads a level whole: its map, its scripts' definitions, and the assets of both.
#pragma once

#include "level/level.hpp"

namespace lintel {

/// Nothing after an error. `held` has any materials that are loaded already.
std::optional<LoadedLevel> compile_level(const MapSource& source, const Report& report,
                                         Materials held = {});

/// Adds each file that it reads or looks for to `files`, even if it fails.
std::optional<LoadedLevel> load_level(const MapAddress& address, const Report& report,
                                      FileSet* files = nullptr);

/// A ScriptFileFinder. It gives only files that load as what the script takes them for.
FileSet files_of_script(const Map& map, const std::filesystem::path& folder, const Report& report);

} // namespace lintel
