// Converts the specials of a Doom map's lines, sectors and things.
#pragma once

#include "doom/things.hpp"

namespace lintel {

/// A special that Lintel lacks is counted as unsupported. One that does nothing in Doom either,
/// such as one whose tag no sector has, gets a note.
SpecialCounts add_specials(Conversion& conversion, std::span<const ThingSpecial> things,
                           const Definitions& rules);

} // namespace lintel
