// Adds a light to the pixels that lie in its shafts and out of its shadows.
#if defined(LINTEL_SHED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SHED_INL
#undef LINTEL_SHED_INL
#else
#define LINTEL_SHED_INL
#endif

#include "core/halves-inl.hpp"
#include "render/lit/darken-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// One step of Newton's method toward 1 / sqrt(square).
HWY_INLINE Floats refined(Floats guess, Floats square) {
    return guess * (all(1.5F) - all(0.5F) * square * guess * guess);
}

/// Within 0.2%. Unlike the processor's own estimate, it is the same everywhere.
HWY_INLINE Floats inverse_root(Floats square) {
    return refined(
        hn::BitCast(floats, all(0x5f375a86U) - hn::ShiftRight<1>(hn::BitCast(words, square))),
        square);
}

HWY_INLINE Floats smoothed(Floats t) {
    const Floats within = clamped(t, all(0.0F), all(1.0F));
    return within * within * (all(3.0F) - within - within);
}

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

/// Source::shed_on, for rows. `facing` is for a flat receiver: the light's height over it or, for
/// a sun, the cosine of its angle.
template <class Receiver, LightKind kind>
HWY_NOINLINE void shed(const LightTask& task, const Receiver& given, const Exposure& exposure,
                       float facing, int row, PixelRun run) {
    const Receiver receiver = given;
    const Focus& focus = task.plan->lists().focus;
    const Floats per_x = all(static_cast<float>(1 / focus.x));
    const Floats ray_y =
        all(static_cast<float>((task.band->top + static_cast<float>(row)) / focus.y));
    const Vectors3 position = all(exposure.position);
    const Vectors3 back = all(exposure.aim * -1);
    const Floats per_square = all(static_cast<float>(1 / (exposure.radius * exposure.radius)));
    const Floats cone_start = all(static_cast<float>(exposure.cone.low));
    const Floats cone_gain = all(static_cast<float>(1 / exposure.cone.size()));
    const Luxel color = luxel_of(exposure.color, 2 * full_luxel, 0xffff);
    const Words red_blue = all(channel_of(color, 2) << 16U | channel_of(color, 0));
    const Words green = all(channel_of(color, 1));
    const float* const seen = task.scratch->seen.data();
    std::uint32_t* const red_blues = task.band->red_blue(row);
    std::uint32_t* const greens = task.band->green(row);
    for (int x = run.from; x < run.to; x += lanes) {
        const Pixels pixels = receiver.pixels(x, row);
        Floats share = hn::LoadU(floats, seen + x);
        // NOLINTBEGIN(misc-const-correctness): only some instances change them.
        Mask mask = hn::And(before(x, run.to), share > all(0.0F));
        if constexpr (!Receiver::is_flat) {
            mask = hn::And(mask, receiver.owns(pixels.at));
        }
        if (hn::AllFalse(floats, mask)) {
            continue;
        }
        Vectors3 toward = back;
        Floats per_distance = all(1.0F);
        // NOLINTEND(misc-const-correctness)
        if constexpr (kind != LightKind::sun) {
            const Floats depth = all(1.0F) / pixels.w;
            toward = {position.x - pixels.x * per_x * depth, position.y - ray_y * depth,
                      position.z - depth};
            const Floats square = dot(toward, toward);
            const Floats within = hn::Max(all(1.0F) - square * per_square, all(0.0F));
            per_distance = inverse_root(square);
            share = share * within * within;
            if constexpr (kind == LightKind::spot) {
                const Floats cosine = dot(toward, back) * refined(per_distance, square);
                share = share * smoothed((cosine - cone_start) * cone_gain);
            }
        }
        if constexpr (Receiver::is_flat) {
            share = share * per_distance * all(facing * 32768);
        } else {
            const Floats cosine =
                dot(receiver.normal(pixels.at), toward) * per_distance * all(32768 / normal_unit);
            share = share * hn::Max(cosine, all(receiver.wrap * 32768));
        }
        const Words amount =
            doubled(hn::BitCast(words, truncated(hn::IfThenElseZero(mask, share))));
        hn::StoreU(saturated_sums(hn::LoadU(words, red_blues + x),
                                  high_products<std::uint16_t>(amount, red_blue)),
                   words, red_blues + x);
        hn::StoreU(saturated_sums(hn::LoadU(words, greens + x),
                                  high_products<std::uint16_t>(amount, green)),
                   words, greens + x);
    }
}

template <class Receiver>
HWY_NOINLINE void add_light(const LightTask& task, const Receiver& receiver,
                            const Exposure& exposure, float facing, const Runs& limits) {
    constexpr std::array kernels{shed<Receiver, LightKind::point>, shed<Receiver, LightKind::spot>,
                                 shed<Receiver, LightKind::sun>};
    const Runs hull = find_shafts(task, receiver, exposure, limits);
    if (hull.is_empty()) {
        return;
    }
    const Darkener shadows(task, receiver, exposure, hull);
    float* const seen = task.scratch->seen.data();
    const float* const dark = task.scratch->dark.data();
    hull.for_each([&](int row, PixelRun run) HWY_ATTR {
        see_shafts(receiver, row, run, *task.scratch);
        if (shadows.hull.has(row)) {
            shadows.darken(row);
            const PixelRun shaded = shadows.hull.at(row);
            for (int x = shaded.from; x < shaded.to; x += lanes) {
                const Floats left = all(1.0F) - hn::Min(hn::LoadU(floats, dark + x), all(1.0F));
                store_where(before(x, shaded.to), hn::LoadU(floats, seen + x) * left, seen + x);
            }
        }
        kernels[slot(exposure.kind)](task, receiver, exposure, facing, row, run);
    });
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
