// Cube maps that are drawn in the level itself.
#pragma once

#include "render/renderer.hpp"

namespace lintel {

/// As Environment::cube has it, from the scene's eye, by the north of its sector.
Image capture_cube(FrameRenderer& renderer, Scene scene, int side);

/// Draws the surroundings of each finish that has a marker for them. `place_of` finds one.
void capture_surroundings(const World& world, const Lighting& lighting, Materials& materials,
                          int threads,
                          FunctionRef<std::optional<Place>(const std::string& marker)> place_of);

} // namespace lintel
