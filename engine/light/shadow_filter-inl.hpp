// Filters a lookup in a shadow map.
#if defined(LINTEL_SHADOW_FILTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SHADOW_FILTER_INL
#undef LINTEL_SHADOW_FILTER_INL
#else
#define LINTEL_SHADOW_FILTER_INL
#endif

#include "core/gather-inl.hpp"
#include "core/halves-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Percentage-closer filtering: the weighted fraction of the taps, from texel (u, v) on, that lie
/// nearer the light than `level`.
HWY_INLINE Floats filtered(const std::uint32_t* columns, int width, Floats u, Floats v,
                           Floats level) {
    constexpr float steps = 64;
    const Ints column = truncated(u);
    const Ints row = truncated(v);
    const Floats down = v - hn::ConvertTo(floats, row);
    const Words right =
        hn::BitCast(words, truncated((u - hn::ConvertTo(floats, column)) * all(steps)));
    alignas(64) std::array<std::int32_t, lanes> indices;
    hn::Store(row * all(width) + column, ints, indices.data());

    // Each byte borrows from its own top bit if its texel is the farther.
    const Words pair = hn::BitCast(words, truncated(level)) | all(0x80U);
    const Words four = doubled(pair | hn::ShiftLeft<8>(pair));
    const std::array<Words, 4> taps = gathered_fours(columns, indices.data());
    const auto hidden = [&](std::size_t tap) LINTEL_INLINE_LAMBDA {
        return hn::ShiftRight<7>(four - taps[tap]) & all(0x01010101U);
    };
    const Words first = hidden(0);
    const Words rows =
        hn::ShiftLeft<6>(first + hidden(1) + hidden(2)) + (hidden(3) - first) * right;
    const auto in_row = [&](Words shifted) HWY_ATTR {
        return hn::ConvertTo(floats, hn::BitCast(ints, shifted & all(0xffU)));
    };
    const Floats top = in_row(rows);
    const Floats sum = top + in_row(hn::ShiftRight<8>(rows)) + in_row(hn::ShiftRight<16>(rows)) +
                       (in_row(hn::ShiftRight<24>(rows)) - top) * down;
    return sum * all(1.001F / (9 * steps));
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
