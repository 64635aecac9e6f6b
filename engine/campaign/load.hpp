// Loads a level whole: its map, its scripts' definitions, and the assets of both.
#pragma once

#include "level/level.hpp"

namespace lintel {

/// Imports a map from WADs, with Doom's rules to say what its things are.
std::optional<ImportedMap> import_doom_map(OpenResources open, const Report& report);
std::optional<ImportedMap> import_doom_map(const std::filesystem::path& path,
                                           const WadChoice& choice, const Report& report);

MapSource source_of(ImportedMap imported);

/// Reads a sector file or imports a Doom map.
std::optional<MapSource> read_map_source(const std::filesystem::path& path, const WadChoice& wad,
                                         const Report& report);

/// Nothing after an error. `held` has any materials that are loaded already.
std::optional<LoadedLevel> compile_level(const MapSource& source, const Report& report,
                                         Materials held = {});

/// Adds each file that it reads or looks for to `files`, even if it fails.
std::optional<LoadedLevel> load_level(const MapAddress& address, const Report& report,
                                      FileSet* files = nullptr);

/// A ScriptFileFinder. It gives only files that load as what the script takes them for.
FileSet files_of_script(const Map& map, const std::filesystem::path& folder, const Report& report);

} // namespace lintel
