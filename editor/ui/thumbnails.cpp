// Makes and caches icons and thumbnails. Generating a built-in material is slow, so a frame makes
// only a few.
#include "ui/thumbnails.hpp"

#include "asset/load_materials.hpp"
#include "ui/widgets.hpp"
#include "views/icons.hpp"
#include "views/plan_view.hpp"

#include <SDL.h>

namespace lintel::edit {
namespace {

/// Keeps the picture's aspect ratio, on a dark background.
Image shrunk(const Image& image, int side) {
    Image square(side, side, opaque | colors::background);
    const int longest = std::max(image.width, image.height);
    const int width = std::max(side * image.width / longest, 1);
    const int height = std::max(side * image.height / longest, 1);
    for (int y = 0; y < height; ++y) {
        const int top = y * image.height / height;
        const int bottom = std::max((y + 1) * image.height / height, top + 1);
        for (int x = 0; x < width; ++x) {
            const int left = x * image.width / width;
            const int right = std::max((x + 1) * image.width / width, left + 1);
            const Pixel mean = average(image, left, top, right, bottom);
            square.at(x + (side - width) / 2, y + (side - height) / 2) =
                opaque | mixed(0x39404d, mean, alpha_of(mean) * full_weight / 255);
        }
    }
    return square;
}

Image plan_of(const Clip& clip, const Materials& materials, int side) {
    Image image(side, side);
    const Box bounds = clip.bounds();
    const double extent =
        std::max({bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y, 32.0});
    const Camera camera{centre_of(bounds),
                        0.75 * side / extent,
                        side / 128.0,
                        {1.0 * side, 1.0 * side},
                        {0, 0, side, side}};
    Painter painter(image.canvas(), camera, materials);
    painter.fill_view(colors::background);
    draw_clip(painter, Plan(clip.map), {}, 1);
    for (Pixel& pixel : image.pixels) {
        pixel |= opaque;
    }
    return image;
}

} // namespace

void Thumbnails::start() {
    const PlanPtr old = std::exchange(plan_, editor_.context.document.settled());
    const Map& map = plan_->map();
    const ImagesPtr& images = editor_.files.file().images;
    if (images != images_ ||
        (old != plan_ && (map.materials != map_.materials || map.sky != map_.sky))) {
        materials_.clear();
        static_cast<MapSettings&>(map_) = map;
        images_ = images;
    }
    if (old != plan_) {
        prefabs_.clear();
    }
    deadline_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(6);
    is_behind_ = false;
}

bool Thumbnails::has_time() {
    is_behind_ = is_behind_ || std::chrono::steady_clock::now() > deadline_;
    return !is_behind_;
}

Owned<SDL_Texture> Thumbnails::texture_of(const Image& image) const {
    Owned<SDL_Texture> texture{SDL_CreateTexture(display_.renderer(), SDL_PIXELFORMAT_ARGB8888,
                                                 SDL_TEXTUREACCESS_STATIC, image.width,
                                                 image.height),
                               SDL_DestroyTexture};
    SDL_UpdateTexture(texture.get(), nullptr, image.pixels.data(), 4 * image.width);
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
    return texture;
}

SDL_Texture* Thumbnails::of_material(const std::string& name) {
    if (!materials_.contains(name) && has_time()) {
        Made& made = materials_[name];
        std::optional<Image> image = picture_of(map_, *images_, name);
        image = image || name.empty() || name == no_material ? std::move(image)
                                                             : editor_.library.picture(name);
        if (image) {
            made.texture = texture_of(shrunk(*image, static_cast<int>(points(thumbnail_points))));
        }
    }
    const auto known = materials_.find(name);
    return known == materials_.end() ? nullptr : known->second.texture.get();
}

SDL_Texture* Thumbnails::of_thing(const CatalogEntry& entry) {
    if (!entry.thing) {
        if (!prefabs_.contains(entry.name) && has_time()) {
            Made& made = prefabs_[entry.name];
            if (const std::optional<Clip> clip = editor_.library.peek_prefab(entry)) {
                made.texture = texture_of(plan_of(*clip, *editor_.context.analysis->materials,
                                                  static_cast<int>(points(thumbnail_points))));
            }
        }
        return prefabs_.contains(entry.name) ? prefabs_.at(entry.name).texture.get() : nullptr;
    }
    Made& made = things_[entry.name];
    if (const std::shared_ptr<const ThingPicture> picture = editor_.pictures.find(*entry.thing);
        std::exchange(made.source, picture) != picture && picture && !picture->mipmaps.empty()) {
        made.texture = texture_of(picture->mipmaps.front());
    }
    return made.texture.get();
}

SDL_Texture* Thumbnails::icon(std::string_view name, int pixels) {
    Made& made = icons_[{name, pixels}];
    if (!made.texture) {
        Image image(pixels, pixels);
        draw_icon(image.canvas(), {{}, {1.0 * pixels, 1.0 * pixels}}, name, 0xffffff);
        for (Pixel& pixel : image.pixels) {
            pixel = green_of(pixel) << 24U | 0xffffffU;
        }
        made.texture = texture_of(image);
    }
    return made.texture.get();
}

} // namespace lintel::edit
