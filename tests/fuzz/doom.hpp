// What the WAD and UDMF targets share.
#pragma once

#include "support/wad_writer.hpp"

namespace lintel::fuzz {

/// Imports the WAD's first map, and shows it.
bool run_wad(std::string_view input);

/// Textures, flats, a sky, a switch and sprites, in each of Doom's picture formats and as PNG.
test::Lumps graphics();

} // namespace lintel::fuzz
