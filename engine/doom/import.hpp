// Imports a map from WAD files, as a Lintel map and its images.
#pragma once

#include "asset/image.hpp"
#include "doom/doom_map.hpp"

namespace lintel {

struct WadChoice {
    std::string map;            ///< Empty for the first.
    std::filesystem::path iwad; ///< Empty to look for Freedoom, if the WAD needs one.
};

/// How many line specials work, and how many do nothing.
struct SpecialCounts {
    int working = 0;
    int idle = 0;
};

struct ImportedMap {
    Map map;
    std::map<std::string, Image> images; ///< By the file names that the map gives them.
    std::vector<DoomThing> things;
    SpecialCounts specials;
};

/// Freedoom's IWAD for a map of that name, if it is installed.
std::optional<std::filesystem::path> find_freedoom(std::string_view map_name);

/// Dirty geometry is repaired, with a note for each repair.
std::optional<ImportedMap> import_doom_map(const std::filesystem::path& path,
                                           const WadChoice& choice, const Report& report);

/// The same for WADs in memory, of which later ones override earlier ones.
std::optional<ImportedMap> import_doom_map(std::span<const Wad> wads, std::string_view map_name,
                                           const Report& report);

} // namespace lintel
