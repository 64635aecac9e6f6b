// Arithmetic on the two 16-bit halves of each lane. Coloured light is two words: red and blue in
// one, and green in the other.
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

HWY_INLINE Words wrapped_sums(Words a, Words b) {
    return by_halves<std::uint16_t>(a, b, [](std::int64_t x, std::int64_t y) { return x + y; });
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

#else

template <class Half = std::uint16_t>
HWY_INLINE auto halves_of(Words value) {
    return hn::BitCast(hn::Repartition<Half, decltype(words)>(), value);
}

template <class Half>
HWY_INLINE Words high_products(Words a, Words b) {
    return hn::BitCast(words, hn::MulHigh(halves_of<Half>(a), halves_of<Half>(b)));
}

HWY_INLINE Words wrapped_sums(Words a, Words b) {
    return hn::BitCast(words, halves_of(a) + halves_of(b));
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

#endif

/// The low half, in both.
HWY_INLINE Words doubled(Words value) {
    return hn::OrAnd(hn::ShiftLeft<16>(value), value, all(0xffffU));
}

/// A colour under light where 1024 leaves it as it is. Clears the top byte.
HWY_INLINE Words tinted(Words color, Words red_blue, Words green) {
    const Words most = all(0xff00ffU);
    const Words outer = high_products<std::uint16_t>(hn::ShiftLeft<6>(color & most), red_blue);
    const Words middle =
        high_products<std::uint16_t>(hn::ShiftRight<2>(color & all(0xff00U)), green);
    return lesser_halves(outer, most) | hn::ShiftLeft<8>(lesser_halves(middle, most));
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
