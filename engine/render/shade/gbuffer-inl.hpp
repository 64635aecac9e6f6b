// Overwrites some of a row's lit pixels: G-buffer surfaces and projected decals.
#if defined(LINTEL_GBUFFER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_GBUFFER_INL
#undef LINTEL_GBUFFER_INL
#else
#define LINTEL_GBUFFER_INL
#endif

#include "render/shade/fetch-inl.hpp"
#include "render/shade/spans-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// `job` is passed by value, for the same reason as in blend_decals.
HWY_NOINLINE void apply_gbuffer_row(const Row& row, const FetchJob job) {
    const Pixel* const albedo = row.albedo;
    const Pixel* const emissive = row.emissive;
    for (std::size_t i = 0; i + 1 < row.spans.size(); ++i) {
        const Surface& surface = *row.spans[i].surface;
        const int first = row.spans[i].x;
        const int end = row.spans[i + 1].x;
        for (int x = first; surface.is_recolored && x < end; x += lanes) {
            const Words lit = lit_texel(job, hn::LoadU(words, albedo + x), x);
            store_within(brightened(lit, hn::LoadU(words, emissive + x)), words, job.color, x, end);
        }
        const bool highlights =
            surface.is_in_gbuffer && !surface.is_recolored && surface.lit->parameters->shine > 0;
        for (int x = first; highlights && x < end; x += lanes) {
            store_within(brightened(load_within(job.color, x, end), hn::LoadU(words, emissive + x)),
                         words, job.color, x, end);
        }
    }
}

HWY_NOINLINE void paint_row(const Pixel* paint, PixelRun run, const FetchJob job) {
    for (int x = run.from; x < run.to; x += lanes) {
        const Words color =
            painted_over(load_within(job.color, x, job.width), hn::LoadU(words, paint + x),
                         hn::LoadU(words, job.lights + x), hn::LoadU(words, job.greens + x));
        store_within(color, words, job.color, x, run.to);
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
