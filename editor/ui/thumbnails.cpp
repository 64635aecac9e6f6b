// Makes and caches material thumbnails. Generating a built-in material is slow, so a frame makes
// only a few.
#include "ui/thumbnails.hpp"

#include "ui/widgets.hpp"
#include "views/painter.hpp"

namespace lintel::edit {
namespace {

/// Keeps the picture's aspect ratio, on a dark background.
void shrink_onto(const Canvas& canvas, const Image& image) {
    const int side = canvas.width;
    const int longest = std::max(image.width, image.height);
    const int width = std::max(side * image.width / longest, 1);
    const int height = std::max(side * image.height / longest, 1);
    fill_rect(canvas, {0, 0, side, side}, colors::background);
    for (int y = 0; y < height; ++y) {
        const int top = y * image.height / height;
        const int bottom = std::max((y + 1) * image.height / height, top + 1);
        for (int x = 0; x < width; ++x) {
            const int left = x * image.width / width;
            const int right = std::max((x + 1) * image.width / width, left + 1);
            canvas.row(y + (side - height) / 2)[x + (side - width) / 2] =
                average(image, left, top, right, bottom);
        }
    }
}

} // namespace

void Thumbnails::start(const MapSettings& map, const ImagesPtr& images) {
    if (images != images_ || map.materials != map_.materials || map.sky != map_.sky) {
        pictures_.clear();
        static_cast<MapSettings&>(map_) = map;
        images_ = images;
    }
    deadline_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(6);
    is_behind_ = false;
}

SDL_Texture* Thumbnails::of(const std::string& name) {
    if (const auto known = pictures_.find(name); known != pictures_.end()) {
        return known->second.texture();
    }
    if (std::chrono::steady_clock::now() > deadline_) {
        is_behind_ = true;
        return nullptr;
    }
    Screen& screen = pictures_[name];
    if (const std::optional<Image> image = picture_of(map_, *images_, name)) {
        const auto side = static_cast<int>(points(thumbnail_points));
        screen.fill(display_, side, side,
                    [&](const Canvas& canvas) { shrink_onto(canvas, *image); });
        SDL_SetTextureScaleMode(screen.texture(), SDL_ScaleModeLinear);
    }
    return screen.texture();
}

} // namespace lintel::edit
