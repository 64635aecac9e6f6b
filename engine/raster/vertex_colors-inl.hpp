// Multiplies texels by vertex colours. Both the interpolation across a primitive and the product
// are in linear light.
#if defined(LINTEL_VERTEX_COLORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_VERTEX_COLORS_INL
#undef LINTEL_VERTEX_COLORS_INL
#else
#define LINTEL_VERTEX_COLORS_INL
#endif

#include "asset/srgb.hpp"
#include "raster/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// `color` is over depth, and `w` is 1 / depth. Alpha may be over 1, and the product stops at 255.
HWY_INLINE Words times_vertex_color(Words texel, const std::array<Gradient, 4>& color,
                                    const Gradient& w, Floats x, Floats y) {
    const Floats depth = all(1.0F) / over(w, x, y);
    const auto product = [&](Floats own, const Gradient& by, int most) LINTEL_INLINE_LAMBDA {
        const Floats value = own * (over(by, x, y) * depth) + all(0.5F);
        return clamped(truncated(value), all(0), all(most));
    };
    const auto channel = [&](Words shifted, const Gradient& by) LINTEL_INLINE_LAMBDA {
        const Ints byte = hn::BitCast(ints, shifted & all(0xffU));
        const Floats linear = hn::BitCast(floats, gathered(srgb_tables.linear.data(), byte));
        return gathered(srgb_tables.bytes.data(),
                        product(linear * all(float{linear_steps}), by, linear_steps));
    };
    const Floats alpha = hn::ConvertTo(floats, hn::BitCast(ints, hn::ShiftRight<24>(texel)));
    return hn::ShiftLeft<24>(hn::BitCast(words, product(alpha, color[3], 255))) |
           hn::ShiftLeft<16>(channel(hn::ShiftRight<16>(texel), color[0])) |
           hn::ShiftLeft<8>(channel(hn::ShiftRight<8>(texel), color[1])) | channel(texel, color[2]);
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
