// Scan conversion: finds a primitive's pixel runs, for all of a band's rows at once.
#if defined(LINTEL_SCAN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_SCAN_INL
#undef LINTEL_SCAN_INL
#else
#define LINTEL_SCAN_INL
#endif

#include "core/lanes-inl.hpp"
#include "raster/raster.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// As first_pixel_from.
HWY_INLINE Ints first_pixels_from(Floats at, int limit) {
    return truncated(hn::Ceil(clamped(at, all(0.0F), all(static_cast<float>(limit)))));
}

/// Pixels [from, to) in each lane's row. A row that is missed has `from` past `to`.
struct LaneRuns {
    Ints from;
    Ints to;
};

constexpr std::size_t vectors_in_a_band = band_rows / lanes;

/// The pixels that the primitive covers in each of the band's rows.
HWY_INLINE std::array<LaneRuns, vectors_in_a_band> cross_edges(const Primitive& primitive,
                                                               const Band& band) {
    struct Crossings {
        Floats y;
        Floats left;
        Floats right;
    };
    std::array<Crossings, vectors_in_a_band> rows;
    for (std::size_t k = 0; k < rows.size(); ++k) {
        rows[k] = {all(band.top + static_cast<float>(k * lanes)) + lane_numbers(),
                   all(Band::no_bound), all(-Band::no_bound)};
    }
    for (std::size_t i = 0; i < primitive.corners; ++i) {
        // An edge is always followed from its top, so both its primitives get the same pixels.
        const std::size_t next = i + 1 == primitive.corners ? 0 : i + 1;
        const std::size_t top =
            i + (next - i) * static_cast<std::size_t>(primitive.y[next] < primitive.y[i]);
        const std::size_t bottom = i + next - top;
        const float drop = std::max(primitive.y[bottom] - primitive.y[top], 1e-20F);
        const float slant = (primitive.x[bottom] - primitive.x[top]) / drop;
        for (Crossings& some : rows) {
            const Floats x = all(primitive.x[top]) + all(slant) * (some.y - all(primitive.y[top]));
            const auto crosses =
                hn::And(some.y >= all(primitive.y[top]), some.y < all(primitive.y[bottom]));
            some.left = hn::IfThenElse(crosses, hn::Min(some.left, x), some.left);
            some.right = hn::IfThenElse(crosses, hn::Max(some.right, x), some.right);
        }
    }
    std::array<LaneRuns, vectors_in_a_band> runs;
    for (std::size_t k = 0; k < rows.size(); ++k) {
        runs[k] = {first_pixels_from(rows[k].left - all(band.left), band.width),
                   first_pixels_from(rows[k].right - all(band.left), band.width)};
    }
    return runs;
}

inline void scan_primitive(const Primitive& primitive, const Band& band, const Runs& limits,
                           Runs& runs) {
    unsigned rows = 0;
    const std::array<LaneRuns, vectors_in_a_band> covered = cross_edges(primitive, band);
    for (int row = 0; row < band_rows; row += lanes) {
        const LaneRuns own = covered[slot(row / lanes)];
        const Ints from = hn::Max(own.from, hn::Load(ints, &limits.from[slot(row)]));
        const Ints to = hn::Min(own.to, hn::Load(ints, &limits.to[slot(row)]));
        hn::Store(from, ints, &runs.from[slot(row)]);
        hn::Store(to, ints, &runs.to[slot(row)]);
        rows |= bits_of(from < to) << slot(row);
    }
    runs.rows = rows & limits.rows;
}

inline void widen_to_primitive(const Primitive& primitive, const Band& band, Runs& hull) {
    const std::array<LaneRuns, vectors_in_a_band> covered = cross_edges(primitive, band);
    for (int row = 0; row < band_rows; row += lanes) {
        const LaneRuns own = covered[slot(row / lanes)];
        const Ints from = hn::Min(own.from, hn::Load(ints, &hull.from[slot(row)]));
        const Ints to = hn::Max(own.to, hn::Load(ints, &hull.to[slot(row)]));
        hn::Store(from, ints, &hull.from[slot(row)]);
        hn::Store(to, ints, &hull.to[slot(row)]);
        hull.rows |= bits_of(from < to) << slot(row);
    }
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
