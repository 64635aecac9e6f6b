// Clips pixel runs to a light's frusta, to find how much of it the walls let through to each pixel.
#if defined(LINTEL_FRUSTA_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_FRUSTA_INL
#undef LINTEL_FRUSTA_INL
#else
#define LINTEL_FRUSTA_INL
#endif

#include "render/frame/receivers-inl.hpp"
#include "render/lighting/light_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

template <class Receiver>
HWY_INLINE void add_zone(const Receiver& receiver, const FrustumBound& bound, const Runs& runs,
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

/// Lists each light frustum's runs, and the zones where its planes need a per-pixel test. Returns
/// the hull of the runs.
template <class Receiver>
HWY_INLINE Runs find_frusta(const LightTask& task, const Receiver& receiver,
                            const LightInteraction& interaction, const Runs& limits) {
    const InteractionLists& lists = task.plan->lists();
    LightScratch& scratch = *task.scratch;
    scratch.frusta.clear();
    scratch.zones.clear();
    Runs hull;
    for (const Slice& frustum : interaction.frusta.of(lists.frusta)) {
        const std::span<const FrustumBound> bounds = frustum.of(lists.bounds);
        Runs runs = limits;
        for (std::size_t i = 0; i < bounds.size() && !runs.is_empty(); ++i) {
            receiver.trim(runs, receiver.grown(bounds[i].clear, bounds[i].growth));
        }
        if (runs.is_empty()) {
            continue;
        }
        const std::size_t first = scratch.zones.size();
        for (const FrustumBound& bound : bounds) {
            add_zone(receiver, bound, runs, scratch);
        }
        scratch.frusta.push_back({runs, {first, scratch.zones.size() - first}});
        widen(hull, runs);
    }
    return hull;
}

template <class Receiver>
HWY_INLINE void try_bound(const Receiver& receiver, const FrustumBound bound, int row, PixelRun run,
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

/// Whether light frusta that need no per-pixel test cover the whole run.
HWY_INLINE bool is_fully_visible(const LightScratch& scratch, int row, PixelRun run) {
    for (int before = -1; scratch.zones.empty() && std::exchange(before, run.from) != run.from;) {
        for (const LightScratch::FrustumRuns& frustum : scratch.frusta) {
            const PixelRun own = frustum.runs.at(row);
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
HWY_INLINE void find_visibility(const Receiver& receiver, int row, PixelRun hull,
                                LightScratch& scratch) {
    float* const seen = scratch.seen.data();
    float* const in_frustum = scratch.in_frustum.data();
    fill_run(seen, hull, 0);
    for (const LightScratch::FrustumRuns& frustum : scratch.frusta) {
        const PixelRun run = frustum.runs.at(row).within(hull);
        if (run.from >= run.to) {
            continue;
        }
        const std::span<const LightScratch::Zone> zones = frustum.zones.of(scratch.zones);
        if (std::ranges::none_of(zones, [&](const LightScratch::Zone& zone) {
                return zone.runs.at(row).meets(run);
            })) {
            fill_run(seen, run, 1);
            continue;
        }
        fill_run(in_frustum, run, 1);
        for (const LightScratch::Zone& zone : zones) {
            try_bound(receiver, *zone.bound, row, zone.runs.at(row).within(run), in_frustum);
        }
        for (int x = run.from; x < run.to; x += lanes) {
            store_where(before(x, run.to),
                        hn::Max(hn::LoadU(floats, seen + x), hn::LoadU(floats, in_frustum + x)),
                        seen + x);
        }
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
