// Reads lightmaps along spans. Light changes slowly, so it is sampled about once for each luxel
// that a span crosses, and is interpolated in between.
#if defined(LINTEL_SAMPLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SAMPLE_INL
#undef LINTEL_SAMPLE_INL
#else
#define LINTEL_SAMPLE_INL
#endif

#include "core/halves-inl.hpp"
#include "raster/light_grid-inl.hpp"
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

/// A grid of light samples, in the luxels of a chart.
struct GridPlace {
    float left = 0;
    float top = 0;
    float cells = 1; ///< In a luxel.
    int width = 0;
    int height = 0;
};

/// Writes the samples' places in the grid, in 256ths, and their ambient light if it `is_added`.
template <bool is_added>
HWY_INLINE void place_samples(const Surface& surface, const Band& band, PixelRun span,
                              const LightScratch::Sampled sampled, const GridPlace grid,
                              LightScratch& scratch) {
    const Ramp w(surface.inverse_depth, sampled.y);
    const Ramp s(surface.lit->s, sampled.y);
    const Ramp t(surface.lit->t, sampled.y);
    const Brightness light = surface.light;
    const Floats last_s = all(static_cast<float>((grid.width - 1) * 256 - 1));
    const Floats last_t = all(static_cast<float>((grid.height - 1) * 256 - 1));
    const Floats step = all(static_cast<float>(1 << sampled.shift));
    const Floats first = all(static_cast<float>(span.from) + band.left);
    const Floats last = all(static_cast<float>(span.to - 1) + band.left);
    std::int32_t* const across = scratch.s.data();
    std::int32_t* const down = scratch.t.data();
    std::uint32_t* const ambient = scratch.values[1].data();
    float* const gains = scratch.gain.data();
    Floats on_grid =
        all(static_cast<float>(sampled.pixels.from) + band.left) + lane_numbers() * step;
    for (std::size_t at = slot(sampled.first), end = at + slot(sampled.count); at < end;
         at += lanes) {
        const Floats x = clamped(on_grid, first, last);
        const Floats gap = hn::Max(hn::Min(on_grid + step, last) - x, all(1.0F));
        const Floats inverse_depth = hn::Max(ramp_at(w, x), all(least_inverse_depth));
        const Floats per_both = all(1.0F) / (inverse_depth * gap);
        const Floats depth = per_both * gap;
        const auto in_grid = [&](Ramp ramp, float origin, Floats most) LINTEL_INLINE_LAMBDA {
            return truncated(clamped(
                (ramp_at(ramp, x) * depth - all(256 * origin)) * all(grid.cells), all(0.0F), most));
        };
        hn::StoreU(in_grid(s, grid.left, last_s), ints, across + at);
        hn::StoreU(in_grid(t, grid.top, last_t), ints, down + at);
        if constexpr (is_added) {
            hn::StoreU(ambient_at(light, inverse_depth), words, ambient + at);
        }
        hn::StoreU((step + step) * per_both * inverse_depth, floats, gains + at);
        on_grid = on_grid + step * all(float{lanes});
    }
}

/// Adds a part's light from its grid to its samples' ambient light.
HWY_INLINE void fetch_samples(const LightScratch::SpanPart& part, LightScratch& scratch) {
    const std::int32_t* const across = scratch.s.data();
    const std::int32_t* const down = scratch.t.data();
    const std::array values{scratch.values[0].data(), scratch.values[1].data()};
    const int end = part.sampled.first + part.sampled.count;
    for (int at = part.sampled.first; at < end; at += lanes) {
        // The lanes past the end have places in the next part's grid, and keep their values.
        const auto is_own = hn::FirstN(ints, slot(std::min(end - at, lanes)));
        const LightWords light = light_in_grid(
            part.samples, part.width, hn::IfThenElseZero(is_own, hn::LoadU(ints, across + at)),
            hn::IfThenElseZero(is_own, hn::LoadU(ints, down + at)));
        const Words ambient = hn::LoadU(words, values[1] + at);
        hn::StoreU(light.red_blue + doubled(ambient), words, values[0] + at);
        hn::StoreU(hn::IfThenElseZero(hn::RebindMask(words, is_own), light.green) + ambient, words,
                   values[1] + at);
    }
}

HWY_INLINE void fetch_layer(const DirectLayer& layer, Luxel tint, LightScratch::Sampled sampled,
                            LightScratch& scratch) {
    const int width = layer.rect.width;
    const std::uint16_t* const intensities = layer.intensities.data();
    const std::int32_t* const across = scratch.s.data();
    const std::int32_t* const down = scratch.t.data();
    std::uint32_t* const values = scratch.values[1].data();
    for (int i = 0; i < sampled.count; ++i) {
        const int x = across[i];
        const int y = down[i];
        const std::uint16_t* const at = &intensities[(y >> 8) * width + (x >> 8)];
        const int upper = at[0] * 256 + (at[1] - at[0]) * (x & 255);
        const int lower = at[width] * 256 + (at[width + 1] - at[width]) * (x & 255);
        int value = upper * 256 + (lower - upper) * (y & 255); // NOLINT(misc-const-correctness)
        asm("" : "+r"(value)); // Keeps the compiler from making gathers of it.
        values[i] = static_cast<std::uint32_t>(value) >> 11U;
    }
    const LightSample color = sample_of(8 * tint);
    for (int i = 0; i < sampled.count; i += lanes) {
        const Words share = doubled(hn::LoadU(words, values + i));
        hn::StoreU(high_products<std::uint16_t>(share, all(color.red_blue)), words,
                   &scratch.values[0][slot(i)]);
        hn::StoreU(high_products<std::uint16_t>(share, all(color.green)), words, values + i);
    }
}

/// Finds twice the change from each of the first `count` values, over a whole step.
HWY_INLINE void find_slopes(int count, LightScratch& scratch) {
    const std::array values{scratch.values[0].data(), scratch.values[1].data()};
    const std::array slopes{scratch.slopes[0].data(), scratch.slopes[1].data()};
    const float* const gains = scratch.gain.data();
    for (std::size_t at = 0; at < slot(count); at += lanes) {
        const auto change_in = [&](std::size_t k) LINTEL_INLINE_LAMBDA {
            return hn::BitCast(ints, wrapped_differences(hn::LoadU(words, values[k] + at + 1),
                                                         hn::LoadU(words, values[k] + at)));
        };
        const Floats gain = hn::LoadU(floats, gains + at);
        const auto slope = [&](Ints in_high_half) LINTEL_INLINE_LAMBDA {
            const Floats change = hn::ConvertTo(floats, hn::ShiftRight<16>(in_high_half)) * gain;
            return hn::BitCast(words, truncated(clamped(change, all(-32767.0F), all(32767.0F))));
        };
        const Ints red_blue = change_in(0);
        hn::StoreU(joined(slope(hn::ShiftLeft<16>(red_blue)), hn::ShiftLeft<16>(slope(red_blue))),
                   words, slopes[0] + at);
        hn::StoreU(slope(hn::ShiftLeft<16>(change_in(1))) & all(0xffffU), words, slopes[1] + at);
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
    const auto order = permutation(words, hn::ShiftRightSame(hn::BitCast(words, numbers), shift));
    const auto fraction_of_step = [&](Ints pixels) HWY_ATTR {
        return doubled(hn::ShiftLeftSame(hn::BitCast(words, pixels), 15 - shift));
    };
    const auto light_at = [&](std::size_t k, int i, Words along) HWY_ATTR {
        const Words value = permuted(hn::LoadU(words, values[k] + (i >> shift)), order);
        const Words slope = permuted(hn::LoadU(words, slopes[k] + (i >> shift)), order);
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

/// Divides a row's spans into parts, and places their samples.
class RowSampler {
public:
    RowSampler(const LightTask& task, int row)
        : task_(task), band_(*task.band), scratch_(*task.scratch), row_(row) {}

    /// Returns whether the span's light may serve the other row of its pair too.
    HWY_INLINE bool add(const Surface& surface, PixelRun span) {
        serves_pair_ = true;
        if (surface.lit == nullptr || surface.lit->chart == nullptr) {
            serves_pair_ = surface.kind != SurfaceKind::plane;
            scratch_.parts[parts++] = {&surface, nullptr, 0, {.pixels = span}};
        } else if (surface.lit->has_tiles) {
            add_tiles(surface, span);
        } else {
            add_lightmap(surface, span);
        }
        return serves_pair_;
    }

    void add_copy(PixelRun span, PixelRun above) {
        scratch_.parts[parts++] = {nullptr, nullptr, 0, {.pixels = span}, above};
    }

    std::size_t parts = 0;
    int samples = 0;

private:
    HWY_NOINLINE void add_part(const Surface& surface, PixelRun run, const LightSample* grid,
                               GridPlace place) {
        const LightmapSampling sampling = lightmap_sampling(surface, band_, row_, run, place.cells);
        const LightScratch::Sampled sampled = samples_for(sampling, run, run, samples);
        scratch_.parts[parts++] = {&surface, grid, place.width, sampled};
        place_samples<true>(surface, band_, run, sampled, place, scratch_);
        samples += sampled.count;
        serves_pair_ = serves_pair_ && sampling.serves_pair;
    }

    HWY_INLINE void add_lightmap(const Surface& surface, PixelRun run) {
        if (run.from < run.to) {
            const Chart& chart = *surface.lit->chart;
            add_part(surface, run, surface.lit->cached->lightmap(),
                     {.width = chart.width, .height = chart.height});
        }
    }

    /// Walks the span from tile to tile. Those without shadows are left to the lightmap.
    HWY_NOINLINE void add_tiles(const Surface& surface, PixelRun span) {
        const SurfaceLight& lit = *surface.lit;
        const float y = band_.top + static_cast<float>(row_);
        const Ramp w(surface.inverse_depth, y);
        const std::array axes{Ramp(lit.s, y), Ramp(lit.t, y)};
        const std::array lasts{static_cast<float>(lit.chart->width - 1),
                               static_cast<float>(lit.chart->height - 1)};
        const float end = static_cast<float>(span.to) + band_.left;
        int clear_from = span.from;
        for (int from = span.from; from < span.to;) {
            const float x = static_cast<float>(from) + band_.left;
            const float gain = 1 / (256 * std::max(w.per_x * x + w.centre, least_inverse_depth));
            const auto place = [&](std::size_t k) {
                const float at = (axes[k].per_x * x + axes[k].centre) * gain;
                return std::min(at > 0 ? at : 0, lasts[k] - 1.0F / 256);
            };
            auto& [owner, tile] = scratch_.tiles[slot(from) / 16 % scratch_.tiles.size()];
            if (owner != &lit || !tile.holds(place(0), place(1))) {
                owner = &lit;
                tile = lit.cached->tile_at(place(0), place(1), lit.view, *task_.worker);
            }
            const float size = tile.size;
            const auto exit = [&](std::size_t k, float low) {
                const bool climbs = axes[k].per_x * w.centre > axes[k].centre * w.per_x;
                const float edge = climbs ? low + size : low;
                const float at = (256 * edge * w.centre - axes[k].centre) /
                                 (axes[k].per_x - 256 * edge * w.per_x);
                // An edge of the chart is never crossed, nor is one that lies past the horizon.
                return edge > 0 && edge < lasts[k] && at < end && w.per_x * at + w.centre > 0 &&
                               at > x - 2
                           ? at
                           : end;
            };
            const float leaves = std::min(exit(0, tile.left), exit(1, tile.top)) - band_.left;
            const int to = std::clamp(static_cast<int>(leaves) + 1, from + 1, span.to);
            if (tile.samples != nullptr) {
                constexpr int side = LightTile::cells + 1;
                add_lightmap(surface, {std::exchange(clear_from, to), from});
                add_part(surface, {from, to}, tile.samples,
                         {tile.left, tile.top, LightTile::cells / tile.size, side, tile.rows});
            }
            from = to;
        }
        add_lightmap(surface, {clear_from, span.to});
    }

    const LightTask& task_;
    const Band& band_;
    LightScratch& scratch_;
    int row_;
    bool serves_pair_ = true;
};

/// Gives a span the light that it had in the row above, repeated where it has grown.
HWY_INLINE void copy_light(PixelRun span, PixelRun above, const std::uint32_t* from,
                           std::uint32_t* to) {
    const PixelRun shared = span.within(above);
    for (int x = span.from; x < shared.from; x += lanes) {
        hn::StoreU(all(from[shared.from]), words, to + x);
    }
    for (int x = shared.from; x < shared.to; x += lanes) {
        hn::StoreU(hn::LoadU(words, from + x), words, to + x);
    }
    for (int x = shared.to; x < span.to; x += lanes) {
        hn::StoreU(all(from[shared.to - 1]), words, to + x);
    }
}

HWY_INLINE void sample_even_row(std::span<const RowSpan> spans, RowSampler& sampler,
                                std::vector<LightScratch::Shared>& shared) {
    shared.clear();
    for (std::size_t i = 0; i + 1 < spans.size(); ++i) {
        if (const PixelRun span{spans[i].x, spans[i + 1].x}; sampler.add(*spans[i].surface, span)) {
            shared.push_back({spans[i].surface->key, span});
        }
    }
}

/// Samples only the spans that cannot share the light of the row above.
HWY_INLINE void sample_odd_row(std::span<const RowSpan> spans, RowSampler& sampler,
                               std::span<const LightScratch::Shared> shared) {
    constexpr int most_growth = 16;
    auto above = shared.begin();
    for (std::size_t i = 0; i + 1 < spans.size(); ++i) {
        const Surface& surface = *spans[i].surface;
        const PixelRun span{spans[i].x, spans[i + 1].x};
        while (above != shared.end() && (above->run.to <= span.from ||
                                         (above->key != surface.key && above->run.to < span.to))) {
            ++above;
        }

        // A layer that may be taken away again must have had just the same samples.
        const bool is_exact = surface.lit != nullptr && surface.lit->interactions.count > 0 &&
                              !surface.lit->has_tiles;
        if (above != shared.end() && above->key == surface.key && above->run.meets(span) &&
            std::max(std::abs(above->run.from - span.from), std::abs(span.to - above->run.to)) <=
                (is_exact ? 0 : most_growth)) {
            sampler.add_copy(span, above->run);
        } else {
            sampler.add(surface, span);
        }
    }
}

/// Each pass takes the whole row, so that none has to wait for what the last has just stored.
inline void light_row(const LightTask& task, std::span<const RowSpan> spans, int row, int into) {
    LightScratch& scratch = *task.scratch;
    const std::array rows{task.band->red_blue(into), task.band->green(into)};
    RowSampler sampler(task, row);
    row % 2 == 0 ? sample_even_row(spans, sampler, scratch.shared)
                 : sample_odd_row(spans, sampler, scratch.shared);
    const std::span<const LightScratch::SpanPart> parts(scratch.parts.data(), sampler.parts);
    for (const LightScratch::SpanPart& part : parts) {
        fetch_samples(part, scratch);
    }
    find_slopes(sampler.samples, scratch);
    const Scene& scene = task.plan->scene();
    for (const LightScratch::SpanPart& part : parts) {
        if (part.surface == nullptr) {
            copy_light(part.sampled.pixels, part.above, task.band->red_blue(into - 1), rows[0]);
            copy_light(part.sampled.pixels, part.above, task.band->green(into - 1), rows[1]);
        } else if (part.samples != nullptr) {
            fill_between(part.sampled, scratch, rows);
        } else {
            fill_ambient(*part.surface, *task.band, row, part.sampled.pixels,
                         scene.shows_materials() && scene.mode != RenderMode::normals, rows);
        }
    }
}

/// Writes one layer's light to the scratch's `layer`, for the pixels `wanted` of a span. The
/// samples are the ones that the span had, so taking it away leaves no trace.
HWY_INLINE void sample_layer(const Surface& surface, const Band& band, LightmapSampling sampling,
                             PixelRun span, PixelRun wanted, const DirectLayer& layer, Luxel tint,
                             LightScratch& scratch) {
    const LightScratch::Sampled sampled = samples_for(sampling, span, wanted, 0);
    const LuxelRect rect = layer.rect;
    place_samples<false>(
        surface, band, span, sampled,
        {static_cast<float>(rect.x), static_cast<float>(rect.y), 1, rect.width, rect.height},
        scratch);
    fetch_layer(layer, tint, sampled, scratch);
    find_slopes(sampled.count, scratch);
    fill_between(sampled, scratch, {scratch.layer[0].data(), scratch.layer[1].data()});
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
