// The first pass: from a span's pixels to texel indices and brightnesses.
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

/// Where along the row a plane changes between this mipmap and the next smaller.
HWY_INLINE float mip_border(const Surface& surface, Ramp w, int level) {
    const float sharpness = 0.5F / static_cast<float>(1 << level);
    const float nearness = std::max(sharpness / surface.sharpness.across,
                                    std::sqrt(sharpness / surface.sharpness.along));
    return (nearness - w.centre) / w.per_x;
}

/// With coloured light, brightnesses are worked out elsewhere.
template <bool is_colored>
HWY_INLINE void map_plane(const RowState& row, const Surface& surface, Mipmap mipmap, int first,
                          int end) {
    const Ramp w(surface.w, row.y);
    const Ramp u(surface.u, row.y);
    const Ramp v(surface.v, row.y);

    // With the bias in them, brightnesses come out as integers in the low bits.
    const Floats gain = all(surface.light.gain);
    const Floats base = all(surface.light.base + rounding_bias);
    const Floats least = all(surface.light.least + rounding_bias);
    const Floats most = all(surface.light.most + rounding_bias);
    Floats x = centres_from(row, first);
    for (int i = first; i < end; i += lanes) {
        const Floats nearness = ramp_at(w, x);
        const Floats depth = all(1.0F) / nearness;
        const Ints index = texel_index(mipmap, ramp_at(u, x) * depth, ramp_at(v, x) * depth);
        hn::StoreU(index, ints, row.indices + i);
        if constexpr (!is_colored) {
            const Floats light = clamped(gain * nearness + base, least, most);
            hn::StoreU(hn::BitCast(words, light), words, row.lights + i);
        }
        x = x + all(float{lanes});
    }
}

/// Calls `take(level, part)` for the parts of a span. Its mipmap changes along lines of equal
/// depth.
template <class Take>
HWY_INLINE void cut_by_mipmap(const Surface& surface, float y, float left, PixelRun span,
                              const Take& take) {
    const Ramp w(surface.w, y);
    int level = mip_level_at(surface.sharpness, w, static_cast<float>(span.from) + left);
    const int last_level =
        mip_level_at(surface.sharpness, w, static_cast<float>(span.to - 1) + left);
    while (level != last_level) {
        const int next = level < last_level ? level + 1 : level - 1;
        const float border = mip_border(surface, w, std::min(level, next)) - left + 1;
        const int cut = static_cast<int>(
            std::clamp(border, static_cast<float>(span.from), static_cast<float>(span.to)));
        take(level, PixelRun{span.from, cut});
        span.from = cut;
        level = next;
    }
    take(level, span);
}

template <bool is_colored>
HWY_INLINE void map_plane_span(const RowState& row, const Surface& surface, int first, int end) {
    cut_by_mipmap(
        surface, row.y, row.left, {first, end}, [&](int level, PixelRun part) LINTEL_INLINE_LAMBDA {
            map_plane<is_colored>(row, surface, surface.mipmaps[level], part.from, part.to);
        });
}

HWY_INLINE Floats cubic(Floats x, float c0, float c1, float c2, float c3) {
    return ((all(c3) * x + all(c2)) * x + all(c1)) * x + all(c0);
}

/// Calls `take(mipmap, pixel, u, v)` for each vector.
template <class Take>
HWY_INLINE void aim_at_sky(const RowState& row, const Surface& surface, int first, int end,
                           const Take& take) {
    constexpr float last_v = texture_repeat - 1;
    const Ramp up(surface.w, row.y);
    const Ramp east(surface.u, row.y);
    const Ramp south(surface.v, row.y);
    const Mipmap mipmap = surface.mipmaps[mip_level(surface.sharpness.across)];
    const Floats u_per_turn = all(surface.sky_u_per_turn);
    const Floats horizon = all(surface.sky_horizon);
    const Floats v_per_rise = all(surface.sky_v_per_rise);
    Floats x = centres_from(row, first);
    for (int i = first; i < end; i += lanes) {
        // Fold the ray into one octant, where the tangent of its heading is at most 1.
        const Floats e = ramp_at(east, x);
        const Floats s = ramp_at(south, x);
        const Floats over_larger =
            all(1.0F) / hn::Max(hn::Max(hn::Abs(e), hn::Abs(s)), all(least_nearness));
        const Floats tangent = hn::Min(hn::Abs(e), hn::Abs(s)) * over_larger;
        const Floats square = tangent * tangent;

        // Fitted curves, exact at both ends, for the heading in turns and for its cosine.
        Floats turns = tangent * cubic(square, 0.1590390F, -0.0511049F, 0.0231512F, -0.0060853F);
        const Floats cosine = cubic(square, 1.0000000F, -0.4863442F, 0.2792670F, -0.0858160F);
        turns = hn::IfThenElse(hn::Abs(e) < hn::Abs(s), all(0.25F) - turns, turns);
        turns = hn::IfThenElse(e < all(0.0F), all(0.5F) - turns, turns);
        turns = hn::CopySignToAbs(turns, s);

        const Floats rise = ramp_at(up, x) * over_larger * cosine;
        const Floats v = clamped(horizon - rise * v_per_rise, all(0.0F), all(last_v));
        take(mipmap, i, turns * u_per_turn, v);
        x = x + all(float{lanes});
    }
}

HWY_INLINE void map_sky_span(const RowState& row, const Surface& surface, int first, int end) {
    aim_at_sky(row, surface, first, end,
               [&](Mipmap mipmap, int i, Floats u, Floats v) LINTEL_INLINE_LAMBDA {
                   hn::StoreU(texel_index(mipmap, u, v), ints, row.indices + i);
                   hn::StoreU(hn::BitCast(words, all(full_light + rounding_bias)), words,
                              row.lights + i);
               });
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
