// Edits to layers. The editor keeps each free of overlaps, so that drawing on it is unambiguous.
#pragma once

#include "document/edits/basics.hpp"

namespace lintel::edit {

/// What the editor calls the layer without a name.
constexpr std::string_view main_layer_name = "Main";

/// The layers that have sectors, in order. The one without a name comes first.
std::set<std::string> layers_of(const Map& map);

/// "Layer 2", or the next such name that is not taken.
std::string unused_layer_name(const std::set<std::string>& taken);

/// Refuses if one of the sectors would overlap another there.
void move_to_layer(Map& map, const std::set<SectorId>& sectors, const std::string& layer);

/// Moves rooms that overlap others on their layer to new layers. Returns how many it made.
int separate_overlaps(Map& map);

} // namespace lintel::edit
