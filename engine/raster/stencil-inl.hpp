// The depth and stencil tests, and the kernels that write only depth or stencil.
#if defined(LINTEL_STENCIL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_STENCIL_INL
#undef LINTEL_STENCIL_INL
#else
#define LINTEL_STENCIL_INL
#endif

#include "raster/raster.hpp"
#include "raster/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

using Mask = decltype(hn::FirstN(floats, 0));

HWY_INLINE Words chosen(Mask mask, Words yes, Words no) {
    return hn::IfThenElse(hn::RebindMask(words, mask), yes, no);
}

HWY_INLINE Words after(CountOp op, Words count) {
    if (op == CountOp::keep || op == CountOp::zero) {
        return op == CountOp::keep ? count : hn::Zero(words);
    }
    return op == CountOp::increment ? count + all(1U) : count - all(1U);
}

/// Local copies of the band's buffer pointers, so that stores cannot alias them.
struct Planes {
    float* inverse_depth;
    const std::uint32_t* view;
    std::uint32_t* count;
    float* near_bound;
    float* far_bound;

    explicit Planes(Band& band)
        : inverse_depth(band.inverse_depth.data()), view(band.view.data()),
          count(band.count.data()), near_bound(band.near_bound.data()),
          far_bound(band.far_bound.data()) {}
};

HWY_INLINE Mask stencil_passes(const RasterState& state, const Planes& planes, std::size_t at,
                               Floats w, Mask mask) {
    if (state.bounds != BoundsTest::always) {
        mask = hn::And(mask, w <= hn::LoadU(floats, planes.near_bound + at));
    }
    if (state.bounds == BoundsTest::within) {
        mask = hn::And(mask, w > hn::LoadU(floats, planes.far_bound + at));
    }
    if (state.views != 0) {
        const Words from_first = hn::LoadU(words, planes.view + at) - all(state.first_view);
        mask = hn::And(mask, hn::RebindMask(floats, from_first < all(state.views)));
    }
    if (state.count != CountTest::always) {
        const Mask is_zero =
            hn::RebindMask(floats, hn::LoadU(words, planes.count + at) == hn::Zero(words));
        mask = state.count == CountTest::zero ? hn::And(mask, is_zero) : hn::AndNot(is_zero, mask);
    }
    return mask;
}

HWY_INLINE Mask depth_passes(const RasterState& state, const Planes& planes, std::size_t at,
                             Floats w, Mask mask) {
    return state.depth == DepthTest::always
               ? mask
               : hn::And(mask, w > hn::LoadU(floats, planes.inverse_depth + at));
}

/// The fast path for a shadow volume's faces: adds `step` to the count where the depth test fails.
/// Vectors are aligned to the buffers, so that one face's stores forward to the next one's loads.
HWY_INLINE void count_hidden(const Primitive& primitive, const Runs& runs, std::uint32_t step,
                             Band& band) {
    const Planes planes(band);
    const Floats left = all(band.left) + lane_numbers();
    for (unsigned rows = runs.rows; rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        const PixelRun run{runs.from[slot(row)], runs.to[slot(row)]};
        const Ramp ramp(primitive.w, band.top + static_cast<float>(row));
        const Floats first = all(static_cast<float>(run.from) + band.left);
        const Floats past = all(static_cast<float>(run.to) + band.left);
        const int start = run.from & -lanes;
        Floats x = left + all(static_cast<float>(start));
        for (std::size_t at = band.at(start, row), end = band.at(run.to, row); at < end;
             at += lanes, x = x + all(float{lanes})) {
            const Mask fails =
                hn::And(hn::And(x >= first, x < past),
                        ramp_at(ramp, x) <= hn::LoadU(floats, planes.inverse_depth + at));
            const Words added = hn::IfThenElseZero(hn::RebindMask(words, fails), all(step));
            hn::StoreU(hn::LoadU(words, planes.count + at) + added, words, planes.count + at);
        }
    }
}

HWY_INLINE void mark(const Primitive& primitive, const Runs& runs, const RasterState state,
                     Band& band) {
    const Planes planes(band);
    float* const stencil =
        state.output == Output::near_bound ? planes.near_bound : planes.far_bound;
    float* const bound = state.output == Output::depth ? planes.inverse_depth : stencil;
    for (unsigned rows = runs.rows; rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        const int from = runs.from[slot(row)];
        const Ramp ramp(primitive.w, band.top + static_cast<float>(row));
        Floats x = all(static_cast<float>(from) + band.left) + lane_numbers();
        std::size_t at = band.at(from, row);
        for (int left = runs.to[slot(row)] - from; left > 0;
             left -= lanes, at += lanes, x = x + all(float{lanes})) {
            const Floats w = ramp_at(ramp, x);
            const Mask tested = stencil_passes(state, planes, at, w,
                                               lane_numbers() < all(static_cast<float>(left)));
            const Mask passed = depth_passes(state, planes, at, w, tested);
            if (state.output == Output::nothing) {
                const Words count = hn::LoadU(words, planes.count + at);
                hn::StoreU(chosen(passed, after(state.on_pass, count),
                                  chosen(tested, after(state.on_depth_fail, count), count)),
                           words, planes.count + at);
            } else {
                hn::StoreU(hn::IfThenElse(passed, w, hn::LoadU(floats, bound + at)), floats,
                           bound + at);
            }
        }
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
