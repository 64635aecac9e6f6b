// The second pass: from a row's texel indices to lit pixels.
#if defined(LINTEL_FETCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_FETCH_INL
#undef LINTEL_FETCH_INL
#else
#define LINTEL_FETCH_INL
#endif

#include "core/halves-inl.hpp"
#include "raster/texels-inl.hpp"
#include "render/shade/shade.hpp"

#include <algorithm>
#include <bit>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Vectors start `lead` pixels before the row, where the frame's memory is aligned.
struct FetchJob {
    const Pixel* texels;
    const std::int32_t* indices; ///< Readable from the vector before the row to the one after.
    const std::uint32_t* lights;
    Pixel* color;
    int lead;
    int width;
    const std::uint32_t* greens; ///< If the light is coloured. Then `lights` has its red and blue.
};

template <bool is_colored>
HWY_INLINE Words lit_texel(const FetchJob& job, Words texel, int x) {
    const Words light = hn::LoadU(words, job.lights + x);
    return is_colored ? tinted(texel, light, hn::LoadU(words, job.greens + x))
                      : scaled(texel, light);
}

template <bool is_colored>
HWY_INLINE void light_and_store(const FetchJob& job, Words texel, int x) {
    store_within(lit_texel<is_colored>(job, texel, x), words, job.color, x, job.width);
}

#if HWY_TARGET == HWY_AVX3

// A gather costs more than all the rest of a pixel's arithmetic, and at high resolutions most
// pixels repeat the texel on their left. So only the indices that differ from their neighbours
// are gathered, and the texels are then spread back over the row by permutes.

/// For eight lanes' bits: byte i counts the bits from 0 to i.
constexpr std::array<std::uint64_t, 256> running_counts = [] {
    std::array<std::uint64_t, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
        for (unsigned lane = 0; lane < 8; ++lane) {
            const auto count = static_cast<std::uint64_t>(std::popcount(bits & ((2U << lane) - 1)));
            table[bits] |= count << (8 * lane);
        }
    }
    return table;
}();

/// A shuffle that copies byte 7 to the eight after it, and clears the rest.
alignas(16) constexpr std::array<std::uint8_t, 16> carry_to_high_lanes{
    128, 128, 128, 128, 128, 128, 128, 128, 7, 7, 7, 7, 7, 7, 7, 7};

/// Lists each run's index once, and marks where runs start. Returns the number of runs.
HWY_INLINE int list_runs(const FetchJob& job, std::int32_t* runs, std::uint32_t* starts) {
    int count = 0;
    for (int x = -job.lead; x < job.width; x += lanes) {
        __builtin_prefetch(job.color + std::max(x, 0), 1); // So that the last pass need not wait.
        const Ints index = hn::Load(ints, job.indices + x);
        const auto starts_run = index != hn::LoadU(ints, job.indices + x - 1);
        // Highway's own form stores by an instruction that is very slow on Zen 4.
        const Ints packed{_mm512_mask_compress_epi32(index.raw, starts_run.raw, index.raw)};
        hn::StoreU(packed, ints, runs + count);
        *starts++ = bits_of(starts_run);
        count += std::popcount(bits_of(starts_run));
    }
    return count;
}

/// Replaces indices with their texels. Plain loads are faster than the gather instruction.
HWY_INLINE void fetch_runs(const Pixel* texels, std::uint32_t* runs, int count) {
    constexpr int batch = 8;
    std::fill_n(runs + count, batch, 0);
    for (int i = 0; i < count; i += batch) {
        HWY_UNROLL(8)
        for (int k = 0; k < batch; ++k) {
            Pixel texel = texels[runs[i + k]];
            asm("" : "+r"(texel)); // Keeps the compiler from making a gather of it again.
            runs[i + k] = texel;
        }
    }
}

/// For each lane, how many runs have started after lane 0.
HWY_INLINE Words ranks_of(unsigned starts) {
    const hn::Rebind<std::uint8_t, decltype(words)> bytes;
    const hn::Repartition<std::uint64_t, decltype(bytes)> eights;
    const hn::Full64<std::uint64_t> one;
    const auto low = hn::Load(one, &running_counts[starts & 0xfeU]);
    const auto both = hn::Combine(eights, hn::Load(one, &running_counts[starts >> 8U]), low);
    const auto carried = hn::TableLookupBytesOr0(hn::BitCast(bytes, both),
                                                 hn::Load(bytes, carry_to_high_lanes.data()));
    return hn::PromoteTo(words, hn::BitCast(bytes, both) + carried);
}

template <bool is_colored>
HWY_INLINE void fetch_and_light(const FetchJob& job, RowBuffers& buffers) {
    std::uint32_t* run = buffers.runs();
    const std::uint32_t* starts = buffers.run_starts();
    fetch_runs(job.texels, run,
               list_runs(job, reinterpret_cast<std::int32_t*>(run), buffers.run_starts()));
    for (int x = -job.lead; x < job.width; x += lanes) {
        const unsigned bits = *starts++;
        const Words nearby = hn::LoadU(words, run - 1 + (bits & 1U));
        const Words texel = hn::TableLookupLanes(nearby, hn::IndicesFromVec(words, ranks_of(bits)));
        light_and_store<is_colored>(job, texel, x);
        run += std::popcount(bits);
    }
}

#else

template <bool is_colored>
HWY_INLINE void fetch_and_light(const FetchJob& job, RowBuffers& /*buffers*/) {
    for (int x = -job.lead; x < job.width; x += lanes) {
        const Words texel = gathered(job.texels, job.indices + x);
        light_and_store<is_colored>(job, texel, x);
    }
}

#endif

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
