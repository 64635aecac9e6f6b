// Fetches a row's texels with bilinear filtering. Where a texel covers several pixels, only every
// second, fourth or eighth is filtered, and those between are interpolated.
#if defined(LINTEL_FILTERED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_FILTERED_INL
#undef LINTEL_FILTERED_INL
#else
#define LINTEL_FILTERED_INL
#endif

#include "raster/bilinear-inl.hpp"
#include "render/shade/spans-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Writes the places of `count` samples, which are `step` pixels apart.
HWY_INLINE void place_on_plane(const RowState& row, const Surface& surface, int first, int step,
                               int count, std::uint32_t* places) {
    const Ramp w(surface.w, row.y);
    const Ramp u(surface.u, row.y);
    const Ramp v(surface.v, row.y);
    const Floats pace = all(static_cast<float>(step));
    Floats x = all(static_cast<float>(first) + row.left) + lane_numbers() * pace;
    for (int i = 0; i < count; i += lanes, x = x + pace * all(float{lanes})) {
        const Floats depth = all(1.0F) / ramp_at(w, x);
        hn::StoreU(place_of(ramp_at(u, x) * depth, ramp_at(v, x) * depth), words, places + i);
    }
}

/// Samples are 1 << this pixels apart, which is at most two thirds of a texel.
HWY_INLINE int filter_shift(const Surface& surface, const RowState& row, Mipmap mipmap,
                            PixelRun run) {
    constexpr int most_shift = 3;
    const Ramp w(surface.w, row.y);
    const auto rate = [&](const Gradient& gradient, int texels) {
        const Ramp ramp(gradient, row.y);
        return std::abs(ramp.per_x * w.centre - ramp.centre * w.per_x) * static_cast<float>(texels);
    };
    const float far = std::min(w.per_x * (static_cast<float>(run.from) + row.left),
                               w.per_x * (static_cast<float>(run.to) + row.left)) +
                      w.centre;

    // The difference of two floats' bits is about the logarithm of their ratio.
    const float fastest = std::max(rate(surface.u, mipmap.width), rate(surface.v, mipmap.height));
    const int fits = (std::bit_cast<std::int32_t>(texture_repeat * 2 / 3 * far * far) -
                      std::bit_cast<std::int32_t>(fastest)) >>
                     23;
    return far > 0 ? std::clamp(fits, 0, most_shift) : 0;
}

/// Overruns the run, as the first pass does.
template <bool has_light_buffer>
HWY_INLINE void filter_run(const Pixel* texels, const RowState& row, const Surface& surface,
                           Mipmap mipmap, PixelRun run, Pixel* pixels) {
    const int shift = filter_shift(surface, row, mipmap, run);
    const int count = ((run.to - run.from - 1) >> shift) + (shift > 0 ? 2 : 1);
    std::uint32_t* const samples = row.lights;
    place_on_plane(row, surface, run.from, 1 << shift, count, samples);
    const TexelGrid grid(mipmap);
    for (int i = 0; i < count; i += lanes) {
        hn::StoreU(filtered_texels(texels, grid, hn::LoadU(words, samples + i)), words,
                   samples + i);
    }
    const Ramp w(surface.w, row.y);
    const Brightness light = surface.light;
    const auto write = [&](const auto& color_at) LINTEL_INLINE_LAMBDA {
        Floats x = centres_from(row, run.from);
        for (int i = 0; i < run.to - run.from; i += lanes, x = x + all(float{lanes})) {
            hn::StoreU(has_light_buffer ? color_at(i)
                                        : scaled(color_at(i), light_at(light, ramp_at(w, x))),
                       words, pixels + run.from + i);
        }
    };
    if (shift == 0) {
        return write([&](int i) LINTEL_INLINE_LAMBDA { return hn::LoadU(words, samples + i); });
    }
    const Words numbers = hn::BitCast(words, truncated(lane_numbers()));
    const auto order = permutation(words, hn::ShiftRightSame(numbers, shift));
    write([&](int i) LINTEL_INLINE_LAMBDA {
        const Words pixel = lanes >= 8 ? numbers : numbers + all(static_cast<std::uint32_t>(i));
        return crossfade(permuted(hn::LoadU(words, samples + (i >> shift)), order),
                         permuted(hn::LoadU(words, samples + (i >> shift) + 1), order),
                         hn::ShiftLeftSame(pixel, 8 - shift) & all(255U));
    });
}

/// Takes the place of both passes. It writes up to row_overrun pixels too many.
template <bool has_light_buffer>
HWY_NOINLINE void filter_row(const Row& row, const RowState state, Pixel* pixels) {
    for (std::size_t i = 0; i + 1 < row.spans.size(); ++i) {
        const Surface& surface = *row.spans[i].surface;
        const PixelRun span{row.spans[i].x, row.spans[i + 1].x};
        if (surface.kind == SurfaceKind::plane && !surface.is_recolored) {
            for (MipRuns parts(surface, state.y, state.left, span); !parts.is_done();) {
                const MipRun part = parts.next();
                filter_run<has_light_buffer>(row.texels, state, surface,
                                             surface.mipmaps[part.level], part.run, pixels);
            }
        } else if (surface.kind == SurfaceKind::sky) {
            const SkyAim aim(surface, state.y);
            const float margin = texture_repeat / 2 / aim.mipmap.height;
            for (int x = span.from; x < span.to; x += lanes) {
                Floats u;
                Floats v;
                aim.at(centres_from(state, x), u, v);
                v = clamped(v, all(margin + 1), all(texture_repeat - margin));
                hn::StoreU(filtered_texels(row.texels, TexelGrid(aim.mipmap), place_of(u, v)) &
                               all(~opaque),
                           words, pixels + x);
            }
        } else {
            std::fill(pixels + span.from, pixels + span.to, 0);
        }
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
