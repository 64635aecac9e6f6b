// Shadow sampling: finds how much of a light its casters hide from each pixel, by counting shadow
// volume faces behind the pixel and by filtered shadow map lookups.
#if defined(LINTEL_SHADOW_SAMPLING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SHADOW_SAMPLING_INL
#undef LINTEL_SHADOW_SAMPLING_INL
#else
#define LINTEL_SHADOW_SAMPLING_INL
#endif

#include "light/shadow_filter-inl.hpp"
#include "render/frame/receivers-inl.hpp"
#include "render/lighting/light_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Adds to `dark` for each of `points`, which are `step` pixels apart. For a draw instance the
/// points are pixels, and those that are not `lit` are skipped.
template <class Receiver>
HWY_INLINE void sample_shadow_map(const Receiver& given_receiver, const FaceView& given,
                                  const FocalLength& focal, int row, PixelRun points, int step,
                                  const float* lit, float* dark) {
    const FaceView view = given;
    const Receiver receiver = given_receiver;
    const ShadowFace& face = *view.face;
    const int width = face.width;
    const Floats low_u = all(static_cast<float>(face.valid.low.x));
    const Floats low_v = all(static_cast<float>(face.valid.low.y));
    const Floats high_u = all(static_cast<float>(face.valid.high.x));
    const Floats high_v = all(static_cast<float>(face.valid.high.y));
    const Floats offsets = lane_numbers() * all(static_cast<float>(step));
    for (int x = points.from; x < points.to; x += lanes) {
        Pixels pixels{};
        Mask mask = before(x, points.to);
        Vectors3 off{};
        if constexpr (Receiver::is_flat) {
            pixels = receiver.pixels(x * step, row, offsets);
        } else {
            pixels = receiver.pixels(x, row);
            mask = hn::And(mask, hn::LoadU(floats, lit + x) > all(0.0F));
            if (hn::AllFalse(floats, mask)) {
                continue;
            }
            const Vectors3 normal = normal_at(receiver.band, pixels.at);
            const Floats length = pixels.w * all(normal_bias * view.texel / normal_unit);
            off = {normal.x * length * all(static_cast<float>(focal.x)),
                   normal.y * length * all(static_cast<float>(focal.y)), normal.z * length};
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

/// Interpolates a run's pixels from sample points that are 1 << shift apart.
HWY_INLINE void fill_from_sample_points(const float* sample_points, int shift, PixelRun run,
                                        float* values) {
    const Ints numbers = truncated(lane_numbers());
    const auto order = permutation(floats, hn::ShiftRightSame(numbers, shift));
    const Ints within_step = all((1 << shift) - 1);
    const Floats per_step = all(1 / static_cast<float>(1 << shift));
    for (int x = run.from >> shift << shift; x < run.to; x += lanes) {
        const Floats here = permuted(hn::LoadU(floats, sample_points + (x >> shift)), order);
        const Floats next = permuted(hn::LoadU(floats, sample_points + (x >> shift) + 1), order);
        const Floats along = hn::ConvertTo(floats, (numbers + all(x)) & within_step) * per_step;
        store_where(hn::AndNot(before(x, run.from), before(x, run.to)),
                    here + (next - here) * along, values + x);
    }
}

/// Calls `visit(run)` for the stretches of values that are above zero. They may take in some zeros.
template <class Visit>
HWY_INLINE void for_each_stretch(const float* values, PixelRun run, const Visit& visit) {
    PixelRun stretch;
    for (int x = run.from; x < run.to + lanes; x += lanes) {
        const Mask mask = hn::And(before(x, run.to), hn::LoadU(floats, values + x) > all(0.0F));
        if (const unsigned bits = bits_of(hn::RebindMask(ints, mask)); bits != 0) {
            stretch = stretch.with(
                {x + std::countr_zero(bits), x + static_cast<int>(std::bit_width(bits))});
        } else if (stretch.from < stretch.to) {
            visit(std::exchange(stretch, {}));
        }
    }
}

HWY_INLINE void dim_run(const float* dark, PixelRun run, float* values) {
    for (int x = run.from; x < run.to; x += lanes) {
        const Floats left = all(1.0F) - hn::Min(hn::LoadU(floats, dark + x), all(1.0F));
        store_where(before(x, run.to), hn::LoadU(floats, values + x) * left, values + x);
    }
}

/// Finds where a light interaction's shadows may fall within some runs, then samples their
/// darkness.
template <class Receiver>
class ShadowSampler {
public:
    ShadowSampler(const LightTask& task, const Receiver& receiver,
                  const LightInteraction& interaction, const Runs& limits)
        : task_(task), receiver_(receiver) {
        constexpr float widest_step = 1 << ShadowSampling::most_shift;
        const InteractionLists& lists = task.plan->lists();
        task.scratch->faces.clear();
        for (const int number : interaction.shadows.of(lists.shadows)) {
            const ShadowView& view = lists.views[slot(number)];
            Runs all_faces;
            for (const FaceView& face : view.faces.of(lists.faces)) {
                Runs runs = limits;
                for (std::size_t i = 0; i < face.hull.size() && !runs.is_empty(); ++i) {
                    receiver.trim(runs, receiver.grown(face.hull[i], widest_step));
                }
                if (!runs.is_empty() && face.columns != nullptr) {
                    task.scratch->faces.push_back({runs, &face});
                }
                widen(all_faces, runs);
            }
            if (!all_faces.is_empty() && !view.volume.primitives.empty()) {
                count_faces(view.volume, all_faces);
            }
            widen(hull, all_faces);
        }
        if constexpr (Receiver::is_flat) {
            choose_sampling();
        }
    }

    Runs hull;

    /// For a draw instance. Dims `light` by what the shadow maps hide.
    void dim(int row, PixelRun run, float* light) const {
        float* const dark = task_.scratch->dark.data();
        run = run.within(hull.at(row));
        fill_run(dark, run, 0);
        for (const LightScratch::FaceRuns& face : task_.scratch->faces) {
            if (face.runs.at(row).meets(run)) {
                sample_shadow_map(receiver_, *face.view, task_.plan->lists().focal, row,
                                  face.runs.at(row).within(run), 1, light, dark);
            }
        }
        dim_run(dark, run, light);
    }

    /// For a surface. Calls `visit(run)` for the stretches that the maps put in shadow, with the
    /// scratch's `dark` from 0 to 1, or a little more.
    template <class Visit>
    void for_each_shadow(RowGroup rows, const Visit& visit) const {
        const PixelRun run = rows.in(hull);
        if (run.from >= run.to || task_.scratch->faces.empty()) {
            return;
        }
        const int step = 1 << shift_;
        for_each_stretch(
            task_.scratch->sample_points.data(), shadow_sample_points(rows),
            [&](PixelRun sample_points) HWY_ATTR {
                const PixelRun stretch =
                    run.within({(sample_points.from - 1) * step + 1, sample_points.to * step});
                if (stretch.from < stretch.to) {
                    fill_from_sample_points(task_.scratch->sample_points.data(), shift_, stretch,
                                            task_.scratch->dark.data());
                    visit(stretch);
                }
            });
    }

    /// For a surface: whether one lookup between two rows can serve both.
    [[nodiscard]] bool serves_pairs() const { return serves_pairs_; }

    [[nodiscard]] bool has_volumes() const { return !counted_.is_empty(); }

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
    void choose_sampling() {
        const Gradient& w = receiver_.w;
        SampleRate rate;
        for (const auto& [runs, view] : task_.scratch->faces) {
            rate.add(view->u.on(w), view->v.on(w), view->w.on(w), corners_of(runs, *task_.band));
        }
        const ShadowSampling sampling = ShadowSampling::for_rate(rate);
        shift_ = sampling.shift;
        serves_pairs_ = sampling.serves_pair;
    }

    [[nodiscard]] PixelRun sample_points_for(PixelRun run) const {
        return {run.from >> shift_, ((run.to + (1 << shift_) - 2) >> shift_) + 1};
    }

    [[nodiscard]] HWY_NOINLINE PixelRun shadow_sample_points(RowGroup rows) const {
        float* const sample_points = task_.scratch->sample_points.data();
        const PixelRun all_sample_points = sample_points_for(rows.in(hull));
        const FlatReceiver between = receiver_.between(rows);
        fill_run(sample_points, {all_sample_points.from, all_sample_points.to + 1},
                 0); // Each pixel reads the next too.
        for (const LightScratch::FaceRuns& face : task_.scratch->faces) {
            if (const PixelRun run = rows.in(face.runs); run.from < run.to) {
                sample_shadow_map(between, *face.view, task_.plan->lists().focal, rows.first,
                                  sample_points_for(run), 1 << shift_, nullptr, sample_points);
            }
        }
        return all_sample_points;
    }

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
                    store_where(before(x, run.to), pixels.w, &band.inverse_depth[pixels.at]);
                }
            });
        }
    }

    /// Depth-fail: a pixel is inside if more back faces than front faces lie behind it.
    void count_faces(const BinnedPrimitives& volume, const Runs& limits) {
        clear_count(limits);
        const PixelRun extent = limits.extent();
        Runs runs;
        for (const std::uint32_t index : volume.in(task_.bin)) {
            const Primitive& primitive = volume.primitives[index];
            if (primitive.across.meets(extent)) {
                task_.raster->scan(primitive, *task_.band, limits, runs);
                const CountOp step = primitive.faces_away ? CountOp::increment : CountOp::decrement;
                task_.raster->fill(primitive, runs, no_draw_state_,
                                   {.output = Output::nothing, .on_depth_fail = step}, *task_.band);
            }
        }
    }

    const LightTask& task_;
    const Receiver& receiver_;
    int shift_ = 0;
    bool serves_pairs_ = false;
    Runs counted_;
    DrawState no_draw_state_;
};

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
