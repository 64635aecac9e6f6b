// Depth is white at the eye, mid-grey at 256 units and black for the sky.
#include "render/debug/buffers.hpp"

#include "render/debug/pictures.hpp"

namespace lintel {

Pixel stencil_color(std::uint32_t stencil, Pixel picture, int x, int y) {
    const auto view = static_cast<int>(stencil & ~mask_bit);
    const Pixel grey = rgb(green_of(picture), green_of(picture), green_of(picture));
    const Pixel color = blend(view == 0 ? 0x283048 : label_color(view), grey, 0.25);
    return (stencil & mask_bit) == 0 ? color
                                     : blend(color, 0xffffff, (x + y) / 4 % 2 == 0 ? 0.7 : 0.35);
}

FrameStatistics BufferViewer::draw(FrameRenderer& renderer, const Scene& scene, Target target,
                                   Buffer buffer) {
    const Canvas& canvas = target.color;
    const std::size_t area = slot(canvas.width) * slot(canvas.height);
    if (buffer == Buffer::depth && target.depth == nullptr) {
        depth_.resize(area);
        target.depth = depth_.data();
    } else if (buffer == Buffer::stencil) {
        stencil_.resize(area);
        target.stencil = stencil_.data();
    }
    Scene shown = scene;
    shown.shows_materials = buffer != Buffer::lighting;
    const FrameStatistics statistics = renderer.draw(shown, target);
    const bool is_recolored = buffer == Buffer::depth || buffer == Buffer::stencil;
    for (int y = 0; y < canvas.height && is_recolored; ++y) {
        for (int x = 0; x < canvas.width; ++x) {
            const std::size_t at = slot(y) * slot(canvas.width) + slot(x);
            Pixel& pixel = canvas.row(y)[x];
            pixel = buffer == Buffer::depth ? blend(0, 0xffffff, 256 / (256.0 + target.depth[at]))
                                            : stencil_color(stencil_[at], pixel, x, y);
        }
    }
    return statistics;
}

} // namespace lintel
