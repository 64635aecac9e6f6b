// A game is known by a lump that only its IWAD has. Without one, Heretic is known by its things.
#include "doom/games.hpp"

#include "doom/resources/stock_maps.hpp"

#include <algorithm>

namespace lintel {

void recognise_game(const Resources& resources, DoomMap& map) {
    constexpr auto marks = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"MUS_E1M1", "Heretic"}, {"WINNOWR", "Hexen"}, {"ENDSTRF", "Strife"}});
    for (const auto& [lump, game] : marks) {
        if (map.game.empty() &&
            resources.find(lump, {LumpSpace::global, LumpSpace::music}) != nullptr) {
            map.game = game;
        }
    }
    // Heretic's keys and commonest monsters have numbers that the first Doom does not use.
    const auto foreign = std::ranges::count_if(
        map.things, [](const DoomThing& thing) { return thing.type >= 64 && thing.type <= 96; });
    const bool has_dooms = std::ranges::any_of(map.things, [](const DoomThing& thing) {
        return thing.type == 2007 || thing.type == 2008 || thing.type == 2011 || thing.type > 3000;
    });
    if (map.game.empty() && is_episodic(map.name) && foreign > 0 && !has_dooms) {
        map.game = "Heretic";
    }
}

} // namespace lintel
