// Turns an action on sectors into triggers, with whatever Doom works out from the map's lines:
// stairs, donuts, textures' heights and the neighbour whose look a floor takes.
#pragma once

#include "doom/conversion.hpp"
#include "doom/specials/action.hpp"

namespace lintel {

/// The triggers have targets, but no names or activations. `behind` is the sector behind the line.
/// None if no sector is there to act on.
std::vector<MapTrigger> triggers_for_sectors(Conversion& conversion, const SpecialAction& action,
                                             int behind);

} // namespace lintel
