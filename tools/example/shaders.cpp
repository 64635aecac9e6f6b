// A module with shaders and no game. Edit it and build it again while the window is open.
//
//   lintel play tools/example/shaders.sectors --game build/release/lib/shaders.so
#include <lintel/shader.hpp>

#include <cmath>

namespace {

/// Rings of light that spread over a floor, from the point in the material's first two settings.
void rings(lintel::SurfaceBlock& block) noexcept {
    for (std::size_t i = 0; i < block.count; ++i) {
        const float east = block.position.x[i] - block.settings[0];
        const float north = block.position.y[i] - block.settings[1];
        const float distance = std::sqrt(east * east + north * north);
        const float ring = 4 * lintel::wave(distance / 64 - block.seconds / 2) - 3;
        block.glow[i] = lintel::color_of(0.1F * ring, 0.6F * ring, ring);
    }
}

/// Swells and shrinks a mesh, in waves that run up it.
void wobble(lintel::VertexBlock& block) noexcept {
    for (std::size_t i = 0; i < block.count; ++i) {
        const float waves = 1 + 0.12F * lintel::wave(block.position.z[i] / 24 - block.seconds);
        block.position.x[i] *= waves;
        block.position.y[i] *= waves;
    }
}

} // namespace

LINTEL_SHADERS({"rings", rings}, {"wobble", wobble});
