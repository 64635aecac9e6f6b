// Environment capture: renders cube maps from points in the level, for reflective materials.
#pragma once

#include "render/renderer.hpp"

namespace lintel {

/// Renders a cube map in Environment::cube's layout from the scene's eye, oriented by the north of
/// the eye's sector.
Image capture_cube(FrameRenderer& renderer, Scene scene, int side);

/// Renders the cube map of each material whose parameters name a capture marker. `place_of` looks a
/// marker up by name.
void capture_surroundings(const World& world, const Lighting& lighting, Materials& materials,
                          int threads,
                          FunctionRef<std::optional<Place>(const std::string& marker)> place_of);

} // namespace lintel
