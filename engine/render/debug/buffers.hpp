// Debug views that show a frame's depth, stencil, lighting, albedo, normals or wireframe.
#pragma once

#include "render/debug/wireframe.hpp"
#include "render/renderer.hpp"

namespace lintel {

enum class Buffer {
    color,
    depth,
    stencil,
    lighting,
    albedo,
    normals,
    wireframe,
    tiles ///< Albedo, normals, depth and lighting, each in a quarter.
};
constexpr std::array<std::string_view, 8> buffer_names{"color",  "depth",   "stencil",   "lighting",
                                                       "albedo", "normals", "wireframe", "tiles"};

/// A colour for each view, over a trace of the picture. A door's mask is hatched in white.
Pixel stencil_color(std::uint32_t stencil, Pixel picture, int x, int y);

/// Draws frames that show one of their buffers in place of their colours.
class BufferViewer {
public:
    FrameStatistics draw(FrameRenderer& renderer, const Scene& scene, const Target& target,
                         Buffer buffer, FrameObserver* observer = nullptr);

private:
    FrameStatistics draw_whole(FrameRenderer& renderer, const Scene& scene, Target target,
                               Buffer buffer, FrameObserver* observer);
    FrameStatistics draw_tiles(FrameRenderer& renderer, const Scene& scene, const Canvas& canvas);

    std::vector<float> depth_;
    std::vector<std::uint32_t> stencil_;
    Wireframe wireframe_;
};

} // namespace lintel
