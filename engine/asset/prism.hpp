// Makes the model of a thing's prism.
#pragma once

#include "asset/materials.hpp"
#include "map/map.hpp"

namespace lintel {

/// `materials` should hold those that the prism names. A bad outline gives a small box.
Model prism_model(const MapPrism& prism, const Materials& materials);

} // namespace lintel
