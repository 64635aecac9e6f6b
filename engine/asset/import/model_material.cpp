// Bakes an imported material's factors into its textures, and adds those to the level's Materials.
#include "asset/import/model_material.hpp"

#include "asset/parameter_textures.hpp"
#include "asset/srgb.hpp"

#include <fmt/format.h>

namespace lintel {
namespace {

unsigned nearest_byte(double value) {
    return static_cast<unsigned>(std::lround(255 * (value > 0 ? std::min(value, 1.0) : 0)));
}

Image image_or_white(const ModelTexture& texture) {
    return texture.image ? *texture.image : Image(1, 1, ~Pixel{0});
}

using ByteTable = std::array<unsigned, 256>;

ByteTable table_of(FunctionRef<unsigned(double value)> byte_for) {
    ByteTable table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        table[byte] = byte_for(byte / 255.0);
    }
    return table;
}

void multiply_in_linear_light(Image& image, Vec3 color) {
    const auto times = [](double factor) {
        return table_of([&](double value) { return srgb_byte_of(linear_of_srgb(value) * factor); });
    };
    const ByteTable red = times(color.x);
    const ByteTable green = times(color.y);
    const ByteTable blue = times(color.z);
    for (Pixel& pixel : image.pixels) {
        pixel = (pixel & opaque) |
                rgb(red[red_of(pixel)], green[green_of(pixel)], blue[blue_of(pixel)]);
    }
}

void cut_out(Image& image, double least_alpha) {
    for (Pixel& pixel : image.pixels) {
        pixel = alpha_of(pixel) >= least_alpha ? pixel | opaque : pixel & ~opaque;
    }
}

bool has_alpha_in(const Image& image, unsigned least, unsigned most) {
    return std::ranges::any_of(image.pixels, [&](Pixel pixel) {
        return alpha_of(pixel) >= least && alpha_of(pixel) <= most;
    });
}

/// With no cutoff, a mask keeps everything.
AlphaMode alpha_mode_of(const ModelMaterial& material) {
    return material.alpha_mode == AlphaMode::mask && !(material.cutoff > 0) ? AlphaMode::ignore
                                                                            : material.alpha_mode;
}

Image base_image_of(const ModelMaterial& material, bool has_vertex_alpha) {
    Image image = image_or_white(material.base);
    multiply_in_linear_light(image, material.color);
    const AlphaMode mode = alpha_mode_of(material);
    if (mode == AlphaMode::ignore) {
        cut_out(image, 0);
    } else if (mode == AlphaMode::mask && !has_vertex_alpha) {
        cut_out(image, material.alpha > 0 ? 255 * material.cutoff / material.alpha : 256);
    } else {
        multiply(image, nearest_byte(material.alpha) << 24U | ~opaque);
    }
    return image;
}

/// Where the file says how its alpha is meant, that overrules the guess from the texels.
void set_coverage(Material& made, AlphaMode mode, const Image& image, bool has_vertex_alpha) {
    if (mode == AlphaMode::mask && has_vertex_alpha) {
        made.coverage = Coverage::cut_out;
        made.sampler.cutoff = Sampler{}.cutoff;
    } else if (mode == AlphaMode::blend &&
               (has_vertex_alpha ||
                has_alpha_in(image, 256 - least_opaque_alpha, least_opaque_alpha - 1))) {
        const bool has_opaque = !has_vertex_alpha && has_alpha_in(image, least_opaque_alpha, 255);
        made.coverage = Coverage::translucent;
        made.sampler.cutoff = has_opaque ? least_opaque_alpha : Sampler{}.cutoff;
    }
}

/// Stores the image, unless an identical one is stored, and returns a Material that uses it, for
/// add_variant(). Nothing if it would exceed max_texels.
std::optional<Material> stored(const Image& image, const ModelTexture& texture,
                               const std::string& key, Materials& materials) {
    const std::string shared = "#texels " + hash_of(image);
    std::optional<MaterialIndex> index = materials.find(shared);
    index = index ? index : materials.add(shared, image, 1);
    if (!index) {
        return std::nullopt;
    }
    Material material = materials[*index];
    material.name = key;
    material.sampler.across = texture.across;
    material.sampler.down = texture.down;
    return material;
}

/// Moves the occlusion map's red channel into alpha, as a factor for sRGB colours.
Image occlusion_image_of(const ModelMaterial& material) {
    const ByteTable table = table_of(
        [&](double value) { return srgb_byte_of(1 + material.occlusion_strength * (value - 1)); });
    Image image = image_or_white(material[TextureSlot::occlusion]);
    for (Pixel& pixel : image.pixels) {
        pixel = table[red_of(pixel)] << 24U;
    }
    return image;
}

/// May upscale `base` to the resolution of the normal map.
MaterialParameters parameters_of(const ModelMaterial& material, Image& base, const std::string& key,
                                 Materials& materials) {
    const auto add = [&](TextureSlot which, const Image& image) {
        std::optional<Material> made =
            stored(image, material[which], fmt::format("{}.{}", key, slot(which)), materials);
        return made ? std::optional(materials.add_variant(std::move(*made))) : std::nullopt;
    };
    MaterialParameters parameters;
    if (const ImagePtr& normals = material[TextureSlot::normal].image) {
        const auto roughness = static_cast<float>(material.roughness);
        refine(base, *normals);
        parameters.normals = add(TextureSlot::normal, *normals);
        parameters.relief = static_cast<float>(std::clamp(material.relief, -8.0, 8.0));
        parameters.shine = roughness > 0 ? 1 - std::min(roughness, 1.0F) : 1;
        parameters.gloss = 8 + 248 * parameters.shine * parameters.shine;
    }
    if (material.emissive != Vec3{}) {
        Image image = image_or_white(material[TextureSlot::emissive]);
        multiply_in_linear_light(image, material.emissive);
        cut_out(image, 0);
        parameters.emissive = add(TextureSlot::emissive, image);
    }
    if (material[TextureSlot::occlusion].image) {
        const Image image = occlusion_image_of(material);
        if (has_alpha_in(image, 0, 254)) {
            parameters.occlusion = add(TextureSlot::occlusion, image);
        }
    }
    return parameters;
}

} // namespace

const ModelTexture& ModelMaterial::main_texture() const {
    for (const ModelTexture& texture : textures) {
        if (texture.image && !base.image) {
            return texture;
        }
    }
    return base;
}

void set_uvs(Corner& corner, const ModelMaterial& material, FunctionRef<Vec2(std::size_t)> uv_in) {
    const auto uv_of = [&](const ModelTexture& texture) {
        return texture.transform.point(with_z(uv_in(texture.uv_set), 0)).xy();
    };
    corner.uv = uv_of(material.main_texture());
    for (std::size_t i = 0; i < texture_slots; ++i) {
        const ModelTexture& texture = material.textures[i];
        if (const Vec2 offset = texture.image ? uv_of(texture) - corner.uv : Vec2{};
            std::isfinite(length(offset))) {
            corner.extras.uv_offsets[i] = {static_cast<float>(offset.x),
                                           static_cast<float>(offset.y)};
        }
    }
}

float vertex_alpha_of(const ModelMaterial& material, float alpha) {
    if (alpha_mode_of(material) == AlphaMode::mask) {
        // Scaled, so that the file's cutoff falls on the sampler's.
        return static_cast<float>(alpha * 0.5 / std::max(material.cutoff, 1.0 / 1024));
    }
    return material.alpha_mode == AlphaMode::blend ? alpha : 1;
}

std::string name_of(const ModelMaterial& material) {
    if (!material.name.empty()) {
        return spelt_out(material.name);
    }
    // Mesh edit files store these names, so this arithmetic must not change.
    const auto byte = [&](double linear) {
        return material.alpha_mode == AlphaMode::by_texels ? srgb_byte_of(linear)
                                                           : nearest_byte(std::sqrt(linear));
    };
    Image image = image_or_white(material.base);
    multiply(image,
             nearest_byte(material.alpha) << 24U |
                 rgb(byte(material.color.x), byte(material.color.y), byte(material.color.z)));
    if (material.alpha_mode == AlphaMode::ignore || material.alpha_mode == AlphaMode::mask) {
        cut_out(image, material.alpha_mode == AlphaMode::mask ? nearest_byte(material.cutoff) : 0);
    }
    return "unnamed " + format_color(average(image, 0, 0, image.width, image.height) & ~opaque);
}

std::optional<MaterialIndex> add_material(const ModelMaterial& material, bool has_vertex_alpha,
                                          const std::string& key, Materials& materials) {
    Image image = base_image_of(material, has_vertex_alpha);
    const MaterialParameters parameters =
        material.is_unlit ? MaterialParameters{} : parameters_of(material, image, key, materials);
    std::optional<Material> made = stored(image, material.base, key, materials);
    if (!made || materials.has_overflowed()) {
        return std::nullopt;
    }
    set_coverage(*made, alpha_mode_of(material), image, has_vertex_alpha);
    made->parameters = parameters.needs_material_pass() ? std::optional(parameters) : std::nullopt;
    made->is_unlit = material.is_unlit;
    return materials.add_variant(std::move(*made));
}

Vec3 linear_color_of(Vec3 encoded) {
    const auto linear = [](double value) { return linear_of_srgb(nearest_byte(value) / 255.0); };
    return {linear(encoded.x), linear(encoded.y), linear(encoded.z)};
}

void apply_opacity_map(ModelMaterial& material, const ModelTexture& opacity) {
    if (!opacity.image || opacity.image == material.base.image) {
        return;
    }
    const Image& mask = *opacity.image;
    const Image colors = image_or_white(material.base);
    const bool has_alpha = has_alpha_in(mask, 0, 254);
    Image both(std::max(colors.width, mask.width), std::max(colors.height, mask.height));
    for (int y = 0; y < both.height; ++y) {
        for (int x = 0; x < both.width; ++x) {
            const auto texel_of = [&](const Image& image) {
                return image.at(x * image.width / both.width, y * image.height / both.height);
            };
            const Pixel own = texel_of(mask);
            const unsigned alpha =
                has_alpha ? alpha_of(own) : (red_of(own) + 2 * green_of(own) + blue_of(own)) / 4;
            both.at(x, y) =
                std::min(alpha, alpha_of(texel_of(colors))) << 24U | (texel_of(colors) & ~opaque);
        }
    }
    material.base = material.base.image ? material.base : opacity;
    material.base.image = std::make_shared<Image>(std::move(both));
}

ImagePtr normal_map_of_bumps(const ImagePtr& bumps) {
    if (!bumps) {
        return nullptr;
    }
    const Pixel mean = average(*bumps, 0, 0, bumps->width, bumps->height);
    return blue_of(mean) < red_of(mean) + 48 ? std::make_shared<Image>(normals_of(*bumps)) : bumps;
}

std::string spelt_out(std::string_view name) {
    const std::string literal = fmt::format("{:?}", name);
    return literal.substr(1, literal.size() - 2);
}

} // namespace lintel
