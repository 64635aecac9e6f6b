// Stores a level's textures: builds and packs mipmaps, classifies alpha, and binds shaders.
#include "asset/materials.hpp"

#include "asset/shaders/examples.hpp"
#include "asset/sky.hpp"
#include "core/text.hpp"
#include "map/map.hpp"

#include <algorithm>

namespace lintel {

namespace {

bool is_partial(Pixel pixel) {
    return alpha_of(pixel) > 255 - least_opaque_alpha && alpha_of(pixel) < least_opaque_alpha;
}

/// Whether the image has a patch of uniform partial alpha, as glass has and a soft edge has not.
bool has_pane(const Image& image) {
    constexpr int least_texels = 16;
    int count = 0;
    for (int y = 1; y + 1 < image.height && count < least_texels; ++y) {
        for (int x = 1; x + 1 < image.width; ++x) {
            const auto is_alike = [&](int right, int down) {
                return alpha_of(image.at(x + right, y + down)) == alpha_of(image.at(x, y));
            };
            const bool is_even = is_partial(image.at(x, y)) && is_alike(-1, 0) && is_alike(1, 0) &&
                                 is_alike(0, -1) && is_alike(0, 1);
            count += is_even ? 1 : 0;
        }
    }
    return count >= least_texels;
}

/// Soft edges alone do not make a picture translucent.
Coverage coverage_of(const Image& image) {
    std::size_t clear = 0;
    std::size_t partial = 0;
    for (const Pixel pixel : image.pixels) {
        clear += alpha_of(pixel) <= 255 - least_opaque_alpha ? 1U : 0U;
        partial += is_partial(pixel) ? 1U : 0U;
    }
    if (4 * partial > image.pixels.size() - clear) {
        return Coverage::translucent;
    }
    return clear + partial > 0 ? Coverage::cut_out : Coverage::solid;
}

void bind(MaterialParameters& parameters, std::span<const NamedShader> shaders) {
    parameters.shader = nullptr;
    parameters.vertex_shader = nullptr;
    for (const std::span<const NamedShader> list :
         {std::span<const NamedShader>(builtin_shaders), shaders}) {
        for (const NamedShader& named : list) {
            const std::string name = lowercase(named.name);
            if (name == parameters.shader_name && named.surface != nullptr) {
                parameters.shader = named.surface;
            }
            if (name == parameters.vertex_shader_name && named.vertex != nullptr) {
                parameters.vertex_shader = named.vertex;
            }
        }
    }
}

} // namespace

std::optional<MaterialIndex> Materials::add(const std::string& name, Image image, double texel_size,
                                            double stretch) {
    const std::size_t most = texels_.size() + 2 * image.pixels.size() + mip_levels;
    if (most > max_texels + mip_levels) {
        has_overflowed_ = true;
        return std::nullopt;
    }
    if (most > max_texels / 8) {
        // Reallocation holds the old array and the new at once: near the limit, three times it.
        texels_.reserve(max_texels + mip_levels);
    }
    Material material{name,
                      {image.width * texel_size, image.height * texel_size * stretch},
                      {},
                      coverage_of(image)};
    if (material.coverage == Coverage::cut_out && has_pane(image)) {
        material.coverage = Coverage::translucent;
        material.sampler.cutoff = least_opaque_alpha;
    }
    for (Mipmap& mipmap : material.mipmaps) {
        mipmap = {static_cast<std::uint32_t>(texels_.size()),
                  static_cast<std::uint16_t>(image.width),
                  static_cast<std::uint16_t>(image.height)};
        texels_.insert(texels_.end(), image.pixels.begin(), image.pixels.end());
        image = halved(image);
    }
    return add_variant(std::move(material));
}

MaterialIndex Materials::add_variant(Material material) {
    const MaterialIndex index{count_of(materials_)};
    by_name_.emplace(material.name, index);
    materials_.push_back(std::move(material));
    return index;
}

bool Materials::add_sky(const std::string& material, std::optional<double> horizon_row,
                        const Image& picture) {
    const int cap_rows = std::clamp(picture.height / 3, 1, max_image_side / 8);
    Image capped = with_caps(picture, cap_rows);
    const double horizon = (horizon_row.value_or(picture.height) + cap_rows) / capped.height;
    const std::optional<MaterialIndex> index =
        add(sky_ ? fmt::format("#sky {}", sky_pictures_.size()) : std::string(sky_material),
            std::move(capped), 1);
    if (index) {
        sky_ = sky_ ? sky_ : index;
        sky_pictures_[{material, horizon_row}] = {*index, horizon};
    }
    return index.has_value();
}

std::optional<SkyPicture> Materials::sky_picture(const std::string& material,
                                                 std::optional<double> horizon_row) const {
    const auto found = sky_pictures_.find({material, horizon_row});
    return found == sky_pictures_.end() ? std::nullopt : std::optional(found->second);
}

void Materials::set_parameters(MaterialIndex index, MaterialParameters parameters) {
    bind(parameters, {});
    materials_[slot(index)].parameters = std::move(parameters);
}

void Materials::bind_shaders(std::span<const NamedShader> shaders, std::shared_ptr<void> owner) {
    for (Material& material : materials_) {
        if (material.parameters) {
            bind(*material.parameters, shaders);
        }
    }
    shaders_owner_ = std::move(owner);
}

void Materials::repaint(MaterialIndex index, Image image) {
    for (const Mipmap mipmap : (*this)[index].mipmaps) {
        std::ranges::copy(image.pixels, &texels_[mipmap.first]);
        image = halved(image);
    }
}

std::optional<MaterialIndex> Materials::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

ModelPtr Materials::model(const std::string& name) const {
    const auto found = models_.find(name);
    return found == models_.end() ? nullptr : found->second;
}

SpritePtr Materials::sprite(const std::string& name) const {
    const auto found = sprites_.find(name);
    return found == sprites_.end() ? nullptr : found->second;
}

void Materials::add_sprite(const std::string& name, Sprite sprite) {
    for (const std::vector<MaterialIndex>& frame : sprite.frames) {
        for (const MaterialIndex view : frame) {
            sprite.size = {std::max(sprite.size.x, (*this)[view].size.x),
                           std::max(sprite.size.y, (*this)[view].size.y - (*this)[view].drop)};
            sprite.drop = std::max(sprite.drop, (*this)[view].drop);
        }
    }
    sprites_[name] = std::make_shared<Sprite>(std::move(sprite));
}

} // namespace lintel
