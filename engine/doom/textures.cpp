// Imports Doom's textures, skies and animations as materials, with placeholders for
// missing ones.
#include "doom/textures.hpp"

#include "asset/builtin.hpp"
#include "asset/materials.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <numeric>

namespace lintel {

std::string plain_name(std::string_view texture) {
    constexpr std::size_t longest = 64;
    texture.remove_prefix(texture.rfind('/') + 1);
    std::string name = lowercase(texture.substr(0, std::min(texture.rfind('.'), longest)));
    const auto is_odd = [](char c) {
        return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-';
    };
    std::ranges::replace_if(name, is_odd, '_');
    return name;
}

std::string TextureImporter::free_name(const std::string& texture) const {
    std::string name = plain_name(texture);
    while (result_.map.materials.contains(name) || name.empty() || name == sky_material ||
           name == no_material || name == placeholder_material) {
        name += name.ends_with("__") ? std::to_string(result_.map.materials.size()) : "_";
    }
    return name;
}

std::string TextureImporter::define(const std::string& texture, std::optional<Image> image,
                                    Vec2 size) {
    std::string name = free_name(texture);
    MapMaterial& material = result_.map.materials[name];
    texels_ += image ? image->pixels.size() : 0;
    if (image && texels_ <= max_texels) {
        material.image = name + ".png";
        if (size != Vec2{}) {
            material.scale = std::clamp(size.x / image->width, scale_range.low, scale_range.high);
            material.stretch = std::clamp(size.y / image->height / material.scale, scale_range.low,
                                          scale_range.high);
        }
        result_.files.held.emplace(material.image, std::move(*image));
    } else {
        material.base = placeholder_material;
    }
    return name;
}

std::optional<MapSky> TextureImporter::sky_for(const std::string& texture, bool is_mirrored,
                                               std::optional<double> row) {
    constexpr double units_in_a_turn = 1024;
    constexpr double rows_below_horizon = 28;
    constexpr double rows_in_sight = 100;
    const auto [entry, is_new] = skies_.try_emplace({texture, is_mirrored, row});
    std::optional<DoomTexture> found =
        is_new ? graphics_.find(texture, TextureUse::wall) : std::nullopt;
    if (!found) {
        if (is_new) {
            report_.warn(0, "{}: missing sky {}; used the built-in one", result_.map.name, texture);
            result_.missing_textures.insert(texture);
        }
        return entry->second;
    }
    Image& image = found->image;
    const double rows_a_unit = image.height / found->size.y;
    double horizon = row ? *row - std::floor(*row / found->size.y) * found->size.y
                         : std::max(found->size.y - rows_below_horizon, 0.0);
    // Doom repeats it up and down, which maps that choose their own sky count on.
    const bool lacks_above = horizon < rows_in_sight;
    const bool lacks_below = found->size.y - horizon < rows_in_sight;
    if (row && 3 * image.height <= max_image_side) {
        const std::vector<Pixel> once = image.pixels;
        for (const bool lacks : {lacks_above, lacks_below}) {
            image.pixels.insert(image.pixels.end(), once.begin(),
                                lacks ? once.end() : once.begin());
        }
        image.height = count_of(image.pixels) / image.width;
        horizon += lacks_above ? found->size.y : 0;
    }
    is_mirrored ? mirror(image) : void();
    const int repeat = static_cast<int>(
        std::clamp(units_in_a_turn / found->size.x, sky_repeat_range.low, sky_repeat_range.high));
    if (!animations_.frames_of(texture, TextureUse::wall).empty()) {
        result_.unsupported.add(Lack::feature, "animated skies");
    }
    return entry->second = MapSky{define(texture, std::move(image)), repeat,
                                  std::min(horizon * rows_a_unit, sky_row_range.high)};
}

const std::string& TextureImporter::material_for(const std::string& texture, TextureUse use) {
    use = use == TextureUse::flat && texture != sky_flat && graphics_.is_shared(texture) &&
                  materials_.contains({texture, TextureUse::wall})
              ? TextureUse::wall
              : use;
    const auto [entry, is_new] = materials_.try_emplace({texture, use});
    std::string& name = entry->second;
    if (!is_new) {
        return name;
    }
    if (use == TextureUse::flat && texture == sky_flat) {
        return name = sky_material;
    }
    if (texture == no_texture) {
        return name = plain(0, 0);
    }
    const std::string& map = result_.map.name;
    std::optional<DoomTexture> found =
        texels_ <= max_texels ? graphics_.find(texture, use) : std::nullopt;
    if (texels_ > max_texels || graphics_.decoder().is_spent()) {
        return name = placeholder_material;
    }
    if (const std::string_view lack = animations_.lack_of(texture); !lack.empty()) {
        result_.unsupported.add(Lack::feature, std::string(lack));
    }
    if (!found) {
        report_.warn(0, "{}: {} {} {}; used a placeholder", map,
                     graphics_.has(texture, use) ? "damaged" : "missing",
                     use == TextureUse::flat ? "flat" : "texture", texture);
        result_.missing_textures.insert(texture);
        return name = define(texture, std::nullopt);
    }
    for (const std::string& patch :
         std::set(found->lost_patches.begin(), found->lost_patches.end())) {
        report_.warn(0, "{}: texture {} lacks its patch {}", map, texture, patch);
    }
    for (const std::string& property : found->unsupported) {
        result_.unsupported.add(Lack::key, "TEXTURES " + property.substr(0, 32));
    }
    unlinked_.emplace_back(texture, use);
    name = define(texture, std::move(found->image), found->size);
    if (found->panning != Vec2{1, 1}) {
        pannings_[name] = found->panning;
    }
    return name;
}

Vec2 TextureImporter::panning_of(const std::string& material) const {
    const auto found = pannings_.find(material);
    return found == pannings_.end() ? Vec2{1, 1} : found->second;
}

std::optional<double> TextureImporter::height_of(const std::string& texture) {
    const auto [entry, is_new] = heights_.try_emplace(texture);
    if (const std::optional<DoomTexture> found = is_new && !is_null(texture)
                                                     ? graphics_.find(texture, TextureUse::wall)
                                                     : std::nullopt) {
        entry->second = found->size.y;
    }
    return entry->second;
}

std::string TextureImporter::translucent(const std::string& material, int alpha) {
    if (alpha == 0 || alpha == 255) {
        return alpha == 0 ? plain(0, 0) : material;
    }
    std::string& name = translucent_[{material, alpha}];
    if (name.empty()) {
        const auto model = result_.map.materials.find(material);
        MapMaterial made = model == result_.map.materials.end()
                               ? MapMaterial{.base = material}
                               : MapMaterial{.image = model->second.image,
                                             .base = model->second.base,
                                             .scale = model->second.scale,
                                             .stretch = model->second.stretch};
        made.opacity = std::round(alpha * 1000.0 / 255) / 1000;
        if (const auto image = result_.files.held.find(made.image);
            image != result_.files.held.end()) {
            texels_ += image->second.pixels.size();
        }
        name = free_name(fmt::format("{}-{}", material, alpha));
        result_.map.materials[name] = std::move(made);
    }
    return name;
}

std::string TextureImporter::plain(Pixel color, int alpha) {
    constexpr int size = 8;
    const Pixel pixel = alpha == 0 ? 0 : static_cast<Pixel>(alpha) << 24U | (color & ~opaque);
    std::string& name = plain_[pixel];
    if (name.empty()) {
        name = define(alpha == 0 ? "invisible" : fmt::format("fog-{:08x}", pixel),
                      Image(size, size, pixel));
    }
    return name;
}

std::optional<Pixel> TextureImporter::color_of(const std::string& flat) {
    const auto [entry, is_new] = colors_.try_emplace(flat);
    if (const std::optional<DoomTexture> found =
            is_new ? graphics_.find(flat, TextureUse::flat) : std::nullopt) {
        entry->second =
            average(found->image, 0, 0, found->image.width, found->image.height) & ~opaque;
    }
    return entry->second;
}

std::string TextureImporter::material_if_any(const std::string& texture, TextureUse use) {
    return texture != sky_flat && (graphics_.has(texture, use) || graphics_.find(texture, use))
               ? material_for(texture, use)
               : "";
}

bool TextureImporter::check_limits() const {
    const std::string& map = result_.map.name;
    if (texels_ > max_texels) {
        report_.error(0, "{}: its textures take it past the limit of {} texels", map, max_texels);
    } else if (graphics_.decoder().is_spent()) {
        report_.error(0, "{}: its pictures and their patches are past the limit of {} pixels", map,
                      max_decoded_pixels);
    }
    return texels_ <= max_texels && !graphics_.decoder().is_spent();
}

/// A material has one rate, so a frame that lasts longer than others is listed more than once.
void TextureImporter::link(const std::string& texture, TextureUse use, const std::string& name) {
    const std::vector<AnimationFrame> frames = animations_.frames_of(texture, use);
    int step = 0;
    int total = 0;
    for (const AnimationFrame& frame : frames) {
        step = std::gcd(step, frame.tics);
        total += frame.tics;
    }
    step = std::max({step, total / static_cast<int>(max_animation_frames), 1});
    const std::size_t waiting = unlinked_.size();
    std::vector<std::string> shown;
    for (const AnimationFrame& frame : frames) {
        const std::string material =
            frame.texture == texture ? name : material_if_any(frame.texture, use);
        if (material.empty()) {
            report_.warn(0, "{}: the animation of {} lacks its frame {}", result_.map.name, texture,
                         frame.texture);
        }
        shown.insert(shown.end(), material.empty() ? 0 : slot(std::max(frame.tics / step, 1)),
                     material);
    }
    unlinked_.resize(waiting); // A frame needs no frames of its own.
    const std::string pressed = use == TextureUse::wall ? animations_.pressed(texture) : "";
    MapMaterial& own = result_.map.materials[name];
    own.pressed = pressed.empty() ? "" : material_if_any(pressed, use);
    if (shown.size() > 1) {
        // A material is its own first frame. If it is none of them, it takes the first one's
        // picture.
        const auto self = std::ranges::find(shown, name);
        std::ranges::rotate(shown, self == shown.end() ? shown.begin() : self);
        own.frames.assign(shown.begin() + 1, shown.end());
        own.rate = tics_a_second / step;
        if (const auto first = result_.map.materials.find(shown.front());
            first != result_.map.materials.end() && !first->second.image.empty() &&
            !own.image.empty()) {
            own.image = first->second.image;
        }
    }
}

void TextureImporter::link_animations() {
    while (!unlinked_.empty()) {
        const auto [texture, use] = unlinked_.back();
        unlinked_.pop_back();
        link(texture, use, materials_.at({texture, use}));
    }
    for (const auto& [key, name] : std::map(translucent_)) {
        const auto model = result_.map.materials.find(key.first);
        if (model == result_.map.materials.end()) {
            continue;
        }
        MapMaterial& own = result_.map.materials[name];
        own.rate = model->second.rate;
        for (const std::string& frame : model->second.frames) {
            own.frames.push_back(translucent(frame, key.second));
        }
    }
}

} // namespace lintel
