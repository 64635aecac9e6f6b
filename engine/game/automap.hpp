// The automap: the player's surroundings from above, unfolded through portals.
#pragma once

#include "render/frame/scene.hpp"

namespace lintel {

/// Fills the canvas, with the viewer in the middle and facing up. `span` is the canvas's height in
/// the viewer's units. What is in plain sight is filled with its floor's colour; the rest of the
/// rooms that it belongs to is faint.
void draw_automap(const Scene& scene, double span, const Canvas& canvas);

} // namespace lintel
