// Blends decals over a row's pixels, under the same light and before any fog.
#if defined(LINTEL_DECALS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_DECALS_INL
#undef LINTEL_DECALS_INL
#else
#define LINTEL_DECALS_INL
#endif

#include "render/shade/fetch-inl.hpp"
#include "render/shade/spans-inl.hpp"

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

enum class DecalLight : std::uint8_t {
    ambient,
    /// The row is yet to be lit. A dark decal under a bright light then keeps the light's hue,
    /// which it would not if it darkened a colour that had rolled off toward white.
    later,
    of_gbuffer ///< The row is lit, and only the G-buffer's surfaces are left.
};

template <DecalLight light>
HWY_INLINE void blend_decal_run(const RowState& row, const FetchJob& job, const ScreenDecal& decal,
                                const Surface& surface, PixelRun run) {
    const Ramp w(surface.w, row.y);
    const Ramp u(decal.u, row.y);
    const Ramp v(decal.v, row.y);
    const Ramp kept(decal.kept, row.y);
    const float middle = static_cast<float>(run.from + run.to) / 2 + row.left;
    const Mipmap mipmap = decal.mipmaps[mip_level_at(decal.sharpness, w, middle)];
    const Floats zero = all(0.0F);
    const Floats past = all(static_cast<float>(run.to) + row.left);
    Floats x = centres_from(row, run.from);
    for (int i = run.from; i < run.to; i += lanes, x = x + all(float{lanes})) {
        const Floats depth = all(1.0F) / hn::Max(ramp_at(w, x), all(least_inverse_depth));
        const Floats across = ramp_at(u, x) * depth;
        const Floats down = ramp_at(v, x) * depth;
        const auto is_inside =
            hn::And(hn::And(hn::Min(hn::Min(across, down), ramp_at(kept, x)) > zero, x < past),
                    hn::Max(across, down) < all(texture_repeat));
        if (hn::AllFalse(floats, is_inside)) {
            continue;
        }
        const Words texel =
            decal.is_smooth
                ? smooth_texel<Border::clamp>(texture_of(job.texels, mipmap), within_repeat(across),
                                              within_repeat(down))
                : gathered(job.texels, texel_index(mipmap, across, down));
        const Words alpha =
            hn::IfThenElseZero(hn::RebindMask(words, is_inside), weight_of_alpha(texel));
        const Words under = load_within(job.color, i, job.width);
        Words lit = texel; // NOLINT(misc-const-correctness): most kinds change it.
        if constexpr (light == DecalLight::ambient) {
            lit = scaled(texel, light_at(surface.light, ramp_at(w, x)));
        } else if constexpr (light == DecalLight::of_gbuffer) {
            lit = lit_texel(job, texel, i);
        }
        store_within(crossfade(under, lit, alpha) & all(~opaque), words, job.color, i, job.width);
    }
}

template <DecalLight light>
HWY_INLINE void blend_decal_spans(std::span<const RowSpan> spans, const RowState& state,
                                  const FetchJob& job, const ScreenDecal& decal) {
    const RowSpan* const end = &spans.back();
    const RowSpan* span =
        std::ranges::upper_bound(spans.data(), end, decal.across.from, {}, &RowSpan::x);
    for (--span; span != end && span->x < decal.across.to; ++span) {
        if (span->surface->key == decal.key &&
            span->surface->is_in_gbuffer == (light == DecalLight::of_gbuffer)) {
            blend_decal_run<light>(
                state, job, decal, *span->surface,
                {std::max(span->x, decal.across.from), std::min(span[1].x, decal.across.to)});
        }
    }
}

/// `state` and `job` are passed by value: if the addresses of the caller's escaped, its loops would
/// reload them after each store.
template <DecalLight light>
HWY_NOINLINE void blend_decals(const Row& row, const RowState state, const FetchJob job) {
    // Which of the band's screen decals meet this row cannot be predicted, so it is found without a
    // branch.
    constexpr std::size_t at_a_time = 64;
    for (std::size_t first = 0; first < row.decals_near.size(); first += at_a_time) {
        const std::span<const std::uint32_t> some =
            row.decals_near.subspan(first, std::min(at_a_time, row.decals_near.size() - first));
        std::uint64_t met = 0;
        for (std::size_t i = 0; i < some.size(); ++i) {
            const PixelRun down = row.decals[some[i]].down;
            met |= std::uint64_t{slot(row.number - down.from) < slot(down.to - down.from)} << i;
        }
        for (; met != 0; met &= met - 1) {
            blend_decal_spans<light>(row.spans, state, job,
                                     row.decals[some[slot(std::countr_zero(met))]]);
        }
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
