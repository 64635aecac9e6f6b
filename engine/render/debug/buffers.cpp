// Draws the debug views of a frame's buffers. Depth is white at the eye, mid-grey at 256 units and
// black for the sky.
#include "render/debug/buffers.hpp"

#include "asset/draw.hpp"
#include "asset/draw_text.hpp"
#include "render/debug/pictures.hpp"

namespace lintel {

Pixel stencil_color(std::uint32_t stencil, Pixel picture, int x, int y) {
    const auto view = static_cast<int>(stencil & ~mask_bit);
    const Pixel grey = rgb(green_of(picture), green_of(picture), green_of(picture));
    const Pixel color = blend(view == 0 ? 0x283048 : label_color(view), grey, 0.25);
    return (stencil & mask_bit) == 0 ? color
                                     : blend(color, 0xffffff, (x + y) / 4 % 2 == 0 ? 0.7 : 0.35);
}

FrameStatistics BufferViewer::draw(FrameRenderer& renderer, const Scene& scene,
                                   const Target& target, Buffer buffer, FrameObserver* observer) {
    const bool is_tiled =
        buffer == Buffer::tiles && std::min(target.color.width, target.color.height) > 1;
    if (is_tiled && target.depth != nullptr) {
        renderer.draw(scene, target);
    }
    return is_tiled ? draw_tiles(renderer, scene, target.color)
                    : draw_whole(renderer, scene, target, buffer, observer);
}

FrameStatistics BufferViewer::draw_tiles(FrameRenderer& renderer, const Scene& scene,
                                         const Canvas& canvas) {
    constexpr std::array buffers{Buffer::albedo, Buffer::normals, Buffer::depth, Buffer::lighting};
    const std::array across{0, canvas.width / 2, canvas.width};
    const std::array down{0, canvas.height / 2, canvas.height};
    const int size = 1 + canvas.height / 700;
    FrameStatistics statistics;
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        const Canvas tile{canvas.row(down[i / 2]) + across[i % 2],
                          across[i % 2 + 1] - across[i % 2], down[i / 2 + 1] - down[i / 2],
                          canvas.stride};
        statistics = draw_whole(renderer, scene, {tile}, buffers[i], nullptr);
        const std::string_view name = buffer_names[slot(buffers[i])];
        const TextStyle style{11.0 * size};
        const int width = static_cast<int>(text_size(name, style).x) + 12 * size;
        fill_rect(tile, {(tile.width - width) / 2, 0, width, 16 * size}, 0, 0.7);
        draw_text(tile, {tile.width / 2.0, 8.0 * size}, name, style, {0.5, 0.5});
    }
    return statistics;
}

FrameStatistics BufferViewer::draw_whole(FrameRenderer& renderer, const Scene& scene, Target target,
                                         Buffer buffer, FrameObserver* observer) {
    const Canvas& canvas = target.color;
    const std::size_t area = slot(canvas.width) * slot(canvas.height);
    const bool is_wireframe = buffer == Buffer::wireframe;
    if ((buffer == Buffer::depth || is_wireframe) && target.depth == nullptr) {
        depth_.resize(area);
        target.depth = depth_.data();
    }
    if (buffer == Buffer::stencil || is_wireframe) {
        stencil_.resize(area);
        target.stencil = stencil_.data();
    }
    constexpr std::array modes{RenderMode::color,    RenderMode::color,  RenderMode::color,
                               RenderMode::lighting, RenderMode::albedo, RenderMode::normals,
                               RenderMode::outline,  RenderMode::color};
    Scene shown = scene;
    shown.mode = modes[slot(buffer)];
    shown.lighting = shown.is_unlit() ? nullptr : scene.lighting;
    if (is_wireframe) {
        wireframe_.start(shown, target, observer);
    }
    const FrameStatistics statistics =
        renderer.draw(shown, target, is_wireframe ? &wireframe_ : observer);
    if (is_wireframe) {
        wireframe_.finish();
    }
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
