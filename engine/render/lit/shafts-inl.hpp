// How much of a light the walls let through to each pixel.
#if defined(LINTEL_SHAFTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SHAFTS_INL
#undef LINTEL_SHAFTS_INL
#else
#define LINTEL_SHAFTS_INL
#endif

#include "render/lit/receivers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

template <class Receiver>
HWY_INLINE void add_zone(const Receiver& receiver, const ShaftBound& bound, const Runs& runs,
                         LightScratch& scratch) {
    const auto where_above_zero = [&](const ScreenForm& form) HWY_ATTR {
        Runs kept = runs;
        receiver.trim(kept, form);
        return kept;
    };
    Runs zone = bound.is_soft ? where_above_zero(bound.blur - bound.clear) : Runs{};
    if (!Receiver::is_flat) {
        widen(zone, where_above_zero(bound.clear * -1));
    }
    if (!zone.is_empty()) {
        scratch.zones.push_back({zone, &bound});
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
        const PixelRun run = shaft.runs.at(row).within(hull);
        if (run.from >= run.to) {
            continue;
        }
        const std::span<const LightScratch::Zone> zones = shaft.zones.of(scratch.zones);
        if (std::ranges::none_of(zones, [&](const LightScratch::Zone& zone) {
                return zone.runs.at(row).meets(run);
            })) {
            fill_run(seen, run, 1);
            continue;
        }
        fill_run(in_shaft, run, 1);
        for (const LightScratch::Zone& zone : zones) {
            try_bound(receiver, *zone.bound, row, zone.runs.at(row).within(run), in_shaft);
        }
        for (int x = run.from; x < run.to; x += lanes) {
            store_where(before(x, run.to),
                        hn::Max(hn::LoadU(floats, seen + x), hn::LoadU(floats, in_shaft + x)),
                        seen + x);
        }
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
