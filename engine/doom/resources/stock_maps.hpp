// What Doom and Doom II know of a map from its name alone.
#pragma once

#include "doom/resources/map_info.hpp"

namespace lintel {

/// Whether the name is of the form E1M1.
bool is_episodic(std::string_view map);

/// Its sky, its music and the maps that follow it.
MapInfo stock_map_info(const std::string& map);

/// The name of the string that holds its title, such as "HUSTR_E1M1".
std::string stock_title_key(const std::string& map);

/// Whether the text starts as the title that the game itself has for the map does.
bool is_stock_title(std::string_view text, const std::string& map);

} // namespace lintel
