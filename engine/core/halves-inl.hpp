// SIMD arithmetic on the two 16-bit halves of each 32-bit lane. Coloured light is two words: red
// and blue in one, and green in the other.
#if defined(LINTEL_HALVES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_HALVES_INL
#undef LINTEL_HALVES_INL
#else
#define LINTEL_HALVES_INL
#endif

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

template <class Half, class Operation>
HWY_INLINE Words by_halves(Words a, Words b, const Operation& operation) {
    const auto half = [&](unsigned shift) {
        const std::int64_t result = operation(std::int64_t{static_cast<Half>(a.raw >> shift)},
                                              std::int64_t{static_cast<Half>(b.raw >> shift)});
        return (static_cast<std::uint32_t>(result) & 0xffffU) << shift;
    };
    return all(half(0) | half(16));
}

template <class Half>
HWY_INLINE Words high_products(Words a, Words b) {
    return by_halves<Half>(a, b, [](std::int64_t x, std::int64_t y) { return x * y >> 16; });
}

HWY_INLINE Words low_products(Words a, Words b) {
    return by_halves<std::uint16_t>(a, b, [](std::int64_t x, std::int64_t y) { return x * y; });
}

HWY_INLINE Words wrapped_sums(Words a, Words b) {
    return by_halves<std::uint16_t>(a, b, [](std::int64_t x, std::int64_t y) { return x + y; });
}

HWY_INLINE Words wrapped_differences(Words a, Words b) {
    return by_halves<std::uint16_t>(a, b, [](std::int64_t x, std::int64_t y) { return x - y; });
}

HWY_INLINE Words saturated_sums(Words a, Words b) {
    return by_halves<std::uint16_t>(
        a, b, [](std::int64_t x, std::int64_t y) { return std::min<std::int64_t>(x + y, 0xffff); });
}

HWY_INLINE Words saturated_differences(Words a, Words b) {
    return by_halves<std::uint16_t>(
        a, b, [](std::int64_t x, std::int64_t y) { return std::max<std::int64_t>(x - y, 0); });
}

HWY_INLINE Words lesser_halves(Words a, Words b) {
    return by_halves<std::uint16_t>(a, b,
                                    [](std::int64_t x, std::int64_t y) { return std::min(x, y); });
}

HWY_INLINE Words greater_halves(Words a, Words b) {
    return by_halves<std::uint16_t>(a, b,
                                    [](std::int64_t x, std::int64_t y) { return std::max(x, y); });
}

HWY_INLINE Words equal_halves(Words a, Words b) {
    return by_halves<std::uint16_t>(a, b,
                                    [](std::int64_t x, std::int64_t y) { return x == y ? -1 : 0; });
}

HWY_INLINE Words high_bytes(Words value) {
    return all(value.raw >> 8U & 0xff00ffU);
}

#else

template <class Half = std::uint16_t>
HWY_INLINE auto halves_of(Words value) {
    return hn::BitCast(hn::Repartition<Half, decltype(words)>(), value);
}

template <class Half>
HWY_INLINE Words high_products(Words a, Words b) {
    return hn::BitCast(words, hn::MulHigh(halves_of<Half>(a), halves_of<Half>(b)));
}

HWY_INLINE Words low_products(Words a, Words b) {
    return hn::BitCast(words, halves_of(a) * halves_of(b));
}

HWY_INLINE Words wrapped_sums(Words a, Words b) {
    return hn::BitCast(words, halves_of(a) + halves_of(b));
}

HWY_INLINE Words wrapped_differences(Words a, Words b) {
    return hn::BitCast(words, halves_of(a) - halves_of(b));
}

HWY_INLINE Words saturated_sums(Words a, Words b) {
    return hn::BitCast(words, hn::SaturatedAdd(halves_of(a), halves_of(b)));
}

HWY_INLINE Words saturated_differences(Words a, Words b) {
    return hn::BitCast(words, hn::SaturatedSub(halves_of(a), halves_of(b)));
}

HWY_INLINE Words lesser_halves(Words a, Words b) {
    return hn::BitCast(words, hn::Min(halves_of(a), halves_of(b)));
}

HWY_INLINE Words greater_halves(Words a, Words b) {
    return hn::BitCast(words, hn::Max(halves_of(a), halves_of(b)));
}

/// All ones where they are equal.
HWY_INLINE Words equal_halves(Words a, Words b) {
    return hn::BitCast(words, hn::VecFromMask(hn::Repartition<std::uint16_t, decltype(words)>(),
                                              halves_of(a) == halves_of(b)));
}

/// Shifts each half down by 8 bits.
HWY_INLINE Words high_bytes(Words value) {
    return hn::BitCast(words, hn::ShiftRight<8>(halves_of(value)));
}

#endif

/// The low half, in both.
HWY_INLINE Words doubled(Words value) {
#if HWY_TARGET == HWY_SCALAR
    return hn::OrAnd(hn::ShiftLeft<16>(value), value, all(0xffffU));
#elif HWY_TARGET == HWY_WASM
    return Words{wasm_i16x8_shuffle(value.raw, value.raw, 0, 0, 2, 2, 4, 4, 6, 6)};
#else
    alignas(16) static constexpr std::array<std::uint32_t, 4> order{0x01000100, 0x05040504,
                                                                    0x09080908, 0x0d0c0d0c};
    return hn::TableLookupBytes(value, hn::LoadDup128(words, order.data()));
#endif
}

/// The low half of one, and the high half of the other.
HWY_INLINE Words joined(Words low, Words high) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_SSSE3
    return hn::OrAnd(high & all(0xffff0000U), low, all(0xffffU));
#else
    return hn::BitCast(words, hn::OddEven(halves_of(high), halves_of(low)));
#endif
}

/// The mean of each channel, rounded up.
HWY_INLINE Words averaged(Words a, Words b) {
#if HWY_TARGET == HWY_SCALAR
    return (a | b) - hn::ShiftRight<1>((a ^ b) & all(0xfefefefeU));
#else
    return hn::BitCast(words,
                       hn::AverageRound(halves_of<std::uint8_t>(a), halves_of<std::uint8_t>(b)));
#endif
}

/// All four channels, from `from` at 0 to `to` at 256.
HWY_INLINE Words crossfade(Words from, Words to, Words weight) {
    const Words even = all(0xff00ffU);
    const Words more = doubled(weight);
    const Words less = all(0x1000100U) - more;
    const auto two = [&](Words a, Words b) HWY_ATTR {
        return low_products(a & even, less) + low_products(b & even, more);
    };
    return hn::OrAnd(hn::AndNot(even, two(hn::ShiftRight<8>(from), hn::ShiftRight<8>(to))),
                     hn::ShiftRight<8>(two(from, to)), even);
}

/// Adds light to a colour, saturating: red and blue from the halves of `red_blue`, and `green`.
/// Clears the top byte.
HWY_INLINE Words brightened(Words color, Words red_blue, Words green) {
    const Words most = all(0xff00ffU);
    return lesser_halves(saturated_sums(color & most, red_blue), most) |
           hn::ShiftLeft<8>(
               lesser_halves(saturated_sums(hn::ShiftRight<8>(color) & most, green), all(0xffU)));
}

HWY_INLINE Words brightened(Words color, Words more) {
    return brightened(color, more & all(0xff00ffU), hn::ShiftRight<8>(more) & all(0xffU));
}

/// A colour's opacity, from 0 to 256.
HWY_INLINE Words weight_of_alpha(Words color) {
    return hn::ShiftRight<24>(color) + hn::ShiftRight<31>(color);
}

/// Multiplies a colour by light, where 1024 means 1, and clips it. Clears the top byte.
HWY_INLINE Words tinted_linearly(Words color, Words red_blue, Words green) {
    const Words most = all(0xff00ffU);
    const Words outer = high_products<std::uint16_t>(hn::ShiftLeft<6>(color & most), red_blue);
    const Words middle =
        high_products<std::uint16_t>(hn::ShiftRight<2>(color & all(0xff00U)), green);
    return lesser_halves(outer, most) | hn::ShiftLeft<8>(lesser_halves(middle, most));
}

/// The shoulder of the tone curve, in the low half. What `lit` has over the material's `own` value
/// closes the gap to white as a fourth power does. So light up to 1 is left exactly as it is, and
/// pale materials keep their detail.
HWY_INLINE Words rolled_off(Words lit, Words own) {
    constexpr std::uint32_t excess_for_white = 400;
    const Words excess = lesser_halves(saturated_differences(lit, own), all(excess_for_white));
    const Words left = all(0xffffU) - low_products(excess, all(0xffff / excess_for_white));
    const Words square = high_products<std::uint16_t>(left, left);
    const Words gap =
        high_products<std::uint16_t>(high_products<std::uint16_t>(square, square), all(255U) - own);
    return lesser_halves(lit, all(255U) - gap);
}

/// As tinted_linearly(), but light over 1 rolls off instead of clipping. The brightest channel
/// follows the curve. The others keep the hue, and pale as more is lost.
HWY_INLINE Words tinted(Words color, Words red_blue, Words green) {
    const Words own_outer = color & all(0xff00ffU);
    const Words own_middle = hn::ShiftRight<8>(color) & all(0xffU);
    const Words outer = high_products<std::uint16_t>(hn::ShiftLeft<6>(own_outer), red_blue);
    const Words middle = high_products<std::uint16_t>(hn::ShiftLeft<6>(own_middle), green);
    const Words excess =
        saturated_differences(greater_halves(red_blue, green), all(1024U * 0x10001U));
    if (hn::AllTrue(words, excess == hn::Zero(words))) {
        return outer | hn::ShiftLeft<8>(middle);
    }
    const auto brightest = [](Words two, Words one) LINTEL_INLINE_LAMBDA {
        return greater_halves(greater_halves(two & all(0xffffU), hn::ShiftRight<16>(two)), one);
    };
    const Words peak = brightest(outer, middle);
    const Words rolled = rolled_off(peak, brightest(own_outer, own_middle));
    const auto whole = [](Words value) LINTEL_INLINE_LAMBDA {
        return hn::ConvertTo(floats, hn::BitCast(ints, value));
    };
    const Floats kept = whole(rolled) / greater(whole(peak), all(1.0F));
    const Words gain =
        doubled(hn::BitCast(words, truncated(kept * (kept * all(16384.0F) + all(16384.0F)))));
    const auto channels = [&](Words lit) LINTEL_INLINE_LAMBDA {
        const Words under_peak = wrapped_differences(doubled(peak), lit);
        return saturated_differences(
            doubled(rolled),
            high_products<std::uint16_t>(wrapped_sums(under_peak, under_peak), gain));
    };
    return channels(outer) | hn::ShiftLeft<8>(channels(middle) & all(0xffU));
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
