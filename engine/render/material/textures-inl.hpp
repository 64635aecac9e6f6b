// Finds the coordinates and mipmaps of a material's normal, emissive and occlusion textures.
#if defined(LINTEL_TEXTURES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_TEXTURES_INL
#undef LINTEL_TEXTURES_INL
#else
#define LINTEL_TEXTURES_INL
#endif

#include "raster/texels-inl.hpp"
#include "render/material/material_pass.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Maps a coordinate in texture_repeats to the range 0 to 1. Unless the texture repeats, the result
/// is clamped to the centres of the outer texels, so that filtering does not wrap to the far side.
HWY_INLINE Floats within_texture(Floats at, Wrap wrap, int texels) {
    const Floats within = within_repeat(wrapped(at, wrap));
    const float margin = 0.5F / static_cast<float>(texels);
    return wrap == Wrap::repeat ? within : clamped(within, all(margin), all(1 - margin));
}

class ModelTextures {
public:
    using Levels = std::array<int, texture_slots>;

    explicit ModelTextures(const MaterialPass& material_pass)
        : pass_(material_pass), share_coordinates_(material_pass.sampler.repeats()) {
        if (const MaterialParameters* const parameters = material_pass.parameters) {
            take(TextureSlot::normal, parameters->normals);
            take(TextureSlot::emissive, parameters->emissive);
            take(TextureSlot::occlusion, parameters->occlusion);
        }
    }

    /// Null if the material has none.
    const Material* operator[](TextureSlot which) const { return textures_[slot(which)]; }

    [[nodiscard]] PrimitiveVaryings::Uv uv_of(TextureSlot which) const {
        const PrimitiveVaryings::Uv base{pass_.u, pass_.v};
        return pass_.varyings != nullptr ? pass_.varyings->uvs[slot(which)].value_or(base) : base;
    }

    /// Whether all of them repeat, with the base colour's coordinates.
    [[nodiscard]] bool share_coordinates() const { return share_coordinates_; }

    /// If false, the texture uses the mipmap that is as wide as the base colour's.
    [[nodiscard]] bool needs_own_mipmap(TextureSlot which) const {
        return needs_own_mipmap_[slot(which)];
    }

    [[nodiscard]] bool need_own_mipmaps() const {
        return needs_own_mipmap_ != std::array<bool, texture_slots>{};
    }

    /// x and y are pixels from the screen's centre.
    [[nodiscard]] Levels levels_at(float x, float y) const {
        Levels levels{};
        for (std::size_t i = 0; i < texture_slots; ++i) {
            if (needs_own_mipmap_[i]) {
                levels[i] =
                    level_at(uv_of(static_cast<TextureSlot>(i)), textures_[i]->mipmaps[0], x, y);
            }
        }
        return levels;
    }

private:
    void take(TextureSlot which, std::optional<MaterialIndex> index) {
        if (!index) {
            return;
        }
        const Material& texture = pass_.scene->materials[*index];
        const bool has_own_uv = pass_.varyings != nullptr && pass_.varyings->uvs[slot(which)];
        const bool has_mipmaps = texture.mipmaps[0].width > 1 || texture.mipmaps[0].height > 1;
        textures_[slot(which)] = &texture;
        share_coordinates_ = share_coordinates_ && !has_own_uv && texture.sampler.repeats();
        needs_own_mipmap_[slot(which)] =
            has_mipmaps && (has_own_uv || which != TextureSlot::normal);
    }

    /// Chooses a mip level by the texels that one pixel steps over, with the same leeway as
    /// sharpness_of().
    [[nodiscard]] int level_at(const PrimitiveVaryings::Uv& uv, Mipmap whole, float x,
                               float y) const {
        const auto at = [&](const Gradient& g) { return g.per_x * x + g.per_y * y + g.centre; };
        const Gradient& w = pass_.w;
        const float depth = 1 / std::max(at(w), least_inverse_depth);
        const auto square_of_step = [&](float Gradient::* axis) {
            const float across = (uv.u.*axis - at(uv.u) * depth * w.*axis) * whole.width;
            const float down = (uv.v.*axis - at(uv.v) * depth * w.*axis) * whole.height;
            return across * across + down * down;
        };
        const float rightward = square_of_step(&Gradient::per_x);
        const float downward = square_of_step(&Gradient::per_y);
        const float square =
            std::max(std::min(rightward, downward), std::max(rightward, downward) / 4);
        return square > 0 ? mip_level(texture_repeat / (depth * std::sqrt(2 * square))) : 0;
    }

    const MaterialPass& pass_;
    std::array<const Material*, texture_slots> textures_{};
    std::array<bool, texture_slots> needs_own_mipmap_{};
    bool share_coordinates_;
};

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
