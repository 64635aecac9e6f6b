// Imports a map from WADs, PK3s and folders, as a Lintel map and its images.
#pragma once

#include "asset/image_source.hpp"
#include "doom/doom_map.hpp"
#include "doom/resources/resources.hpp"
#include "map/definitions.hpp"

#include <set>

namespace lintel {

/// What to open, besides the map's own file.
struct WadChoice {
    std::string map;            ///< Empty for the first.
    std::filesystem::path iwad; ///< Empty to look for Freedoom, if the map's file needs one.
    std::vector<std::filesystem::path> files; ///< They lie between those two. Later ones win.
    GameChoice game;                          ///< This applies to a sector file too.
    std::size_t most_named = 10; ///< Of each kind of unsupported feature, in a message.
};

/// How many lines have a special that is not a slope, and how many of those are implemented.
struct SpecialCounts {
    int total = 0;
    int working = 0;
    int scripts = 0; ///< Those of the rest that run ACS.
};

/// How well a Doom map came through.
struct ImportSummary {
    SpecialCounts specials;
    Unsupported unsupported;
    std::set<std::string> missing_textures;
};

struct ImportedMap : ImportSummary {
    Map map;
    ImageSource files; ///< It holds them all, by the names that the map gives them.
    std::vector<DoomThing> things;
    std::shared_ptr<const Definitions> rules;
};

/// Freedoom's IWAD for a map of that name, if it is installed.
std::optional<std::filesystem::path> find_freedoom(std::string_view map_name);

/// The names of the maps in one file; none if it cannot be opened.
std::optional<std::vector<std::string>> maps_in(const std::filesystem::path& path);

struct OpenResources {
    Resources resources;
    int first_with_maps =
        0;           ///< An IWAD that was found automatically supplies pictures, never maps.
    std::string map; ///< The one that was chosen, or else the first. Empty if there is none.
    std::vector<std::filesystem::path> paths;
};

/// Stacks the IWAD, the further files and the map's own.
std::optional<OpenResources> open_resources(const std::filesystem::path& path,
                                            const WadChoice& choice, const Report& report);

/// `rules` are what Doom's rules declare for these files; they say what each type of thing is.
/// Dirty geometry is repaired, with a note for each repair.
std::optional<ImportedMap> convert_doom_map(const OpenResources& open, const Definitions& rules,
                                            const Report& report);

} // namespace lintel
