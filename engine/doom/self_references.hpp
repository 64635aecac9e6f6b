// Hides self-referencing sectors, as Doom's renderer does.
#pragma once

#include "doom/conversion.hpp"

namespace lintel {

/// A sector whose lines name it on both sides has no edges in Doom, so what surrounds it shows in
/// its place. Each is `drawn_as` that.
void hide_self_references(Conversion& conversion);

} // namespace lintel
