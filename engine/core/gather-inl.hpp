// SIMD gathers (one address for each lane), built from plain loads, which are faster than the
// gather instruction.
#if defined(LINTEL_GATHER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_GATHER_INL
#undef LINTEL_GATHER_INL
#else
#define LINTEL_GATHER_INL
#endif

#include "core/lanes-inl.hpp"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

HWY_INLINE Words gathered(const std::uint32_t* values, const std::int32_t* indices) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
    constexpr hn::CappedTag<std::uint32_t, 8> eight;
    const auto pair = [&](int lane) LINTEL_INLINE_LAMBDA {
        std::uint64_t both = 0;
        std::memcpy(&both, indices + lane, sizeof both);
        return _mm256_blend_epi32(hn::Set(eight, values[both & 0xffffffffU]).raw,
                                  hn::Set(eight, values[both >> 32U]).raw, 0xaa);
    };
    const auto from = [&](int lane) LINTEL_INLINE_LAMBDA {
        return hn::Vec<decltype(eight)>{
            _mm256_blend_epi32(_mm256_blend_epi32(pair(lane), pair(lane + 2), 0xcc),
                               _mm256_blend_epi32(pair(lane + 4), pair(lane + 6), 0xcc), 0xf0)};
    };
#if HWY_TARGET == HWY_AVX3
    return hn::Combine(words, from(8), from(0));
#else
    return from(0);
#endif
#elif HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_SSSE3
    const auto at = [&](int lane) { return static_cast<int>(values[indices[lane]]); };
    return Words{_mm_setr_epi32(at(0), at(1), at(2), at(3))};
#elif HWY_TARGET == HWY_WASM
    v128_t result = wasm_v128_load32_zero(values + indices[0]);
    result = wasm_v128_load32_lane(values + indices[1], result, 1);
    result = wasm_v128_load32_lane(values + indices[2], result, 2);
    return Words{wasm_v128_load32_lane(values + indices[3], result, 3)};
#else
    return hn::GatherIndex(words, values, hn::LoadU(ints, indices));
#endif
}

HWY_INLINE Words gathered(const std::uint32_t* values, Ints index) {
    alignas(64) std::array<std::int32_t, lanes> indices;
    hn::Store(index, ints, indices.data());
    return gathered(values, indices.data());
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE std::array<Words, 2> gathered_pairs(const std::uint32_t* values,
                                               const std::int32_t* indices) {
    return {all(values[*indices]), all(values[*indices + 1])};
}

HWY_INLINE std::array<Words, 4> gathered_fours(const std::uint32_t* values,
                                               const std::int32_t* indices) {
    const std::uint32_t* const at = values + *indices;
    return {all(at[0]), all(at[1]), all(at[2]), all(at[3])};
}

#else

/// A vector of groups of `size` words, from every `stride`-th index.
template <std::size_t size, std::size_t stride, class Tag>
HWY_INLINE hn::Vec<Tag> groups_from(Tag tag, const std::uint32_t* values,
                                    const std::int32_t* indices) {
    constexpr std::size_t count = hn::MaxLanes(Tag()) / size;
    if constexpr (count == 1) {
        return hn::LoadU(tag, values + static_cast<std::uint32_t>(*indices));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag,
                           groups_from<size, stride>(half, values, indices + stride * count / 2),
                           groups_from<size, stride>(half, values, indices));
    }
}

/// The words at each index and after it, for little more than the cost of one.
HWY_INLINE std::array<Words, 2> gathered_pairs(const std::uint32_t* values,
                                               const std::int32_t* indices) {
    const Words low = groups_from<2, 1>(words, values, indices);
    const Words high = groups_from<2, 1>(words, values, indices + lanes / 2);
    return {hn::ConcatEven(words, high, low), hn::ConcatOdd(words, high, low)};
}

HWY_INLINE std::array<Words, 4> gathered_fours(const std::uint32_t* values,
                                               const std::int32_t* indices) {
    const auto zipped = [](auto tag, Words a, Words b) LINTEL_INLINE_LAMBDA {
        return std::array{
            hn::BitCast(words, hn::InterleaveLower(tag, hn::BitCast(tag, a), hn::BitCast(tag, b))),
            hn::BitCast(words, hn::InterleaveUpper(tag, hn::BitCast(tag, a), hn::BitCast(tag, b)))};
    };
    const auto of_lane = [&](int lane) LINTEL_INLINE_LAMBDA {
        return groups_from<4, 4>(words, values, indices + lane);
    };
    const hn::Repartition<std::uint64_t, decltype(words)> pairs;
    const auto low = zipped(words, of_lane(0), of_lane(1));
    const auto high = zipped(words, of_lane(2), of_lane(3));
    const auto first = zipped(pairs, low[0], high[0]);
    const auto last = zipped(pairs, low[1], high[1]);
    return {first[0], first[1], last[0], last[1]};
}

#endif

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
