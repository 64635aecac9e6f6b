// What a game says about one of its maps: Doom's own order, UMAPINFO, MAPINFO and EMAPINFO.
#pragma once

#include "core/color.hpp"
#include "doom/resources/dehacked.hpp"
#include "doom/unsupported.hpp"

#include <set>

namespace lintel {

/// A line's special, for when the last monster of a class dies.
struct BossAction {
    std::string class_name; ///< In lower case.
    int special = 0;
    int tag = 0;
};

struct MapInfo {
    std::string title;
    std::string sky;
    double sky_speed = 0; ///< In texels a tic.
    std::string second_sky;
    std::string music;
    std::string next; ///< In upper case. Empty where the game or the episode ends.
    std::string secret_next;
    std::set<std::string> named_maps; ///< Those that a lump gives as the next, in upper case.

    Pixel fade = 0;         ///< The colour of fog in every sector.
    Pixel outside_fade = 0; ///< The same, under the sky.
    bool has_contrast = true;
    std::string extra_data;                              ///< The name of Eternity's lump.
    std::map<int, std::string> numbered;                 ///< Other maps, by their `levelnum`.
    std::optional<std::vector<BossAction>> boss_actions; ///< In place of the game's own.
};

/// `map` is the map's own entry. What it is given and Lintel lacks is counted.
MapInfo read_map_info(const Resources& resources, const LumpEntry& map,
                      std::span<const DehackedBlock> dehacked, Unsupported& unsupported,
                      const Report& report);

} // namespace lintel
