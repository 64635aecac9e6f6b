// The first shading pass for a magnified span, which has fewer texels than pixels. It steps texel
// by texel, not pixel by pixel.
//
// A row of the screen is a straight line on the texture. With both axes turned so that the line
// climbs, each texel that it enters has column + row one more than the last:
//
//           | 3 | 4 | 5
//   0 | 1 | 2 |
//
// So the k-th texel is where the line has u + v = k + 1. It is entered at the later of its two near
// edges, and perspective, run backward, gives the pixel at which that is. No texel depends on the
// one before.
#if defined(LINTEL_MAGNIFIED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_MAGNIFIED_INL
#undef LINTEL_MAGNIFIED_INL
#else
#define LINTEL_MAGNIFIED_INL
#endif

#include "render/shade/level_lists-inl.hpp"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Finding a span's line is one long chain of divisions, so it is done for several spans at once,
/// one in each lane.
template <class Value>
using PerSpan = std::array<Value, max_lanes>;

/// Values at the first and last pixels of spans.
struct Ends {
    PerSpan<float> first{};
    PerSpan<float> last{};

    HWY_INLINE void set(std::size_t span, Ramp ramp, float left, float right) {
        first[span] = ramp.per_x * left + ramp.centre;
        last[span] = ramp.per_x * right + ramp.centre;
    }
};

HWY_INLINE Floats from_span(const PerSpan<float>& values, std::size_t span) {
    return hn::LoadU(floats, &values[span]);
}

/// One axis of the texture, in texels, turned so that the span climbs it.
struct Climb {
    Floats start; ///< Within the first texel.
    Floats length;
    Floats step;   ///< For each texel, in texture_repeats. Negative if the axis was turned.
    Floats middle; ///< Of the first texel, likewise.
};

/// The ends are in texture_repeats.
HWY_INLINE Climb climb_of(Floats from, Floats to, Floats texels) {
    // Off the edges, where rounding could put the line in either row.
    constexpr float margin = 1.0F / 256;
    const Floats gain = hn::CopySignToAbs(texels * all(1 / texture_repeat), to - from);
    const Floats whole = from * gain - all(0.5F) + all(rounding_bias) - all(rounding_bias);
    const Floats step = all(1.0F) / gain;
    return {clamped(from * gain - whole, all(margin), all(1 - margin)),
            (to - from) * gain + all(1e-6F), step, (whole + all(0.5F)) * step};
}

HWY_INLINE Climb either(hn::Mask<decltype(floats)> is_first, const Climb& a, const Climb& b) {
    return {hn::IfThenElse(is_first, a.start, b.start),
            hn::IfThenElse(is_first, a.length, b.length), hn::IfThenElse(is_first, a.step, b.step),
            hn::IfThenElse(is_first, a.middle, b.middle)};
}

/// One axis of one span's line, in every lane. Texels are counted along it from the first.
struct Axis {
    Floats step;
    Floats middle;
    Floats start;
    Floats pace; ///< Pixels per texel, before perspective correction.

    [[nodiscard]] HWY_INLINE Floats middle_of(Floats texel) const { return texel * step + middle; }
    [[nodiscard]] HWY_INLINE Floats entry_to(Floats texel) const { return (texel - start) * pace; }
};

struct Axes {
    PerSpan<float> step;
    PerSpan<float> middle;
    PerSpan<float> start;
    PerSpan<float> pace;

    [[nodiscard]] HWY_INLINE Axis of(std::size_t span) const {
        return {all(step[span]), all(middle[span]), all(start[span]), all(pace[span])};
    }

    HWY_INLINE void set(std::size_t span, const Climb& climb, Floats unbent) {
        hn::StoreU(climb.step, floats, &step[span]);
        hn::StoreU(climb.middle, floats, &middle[span]);
        hn::StoreU(climb.start, floats, &start[span]);
        hn::StoreU(unbent / climb.length, floats, &pace[span]);
    }
};

/// Takes a row's spans from left to right. With coloured light, brightnesses are worked out
/// elsewhere.
template <bool has_light_buffer>
class PlaneMapper {
public:
    PlaneMapper(const RowState& row, RowPlan& plan) : row_(row), plan_(plan) {}

    HWY_INLINE void add(const Surface& surface, PixelRun span) {
        for (MipRuns parts(surface, row_.y, row_.left, span); !parts.is_done();) {
            const auto [level, run] = parts.next();
            const auto [sharp, grazed] = split_off_grazed(surface, level, row_.y, row_.left, run);
            if (grazed.from < grazed.to) {
                plan_.skip(grazed);
                *plan_.grazed_end++ = {&surface, level, grazed};
            }
            if (sharp.from < sharp.to) {
                add_sharp({&surface, level, sharp});
            }
        }
    }

    /// Call it after the last span.
    HWY_NOINLINE void flush() {
        for (std::size_t i = 0; i < held_; i += lanes) {
            find_lines(i);
        }
        for (std::size_t i = 0; i < held_; ++i) {
            counts_[i] == 0 ? map_pixels_late(parts_[i]) : list_texels(i);
        }
        held_ = 0;
    }

private:
    /// The most texels for each pixel at which listing them pays.
    static constexpr float worth = 0.5F;

    using Part = SpanPart;

    HWY_INLINE void map_pixels(const Part& part) const {
        HWY_NAMESPACE::map_pixels<has_light_buffer>(row_, *part.surface, part.mipmap(), part.run);
    }

    HWY_INLINE void add_sharp(const Part& part) {
        const bool is_listed =
            part.run.to - part.run.from > 2 * shortest_listed &&
            (part.surface->w.per_x == 0 ? list_level<has_light_buffer>(row_, part, plan_)
                                        : hold(part));
        if (!is_listed) {
            map_pixels(part);
        }
    }

    /// The span to its right is already there, and must not be overrun.
    HWY_INLINE void map_pixels_late(const Part& part) const {
        std::array<std::int32_t, max_lanes> indices;
        std::array<std::uint32_t, max_lanes> lights;
        std::memcpy(indices.data(), row_.indices + part.run.to, sizeof indices);
        std::memcpy(lights.data(), row_.lights + part.run.to, sizeof lights);
        map_pixels(part);
        std::memcpy(row_.indices + part.run.to, indices.data(), sizeof indices);
        std::memcpy(row_.lights + part.run.to, lights.data(), sizeof lights);
    }

    /// Queues the part for flush(), unless its texels are plainly too small.
    HWY_INLINE bool hold(const Part& part) {
        const Surface& surface = *part.surface;
        const float left = static_cast<float>(part.run.from) + row_.left;
        const float right = static_cast<float>(part.run.to - 1) + row_.left;
        const std::size_t i = held_;
        w_.set(i, {surface.w, row_.y}, left, right);
        constexpr float least_sharpness = 1.7F;
        if (std::max(w_.first[i], w_.last[i]) * surface.sharpness.across *
                static_cast<float>(1 << part.level) <
            least_sharpness) {
            return false;
        }
        u_.set(i, {surface.u, row_.y}, left, right);
        v_.set(i, {surface.v, row_.y}, left, right);
        pixels_[i] = right - left;
        widths_[i] = part.mipmap().width;
        heights_[i] = part.mipmap().height;
        gains_[i] = has_light_buffer ? 0 : surface.light.gain;
        headrooms_[i] = surface.light.most - surface.light.base;
        parts_[i] = part;
        if (++held_ == max_lanes) {
            flush();
        }
        return true;
    }

    HWY_INLINE void find_lines(std::size_t i) {
        const Floats w0 = from_span(w_.first, i);
        const Floats w1 = from_span(w_.last, i);
        const Floats depth0 = all(1.0F) / w0;
        const Floats depth1 = all(1.0F) / w1;
        const Floats pixels = from_span(pixels_, i);
        const Climb across = climb_of(from_span(u_.first, i) * depth0,
                                      from_span(u_.last, i) * depth1, from_span(widths_, i));
        const Climb down = climb_of(from_span(v_.first, i) * depth0, from_span(v_.last, i) * depth1,
                                    from_span(heights_, i));
        const auto is_steep = across.length < down.length;
        const Climb major = either(is_steep, down, across);
        const Climb minor = either(is_steep, across, down);
        const Floats length = across.length + down.length;

        // One light must serve each texel.
        constexpr float most_change = 4;
        const Floats gain = from_span(gains_, i);
        const Floats rising =
            lesser(gain * greater(w0, w1), greater(from_span(headrooms_, i), all(0.0F)));
        const auto is_lit_evenly =
            rising * rising * hn::Abs(w0 - w1) <= all(most_change) * gain * major.length * w0 * w1;
        const auto pays =
            hn::And(hn::And(length < all(worth) * (pixels - all(float{shortest_listed})),
                            all(least_inverse_depth) < lesser(w0, w1)),
                    is_lit_evenly);
        const auto crossings = [&](const Climb& climb) LINTEL_INLINE_LAMBDA {
            return truncated(hn::IfThenElseZero(pays, climb.start + climb.length));
        };
        hn::StoreU(hn::IfThenElseZero(hn::RebindMask(ints, pays),
                                      crossings(major) + crossings(minor) + all(1)),
                   ints, &counts_[i]);
        const Floats stretch = greater(w0 * depth1, w1 * depth0);
        hn::StoreU(truncated(lesser(pixels * stretch / major.length, pixels) + all(1.1F)), ints,
                   &widests_[i]);
        hn::StoreU(hn::IfThenElseZero(hn::RebindMask(ints, is_steep), all(16)), ints, &turns_[i]);

        // The minor axis is the one to round: its numbers are small, and so are their errors.
        const Floats rise = minor.length / length;
        hn::StoreU(rise, floats, &rises_[i]);
        hn::StoreU(minor.start + (all(1.0F) - major.start - minor.start) * rise, floats,
                   &first_minors_[i]);
        const Floats unbent = pixels * w0 * depth1;
        majors_.set(i, major, unbent);
        minors_.set(i, minor, unbent);

        hn::StoreU((w0 - w1) * depth0 / pixels, floats, &bends_[i]);
    }

    HWY_INLINE void list_texels(std::size_t span) {
        const Part part = parts_[span];
        const int count = counts_[span];
        const int first = plan_.add_listed({part.run, 0, count, widests_[span]});
        std::int32_t* const indices = plan_.indices + first;
        std::uint32_t* const lights = plan_.lights + first;
        std::int32_t* const starts = plan_.starts + first;
        const TexelGrid grid = TexelGrid(part.mipmap()).turned(turns_[span]);
        const Brightness light = part.surface->light;
        const Brightness along_row{light.gain * w_.first[span] + light.base,
                                   light.gain * part.surface->w.per_x, light.least, light.most};
        const Floats rounded_up = all(static_cast<float>(part.run.from) + 0.999F);
        const auto own = [&](const PerSpan<float>& values)
                             LINTEL_INLINE_LAMBDA { return all(values[span]); };
        const Floats rise = own(rises_);
        const Floats first_minor = own(first_minors_);
        const Floats bend = own(bends_);
        const Floats last_pixel = own(pixels_);

        const Axis major = majors_.of(span);
        const Axis minor = minors_.of(span);

        Floats number = lane_numbers();
        for (std::ptrdiff_t i = 0; i < count; i += lanes, number = number + all(float{lanes})) {
            const Floats across = hn::ConvertTo(floats, truncated(number * rise + first_minor));
            const Floats along = number - across;
            hn::StoreU(texel_index(grid, place_of(major.middle_of(along), minor.middle_of(across))),
                       ints, indices + i);
            const Floats unbent = greater(major.entry_to(along), minor.entry_to(across));
            const Floats offset = clamped(unbent / (greater(unbent, all(0.0F)) * bend + all(1.0F)),
                                          all(0.0F), last_pixel);
            hn::StoreU(truncated(offset + rounded_up), ints, starts + i);
            if constexpr (!has_light_buffer) {
                hn::StoreU(light_at(along_row, offset), words, lights + i);
            }
        }
    }

    const RowState row_;
    RowPlan& plan_;
    std::size_t held_ = 0;
    PerSpan<Part> parts_;
    Ends w_;
    Ends u_;
    Ends v_;
    PerSpan<float> pixels_{}; ///< From the first to the last.
    PerSpan<float> widths_{};
    PerSpan<float> heights_{};
    PerSpan<float> gains_{};
    PerSpan<float> headrooms_{};

    // What find_lines() makes of those. A texel that is `unbent` along is at pixel unbent / (1 +
    // bend * unbent).
    PerSpan<std::int32_t> counts_; ///< 0 if listing would not pay.
    PerSpan<std::int32_t> widests_;
    PerSpan<std::int32_t> turns_;
    PerSpan<float> rises_;
    PerSpan<float> first_minors_;

    PerSpan<float> bends_;
    Axes majors_;
    Axes minors_; ///< The one that the line climbs less.
};

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
