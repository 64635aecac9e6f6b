// Bilinear filtering of a repeating texture, with all its arithmetic in 16-bit halves.
#if defined(LINTEL_BILINEAR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_BILINEAR_INL
#undef LINTEL_BILINEAR_INL
#else
#define LINTEL_BILINEAR_INL
#endif

#include "raster/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// The four texels round each lane's place, and where it lies among them.
struct TexelQuads {
    std::array<Words, 2> upper;
    std::array<Words, 2> lower;
    Words fractions; ///< Across in the low half, and down in the high one, out of 2^16.
};

/// `place` is as for texel_index().
HWY_INLINE TexelQuads quads_at(const Pixel* texels, TexelGrid grid, Words place) {
    const Words sizes = all(grid.sizes);
    const Words width = all(grid.sizes & 0xffffU);
    const std::uint32_t half_a_texel =
        0x8000U / (grid.sizes & 0xffffU) | 0x8000U / (grid.sizes >> 16U) << 16U;
    const Words from_middle = wrapped_differences(place, all(half_a_texel));
    const Words texel = high_products<std::uint16_t>(from_middle, sizes);
    const Words upper = hn::BitCast(words, index_of_texel(grid, texel));
    const Words is_last = equal_halves(wrapped_sums(texel, all(0x10001U)), sizes);
    const Words area = all((grid.sizes & 0xffffU) * (grid.sizes >> 16U));
    const Words lower =
        upper + width - (area & hn::BitCast(words, hn::ShiftRight<31>(hn::BitCast(ints, is_last))));
    alignas(64) std::array<std::array<std::int32_t, lanes>, 2> rows;
    hn::Store(hn::BitCast(ints, upper), ints, rows[0].data());
    hn::Store(hn::BitCast(ints, lower), ints, rows[1].data());
    const Words fractions = low_products(from_middle, sizes);
    const auto wraps = hn::BitCast(ints, hn::ShiftLeft<16>(is_last)) < hn::Zero(ints);
    if (HWY_LIKELY(hn::AllFalse(ints, wraps))) {
        return {gathered_pairs(texels, rows[0].data()), gathered_pairs(texels, rows[1].data()),
                fractions};
    }
    const Ints step = all(1) - hn::IfThenElseZero(wraps, hn::BitCast(ints, width));
    return {{gathered(texels, rows[0].data()), gathered(texels, hn::BitCast(ints, upper) + step)},
            {gathered(texels, rows[1].data()), gathered(texels, hn::BitCast(ints, lower) + step)},
            fractions};
}

HWY_INLINE Words blend_of(const TexelQuads& quads) {
    const Words even = all(0xff00ffU);
    const Words weights = hn::ShiftRight<8>(quads.fractions) & even;
    const Words right = doubled(weights);
    const Words left = all(0x1000100U) - right;
    const Words down = doubled(hn::ShiftRight<16>(quads.fractions));
    const auto two = [&](const auto& channels) LINTEL_INLINE_LAMBDA {
        const auto along = [&](const std::array<Words, 2>& row) LINTEL_INLINE_LAMBDA {
            return low_products(channels(row[0]), left) + low_products(channels(row[1]), right);
        };
        const Words upper = along(quads.upper);
        return upper - high_products<std::uint16_t>(upper, down) +
               high_products<std::uint16_t>(along(quads.lower), down) + all(0x800080U);
    };
    return high_bytes(two([&](Words texel) LINTEL_INLINE_LAMBDA { return texel & even; })) |
           hn::AndNot(even,
                      two([&](Words texel) LINTEL_INLINE_LAMBDA { return high_bytes(texel); }));
}

HWY_INLINE Words filtered_texels(const Pixel* texels, TexelGrid grid, Words place) {
    return blend_of(quads_at(texels, grid, place));
}

/// A clear texel's colour means nothing, so it takes that of the most opaque of the four.
HWY_INLINE void color_clear_texels(TexelQuads& quads) {
    const Words solid =
        hn::Max(hn::Max(quads.upper[0], quads.upper[1]), hn::Max(quads.lower[0], quads.lower[1])) &
        all(~opaque);
    for (Words* const texel :
         {&quads.upper.front(), &quads.upper.back(), &quads.lower.front(), &quads.lower.back()}) {
        *texel = hn::IfThenElse(hn::ShiftRight<27>(*texel) == hn::Zero(words),
                                (*texel & all(opaque)) | solid, *texel);
    }
}

HWY_NOINLINE inline Words filtered_cut_out(const Pixel* texels, TexelGrid grid, Words place) {
    TexelQuads quads = quads_at(texels, grid, place);
    color_clear_texels(quads);
    return blend_of(quads);
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
