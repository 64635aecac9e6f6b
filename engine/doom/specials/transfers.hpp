// The specials that change how a map looks from the start: transferred light and heights,
// translucent lines, colours and mirrors.
#pragma once

#include "doom/conversion.hpp"

namespace lintel {

/// Call it before the geometry is converted. It sets the alpha of lines and the tint and fog of
/// sectors, and removes the texture names that stand for those.
void prepare_transfers(const Resources& resources, const std::array<Pixel, 256>& palette,
                       const MapInfo& info, DoomMap& map, const DoomExtensions& extensions,
                       Unsupported& unsupported);

/// False if the line's special is none of these.
bool apply_transfer(Conversion& conversion, int number);

} // namespace lintel
