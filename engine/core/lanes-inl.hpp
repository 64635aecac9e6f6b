// Short names for Highway's vectors, shared by all kernels and included once for each target.
//
// Kernels use only +, -, *, /, min, max and integer operations, which give the same bits on every
// instruction set, and never let the number of lanes change a value.
#if defined(LINTEL_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_LANES_INL
#undef LINTEL_LANES_INL
#else
#define LINTEL_LANES_INL
#endif

#include "core/simd.hpp"

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#if HWY_ARCH_X86_64
#include <emmintrin.h>
#endif

/// For a lambda that is the body of a kernel's loop.
#undef LINTEL_INLINE_LAMBDA
#define LINTEL_INLINE_LAMBDA HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, max_lanes> floats;
constexpr hn::CappedTag<std::int32_t, max_lanes> ints;
constexpr hn::CappedTag<std::uint32_t, max_lanes> words;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

using Floats = decltype(hn::Zero(floats));
using Ints = decltype(hn::Zero(ints));
using Words = decltype(hn::Zero(words));

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE Ints all(std::int32_t value) {
    return hn::Set(ints, value);
}

HWY_INLINE Words all(std::uint32_t value) {
    return hn::Set(words, value);
}

/// 0, 1, 2 and so on.
HWY_INLINE Floats lane_numbers() {
    alignas(64) static constexpr std::array<float, max_lanes> numbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                                      8, 9, 10, 11, 12, 13, 14, 15};
    return hn::Load(floats, numbers.data());
}

/// Prepares lane numbers for permuted(). In WebAssembly, Highway 1.0 would go byte by byte.
template <class Tag, class Numbers>
HWY_INLINE auto permutation([[maybe_unused]] Tag tag, Numbers numbers) {
#if HWY_TARGET == HWY_WASM
    return hn::BitCast(words, numbers) * all(0x04040404U) + all(0x03020100U);
#else
    return hn::IndicesFromVec(tag, numbers);
#endif
}

template <class Vector, class Permutation>
HWY_INLINE Vector permuted(Vector vector, Permutation order) {
#if HWY_TARGET == HWY_WASM
    return hn::BitCast(hn::DFromV<Vector>(),
                       Words{wasm_i8x16_swizzle(hn::BitCast(words, vector).raw, order.raw)});
#else
    return hn::TableLookupLanes(vector, order);
#endif
}

template <class Vector>
HWY_INLINE Vector clamped(Vector value, Vector low, Vector high) {
    return hn::Min(hn::Max(value, low), high);
}

#if HWY_TARGET == HWY_SCALAR
/// Max and min with the NaN behaviour of x86's vectors. Highway's scalar ones branch on NaN.
HWY_INLINE Floats greater(Floats a, Floats b) {
    return all(a.raw > b.raw ? a.raw : b.raw);
}

HWY_INLINE Floats lesser(Floats a, Floats b) {
    return all(a.raw < b.raw ? a.raw : b.raw);
}
#elif HWY_ARCH_ARM
/// The same. NEON's own give the other argument for a NaN, and take 0 to be more than -0.
HWY_INLINE Floats greater(Floats a, Floats b) {
    return hn::IfThenElse(a > b, a, b);
}

HWY_INLINE Floats lesser(Floats a, Floats b) {
    return hn::IfThenElse(a < b, a, b);
}
#else
HWY_INLINE Floats greater(Floats a, Floats b) {
    return hn::Max(a, b);
}

HWY_INLINE Floats lesser(Floats a, Floats b) {
    return hn::Min(a, b);
}
#endif

HWY_INLINE Floats clamped(Floats value, Floats low, Floats high) {
    return lesser(greater(value, low), high);
}

/// Adding this to a float below 2^22 rounds it and leaves the integer in the low bits.
constexpr float rounding_bias = 0x1.8p23F;

HWY_INLINE Ints rounded(Floats value) {
    return hn::BitCast(ints, value + all(rounding_bias)) - hn::BitCast(ints, all(rounding_bias));
}

/// Rounds toward zero. A value out of range, or NaN, gives the lowest integer. That is what x86
/// does in one instruction, which Highway's ConvertTo follows with three more to saturate.
HWY_INLINE Ints truncated(Floats value) {
#if HWY_TARGET == HWY_AVX3
    return Ints{_mm512_maskz_cvttps_epi32(0xffff, value.raw)};
#elif HWY_TARGET == HWY_AVX2
    return Ints{_mm256_cvttps_epi32(value.raw)};
#elif HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_SSSE3
    return Ints{_mm_cvttps_epi32(value.raw)};
#elif HWY_TARGET == HWY_SCALAR && HWY_ARCH_X86_64
    return all(_mm_cvttss_si32(_mm_set_ss(value.raw)));
#else
    const Floats in_range = hn::IfThenElse(hn::Abs(value) < all(0x1p31F), value, all(-0x1p31F));
    return hn::ConvertTo(ints, in_range);
#endif
}

/// The low 32 bits of its whole part, or 0 if that is out of all range.
HWY_INLINE std::uint32_t wrapped(float value) {
#if HWY_ARCH_X86_64
    return static_cast<std::uint32_t>(_mm_cvttss_si64(_mm_set_ss(value)));
#else
    return std::abs(value) < 0x1p63F ? static_cast<std::uint32_t>(static_cast<std::int64_t>(value))
                                     : 0;
#endif
}

/// Stores those lanes of a vector for pixels x onward that fall in [0, end).
template <class Tag, class Vector, class Value>
HWY_INLINE void store_within(Vector vector, Tag tag, Value* row, int x, int end) {
    if (HWY_LIKELY(x >= 0 && x + lanes <= end)) {
        hn::StoreU(vector, tag, row + x);
    } else {
        alignas(64) std::array<Value, max_lanes> values{};
        hn::Store(vector, tag, values.data());
        const int first = std::max(x, 0);
        std::copy(values.data() + (first - x), values.data() + std::min(end - x, lanes),
                  row + first);
    }
}

/// The other lanes' pixels must be this thread's too: they may be written back as they are.
HWY_INLINE void store_masked(Words color, hn::Mask<decltype(words)> mask, std::uint32_t* pixels) {
#if HWY_TARGET == HWY_AVX3
    hn::BlendedStore(color, mask, words, pixels);
#else
    hn::StoreU(hn::IfThenElse(mask, color, hn::LoadU(words, pixels)), words, pixels);
#endif
}

/// The other lanes are zero. x is in [0, end).
HWY_INLINE Words load_within(const std::uint32_t* row, int x, int end) {
    if (HWY_LIKELY(x + lanes <= end)) {
        return hn::LoadU(words, row + x);
    }
    alignas(64) std::array<std::uint32_t, max_lanes> values{};
    std::copy(row + x, row + end, values.data());
    return hn::Load(words, values.data());
}

/// One bit for each lane of a comparison of Ints.
template <class Mask>
HWY_INLINE unsigned bits_of(Mask mask) {
#if HWY_TARGET == HWY_AVX3
    return mask.raw;
#elif HWY_TARGET == HWY_WASM
    return wasm_i32x4_bitmask(mask.raw);
#else
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(ints, mask, bytes.data());
    return unsigned{bytes[0]} | unsigned{bytes[1]} << 8U;
#endif
}

/// The bits of the first `count` lanes.
HWY_INLINE unsigned first_lanes(int count) {
    return (1U << static_cast<unsigned>(count < lanes ? count : lanes)) - 1;
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
