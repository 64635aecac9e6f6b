// Blends motes into a band. Each fades where it nears what is behind it, so none has a hard edge.
#if defined(LINTEL_DAB_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_DAB_INL
#undef LINTEL_DAB_INL
#else
#define LINTEL_DAB_INL
#endif

#include "core/halves-inl.hpp"
#include "raster/raster.hpp"
#include "raster/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Each channel stops at its most.
HWY_INLINE Words added(Words a, Words b) {
    const Words most = all(0xff00ffU);
    const Words green = all(0xff00U);
    return lesser_halves((a & most) + (b & most), most) |
           (saturated_sums(a & green, b & green) & green);
}

HWY_INLINE void dab_mote(const Mote mote, PixelRun rows, int top, const Canvas& canvas,
                         const Band& band) {
    const Words color = all(mote.color);
    const Floats zero = all(0.0F);
    for (int x = mote.across.from; x < mote.across.to; x += lanes) {
        const Floats across =
            (all(static_cast<float>(x) + band.left) + lane_numbers() - all(mote.x)) *
            all(mote.per_x);
        const Floats room =
            hn::IfThenElseZero(hn::FirstN(floats, slot(std::min(mote.across.to - x, lanes))),
                               all(1.0F) - across * across);
        for (int row = rows.from - top; row < rows.to - top; ++row) {
            const float down = (band.top + static_cast<float>(row) - mote.y) * mote.per_y;
            const Floats inside = hn::Max(room - all(down * down), zero);
            const Floats clear = all(mote.w) - hn::LoadU(floats, &band.nearness[band.at(x, row)]);
            const Floats cover =
                inside * inside * clamped(clear * all(mote.softness), zero, all(1.0F));
            const Words weight =
                hn::BitCast(words, rounded(hn::Min(cover * all(mote.opacity), all(256.0F))));
            const Words under = load_within(canvas.row(row), x, canvas.width);
            const Words own = scaled(color, weight);
            store_within(mote.color >= opaque ? own + scaled(under, all(256U) - weight)
                                              : added(own, under),
                         words, canvas.row(row), x, canvas.width);
        }
    }
}

inline void dab_motes(std::span<const Mote* const> motes, PixelRun rows, int top, Band& band) {
    const Canvas canvas = band.color;
    for (const Mote* const mote : motes) {
        dab_mote(*mote, {std::max(rows.from, mote->down.from), std::min(rows.to, mote->down.to)},
                 top, canvas, band);
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
