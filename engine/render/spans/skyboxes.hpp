// Keeps the pieces of sky that show a skybox, to be swept again from its marker.
#pragma once

#include "render/frame/scene.hpp"
#include "visibility/deferred_beams.hpp"

namespace lintel {

/// False, and nothing is kept, unless the piece shows a skybox. In one, the sky is its picture.
bool defer_skybox(const Scene& scene, const Fan& fan, const Piece& piece, DeferredBeams& beams);

} // namespace lintel
