// Texture sampling, colour and fog helpers, shared by the span and primitive kernels.
#if defined(LINTEL_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_TEXELS_INL
#undef LINTEL_TEXELS_INL
#else
#define LINTEL_TEXELS_INL
#endif

#include "core/gather-inl.hpp"
#include "core/halves-inl.hpp"
#include "core/lanes-inl.hpp"
#include "lintel/shader.hpp"
#include "raster/shading.hpp"

#include <algorithm>
#include <bit>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

HWY_INLINE Floats ramp_at(Ramp ramp, Floats x) {
    return all(ramp.per_x) * x + all(ramp.centre);
}

HWY_INLINE Floats over(const Gradient& gradient, Floats x, Floats y) {
    return all(gradient.per_x) * x + (all(gradient.per_y) * y + all(gradient.centre));
}

/// A mipmap's two axes, one in each half of a word.
struct TexelGrid {
    std::uint32_t sizes;
    std::uint32_t strides;
    std::uint32_t first;

    explicit TexelGrid(Mipmap mipmap)
        : sizes(mipmap.width | std::uint32_t{mipmap.height} << 16U),
          strides(1U | std::uint32_t{mipmap.width} << 16U), first(mipmap.first) {}

    /// `bits` is 16 to swap the axes, or 0 to keep them.
    [[nodiscard]] TexelGrid turned(int bits) const {
        TexelGrid grid = *this;
        grid.sizes = std::rotl(sizes, bits);
        grid.strides = std::rotl(strides, bits);
        return grid;
    }
};

/// `texel` has a column in its low half and a row in its high one.
HWY_INLINE Ints index_of_texel(TexelGrid grid, Words texel) {
#if HWY_TARGET == HWY_SCALAR
    return all(static_cast<std::int32_t>((texel.raw & 0xffffU) * (grid.strides & 0xffffU) +
                                         (texel.raw >> 16U) * (grid.strides >> 16U) + grid.first));
#else
    Ints odd = hn::Zero(ints);
    const Ints even = hn::ReorderWidenMulAccumulate(ints, halves_of<std::int16_t>(texel),
                                                    halves_of<std::int16_t>(all(grid.strides)),
                                                    hn::Zero(ints), odd);
    return hn::RearrangeToOddPlusEven(even, odd) + hn::BitCast(ints, all(grid.first));
#endif
}

/// Each half of `place` is a 16-bit position along one axis of a repeat. Multiplying them by the
/// sizes wraps a texture of any size without a division, and gives a valid index for any input.
HWY_INLINE Ints texel_index(TexelGrid grid, Words place) {
    return index_of_texel(grid, high_products<std::uint16_t>(place, all(grid.sizes)));
}

HWY_INLINE Ints texel_index(Mipmap mipmap, Words place) {
    return texel_index(TexelGrid(mipmap), place);
}

HWY_INLINE Words place_of(Floats u, Floats v) {
    return joined(hn::BitCast(words, truncated(u)),
                  hn::ShiftLeft<16>(hn::BitCast(words, truncated(v))));
}

HWY_INLINE Ints texel_index(Mipmap mipmap, Floats u, Floats v) {
    return texel_index(mipmap, place_of(u, v));
}

/// The two texels along one axis that a point lies between.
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

/// Bilinear filtering for one vector: first where each pixel's four texels are, and then their
/// blend.
class Taps {
public:
    HWY_INLINE void aim(int width, const Straddle& across, const Straddle& down) {
        hn::Store(down.first * all(width) + across.first, ints, rows_[0].data());
        hn::Store(down.second * all(width) + across.first, ints, rows_[1].data());
        hn::Store(across.second - across.first, ints, steps_.data());
        hn::Store(across.weight, words, rightward_.data());
        hn::Store(down.weight, words, downward_.data());
    }

    template <Border border>
    HWY_INLINE void aim(const Texture& texture, Floats u, Floats v) {
        aim(texture.width, straddle<border>(u, texture.width), straddle<border>(v, texture.height));
    }

    [[nodiscard]] HWY_INLINE Words blend(const Pixel* texels) const {
        const Ints steps = hn::Load(ints, steps_.data());
        const bool is_inside = hn::AllTrue(ints, steps == all(1));
        const auto along = [&](const std::int32_t* row) LINTEL_INLINE_LAMBDA {
            const std::array<Words, 2> pair =
                HWY_LIKELY(is_inside) ? gathered_pairs(texels, row)
                                      : std::array{gathered(texels, row),
                                                   gathered(texels, hn::Load(ints, row) + steps)};
            return crossfade(pair[0], pair[1], hn::Load(words, rightward_.data()));
        };
        return crossfade(along(rows_[0].data()), along(rows_[1].data()),
                         hn::Load(words, downward_.data()));
    }

private:
    alignas(sizeof(Ints)) std::array<std::array<std::int32_t, lanes>, 2> rows_;
    /// To the second texel: 1, except at the texture's edge.
    std::array<std::int32_t, lanes> steps_;
    std::array<std::uint32_t, lanes> rightward_;
    std::array<std::uint32_t, lanes> downward_;
};

HWY_INLINE Words blended_texels(const Texture& texture, const Straddle& across,
                                const Straddle& down) {
    Taps taps;
    taps.aim(texture.width, across, down);
    return taps.blend(texture.texels);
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

/// Brings a coordinate that counts texture_repeats into the first, unless it is to repeat.
HWY_INLINE Floats wrapped(Floats at, Wrap wrap) {
    if (wrap == Wrap::mirror) {
        const Ints in_two = truncated(at) & all(0x1ffff);
        return hn::ConvertTo(floats, hn::Min(in_two, all(0x1ffff) - in_two));
    }
    return wrap == Wrap::clamp ? clamped(at, all(0.0F), all(texture_repeat - 1)) : at;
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
    const auto factor = hn::BitCast(halves, doubled(amount));
    const auto pairs = hn::BitCast(halves, color);
    const Words red_blue = hn::BitCast(words, hn::MulHigh(hn::ShiftLeft<8>(pairs), factor));
    const Words green = hn::BitCast(words, hn::ShiftRight<8>(pairs) * factor);
    return hn::OrAnd(red_blue, green, all(0xff00U));
#endif
}

/// Blends a premultiplied projected decal, `paint`, over a lit colour. The decal takes the same
/// light.
HWY_INLINE Words painted_over(Words color, Words paint, Words red_blue, Words green) {
    return brightened(scaled(color, all(256U) - weight_of_alpha(paint)),
                      tinted(paint, red_blue, green));
}

/// Fog lets through 1 / (1 + (depth / distance)^2) of a surface. This is out of 256.
HWY_INLINE Floats through_fog(Floats inverse_depth, const FogBlend& fog) {
    constexpr float clear_air = 1e6F;
    const Floats ratio = clamped(inverse_depth * all(fog.fog_distance), all(0.0F), all(clear_air));
    const Floats square = ratio * ratio;
    return all(fog.clarity * full_light) * square / (square + all(1.0F));
}

HWY_INLINE Words fogged(Words color, Words through, const FogBlend& fog) {
    const Words even = all(0xff00ffU);
    const Pixel fog_color = fog.fog_color;
    if (HWY_UNLIKELY(fog.tint != no_tint)) {
        color = hn::OrAnd(
            high_bytes(low_products(color & even, all((fog.tint & 0xff00ffU) + 0x10001U))),
            low_products(high_bytes(color), all(green_of(fog.tint) + 1)), all(0xff00U));
    }
    const Words weight = doubled(through);
    const auto two = [&](Words own, std::uint32_t haze) LINTEL_INLINE_LAMBDA {
        return wrapped_sums(low_products(wrapped_differences(own, all(haze)), weight),
                            all(haze << 8U));
    };
    return hn::OrAnd(high_bytes(two(color & even, fog_color & 0xff00ffU)),
                     two(high_bytes(color), green_of(fog_color)), all(0xff00U));
}

HWY_INLINE Words fogged(Words color, Floats inverse_depth, const FogBlend& fog) {
    return fogged(color, hn::BitCast(words, rounded(through_fog(inverse_depth, fog))), fog);
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
