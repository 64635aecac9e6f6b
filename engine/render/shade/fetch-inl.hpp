// The second shading pass: fetches and lights a row's texels from their indices. Like the first, it
// goes from left to right and overruns the end of each run.
#if defined(LINTEL_FETCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_FETCH_INL
#undef LINTEL_FETCH_INL
#else
#define LINTEL_FETCH_INL
#endif

#include "core/halves-inl.hpp"
#include "raster/texels-inl.hpp"
#include "render/shade/level_lists-inl.hpp"
#include "render/shade/shade.hpp"

#include <algorithm>
#include <bit>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// A row of pixels, and what may yet be laid over them.
struct FetchJob {
    const Pixel* texels;
    const std::uint32_t* lights; ///< Red and blue, if the light is coloured.
    const std::uint32_t* greens;
    Pixel* color;
    int width;
};

HWY_INLINE Words lit_texel(const FetchJob& job, Words texel, std::ptrdiff_t x) {
    return tinted(texel, hn::LoadU(words, job.lights + x), hn::LoadU(words, job.greens + x));
}

/// Fetches texels and scales them by brightness. Coloured light is applied later, by light_row().
template <bool has_light_buffer>
HWY_INLINE void fetch(const Pixel* texels, const std::int32_t* indices, const std::uint32_t* lights,
                      PixelRun run, Pixel* colors) {
    for (std::ptrdiff_t i = run.from; i < run.to; i += lanes) {
        const Words texel = gathered(texels, indices + i);
        hn::StoreU(has_light_buffer ? texel : scaled(texel, hn::LoadU(words, lights + i)), words,
                   colors + i);
    }
}

template <int count>
HWY_INLINE void fill_pixels(Pixel color, Pixel* pixels) {
#if HWY_TARGET == HWY_SCALAR
    std::fill_n(pixels, count, color);
#else
    constexpr hn::CappedTag<Pixel, std::min(std::size_t{count}, std::size_t{8})> some;
    for (std::size_t i = 0; i < count; i += hn::MaxLanes(some)) {
        hn::StoreU(hn::Set(some, color), some, pixels + i);
    }
#endif
}

/// Each texel is written as wide as the widest, and the next covers what was too much.
template <int widest>
HWY_INLINE void spread(const Pixel* colors, const std::int32_t* starts, int count, Pixel* pixels) {
#pragma GCC unroll 4
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        fill_pixels<widest>(colors[i], pixels + starts[i]);
    }
}

HWY_INLINE void spread(const RowPlan& plan, const Listed& listed, Pixel* pixels) {
    const Pixel* const colors = plan.lights + listed.first;
    const std::int32_t* const starts = plan.starts + listed.first;
    if (listed.count == 0) {
        return;
    }
    if (listed.widest == 0) {
        return spread_level(listed, colors, pixels);
    }
    if (listed.widest <= 4) {
        return spread<4>(colors, starts, listed.count, pixels);
    }
    if (listed.widest <= 8) {
        return spread<8>(colors, starts, listed.count, pixels);
    }
    if (listed.widest <= 16) {
        return spread<16>(colors, starts, listed.count, pixels);
    }
    for (int i = 0; i < listed.count; ++i) {
        const int end = i + 1 < listed.count ? starts[i + 1] : listed.run.to;
        for (std::ptrdiff_t x = starts[i]; x < end; x += 16) {
            fill_pixels<16>(colors[i], pixels + x);
        }
    }
}

/// Writes up to row_overrun pixels too many.
template <bool has_light_buffer>
HWY_INLINE void fetch_row(const Pixel* texels, const RowState& row, const RowPlan& plan, int width,
                          Pixel* pixels) {
    hn::StoreU(hn::Zero(ints), ints, plan.indices + plan.texels);
    fetch<has_light_buffer>(texels, plan.indices, plan.lights, {0, plan.texels}, plan.lights);
    int x = 0;
    for (const Listed& listed : std::span(plan.listed, plan.end)) {
        if (x < listed.run.from) {
            // The overrun needs valid indices, but may reach those of the next run.
            const Ints next = hn::LoadU(ints, row.indices + listed.run.from);
            hn::StoreU(hn::Zero(ints), ints, row.indices + listed.run.from);
            fetch<has_light_buffer>(texels, row.indices, row.lights, {x, listed.run.from}, pixels);
            hn::StoreU(next, ints, row.indices + listed.run.from);
        }
        spread(plan, listed, pixels);
        x = listed.run.to;
    }
    hn::StoreU(hn::Zero(ints), ints, row.indices + width);
    fetch<has_light_buffer>(texels, row.indices, row.lights, {x, width}, pixels);
}

template <bool rolls_off>
HWY_INLINE void light_row(const FetchJob job) {
    const auto lit_at = [&](int x) LINTEL_INLINE_LAMBDA {
        const Words texel = load_within(job.color, x, job.width);
        return rolls_off ? lit_texel(job, texel, x)
                         : tinted_linearly(texel, hn::LoadU(words, job.lights + x),
                                           hn::LoadU(words, job.greens + x));
    };
    int x = 0;
    for (; x + lanes <= job.width; x += lanes) {
        hn::StoreU(lit_at(x), words, job.color + x);
    }
    if (x < job.width) {
        store_within(lit_at(x), words, job.color, x, job.width);
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
