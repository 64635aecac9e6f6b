// Reads lightmaps along spans. Light changes slowly, so it is sampled about once for each luxel
// that a span crosses, and is interpolated in between.
#if defined(LINTEL_SAMPLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SAMPLE_INL
#undef LINTEL_SAMPLE_INL
#else
#define LINTEL_SAMPLE_INL
#endif

#include "core/halves-inl.hpp"
#include "raster/texels-inl.hpp"
#include "render/lighting/light_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// The ambient light at inverse depth `w`: a whole number from 0 to 256, times 4.
HWY_INLINE Words ambient_at(const Brightness& light, Floats w) {
    const Floats level = clamped(all(light.gain) * w + all(light.base + rounding_bias),
                                 all(light.least + rounding_bias), all(light.most + rounding_bias));
    return hn::ShiftLeft<2>(hn::BitCast(words, level) & all(0xffffU));
}

/// Chooses the samples for the pixels `wanted` of a span. They lie on a grid that is fixed to the
/// screen, so that rows agree, except where they are clamped to the span's ends.
HWY_INLINE LightScratch::Sampled samples_for(LightmapSampling sampling, PixelRun span,
                                             PixelRun wanted, int first) {
    const int shift = sampling.shift;
    const int start = wanted.from >> shift << shift;
    return {first,
            sampling.y,
            shift,
            ((wanted.to - 1 - start) >> shift) + 2,
            {start, wanted.to},
            std::max(span.from - start, 0)};
}

/// Writes the samples' luxel coordinates, in 256ths.
HWY_INLINE void place_samples(const Surface& surface, const Band& band, PixelRun span,
                              const LightScratch::Sampled& sampled, LightScratch& scratch) {
    const Chart& chart = *surface.lit->chart;
    const Ramp w(surface.inverse_depth, sampled.y);
    const Ramp s(surface.lit->s, sampled.y);
    const Ramp t(surface.lit->t, sampled.y);
    const Floats last_s = all(static_cast<float>((chart.width - 1) * 256 - 1));
    const Floats last_t = all(static_cast<float>((chart.height - 1) * 256 - 1));
    const Floats step = all(static_cast<float>(1 << sampled.shift));
    const Floats first = all(static_cast<float>(span.from) + band.left);
    const Floats last = all(static_cast<float>(span.to - 1) + band.left);
    Floats on_grid =
        all(static_cast<float>(sampled.pixels.from) + band.left) + lane_numbers() * step;
    for (std::size_t at = slot(sampled.first), end = at + slot(sampled.count); at < end;
         at += lanes) {
        const Floats x = clamped(on_grid, first, last);
        const Floats gap = hn::Max(hn::Min(on_grid + step, last) - x, all(1.0F));
        const Floats inverse_depth = hn::Max(ramp_at(w, x), all(least_inverse_depth));
        const Floats per_both = all(1.0F) / (inverse_depth * gap);
        const Floats depth = per_both * gap;
        hn::StoreU(truncated(clamped(ramp_at(s, x) * depth, all(0.0F), last_s)), ints,
                   &scratch.s[at]);
        hn::StoreU(truncated(clamped(ramp_at(t, x) * depth, all(0.0F), last_t)), ints,
                   &scratch.t[at]);
        hn::StoreU(ambient_at(surface.light, inverse_depth), words, &scratch.ambient[at]);
        hn::StoreU((step + step) * per_both * inverse_depth, floats, &scratch.gain[at]);
        on_grid = on_grid + step * all(float{lanes});
    }
}

/// `luxel_at(s, t)` is given 256ths.
template <class Fetch>
HWY_INLINE void fetch_samples(LightScratch::Sampled sampled, LightScratch& scratch,
                              const Fetch& luxel_at) {
    const std::int32_t* const s = scratch.s.data();
    const std::int32_t* const t = scratch.t.data();
    std::uint32_t* const low = scratch.halves[0].data();
    std::uint32_t* const high = scratch.halves[1].data();
    for (int i = sampled.first; i < sampled.first + sampled.count; ++i) {
        Luxel luxel = luxel_at(s[i], t[i]); // NOLINT(misc-const-correctness): the asm writes it.
        asm("" : "+r"(luxel));              // Keeps the compiler from making gathers of it.
        low[i] = static_cast<std::uint32_t>(luxel);
        high[i] = static_cast<std::uint32_t>(luxel >> 32U);
    }
}

HWY_INLINE void fetch_composite(const SurfaceLight& light, LightScratch::Sampled sampled,
                                LightScratch& scratch) {
    const Luxel* const luxels = light.luxels;
    const std::size_t width = slot(light.chart->width);
    fetch_samples(sampled, scratch, [=](int s, int t) {
        const Luxel* const at = luxels + (slot(t) >> 8U) * width + (slot(s) >> 8U);
        return between(between(at[0], at[1], slot(s) & 255U),
                       between(at[width], at[width + 1], slot(s) & 255U), slot(t) & 255U);
    });
}

HWY_INLINE void fetch_layer(const DirectLayer& layer, Luxel tint, LightScratch::Sampled sampled,
                            LightScratch& scratch) {
    const std::uint16_t* const intensities = layer.intensities.data();
    const LuxelRect rect = layer.rect;
    fetch_samples(sampled, scratch, [=](int s, int t) {
        const int x = std::clamp(s - rect.x * 256, 0, (rect.width - 1) * 256 - 1);
        const int y = std::clamp(t - rect.y * 256, 0, (rect.height - 1) * 256 - 1);
        const std::uint16_t* const at = &intensities[(y >> 8) * rect.width + (x >> 8)];
        const int upper = at[0] * 256 + (at[1] - at[0]) * (x & 255);
        const int lower = at[rect.width] * 256 + (at[rect.width + 1] - at[rect.width]) * (x & 255);
        return times(tint, slot(upper * 256 + (lower - upper) * (y & 255)) >> 16U);
    });
}

/// Turns the first `count` luxels into values, and twice the change from each over a whole step.
template <bool adds_ambient>
HWY_INLINE void find_slopes(int count, LightScratch& scratch) {
    struct Color {
        Ints red;
        Ints green;
        Ints blue;
    };
    const auto color_at = [&](std::size_t at) HWY_ATTR {
        const Words low = hn::LoadU(words, &scratch.halves[0][at]);
        const Words high = hn::LoadU(words, &scratch.halves[1][at]);
        const Words ambient =
            adds_ambient ? hn::LoadU(words, &scratch.ambient[at]) : hn::Zero(words);
        const Words green =
            hn::ShiftRight<luxel_field>(low) | hn::ShiftLeft<32 - luxel_field>(high);
        return Color{hn::BitCast(ints, hn::ShiftRight<2 * luxel_field - 32>(high) + ambient),
                     hn::BitCast(ints, (green & all(brightest_luxel)) + ambient),
                     hn::BitCast(ints, (low & all(brightest_luxel)) + ambient)};
    };
    for (std::size_t at = 0; at < slot(count); at += lanes) {
        const Color here = color_at(at);
        const Color next = color_at(at + 1);
        const Floats gain = hn::LoadU(floats, &scratch.gain[at]);
        const auto slope = [&](Ints from, Ints to) HWY_ATTR {
            const Floats change =
                clamped(hn::ConvertTo(floats, to - from) * gain, all(-32767.0F), all(32767.0F));
            return hn::BitCast(words, truncated(change)) & all(0xffffU);
        };
        hn::StoreU(hn::BitCast(words, hn::ShiftLeft<16>(here.red) | here.blue), words,
                   &scratch.values[0][at]);
        hn::StoreU(hn::BitCast(words, here.green), words, &scratch.values[1][at]);
        hn::StoreU(hn::ShiftLeft<16>(slope(here.red, next.red)) | slope(here.blue, next.blue),
                   words, &scratch.slopes[0][at]);
        hn::StoreU(slope(here.green, next.green), words, &scratch.slopes[1][at]);
    }
}

/// Fills in the pixels between samples. It overruns them by up to a vector.
HWY_INLINE void fill_between(const LightScratch::Sampled sampled, const LightScratch& scratch,
                             std::array<std::uint32_t*, 2> planes) {
    const std::size_t first = slot(sampled.first);
    const std::array values{&scratch.values[0][first], &scratch.values[1][first]};
    const std::array slopes{&scratch.slopes[0][first], &scratch.slopes[1][first]};
    const std::array rows{planes[0] + sampled.pixels.from, planes[1] + sampled.pixels.from};
    const int count = sampled.pixels.to - sampled.pixels.from;
    const int shift = sampled.shift;
    const Ints step = all(1 << shift);
    const Ints numbers = truncated(lane_numbers());
    const auto order =
        hn::IndicesFromVec(words, hn::ShiftRightSame(hn::BitCast(words, numbers), shift));
    const auto fraction_of_step = [&](Ints pixels) HWY_ATTR {
        return doubled(hn::ShiftLeftSame(hn::BitCast(words, pixels), 15 - shift));
    };
    const auto light_at = [&](std::size_t k, int i, Words along) HWY_ATTR {
        const Words value = hn::TableLookupLanes(hn::LoadU(words, values[k] + (i >> shift)), order);
        const Words slope = hn::TableLookupLanes(hn::LoadU(words, slopes[k] + (i >> shift)), order);
        return wrapped_sums(value, high_products<std::int16_t>(slope, along));
    };

    // The first step may start before the span does.
    int i = 0;
    for (; i < std::min(count, 1 << shift); i += lanes) {
        const Ints pixel = numbers + all(i);
        const Ints lead = all(sampled.lead);
        const Words along =
            fraction_of_step(hn::IfThenElse(pixel < step, pixel - lead, pixel & (step - all(1))));
        for (std::size_t k = 0; k < 2; ++k) {
            hn::BlendedStore(light_at(k, i, along), hn::RebindMask(words, pixel > lead - all(1)),
                             words, rows[k] + i);
        }
    }
    const Words first_along = fraction_of_step(numbers & (step - all(1)));
    for (; i < count && (1 << shift) >= lanes; i += lanes) {
        const std::uint32_t before = static_cast<std::uint32_t>(i << (15 - shift)) & 0x7fffU;
        const Words along = first_along + all(before * 0x10001U);
        for (std::size_t k = 0; k < 2; ++k) {
            const Words change = high_products<std::int16_t>(all(slopes[k][i >> shift]), along);
            hn::StoreU(wrapped_sums(all(values[k][i >> shift]), change), words, rows[k] + i);
        }
    }
    for (; i < count; i += lanes) {
        for (std::size_t k = 0; k < 2; ++k) {
            hn::StoreU(light_at(k, i, first_along), words, rows[k] + i);
        }
    }
}

HWY_INLINE void fill_ambient(const Surface& surface, const Band& band, int row, PixelRun span,
                             bool shows_sky, std::array<std::uint32_t*, 2> rows) {
    const Ramp w(surface.w, band.top + static_cast<float>(row));
    const bool is_dark = surface.kind != SurfaceKind::plane && !shows_sky;
    const Brightness light = is_dark ? Brightness{0, 0, 0, 0} : surface.light;
    for (int i = span.from; i < span.to; i += lanes) {
        const Words level =
            ambient_at(light, ramp_at(w, all(static_cast<float>(i) + band.left) + lane_numbers()));
        hn::StoreU(doubled(level), words, rows[0] + i);
        hn::StoreU(level, words, rows[1] + i);
    }
}

/// Each pass takes the whole row, so that none has to wait for what the last has just stored.
inline void light_row(const LightTask& task, std::span<const RowSpan> spans, int row, int into) {
    LightScratch& scratch = *task.scratch;
    const Band& band = *task.band;
    const std::array rows{task.band->red_blue(into), task.band->green(into)};
    const auto has_chart = [](const Surface& surface) {
        return surface.lit != nullptr && surface.lit->chart != nullptr;
    };
    const std::size_t count = spans.size() - 1;
    int samples = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (const Surface& surface = *spans[i].surface; has_chart(surface)) {
            const PixelRun span{spans[i].x, spans[i + 1].x};
            scratch.sampled[i] =
                samples_for(lightmap_sampling(surface, band, row, span), span, span, samples);
            place_samples(surface, band, span, scratch.sampled[i], scratch);
            samples += scratch.sampled[i].count;
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (has_chart(*spans[i].surface)) {
            fetch_composite(*spans[i].surface->lit, scratch.sampled[i], scratch);
        }
    }
    find_slopes<true>(samples, scratch);
    for (std::size_t i = 0; i < count; ++i) {
        const PixelRun span{spans[i].x, spans[i + 1].x};
        if (has_chart(*spans[i].surface)) {
            fill_between(scratch.sampled[i], scratch, rows);
        } else {
            fill_ambient(*spans[i].surface, band, row, span,
                         task.plan->scene().shows_materials() &&
                             task.plan->scene().mode != RenderMode::normals,
                         rows);
        }
    }
}

/// Writes one layer's light to the scratch's `layer`, for the pixels `wanted` of a span. The
/// samples are the ones that the span had, so taking it away leaves no trace.
HWY_INLINE void sample_layer(const Surface& surface, const Band& band, LightmapSampling sampling,
                             PixelRun span, PixelRun wanted, const DirectLayer& layer, Luxel tint,
                             LightScratch& scratch) {
    const LightScratch::Sampled sampled = samples_for(sampling, span, wanted, 0);
    place_samples(surface, band, span, sampled, scratch);
    fetch_layer(layer, tint, sampled, scratch);
    find_slopes<false>(sampled.count, scratch);
    fill_between(sampled, scratch, {scratch.layer[0].data(), scratch.layer[1].data()});
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
