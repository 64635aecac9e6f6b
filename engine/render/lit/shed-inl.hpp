// Adds a light to the pixels that lie in its shafts and out of its shadows.
#if defined(LINTEL_SHED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SHED_INL
#undef LINTEL_SHED_INL
#else
#define LINTEL_SHED_INL
#endif

#include "core/halves-inl.hpp"
#include "render/lit/darken-inl.hpp"
#include "render/lit/polish-inl.hpp"
#include "render/lit/slides-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

template <class Receiver>
HWY_INLINE void add_zone(const Receiver& receiver, const ShaftBound& bound, const Runs& runs,
                         LightScratch& scratch) {
    if (bound.is_soft && !Receiver::is_flat) {
        scratch.zones.push_back({runs, &bound});
    } else if (bound.is_soft || !Receiver::is_flat) {
        Runs zone = runs;
        receiver.trim(zone, (bound.is_soft ? bound.blur : ScreenForm{}) - bound.clear);
        if (!zone.is_empty()) {
            scratch.zones.push_back({zone, &bound});
        }
    }
}

/// Lists the runs of each shaft, and where each of its bounds is in doubt. Returns their hull.
template <class Receiver>
HWY_INLINE Runs find_shafts(const LightTask& task, const Receiver& receiver,
                            const Exposure& exposure, const Runs& limits) {
    const ExposureLists& lists = task.plan->lists();
    LightScratch& scratch = *task.scratch;
    scratch.shafts.clear();
    scratch.zones.clear();
    Runs hull;
    for (const Slice& shaft : exposure.shafts.of(lists.shafts)) {
        const std::span<const ShaftBound> bounds = shaft.of(lists.bounds);
        Runs runs = limits;
        for (std::size_t i = 0; i < bounds.size() && !runs.is_empty(); ++i) {
            receiver.trim(runs, receiver.grown(bounds[i].clear, bounds[i].growth));
        }
        if (runs.is_empty()) {
            continue;
        }
        const std::size_t first = scratch.zones.size();
        for (const ShaftBound& bound : bounds) {
            add_zone(receiver, bound, runs, scratch);
        }
        scratch.shafts.push_back({runs, {first, scratch.zones.size() - first}});
        widen(hull, runs);
    }
    return hull;
}

template <class Receiver>
HWY_INLINE void try_bound(const Receiver& receiver, const ShaftBound bound, int row, PixelRun run,
                          float* values) {
    const ScreenForm edge = receiver.grown(bound.clear, bound.growth);
    for (int x = run.from; x < run.to; x += lanes) {
        const Pixels pixels = receiver.pixels(x, row);
        const Floats clear = receiver.value_of(edge, pixels);
        const Floats through =
            bound.is_soft
                ? smoothed(clear / hn::Max(receiver.value_of(bound.blur, pixels), all(1e-20F)))
                : hn::IfThenElseZero(clear >= all(0.0F), all(1.0F));
        store_where(before(x, run.to), hn::Min(hn::LoadU(floats, values + x), through), values + x);
    }
}

/// Whether shafts with nothing in doubt cover all of the run.
HWY_INLINE bool is_in_plain_sight(const LightScratch& scratch, int row, PixelRun run) {
    for (int before = -1; scratch.zones.empty() && std::exchange(before, run.from) != run.from;) {
        for (const LightScratch::ShaftRuns& shaft : scratch.shafts) {
            const PixelRun own = shaft.runs.at(row);
            run.from = own.from <= run.from ? std::max(run.from, own.to) : run.from;
        }
        if (run.from >= run.to) {
            return true;
        }
    }
    return false;
}

/// Writes to the scratch's `seen` how much of the light the walls let through to each pixel.
template <class Receiver>
HWY_INLINE void see_shafts(const Receiver& receiver, int row, PixelRun hull,
                           LightScratch& scratch) {
    float* const seen = scratch.seen.data();
    float* const in_shaft = scratch.in_shaft.data();
    fill_run(seen, hull, 0);
    for (const LightScratch::ShaftRuns& shaft : scratch.shafts) {
        if (!shaft.runs.has(row)) {
            continue;
        }
        const PixelRun run = shaft.runs.at(row);
        const std::span<const LightScratch::Zone> zones = shaft.zones.of(scratch.zones);
        if (std::ranges::none_of(
                zones, [&](const LightScratch::Zone& zone) { return zone.runs.has(row); })) {
            fill_run(seen, run, 1);
            continue;
        }
        fill_run(in_shaft, run, 1);
        for (const LightScratch::Zone& zone : zones) {
            try_bound(receiver, *zone.bound, row, zone.runs.at(row), in_shaft);
        }
        for (int x = run.from; x < run.to; x += lanes) {
            store_where(before(x, run.to),
                        hn::Max(hn::LoadU(floats, seen + x), hn::LoadU(floats, in_shaft + x)),
                        seen + x);
        }
    }
}

/// Source::shed_on, for one row, times 32,768. `facing` is for a flat receiver: the light's height
/// over it or, for a sun, the cosine of its angle.
template <class Receiver, LightKind kind>
class Gleam {
public:
    HWY_INLINE Gleam(const LightTask& task, const Exposure& exposure, float facing, float y)
        : per_x_(all(static_cast<float>(1 / task.plan->lists().focus.x))),
          ray_y_(all(static_cast<float>(y / task.plan->lists().focus.y))),
          position_(all(exposure.position)), back_(all(exposure.aim * -1)),
          per_square_(all(static_cast<float>(1 / (exposure.radius * exposure.radius)))),
          cone_start_(all(static_cast<float>(exposure.cone.low))),
          cone_gain_(all(static_cast<float>(1 / exposure.cone.size()))),
          facing_(all(facing * 32768)) {}

    /// Of `share` of the light.
    [[nodiscard]] HWY_INLINE Floats on(const Receiver& receiver, const Pixels& pixels,
                                       Floats share) const {
        if constexpr (kind == LightKind::sun) {
            return faced(receiver, pixels, share, back_, all(1.0F));
        }
        const Floats depth = all(1.0F) / pixels.w;
        const Vectors3 toward{position_.x - pixels.x * per_x_ * depth, position_.y - ray_y_ * depth,
                              position_.z - depth};
        const Floats square = dot(toward, toward);
        const Floats within = hn::Max(all(1.0F) - square * per_square_, all(0.0F));
        const Floats per_distance = inverse_root(square);
        share = share * within * within;
        if constexpr (kind == LightKind::spot) {
            const Floats cosine = dot(toward, back_) * refined(per_distance, square);
            share = share * smoothed((cosine - cone_start_) * cone_gain_);
        }
        return faced(receiver, pixels, share, toward, per_distance);
    }

private:
    [[nodiscard]] HWY_INLINE Floats faced(const Receiver& receiver, const Pixels& pixels,
                                          Floats share, const Vectors3& toward,
                                          Floats per_distance) const {
        if constexpr (Receiver::is_flat) {
            return share * per_distance * facing_;
        } else {
            const Floats cosine = dot(normal_at(receiver.band, pixels.at), toward) * per_distance *
                                  all(32768 / normal_unit);
            return share * hn::Max(cosine, all(receiver.wrap * 32768));
        }
    }

    Floats per_x_;
    Floats ray_y_;
    Vectors3 position_;
    Vectors3 back_;
    Floats per_square_;
    Floats cone_start_;
    Floats cone_gain_;
    Floats facing_;
};

HWY_INLINE Luxel color_of(const Exposure& exposure) {
    return luxel_of(exposure.color, 2 * full_luxel, 0xffff);
}

/// Takes amounts of a light, times 32,768, for one row. Unless it is `fine`, it just adds them to
/// the band's planes; a light with a picture, or a polished receiver, needs more.
template <bool is_fine>
class Pourer {
public:
    HWY_INLINE Pourer(const LightTask& task, const Exposure& exposure, int row, Luxel color,
                      bool is_polished)
        : red_blue_(all(channel_of(color, 2) << 16U | channel_of(color, 0))),
          green_(all(channel_of(color, 1))),
          planes_{task.band->red_blue(row), task.band->green(row)} {
        if constexpr (is_fine) {
            slide_ = exposure.slide ? task.scratch->slide.data() : nullptr;
            paint_ = exposure.slide && exposure.slide->paints
                         ? &task.band->paint[task.band->at(0, row)]
                         : nullptr;
            keeps_apart = is_polished && paint_ == nullptr;
            planes_ = keeps_apart
                          ? std::array{task.scratch->share[0].data(), task.scratch->share[1].data()}
                          : planes_;
        }
    }

    HWY_INLINE void pour(int x, Floats share) const {
        const Words amount = doubled(hn::BitCast(words, truncated(share)));
        std::array light{high_products<std::uint16_t>(amount, red_blue_),
                         high_products<std::uint16_t>(amount, green_)};
        if (is_fine && slide_ != nullptr) {
            const Words texel = hn::LoadU(words, slide_ + x);
            if (paint_ != nullptr) {
                return lay_paint(paint_ + x, texel, share);
            }
            light = {
                high_products<std::uint16_t>(light[0], hn::ShiftLeft<8>(texel & all(0xff00ffU))),
                high_products<std::uint16_t>(light[1], texel & all(0xff00U))};
        }
        for (std::size_t k = 0; k < 2; ++k) {
            hn::StoreU(is_fine && keeps_apart
                           ? light[k]
                           : saturated_sums(hn::LoadU(words, planes_[k] + x), light[k]),
                       words, planes_[k] + x);
        }
    }

    bool keeps_apart = false; ///< In the scratch's `share`, for polish_run.

private:
    Words red_blue_;
    Words green_;
    std::array<std::uint32_t*, 2> planes_;
    const Pixel* slide_ = nullptr;
    Pixel* paint_ = nullptr;
};

/// Adds the share of the light that the scratch's `seen` has.
template <class Receiver, LightKind kind, bool is_fine>
HWY_NOINLINE void shed(const LightTask& task, const Receiver& given, const Exposure& exposure,
                       float facing, int row, PixelRun run) {
    const Receiver receiver = given;
    const Gleam<Receiver, kind> gleam(task, exposure, facing,
                                      task.band->top + static_cast<float>(row));
    const Pourer<is_fine> pourer(task, exposure, row, color_of(exposure), receiver.is_polished);
    const float* const seen = task.scratch->seen.data();
    for (int x = run.from; x < run.to; x += lanes) {
        const Pixels pixels = receiver.pixels(x, row);
        const Floats share = hn::LoadU(floats, seen + x);
        // NOLINTNEXTLINE(misc-const-correctness): only some instances change it.
        Mask mask = hn::And(before(x, run.to), share > all(0.0F));
        if constexpr (!Receiver::is_flat) {
            mask = hn::And(mask, receiver.owns(pixels.at));
        }
        if (!hn::AllFalse(floats, mask)) {
            pourer.pour(x, hn::IfThenElseZero(mask, gleam.on(receiver, pixels, share)));
        } else if (is_fine) {
            pourer.pour(x, all(0.0F));
        }
    }
    if (pourer.keeps_apart) {
        polish_run(task, given, exposure, facing, row, run, false);
    }
}

/// Writes the scratch's `gleam`, with one value for each square of four pixels.
template <LightKind kind>
HWY_NOINLINE void gleam_on_pair(const LightTask& task, const FlatReceiver& given,
                                const Exposure& exposure, float facing, int row, PixelRun run) {
    const FlatReceiver between = given;
    const Gleam<FlatReceiver, kind> gleam(task, exposure, facing,
                                          task.band->top + static_cast<float>(row) + between.drop);
    const Floats middles = lane_numbers() * all(2.0F) + all(0.5F);
    float* const values = task.scratch->gleam.data();
    for (int x = run.from - run.from % 2; x < run.to; x += 2 * lanes) {
        const Floats value = gleam.on(between, between.pixels(x, row, middles), all(1.0F));
        hn::StoreInterleaved2(value, value, floats, values + x);
    }
}

/// Takes the scratch's `dark` out of `values`.
HWY_INLINE void dim_run(const LightScratch& scratch, PixelRun run, float* values) {
    const float* const dark = scratch.dark.data();
    for (int x = run.from; x < run.to; x += lanes) {
        const Floats left = all(1.0F) - hn::Min(hn::LoadU(floats, dark + x), all(1.0F));
        store_where(before(x, run.to), hn::LoadU(floats, values + x) * left, values + x);
    }
}

/// The shadows of walls and of volumes are crisp, so each row still has its own.
template <bool is_fine>
HWY_NOINLINE void shed_by_pairs(const LightTask& task, const FlatReceiver& receiver,
                                const Exposure& exposure, float facing, const Runs& hull,
                                const Darkener<FlatReceiver>& shadows) {
    constexpr std::array kernels{gleam_on_pair<LightKind::point>, gleam_on_pair<LightKind::spot>,
                                 gleam_on_pair<LightKind::sun>};
    const FlatReceiver between{receiver.band, receiver.w, receiver.is_polished, 0.5F};
    const Luxel color = color_of(exposure);
    float* const gleam = task.scratch->gleam.data();
    float* const seen = task.scratch->seen.data();
    hull.for_each([&](int row, PixelRun run) HWY_ATTR {
        if (const int even = row - row % 2; row == even || !hull.has(even)) {
            kernels[slot(exposure.kind)](task, between, exposure, facing, even,
                                         run.with(hull.at(even + 1)));
            dim_run(*task.scratch, shadows.darken_pair(between, even), gleam);
            if (is_fine && exposure.slide) {
                project_run<2>(task, between, *exposure.slide, even, run.with(hull.at(even + 1)));
            }
        }
        const bool is_clear = !shadows.hull.has(row) && is_in_plain_sight(*task.scratch, row, run);
        if (!is_clear) {
            see_shafts(receiver, row, run, *task.scratch);
            shadows.set_where_counted(row, 0, seen);
        }
        const Pourer<is_fine> pourer(task, exposure, row, color, receiver.is_polished);
        const auto share_at = [&](int x) HWY_ATTR {
            return is_clear ? hn::LoadU(floats, gleam + x)
                            : hn::LoadU(floats, seen + x) * hn::LoadU(floats, gleam + x);
        };
        int x = run.from;
        for (; x + lanes <= run.to; x += lanes) {
            pourer.pour(x, share_at(x));
        }
        pourer.pour(x, hn::IfThenElseZero(before(x, run.to), share_at(x)));
        if (pourer.keeps_apart) {
            polish_run(task, receiver, exposure, facing, row, run, false);
        }
    });
}

template <class Receiver, bool is_fine>
HWY_NOINLINE void shed_on_runs(const LightTask& task, const Receiver& receiver,
                               const Exposure& exposure, float facing, const Runs& limits) {
    constexpr std::array kernels{shed<Receiver, LightKind::point, is_fine>,
                                 shed<Receiver, LightKind::spot, is_fine>,
                                 shed<Receiver, LightKind::sun, is_fine>};
    const Runs hull = find_shafts(task, receiver, exposure, limits);
    if (hull.is_empty()) {
        return;
    }
    if (is_fine && exposure.slide && exposure.slide->paints) {
        make_paintable(*task.band, hull);
    }
    const Darkener shadows(task, receiver, exposure, hull);
    if constexpr (Receiver::is_flat) {
        if (task.band->width >= pairs_rows_from) {
            return shed_by_pairs<is_fine>(task, receiver, exposure, facing, hull, shadows);
        }
    }
    hull.for_each([&](int row, PixelRun run) HWY_ATTR {
        see_shafts(receiver, row, run, *task.scratch);
        if (shadows.hull.has(row)) {
            shadows.darken(row);
            dim_run(*task.scratch, shadows.hull.at(row), task.scratch->seen.data());
        }
        if (is_fine && exposure.slide) {
            project_run<1>(task, receiver, *exposure.slide, row, run);
        }
        kernels[slot(exposure.kind)](task, receiver, exposure, facing, row, run);
    });
}

template <class Receiver>
HWY_INLINE void add_light(const LightTask& task, const Receiver& receiver, const Exposure& exposure,
                          float facing, const Runs& limits) {
    exposure.slide || receiver.is_polished
        ? shed_on_runs<Receiver, true>(task, receiver, exposure, facing, limits)
        : shed_on_runs<Receiver, false>(task, receiver, exposure, facing, limits);
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
