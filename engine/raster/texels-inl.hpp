// What the kernels for spans and for facets share.
#if defined(LINTEL_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_TEXELS_INL
#undef LINTEL_TEXELS_INL
#else
#define LINTEL_TEXELS_INL
#endif

#include "core/halves-inl.hpp"
#include "core/lanes-inl.hpp"
#include "lintel/shader.hpp"
#include "raster/shading.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// A gradient along one row.
struct Ramp {
    float per_x;
    float centre;

    Ramp(const Gradient& gradient, float y)
        : per_x(gradient.per_x), centre(gradient.per_y * y + gradient.centre) {}
};

HWY_INLINE Floats ramp_at(Ramp ramp, Floats x) {
    return all(ramp.per_x) * x + all(ramp.centre);
}

/// The low 16 bits of a coordinate are its place within one repeat. Multiplying them by the size
/// wraps a texture of any size without a division, and gives a valid index whatever came in.
HWY_INLINE Ints texel_index(Mipmap mipmap, Floats u, Floats v) {
    const std::uint32_t width = mipmap.width;
    const std::uint32_t height = mipmap.height;
    const Words across = hn::BitCast(words, truncated(u));
    const Words down = hn::BitCast(words, truncated(v));
#if HWY_TARGET == HWY_SCALAR
    const Words column = hn::ShiftRight<16>((across & all(0xffffU)) * all(width));
    const Words row = hn::ShiftRight<16>((down & all(0xffffU)) * all(height));
    return hn::BitCast(ints, row * all(width) + column + all(mipmap.first));
#else
    const hn::Repartition<std::uint16_t, decltype(words)> halves;
    const hn::Repartition<std::int16_t, decltype(words)> signed_halves;
    const Words both = hn::OrAnd(hn::ShiftLeft<16>(down), across, all(0xffffU));
    const auto texel =
        hn::MulHigh(hn::BitCast(halves, both), hn::BitCast(halves, all(width | height << 16U)));
    Ints odd = hn::Zero(ints);
    const Ints even = hn::ReorderWidenMulAccumulate(
        ints, hn::BitCast(signed_halves, texel), hn::BitCast(signed_halves, all(1U | width << 16U)),
        hn::Zero(ints), odd);
    return hn::RearrangeToOddPlusEven(even, odd) + hn::BitCast(ints, all(mipmap.first));
#endif
}

HWY_INLINE int mip_level_at(Sharpness sharpness, Ramp w, float x) {
    return mip_level(sharpness, w.per_x * x + w.centre);
}

HWY_INLINE Words gathered(const Pixel* texels, const std::int32_t* indices) {
#if HWY_TARGET == HWY_AVX2
    // Broadcasts and blends beat the gather instruction, and permutes too.
    const auto pair = [&](int lane) {
        std::uint64_t both = 0;
        std::memcpy(&both, indices + lane, sizeof both);
        return _mm256_blend_epi32(all(texels[both & 0xffffffffU]).raw, all(texels[both >> 32U]).raw,
                                  0xaa);
    };
    return Words{_mm256_blend_epi32(_mm256_blend_epi32(pair(0), pair(2), 0xcc),
                                    _mm256_blend_epi32(pair(4), pair(6), 0xcc), 0xf0)};
#else
    return hn::GatherIndex(words, texels, hn::Load(ints, indices));
#endif
}

HWY_INLINE Words gathered(const Pixel* texels, Ints index) {
    alignas(64) std::array<std::int32_t, lanes> indices;
    hn::Store(index, ints, indices.data());
    return gathered(texels, indices.data());
}

/// The two texels, one way, that a point lies between.
struct Straddle {
    Ints first;
    Ints second;
    Words weight; ///< Of the second, out of 256.
};

enum class Border { wrap, clamp };

/// `at` runs from 0 to 1 over `count` texels. Any other value still gives valid ones.
template <Border border>
HWY_INLINE Straddle straddle(Floats at, int count) {
    // From the middle of the texel before the first.
    const Ints fine = clamped(truncated(at * all(static_cast<float>(256 * count)) + all(128.0F)),
                              all(0), all(256 * count + 128));
    const Ints second = hn::ShiftRight<8>(fine);
    const Ints first = second - all(1);
    const Words weight = hn::BitCast(words, fine & all(255));
    if constexpr (border == Border::clamp) {
        return {hn::Max(first, all(0)), hn::Min(second, all(count - 1)), weight};
    }
    return {hn::IfThenElse(first < all(0), all(count - 1), first),
            hn::IfThenElseZero(second < all(count), second), weight};
}

/// Bilinear filtering.
HWY_INLINE Words blended_texels(const Texture& texture, const Straddle& across,
                                const Straddle& down) {
    const auto along = [&](Ints row) LINTEL_INLINE_LAMBDA {
        const Ints start = row * all(texture.width);
        return crossfade(gathered(texture.texels, start + across.first),
                         gathered(texture.texels, start + across.second), across.weight);
    };
    return crossfade(along(down.first), along(down.second), down.weight);
}

template <Border border>
HWY_INLINE Words smooth_texel(const Texture& texture, Floats u, Floats v) {
    return blended_texels(texture, straddle<border>(u, texture.width),
                          straddle<border>(v, texture.height));
}

/// From 0 to 1, of a coordinate that counts texture_repeats.
HWY_INLINE Floats within_repeat(Floats at) {
    return hn::ConvertTo(floats, truncated(at) & all(0xffff)) * all(1 / texture_repeat);
}

HWY_INLINE Texture texture_of(const Pixel* texels, Mipmap mipmap) {
    return {texels + mipmap.first, mipmap.width, mipmap.height};
}

/// Each channel times the low 16 bits of `amount`, over 256. Clears the top byte.
HWY_INLINE Words scaled(Words color, Words amount) {
#if HWY_TARGET == HWY_SCALAR
    const Words factor = amount & all(0xffffU);
    const Words red_blue = hn::ShiftRight<8>((color & all(0xff00ffU)) * factor) & all(0xff00ffU);
    return red_blue | (hn::ShiftRight<8>((color & all(0xff00U)) * factor) & all(0xff00U));
#else
    const hn::Repartition<std::uint16_t, decltype(words)> halves;
    const auto factor =
        hn::BitCast(halves, hn::OrAnd(hn::ShiftLeft<16>(amount), amount, all(0xffffU)));
    const auto pairs = hn::BitCast(halves, color);
    const Words red_blue = hn::BitCast(words, hn::MulHigh(hn::ShiftLeft<8>(pairs), factor));
    const Words green = hn::BitCast(words, hn::ShiftRight<8>(pairs) * factor);
    return hn::OrAnd(red_blue, green, all(0xff00U));
#endif
}

/// A lit colour under paint, which is already times its opacity and takes the same light.
HWY_INLINE Words painted_over(Words color, Words paint, Words red_blue, Words green) {
    return brightened(scaled(color, all(256U) - weight_of_alpha(paint)),
                      tinted(paint, red_blue, green));
}

/// Fog lets through 1 / (1 + (depth / distance)^2) of a surface.
HWY_INLINE Words veiled(Words color, Floats nearness, const Veil& veil) {
    constexpr float clear_air = 1e6F;
    const Floats ratio = clamped(nearness * all(veil.fog_distance), all(0.0F), all(clear_air));
    const Floats square = ratio * ratio;
    const Words through =
        hn::BitCast(words, rounded(all(veil.clarity * full_light) * square / (square + all(1.0F))));
    return scaled(color, through) + scaled(all(veil.fog_color), all(256U) - through);
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
