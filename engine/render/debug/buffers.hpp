// The depth, stencil and light buffers, as pictures.
#pragma once

#include "render/renderer.hpp"

namespace lintel {

enum class Buffer { color, depth, stencil, lighting };
constexpr std::array<std::string_view, 4> buffer_names{"color", "depth", "stencil", "lighting"};

/// A colour for each view, over a trace of the picture. A door's mask is hatched in white.
Pixel stencil_color(std::uint32_t stencil, Pixel picture, int x, int y);

/// Draws frames that show one of their buffers in place of their colours.
class BufferViewer {
public:
    FrameStatistics draw(FrameRenderer& renderer, const Scene& scene, Target target, Buffer buffer);

private:
    std::vector<float> depth_;
    std::vector<std::uint32_t> stencil_;
};

} // namespace lintel
