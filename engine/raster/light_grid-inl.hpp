// Reads a grid of light samples, with bilinear filtering.
#if defined(LINTEL_LIGHT_GRID_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_LIGHT_GRID_INL
#undef LINTEL_LIGHT_GRID_INL
#else
#define LINTEL_LIGHT_GRID_INL
#endif

#include "core/gather-inl.hpp"
#include "core/halves-inl.hpp"
#include "raster/shading.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Coloured light, in 16-bit halves where 1024 means 1.
struct LightWords {
    Words red_blue;
    Words green;
};

/// The halves must differ by less than 2^14. `weight` is out of 2^15, in both halves.
HWY_INLINE Words mixed_halves(Words from, Words to, Words weight) {
    const Words change = wrapped_differences(to, from);
    return wrapped_sums(from, high_products<std::int16_t>(wrapped_sums(change, change), weight));
}

/// The weight for a place that is in 256ths of a cell.
HWY_INLINE Words weight_in_cell(Ints at) {
    return doubled(hn::ShiftLeft<7>(hn::BitCast(words, at) & all(255U)));
}

/// `s` and `t` are in 256ths of a cell, and short of the last column and row.
HWY_INLINE LightWords light_in_grid(const LightSample* samples, int width, Ints s, Ints t) {
    alignas(64) std::array<std::int32_t, lanes> indices;
    hn::Store(hn::ShiftLeft<1>(hn::ShiftRight<8>(t) * all(width) + hn::ShiftRight<8>(s)), ints,
              indices.data());
    const std::array upper = gathered_fours(&samples->red_blue, indices.data());
    const std::array lower = gathered_fours(&samples[width].red_blue, indices.data());
    const Words across = weight_in_cell(s);
    const Words down = weight_in_cell(t);
    // The greens of both columns share a word, so that they are mixed down together.
    const Words greens = mixed_halves(upper[1] | hn::ShiftLeft<16>(upper[3]),
                                      lower[1] | hn::ShiftLeft<16>(lower[3]), down);
    return {mixed_halves(mixed_halves(upper[0], lower[0], down),
                         mixed_halves(upper[2], lower[2], down), across),
            mixed_halves(greens & all(0xffffU), hn::ShiftRight<16>(greens), across)};
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
