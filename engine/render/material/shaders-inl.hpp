// The built-in surface shaders, used by the material pass and by light cookies. Each is a
// SurfaceShader, and is given its own texture and settings.
//
// Each takes its block in several short loops. In one, a vector's steps would form a chain too long
// for the processor to overlap with the next vector's.
#if defined(LINTEL_SHADERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SHADERS_INL
#undef LINTEL_SHADERS_INL
#else
#define LINTEL_SHADERS_INL
#endif

#include "core/vectors-inl.hpp"
#include "raster/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

using BlockTaps = std::array<Taps, block_size / lanes>;

inline void fetch_nearest(SurfaceBlock& block) noexcept {
    const Texture texture = block.texture;
    const Mipmap whole{0, static_cast<std::uint16_t>(texture.width),
                       static_cast<std::uint16_t>(texture.height)};
    const std::size_t count = block.count;
    BlockOf<std::int32_t> indices;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Floats u = hn::Load(floats, &block.u[i]) * all(texture_repeat);
        hn::Store(texel_index(whole, u, hn::Load(floats, &block.v[i]) * all(texture_repeat)), ints,
                  &indices[i]);
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        hn::Store(gathered(texture.texels, &indices[i]), words, &block.color[i]);
    }
}

/// In a cut-out, the colour of a texel that is not there must not bleed in.
template <bool is_cut_out>
void fetch_bilinear(SurfaceBlock& block) noexcept {
    const std::size_t count = block.count;
    const Texture texture = block.texture;
    BlockTaps taps;
    for (std::size_t i = 0; i < count; i += lanes) {
        taps[i / lanes].aim<Border::wrap>(texture, hn::Load(floats, &block.u[i]),
                                          hn::Load(floats, &block.v[i]));
    }
    if constexpr (is_cut_out) {
        fetch_nearest(block);
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        const Words smooth = taps[i / lanes].blend(texture.texels);
        const auto is_whole = hn::ShiftRight<24>(smooth) == all(0xffU);
        hn::Store(is_cut_out ? hn::IfThenElse(is_whole, smooth, hn::Load(words, &block.color[i]))
                             : smooth,
                  words, &block.color[i]);
    }
}

/// Applies a normal map, whose texels are in the block's colours. Its setting is the relief.
inline void apply_normal_map(SurfaceBlock& block) noexcept {
    const std::size_t count = block.count;
    const Floats relief = all(block.settings[0]);
    const Vectors3 rightward = all(block.along_u) * relief;
    const Vectors3 downward = all(block.along_v) * relief;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Words texel = hn::Load(words, &block.color[i]);
        const auto part = [](Words shifted) LINTEL_INLINE_LAMBDA {
            return hn::ConvertTo(floats, hn::BitCast(ints, shifted & all(0xffU)) - all(128));
        };
        const Vectors3 normal = load(block.normal, i);
        const Vectors3 normal_offset =
            rightward * part(hn::ShiftRight<16>(texel)) - downward * part(hn::ShiftRight<8>(texel));
        store(normal * (hn::Max(part(texel), all(1.0F)) - dot(normal_offset, normal)) +
                  normal_offset,
              block.normal, i);
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        store(unit(load(block.normal, i)), block.normal, i);
    }
}

HWY_INLINE void aim_at_cube(Taps& taps, int side, const Vectors3& ray) {
    const Vectors3 size{hn::Abs(ray.x), hn::Abs(ray.y), hn::Abs(ray.z)};
    const Floats most = hn::Max(hn::Max(size.x, size.y), size.z);
    const auto by_axis = [&](Floats of_x, Floats of_y, Floats of_z) LINTEL_INLINE_LAMBDA {
        return hn::IfThenElse(size.x == most, of_x, hn::IfThenElse(size.y == most, of_y, of_z));
    };
    const auto is_back = by_axis(ray.x, ray.y, ray.z) < all(0.0F);
    const Floats sign = hn::IfThenElse(is_back, all(-1.0F), all(1.0F));
    const Floats half = all(0.5F) / hn::Max(most, all(1e-20F));
    const Floats u = by_axis(hn::Neg(ray.y) * sign, ray.x * sign, ray.x) * half + all(0.5F);
    const Floats v = by_axis(hn::Neg(ray.z), hn::Neg(ray.z), ray.y * sign) * half + all(0.5F);
    const Floats face =
        by_axis(all(0.0F), all(4.0F), all(2.0F)) + hn::IfThenElseZero(is_back, all(1.0F));
    const Ints first_row = truncated(face * all(static_cast<float>(side)));
    const Straddle down = straddle<Border::clamp>(v, side);
    taps.aim(side, straddle<Border::clamp>(u, side),
             {down.first + first_row, down.second + first_row, down.weight});
}

HWY_INLINE void aim_at_sphere(Taps& taps, const Texture& texture, const Vectors3& ray) {
    const Vectors3 half{ray.x, ray.y - all(1.0F), ray.z};
    const Floats to_rim = inverse_root(dot(half, half) + all(1e-20F)) * all(0.495F);
    taps.aim<Border::clamp>(texture, all(0.5F) + half.x * to_rim, all(0.5F) - half.z * to_rim);
}

/// A Fresnel term: the fraction of light reflected is `least` head on, and more at grazing angles.
HWY_INLINE Floats fresnel_term(Floats cosine, Floats least, Floats most) {
    const Floats glance = clamped(all(1.0F) - cosine, all(0.0F), all(1.0F));
    const Floats square = glance * glance;
    return least + (most - least) * square * square;
}

/// Turns some of the colour into a reflection. Its setting is the reflectance head on.
template <Environment kind>
void reflect_surroundings(SurfaceBlock& block) noexcept {
    const std::size_t count = block.count;
    const Vectors3 eye = all(block.eye);
    const Floats least = all(block.settings[0] * full_light);
    const Floats most = all(std::min(6 * block.settings[0], 1.0F) * full_light);
    Block3 rays;
    BlockOf<std::int32_t> fractions;
    const Texture texture = block.texture;
    BlockTaps taps;
    for (std::size_t i = 0; i < count; i += lanes) {
        store(unit(load(block.position, i) - eye), rays, i);
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        const Vectors3 normal = load(block.normal, i);
        const Vectors3 sight = load(rays, i);
        const Floats along = dot(sight, normal);
        store(sight - normal * (along + along), rays, i);
        hn::Store(clamped(truncated(fresnel_term(hn::Abs(along), least, most)), all(0), all(256)),
                  ints, &fractions[i]);
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        kind == Environment::cube ? aim_at_cube(taps[i / lanes], texture.width, load(rays, i))
                                  : aim_at_sphere(taps[i / lanes], texture, load(rays, i));
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        const Words fraction = hn::BitCast(words, hn::Load(ints, &fractions[i]));
        hn::Store(crossfade(hn::Load(words, &block.color[i]), all(opaque), fraction), words,
                  &block.color[i]);
        hn::Store(brightened(hn::Load(words, &block.glow[i]),
                             scaled(taps[i / lanes].blend(texture.texels), fraction)),
                  words, &block.glow[i]);
    }
}

/// Samples a light cookie. The projector is at the origin and faces x, and its picture spans y and
/// z from -1 to 1 where x is 1. Beyond that the colour is black, and as opaque as the setting.
inline void project_picture(SurfaceBlock& block) noexcept {
    const std::size_t count = block.count;
    const Words beyond = all(block.settings[0] > 0 ? opaque : 0U);
    const Texture texture = block.texture;
    BlockTaps taps;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Vectors3 at = load(block.position, i);
        const Floats half = all(0.5F) / hn::Max(at.x, all(1e-20F));
        taps[i / lanes].aim<Border::clamp>(texture, all(0.5F) - at.y * half,
                                           all(0.5F) - at.z * half);
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        const Vectors3 at = load(block.position, i);
        const auto is_inside = hn::RebindMask(words, hn::Max(hn::Abs(at.y), hn::Abs(at.z)) < at.x);
        hn::Store(hn::IfThenElse(is_inside, taps[i / lanes].blend(texture.texels), beyond), words,
                  &block.color[i]);
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
