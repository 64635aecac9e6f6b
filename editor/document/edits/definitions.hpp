// Adds to a map's own materials, models, sprites and sounds, so that no name changes its meaning.
#pragma once

#include "map/map.hpp"

namespace lintel::edit {

/// Under `wanted`, with a number after it if that means another model. Returns the name that it
/// got.
std::string add_model(Map& map, const std::string& wanted, const std::string& file);

/// Gives the clip those of the map's that it uses.
void copy_definitions(const Map& map, Map& clip);

/// For a clip from another map: renames definitions until no name means one thing in the map and
/// another in the clip.
void keep_definitions_apart(Map& map, Map& clip);

/// Adds those that the map lacks.
void merge_definitions(Map& map, Map& clip);

} // namespace lintel::edit
