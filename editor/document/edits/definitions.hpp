// Adds to a map's own materials, models, sprites and sounds, so that no name changes its meaning.
#pragma once

#include "map/map.hpp"

namespace lintel::edit {

/// Adds a model named `wanted`, with a number after it if another model has that name. Returns the
/// name that it got.
std::string add_model(Map& map, const std::string& wanted, const std::string& file);

/// The same for a sound.
std::string add_sound(Map& map, const std::string& wanted, const std::string& file);

/// Copies to the clip the map's definitions that it uses.
void copy_definitions(const Map& map, Map& clip);

/// For a clip from another map: renames definitions until no name means one thing in the map and
/// another in the clip.
void keep_definitions_apart(Map& map, Map& clip);

/// Adds the clip's definitions that the map lacks.
void merge_definitions(Map& map, Map& clip);

} // namespace lintel::edit
