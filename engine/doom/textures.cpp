// Imports Doom's textures, skies, animations and sprites as materials, with placeholders for
// missing ones.
#include "doom/textures.hpp"

#include "asset/builtin.hpp"
#include "asset/materials.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <charconv>

namespace lintel {
namespace {

/// The textures and flats that Doom animates: a stem, and the last letter of each frame.
constexpr std::array<std::pair<std::string_view, std::string_view>, 22> animations{{
    {"NUKAGE", "123"},  {"FWATER", "1234"}, {"SWATER", "1234"},  {"LAVA", "1234"},
    {"BLOOD", "123"},   {"RROCK0", "5678"}, {"SLIME0", "1234"},  {"SLIME0", "5678"},
    {"BLODGR", "1234"}, {"SLADRIP", "123"}, {"BLODRIP", "1234"}, {"FIREWAL", "ABL"},
    {"GSTFONT", "123"}, {"FIRELAV", "3A"},  {"FIREMAG", "123"},  {"FIREBLU", "12"},
    {"ROCKRED", "123"}, {"BFALL", "1234"},  {"SFALL", "1234"},   {"WFALL", "1234"},
    {"DBRAIN", "1234"}, {"SLIME1", "012"},
}};

/// The animation frames that follow this texture, in order.
std::vector<std::string> later_frames_of(const std::string& texture) {
    std::vector<std::string> frames;
    for (const auto& [stem, ends] : animations) {
        if (texture.size() == stem.size() + 1 && texture.starts_with(stem) &&
            ends.find(texture.back()) != std::string_view::npos) {
            for (std::size_t i = 1; i < ends.size(); ++i) {
                frames.push_back(std::string(stem) +
                                 ends[(ends.find(texture.back()) + i) % ends.size()]);
            }
        }
    }
    return frames;
}

/// Each episode has a sky, and so has each third of Doom II.
std::string sky_texture_of(std::string_view map) {
    int number = 1;
    if (map.starts_with("MAP")) {
        std::from_chars(map.data() + 3, map.data() + map.size(), number);
        return fmt::format("SKY{}", 1 + (number >= 12 ? 1 : 0) + (number >= 21 ? 1 : 0));
    }
    if (map.starts_with('E')) {
        std::from_chars(map.data() + 1, map.data() + map.size(), number);
    }
    return fmt::format("SKY{}", std::clamp(number, 1, 4));
}

} // namespace

std::string plain_name(std::string_view texture) {
    constexpr std::size_t longest = 64;
    std::string name = lowercase(texture.substr(0, longest));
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

std::string TextureImporter::define(const std::string& texture, std::optional<Image> image) {
    std::string name = free_name(texture);
    MapMaterial& material = result_.map.materials[name];
    texels_ += image ? image->pixels.size() : 0;
    if (image && texels_ <= max_texels) {
        material.image = name + ".png";
        result_.images.emplace(material.image, std::move(*image));
    } else {
        material.base = placeholder_material;
    }
    return name;
}

void TextureImporter::set_sky() {
    constexpr int texels_in_a_turn = 1024;
    constexpr int rows_below_horizon = 28;
    std::vector<std::string> lost_patches;
    const std::string texture = sky_texture_of(result_.map.name);
    std::optional<Image> image = graphics_.find(texture, TextureUse::wall, lost_patches);
    if (!image) {
        report_.warn(0, "{}: no WAD has the sky {}; used the built-in one", result_.map.name,
                     texture);
        return;
    }
    // Doom draws its skies mirrored.
    for (int y = 0; y < image->height; ++y) {
        std::ranges::reverse(std::span(image->canvas().row(y), slot(image->width)));
    }
    MapSky& sky = result_.map.sky;
    sky.repeat = std::clamp(texels_in_a_turn / image->width, 1, 64);
    sky.horizon = std::max(image->height - rows_below_horizon, 0);
    sky.material = define(texture, std::move(image));
}

const std::string& TextureImporter::material_for(const std::string& texture, TextureUse use) {
    const auto [entry, is_new] = materials_.try_emplace({texture, use});
    std::string& name = entry->second;
    if (!is_new) {
        return name;
    }
    if (use == TextureUse::flat && texture == sky_flat) {
        set_sky();
        return name = sky_material;
    }
    const std::string& map = result_.map.name;
    std::vector<std::string> lost_patches;
    std::optional<Image> image =
        texels_ <= max_texels ? graphics_.find(texture, use, lost_patches) : std::nullopt;
    if (texels_ > max_texels || graphics_.is_spent()) {
        return name = placeholder_material;
    }
    for (const std::string& patch : lost_patches) {
        report_.warn(0, "{}: texture {} lacks its patch {}", map, texture, patch);
    }
    if (!image) {
        report_.warn(0, "{}: missing {} {}; used a placeholder", map,
                     use == TextureUse::flat ? "flat" : "texture", texture);
    }
    return name = define(texture, std::move(image));
}

std::string TextureImporter::translucent(const std::string& material, int alpha) {
    if (alpha == 0 || alpha == 255) {
        return alpha == 0 ? plain(0, 0) : material;
    }
    std::string& name = translucent_[{material, alpha}];
    if (name.empty()) {
        const auto model = result_.map.materials.find(material);
        MapMaterial made =
            model == result_.map.materials.end()
                ? MapMaterial{.base = material}
                : MapMaterial{.image = model->second.image, .base = model->second.base};
        made.opacity = std::round(alpha * 1000.0 / 255) / 1000;
        if (const auto image = result_.images.find(made.image); image != result_.images.end()) {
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
    std::vector<std::string> lost_patches;
    if (const std::optional<Image> image =
            is_new ? graphics_.find(flat, TextureUse::flat, lost_patches) : std::nullopt) {
        entry->second = average(*image, 0, 0, image->width, image->height) & ~opaque;
    }
    return entry->second;
}

std::string TextureImporter::material_if_any(const std::string& texture, TextureUse use) {
    std::vector<std::string> lost_patches;
    return materials_.contains({texture, use}) || graphics_.find(texture, use, lost_patches)
               ? material_for(texture, use)
               : "";
}

bool TextureImporter::check_limits() const {
    const std::string& map = result_.map.name;
    if (texels_ > max_texels) {
        report_.error(0, "{}: its textures take it past the limit of {} texels", map, max_texels);
    } else if (graphics_.is_spent()) {
        report_.error(0, "{}: its pictures and their patches are past the limit of {} pixels", map,
                      max_decoded_pixels);
    }
    return texels_ <= max_texels && !graphics_.is_spent();
}

void TextureImporter::link_animations() {
    constexpr double frames_a_second = 35.0 / 8;
    for (const auto& [key, name] : std::map(materials_)) {
        const auto& [texture, use] = key;
        const auto own = result_.map.materials.find(name);
        if (own == result_.map.materials.end()) {
            continue;
        }
        for (const std::string& later : later_frames_of(texture)) {
            if (std::string frame = material_if_any(later, use); !frame.empty()) {
                own->second.frames.push_back(std::move(frame));
                own->second.rate = frames_a_second;
            }
        }
        if (texture.starts_with("SW1") || texture.starts_with("SW2")) {
            own->second.pressed =
                material_if_any((texture[2] == '1' ? "SW2" : "SW1") + texture.substr(3), use);
        }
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

std::string TextureImporter::sprite_for(std::string_view sprite, std::string_view frames) {
    constexpr int rotations = 8;
    std::string name = lowercase(fmt::format("{}_{}", sprite, frames));
    if (result_.map.sprites.contains(name)) {
        return name;
    }
    MapSprite made{.rate = frames.size() > 2 ? 6 : 3.5};
    for (const char frame : frames) {
        const auto [entry, is_new] = frames_.try_emplace(fmt::format("{}{}", sprite, frame));
        std::vector<std::string>& views = entry->second;
        for (int rotation = 0; is_new && rotation <= rotations && (rotation != 1 || views.empty());
             ++rotation) {
            if (std::optional<Image> image = graphics_.find_sprite(sprite, frame, rotation)) {
                views.push_back(
                    define(fmt::format("{}{}", entry->first, rotation), std::move(image)));
            }
        }
        if (!views.empty()) {
            made.frames.push_back(views);
        }
    }
    if (made.frames.empty()) {
        return "";
    }
    result_.map.sprites[name] = std::move(made);
    return name;
}

} // namespace lintel
