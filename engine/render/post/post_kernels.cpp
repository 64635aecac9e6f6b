// Brightens, compares and stretches rows. Highway compiles this file once for each instruction set.
#include "render/post/post_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/post/post_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/halves-inl.hpp"

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {
namespace {

void brighten(std::span<Pixel> row, double brightness) {
    const Words even = all(0xff00ffU);
    const Words gain = doubled(
        all(static_cast<std::uint32_t>(std::lround(std::abs(brightness - 1) * 0x10000 / 255))));
    const auto curve = [&](Words value) LINTEL_INLINE_LAMBDA {
        const Words change = high_products<std::uint16_t>(low_products(value, even - value), gain);
        return brightness > 1 ? value + change : value - change;
    };
    const int width = static_cast<int>(row.size());
    for (int x = 0; x < width; x += lanes) {
        const Words color = load_within(row.data(), x, width);
        store_within(curve(color & even) | hn::ShiftLeft<8>(curve(high_bytes(color))), words,
                     row.data(), x, width);
    }
}

/// Whether any colour channel differs by more than the threshold.
HWY_INLINE unsigned contrasts(Words a, Words b) {
    constexpr std::uint32_t threshold = 24;
#if HWY_TARGET == HWY_SCALAR
    const auto differs = [&](unsigned shift) {
        return ((a.raw >> shift & 255U) - (b.raw >> shift & 255U) + threshold) > 2 * threshold;
    };
    return differs(0) || differs(8) || differs(16) ? 1 : 0;
#else
    const auto first = halves_of<std::uint8_t>(a);
    const auto second = halves_of<std::uint8_t>(b);
    const auto excess =
        hn::SaturatedSub(hn::SaturatedSub(first, second) | hn::SaturatedSub(second, first),
                         halves_of<std::uint8_t>(all(opaque | threshold * 0x10101U)));
    return bits_of(hn::BitCast(ints, excess) > hn::Zero(ints));
#endif
}

void find_edges(std::span<const Pixel> row, const Pixel* next_row, std::uint64_t* beside,
                std::uint64_t* under) {
    const auto compare = [&](const Pixel* own, const Pixel* lower) LINTEL_INLINE_LAMBDA {
        std::array<std::uint64_t, 2> bits{};
        for (int i = 0; i < 64; i += lanes) {
            const Words color = hn::LoadU(words, own + i);
            bits[0] |= std::uint64_t{contrasts(color, hn::LoadU(words, own + i + 1))} << i;
            bits[1] |= std::uint64_t{contrasts(color, hn::LoadU(words, lower + i))} << i;
        }
        *beside++ = bits[0];
        *under++ = bits[1];
    };
    std::size_t x = 0;
    for (; x + 64 < row.size(); x += 64) {
        compare(&row[x], next_row + x);
    }
    std::array<Pixel, 65> own;
    own.fill(row.back());
    std::array lower = own;
    std::copy_n(&row[x], row.size() - x, own.begin());
    std::copy_n(next_row + x, row.size() - x, lower.begin());
    compare(own.data(), lower.data());
}

void enlarge(std::span<const Pixel> upper, const Pixel* lower, unsigned down, std::span<Pixel> row,
             Pixel* scratch) {
    const int narrow = static_cast<int>(upper.size());
    const int wide = static_cast<int>(row.size());
    for (int x = 0; x < narrow; x += lanes) {
        hn::StoreU(crossfade(load_within(upper.data(), x, narrow), load_within(lower, x, narrow),
                             all(down)),
                   words, scratch + 1 + x);
    }
    scratch[0] = scratch[1];
    scratch[narrow + 1] = scratch[narrow];

    // In 65,536ths of the scratch's pixels.
    const auto step = static_cast<std::int32_t>((std::int64_t{narrow} << 16) / wide);
    const Ints offsets = truncated(lane_numbers()) * all(step);
    for (int x = 0, at = 0x8000 + step / 2; x < wide; x += lanes, at += lanes * step) {
        const Words place = hn::BitCast(words, offsets + all(at & 0xffff));
        const auto order = permutation(words, hn::ShiftRight<16>(place));
        const Pixel* const first = scratch + (at >> 16);
        store_within(crossfade(permuted(hn::LoadU(words, first), order),
                               permuted(hn::LoadU(words, first + 1), order),
                               hn::ShiftRight<8>(place) & all(255U)),
                     words, row.data(), x, wide);
    }
}

PostKernels all_post_kernels() {
    return {brighten, find_edges, enlarge};
}

} // namespace
} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lintel {

HWY_EXPORT(all_post_kernels);

PostKernels post_kernels(InstructionSet set) {
    return HWY_DISPATCH_TABLE(all_post_kernels)[dispatch_slot(set)]();
}

} // namespace lintel
#endif
