// The first shading pass: computes a texel index and a brightness for each pixel of a span.
//
// Spans are taken from left to right and stored in whole vectors. Each overruns its end and the
// next overwrites that, so no store needs a mask.
#if defined(LINTEL_SPANS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SPANS_INL
#undef LINTEL_SPANS_INL
#else
#define LINTEL_SPANS_INL
#endif

#include "raster/texels-inl.hpp"
#include "render/shade/mip_runs.hpp"
#include "render/shade/shade.hpp"

#include <algorithm>
#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

struct RowState {
    float y;
    float left; ///< The first pixel's centre, from the screen's.
    std::int32_t* indices;
    std::uint32_t* lights;
};

HWY_INLINE Floats centres_from(const RowState& row, int x) {
    return all(static_cast<float>(x) + row.left) + lane_numbers();
}

/// Calls `take(pixel)` for each vector from `first`, for a whole number of blocks. A loop that goes
/// round fewer times has its end better predicted.
template <class Take>
HWY_INLINE void for_vectors(int first, int end, const Take& take) {
    constexpr std::ptrdiff_t block = lanes > 1 ? std::min(2 * lanes, max_lanes) : 1;
    std::ptrdiff_t i = first;
    do {
        take(i);
        if constexpr (block > lanes) {
            take(i + lanes);
        }
        i += block;
    } while (i < end);
}

/// With the bias in it, a brightness comes out as an integer in the low bits.
HWY_INLINE Words light_at(const Brightness& light, Floats inverse_depth) {
    return hn::BitCast(words,
                       clamped(all(light.gain) * inverse_depth + all(light.base + rounding_bias),
                               all(light.least + rounding_bias), all(light.most + rounding_bias)));
}

/// A row that is all at one depth, as on any level floor. There is nothing to divide, and the
/// coordinates are whole numbers that wrap with each repeat.
struct LevelLine {
    std::array<std::uint32_t, 2> starts; ///< u and v, at the row's first pixel.
    std::array<std::uint32_t, 2> steps;

    HWY_INLINE LevelLine(const Surface& surface, float y, float left) {
        const float depth =
            texture_repeat / std::max(Ramp(surface.w, y).centre, least_inverse_depth);
        const Ramp u(surface.u, y);
        const Ramp v(surface.v, y);
        starts = {wrapped((u.per_x * left + u.centre) * depth),
                  wrapped((v.per_x * left + v.centre) * depth)};
        steps = {wrapped(u.per_x * depth), wrapped(v.per_x * depth)};
    }
};

/// With coloured light, brightnesses are worked out elsewhere.
template <bool has_light_buffer>
HWY_INLINE void map_level(const RowState& row, const Surface& surface, Mipmap mipmap, int first,
                          int end) {
    const LevelLine line(surface, row.y, row.left);
    const Words pixels =
        all(static_cast<std::uint32_t>(first)) + hn::BitCast(words, truncated(lane_numbers()));
    const Words u_step = all(line.steps[0] * lanes);
    const Words v_step = all(line.steps[1] * lanes);
    Words u = all(line.starts[0]) + all(line.steps[0]) * pixels;
    Words v = all(line.starts[1]) + all(line.steps[1]) * pixels;
    const Words light = light_at(surface.light, all(Ramp(surface.w, row.y).centre));
    for_vectors(first, end, [&](std::ptrdiff_t i) LINTEL_INLINE_LAMBDA {
        hn::StoreU(texel_index(mipmap, joined(hn::ShiftRight<16>(u), v)), ints, row.indices + i);
        if constexpr (!has_light_buffer) {
            hn::StoreU(light, words, row.lights + i);
        }
        u = u + u_step;
        v = v + v_step;
    });
}

template <bool has_light_buffer>
HWY_INLINE void map_plane(const RowState& row, const Surface& surface, Mipmap mipmap, int first,
                          int end) {
    const Ramp w(surface.w, row.y);
    const Ramp u(surface.u, row.y);
    const Ramp v(surface.v, row.y);
    const Brightness light = surface.light;
    Floats x = centres_from(row, first);
    for_vectors(first, end, [&](std::ptrdiff_t i) LINTEL_INLINE_LAMBDA {
        const Floats inverse_depth = ramp_at(w, x);
        const Floats depth = all(1.0F) / inverse_depth;
        hn::StoreU(texel_index(mipmap, ramp_at(u, x) * depth, ramp_at(v, x) * depth), ints,
                   row.indices + i);
        if constexpr (!has_light_buffer) {
            hn::StoreU(light_at(light, inverse_depth), words, row.lights + i);
        }
        x = x + all(float{lanes});
    });
}

template <bool has_light_buffer>
HWY_INLINE void map_pixels(const RowState& row, const Surface& surface, Mipmap mipmap,
                           PixelRun run) {
    surface.w.per_x == 0 ? map_level<has_light_buffer>(row, surface, mipmap, run.from, run.to)
                         : map_plane<has_light_buffer>(row, surface, mipmap, run.from, run.to);
}

HWY_INLINE Floats cubic(Floats x, float c0, float c1, float c2, float c3) {
    return ((all(c3) * x + all(c2)) * x + all(c1)) * x + all(c0);
}

/// Where some pixels of a row look at the sky's picture.
struct SkyAim {
    Ramp up;
    Ramp east;
    Ramp south;
    Mipmap mipmap;
    float u_per_turn;
    float horizon;
    float v_per_rise;

    SkyAim(const Surface& surface, float y)
        : up(surface.w, y), east(surface.u, y), south(surface.v, y),
          mipmap(surface.mipmaps[mip_level(surface.sharpness.across)]),
          u_per_turn(surface.sky_u_per_turn), horizon(surface.sky_horizon),
          v_per_rise(surface.sky_v_per_rise) {}

    HWY_INLINE void at(Floats x, Floats& u, Floats& v) const {
        // Fold the ray into one octant, where the tangent of its heading is at most 1.
        const Floats e = ramp_at(east, x);
        const Floats s = ramp_at(south, x);
        const Floats over_larger =
            all(1.0F) / hn::Max(hn::Max(hn::Abs(e), hn::Abs(s)), all(least_inverse_depth));
        const Floats tangent = hn::Min(hn::Abs(e), hn::Abs(s)) * over_larger;
        const Floats square = tangent * tangent;

        // Fitted curves, exact at both ends, for the heading in turns and for its cosine.
        Floats turns = tangent * cubic(square, 0.1590390F, -0.0511049F, 0.0231512F, -0.0060853F);
        const Floats cosine = cubic(square, 1.0000000F, -0.4863442F, 0.2792670F, -0.0858160F);
        turns = hn::IfThenElse(hn::Abs(e) < hn::Abs(s), all(0.25F) - turns, turns);
        turns = hn::IfThenElse(e < all(0.0F), all(0.5F) - turns, turns);
        u = hn::CopySignToAbs(turns, s) * all(u_per_turn);
        const Floats rise = ramp_at(up, x) * over_larger * cosine;
        v = clamped(all(horizon) - rise * all(v_per_rise), all(4.0F), all(texture_repeat - 4));
    }
};

/// Sky coordinates are exact at sample points on a screen grid, and interpolated in between.
constexpr int sky_sample_point_spacing = 16;

/// For each pixel from one sample point, and on past the next: its fraction of the interval, less a
/// half, in both 16-bit halves.
constexpr std::array<std::uint32_t, std::size_t{2} * sky_sample_point_spacing> sky_fractions = [] {
    std::array<std::uint32_t, std::size_t{2} * sky_sample_point_spacing> fractions{};
    for (std::uint32_t i = 0; i < fractions.size(); ++i) {
        fractions[i] = ((i * 0x10000U / sky_sample_point_spacing + 0x8000U) & 0xffffU) * 0x10001U;
    }
    return fractions;
}();

/// `sample_points` is room for a row.
HWY_INLINE void map_sky_span(const RowState& row, const Surface& surface, int first, int end,
                             std::uint32_t* sample_points) {
    const SkyAim aim(surface, row.y);
    const int origin = first - first % sky_sample_point_spacing;
    const int count = (end - 1 - origin) / sky_sample_point_spacing + 1;
    for (int i = 0; i <= count; i += lanes) {
        Floats u;
        Floats v;
        aim.at(all(static_cast<float>(origin + i * sky_sample_point_spacing) + row.left) +
                   lane_numbers() * all(float{sky_sample_point_spacing}),
               u, v);
        hn::StoreU(place_of(u, v), words, sample_points + i);
    }
    const Words light = all(static_cast<std::uint32_t>(full_light));
    for (std::ptrdiff_t i = 0, skipped = first - origin; i < count; ++i, skipped = 0) {
        const Words change = wrapped_differences(all(sample_points[i + 1]), all(sample_points[i]));
        const Words middle = wrapped_differences(
            all(sample_points[i]), high_products<std::int16_t>(change, all(sky_fractions[0])));
        const std::ptrdiff_t x = origin + i * sky_sample_point_spacing + skipped;
        for (std::ptrdiff_t lane = 0; lane < sky_sample_point_spacing; lane += lanes) {
            const Words part = high_products<std::int16_t>(
                change, hn::LoadU(words, sky_fractions.data() + skipped + lane));
            hn::StoreU(texel_index(aim.mipmap, wrapped_sums(middle, part)), ints,
                       row.indices + x + lane);
            hn::StoreU(light, words, row.lights + x + lane);
        }
    }
}

/// Any texel will do under full fog.
HWY_INLINE void map_nothing(const RowState& row, int first, int end) {
    for (int i = first; i < end; i += lanes) {
        hn::StoreU(hn::Zero(ints), ints, row.indices + i);
        hn::StoreU(hn::Zero(words), words, row.lights + i);
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
