// How much of a light its casters hide from each pixel: by counting the faces of volumes that lie
// behind the pixel, and by filtered lookups in maps.
#if defined(LINTEL_DARKEN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_DARKEN_INL
#undef LINTEL_DARKEN_INL
#else
#define LINTEL_DARKEN_INL
#endif

#include "render/lit/receivers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// The weighted share of the taps, from texel (u, v) on, that lie nearer the light than `level`.
HWY_INLINE Floats filtered(const std::uint32_t* columns, int width, Floats u, Floats v,
                           Floats level) {
    constexpr float steps = 64;
    const Ints column = truncated(u);
    const Ints row = truncated(v);
    const Floats down = v - hn::ConvertTo(floats, row);
    const Words right =
        hn::BitCast(words, truncated((u - hn::ConvertTo(floats, column)) * all(steps)));
    alignas(64) std::array<std::int32_t, lanes> indices;
    hn::Store(row * all(width) + column, ints, indices.data());

    // Each byte borrows from its own top bit if its texel is the farther.
    const Words pair = hn::BitCast(words, truncated(level)) | all(0x80U);
    const Words four = doubled(pair | hn::ShiftLeft<8>(pair));
    const auto hidden = [&](int tap) HWY_ATTR {
        return hn::ShiftRight<7>(four - gathered(columns + tap, indices.data())) & all(0x01010101U);
    };
    const Words first = hidden(0);
    const Words rows =
        hn::ShiftLeft<6>(first + hidden(1) + hidden(2)) + (hidden(3) - first) * right;
    const auto in_row = [&](Words shifted) HWY_ATTR {
        return hn::ConvertTo(floats, hn::BitCast(ints, shifted & all(0xffU)));
    };
    const Floats top = in_row(rows);
    const Floats sum = top + in_row(hn::ShiftRight<8>(rows)) + in_row(hn::ShiftRight<16>(rows)) +
                       (in_row(hn::ShiftRight<24>(rows)) - top) * down;
    return sum * all(1.001F / (9 * steps));
}

template <class Receiver>
HWY_INLINE void darken_by_map(const Receiver& receiver, const FaceView& given, const Focus& focus,
                              int row, PixelRun run, float* dark) {
    // A figurine may be in the map itself, so it looks from this many texels off its surface.
    constexpr float lift = 2.2F;
    const FaceView view = given;
    const ShadowFace& face = *view.face;
    const int width = face.width;
    const Floats low_u = all(static_cast<float>(face.valid.low.x));
    const Floats low_v = all(static_cast<float>(face.valid.low.y));
    const Floats high_u = all(static_cast<float>(face.valid.high.x));
    const Floats high_v = all(static_cast<float>(face.valid.high.y));
    for (int x = run.from; x < run.to; x += lanes) {
        Pixels pixels = receiver.pixels(x, row);
        Mask mask = before(x, run.to);
        Vectors3 off{};
        if constexpr (!Receiver::is_flat) {
            mask = hn::And(mask, receiver.owns(pixels.at));
            if (hn::AllFalse(floats, mask)) {
                continue;
            }
            const Vectors3 normal = normal_at(receiver.band, pixels.at);
            const Floats length = pixels.w * all(lift * view.texel / normal_unit);
            off = {normal.x * length * all(static_cast<float>(focus.x)),
                   normal.y * length * all(static_cast<float>(focus.y)), normal.z * length};
        }
        const auto value_of = [&](const ScreenForm& form) HWY_ATTR {
            const Floats here = receiver.value_of(form, pixels);
            return Receiver::is_flat
                       ? here
                       : here + dot(off, {all(form.per_x), all(form.per_y), all(form.centre)});
        };
        const Floats ahead = hn::Max(value_of(view.w), all(1e-20F));
        const Floats per_both = all(1.0F) / (ahead * pixels.w);
        const Floats per_ahead = per_both * pixels.w;
        const Floats u = value_of(view.u) * per_ahead;
        const Floats v = value_of(view.v) * per_ahead;
        const Floats level = value_of(view.level) * (per_both * ahead);
        mask = hn::And(hn::And(hn::And(mask, level > all(0.0F)), hn::And(u >= low_u, u <= high_u)),
                       hn::And(v >= low_v, v <= high_v));
        if (!hn::AllFalse(floats, mask)) {
            const Floats hidden = filtered(
                view.columns, width, hn::IfThenElseZero(mask, u), hn::IfThenElseZero(mask, v),
                hn::IfThenElseZero(mask, hn::Min(level, all(float{farthest_level}))));
            hn::StoreU(hn::LoadU(floats, dark + x) + hidden, floats, dark + x);
        }
    }
}

/// Finds where an exposure's shadows may fall within some runs, and then says how dark they are.
template <class Receiver>
class Darkener {
public:
    Darkener(const LightTask& task, const Receiver& receiver, const Exposure& exposure,
             const Runs& limits)
        : task_(task), receiver_(receiver) {
        const ExposureLists& lists = task.plan->lists();
        task.scratch->faces.clear();
        for (const int number : exposure.shadows.of(lists.shadows)) {
            const ShadowView& view = lists.views[slot(number)];
            Runs all_faces;
            for (const FaceView& face : view.faces.of(lists.faces)) {
                Runs runs = limits;
                for (std::size_t i = 0; i < face.hull.size() && !runs.is_empty(); ++i) {
                    receiver.trim(runs, receiver.grown(face.hull[i], 1));
                }
                if (!runs.is_empty() && face.columns != nullptr) {
                    task.scratch->faces.push_back({runs, &face});
                }
                widen(all_faces, runs);
            }
            if (!all_faces.is_empty() && !view.volume.facets.empty()) {
                count_faces(view.volume, all_faces);
            }
            widen(hull, all_faces);
        }
    }

    Runs hull;

    /// Writes from 0 to 1, or a little more, to the scratch's `dark` over the hull's run.
    void darken(int row) const {
        float* const dark = task_.scratch->dark.data();
        fill_run(dark, hull.at(row), 0);
        set_where_counted(row, 1, dark);
        for (const LightScratch::FaceRuns& face : task_.scratch->faces) {
            if (face.runs.has(row)) {
                darken_by_map(receiver_, *face.view, task_.plan->lists().focus, row,
                              face.runs.at(row), dark);
            }
        }
    }

    /// The same by maps alone, for an even row and the next, as `between` has them. Gives the run.
    [[nodiscard]] PixelRun darken_pair(const Receiver& between, int row) const {
        float* const dark = task_.scratch->dark.data();
        const PixelRun both =
            task_.scratch->faces.empty() ? PixelRun{} : hull.at(row).with(hull.at(row + 1));
        fill_run(dark, both, 0);
        for (const LightScratch::FaceRuns& face : task_.scratch->faces) {
            darken_by_map(between, *face.view, task_.plan->lists().focus, row,
                          face.runs.at(row).with(face.runs.at(row + 1)), dark);
        }
        return both;
    }

    /// Stores `value` for each pixel that is inside a volume.
    HWY_INLINE void set_where_counted(int row, float value, float* values) const {
        const PixelRun counted = counted_.at(row);
        for (int x = counted.from; x < counted.to; x += lanes) {
            const Words count = hn::LoadU(words, &task_.band->count[task_.band->at(x, row)]);
            const Mask is_inside =
                hn::RebindMask(floats, hn::BitCast(ints, count) > hn::Zero(ints));
            store_where(hn::And(is_inside, before(x, counted.to)), all(value), values + x);
        }
    }

private:
    /// Zeroes the count, and gives a surface its depths, wherever that has not been done yet.
    void clear_count(const Runs& runs) {
        const Runs done = counted_;
        widen(counted_, runs);
        for (const Runs& fresh : counted_.beside(done)) {
            fresh.for_each([&](int row, PixelRun run) HWY_ATTR {
                Band& band = *task_.band;
                std::fill_n(&band.count[band.at(run.from, row)], run.to - run.from, 0);
                for (int x = run.from; Receiver::is_flat && x < run.to; x += lanes) {
                    const Pixels pixels = receiver_.pixels(x, row);
                    store_where(before(x, run.to), pixels.w, &band.nearness[pixels.at]);
                }
            });
        }
    }

    /// Depth-fail: a pixel is inside if more ways out than ways in lie behind it.
    void count_faces(const BinnedFacets& volume, const Runs& limits) {
        clear_count(limits);
        const PixelRun extent = limits.extent();
        Runs runs;
        for (const std::uint32_t index : volume.in(task_.bin)) {
            const Facet& facet = volume.facets[index];
            if (facet.across.meets(extent)) {
                task_.raster->scan(facet, *task_.band, limits, runs);
                const CountOp step = facet.faces_away ? CountOp::increment : CountOp::decrement;
                task_.raster->fill(facet, runs, no_brush_,
                                   {.output = Output::nothing, .on_depth_fail = step}, *task_.band);
            }
        }
    }

    const LightTask& task_;
    const Receiver& receiver_;
    Runs counted_;
    Brush no_brush_;
};

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
