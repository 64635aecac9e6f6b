// Generates and caches built-in pictures, and draws signs. A name is tried as a colour, then as a
// cut-out, then as a tiling texture or a sky.
#include "asset/stock.hpp"

#include "asset/builtin.hpp"
#include "asset/cutouts.hpp"
#include "asset/draw.hpp"
#include "asset/draw_text.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace lintel {
namespace {

std::optional<Picture> paint_stock(std::string_view name) {
    if (const std::optional<Pixel> color = parse_color(name)) {
        return Picture{Image(1, 1, opaque | *color), 1};
    }
    if (std::optional<Image> cutout = cutout_image(name)) {
        return Picture{std::move(*cutout), cutout_texel_size};
    }
    std::optional<Image> image = builtin_image(name);
    return image ? std::optional(Picture{std::move(*image), builtin_texel_size}) : std::nullopt;
}

} // namespace

const std::optional<Picture>& StockPictures::find(std::string_view name) {
    const auto known = painted_.find(name);
    return (known != painted_.end() ? known : painted_.emplace(name, paint_stock(name)).first)
        ->second;
}

Picture sign(const Image& background, std::string_view text) {
    constexpr int width = 512;
    constexpr int height = 128;
    constexpr int margin = 8;
    constexpr double largest_size = 58;
    Image plate(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            plate.at(x, y) = background.at(x % background.width, y % background.height);
        }
    }
    const bool is_dark = green_of(average(plate, 0, 0, width, height)) < 128;
    const Pixel ink = opaque | (is_dark ? 0xf4e6c0U : 0x20242cU);
    const Canvas canvas = plate.canvas();
    for (const int y : {margin, height - margin - 2}) {
        fill_rect(canvas, {margin, y, width - 2 * margin, 2}, ink);
    }
    TextStyle style{1, ink, &Font::bold(), 1, 0.5};
    const Vec2 ems = text_size(text, style);
    style.size = std::min(
        {(width - 4 * margin) / std::max(ems.x, 1.0), (height - 3 * margin) / ems.y, largest_size});
    draw_text(canvas, {width / 2.0, height / 2.0}, text, style, {0.5, 0.5});
    return {std::move(plate), builtin_texel_size / 2};
}

} // namespace lintel
