// The two kinds of light receiver: flat surfaces and draw instances. Each gives its pixels'
// positions in space and clips runs to a plane: a surface exactly, and an instance conservatively,
// from its range of depths.
#if defined(LINTEL_RECEIVERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_RECEIVERS_INL
#undef LINTEL_RECEIVERS_INL
#else
#define LINTEL_RECEIVERS_INL
#endif

#include "core/vectors-inl.hpp"
#include "raster/stencil-inl.hpp"
#include "render/frame/screen_form.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// Keeps the pixels where the gradient is not below zero.
HWY_INLINE void keep_where(Runs& runs, const Gradient& room, const Band& band) {
    const float per_x = std::abs(room.per_x) > 1e-20F ? room.per_x : 1e-20F;
    const Floats per_room = all(-1 / per_x);
    const Floats limit = all(static_cast<float>(band.width));
    unsigned rows = 0;
    for (int row = 0; row < band_rows; row += lanes) {
        const Floats y = all(band.top + static_cast<float>(row)) + lane_numbers();
        const Floats border = (all(room.per_y) * y + all(room.centre)) * per_room - all(band.left);
        const Ints pixel = truncated(clamped(border + all(1.0F), all(0.0F), limit));
        Ints from = hn::Load(ints, &runs.from[slot(row)]);
        Ints to = hn::Load(ints, &runs.to[slot(row)]);
        from = per_x > 0 ? hn::Max(from, pixel) : from;
        to = per_x > 0 ? to : hn::Min(to, pixel);
        hn::Store(from, ints, &runs.from[slot(row)]);
        hn::Store(to, ints, &runs.to[slot(row)]);
        rows |= bits_of(from < to) << slot(row);
    }
    runs.rows &= rows;
}

/// Widens each run of `hull` to take in the other's.
HWY_INLINE void widen(Runs& hull, const Runs& runs) {
    for (std::size_t row = 0; row < band_rows; row += lanes) {
        const auto ends = [&](const Runs& of, const std::int32_t* end,
                              int absent) LINTEL_INLINE_LAMBDA {
            const auto has = hn::TestBit(all(static_cast<std::int32_t>(of.rows)),
                                         hn::BitCast(ints, hn::Load(words, &Runs::row_bits[row])));
            return hn::IfThenElse(has, hn::Load(ints, end + row), all(absent));
        };
        constexpr int most = std::numeric_limits<int>::max();
        hn::Store(hn::Min(ends(hull, hull.from.data(), most), ends(runs, runs.from.data(), most)),
                  ints, &hull.from[row]);
        hn::Store(hn::Max(ends(hull, hull.to.data(), 0), ends(runs, runs.to.data(), 0)), ints,
                  &hull.to[row]);
    }
    hull.rows |= runs.rows;
}

/// Unpacks G-buffer normals. They are scaled by normal_unit.
HWY_INLINE Vectors3 normal_at(const Band& band, std::size_t at) {
    const Ints packed = hn::BitCast(ints, hn::LoadU(words, &band.normal[at]));
    return {hn::ConvertTo(floats, hn::ShiftRight<22>(packed)),
            hn::ConvertTo(floats, hn::ShiftRight<22>(hn::ShiftLeft<10>(packed))),
            hn::ConvertTo(floats, hn::ShiftRight<22>(hn::ShiftLeft<20>(packed)))};
}

/// A vector of pixels of one row.
struct Pixels {
    std::size_t at; ///< In the band's planes.
    Floats x;
    float y;
    Floats w;
};

struct FlatReceiver {
    static constexpr bool is_flat = true;

    const Band& band;
    Gradient w;
    bool is_lit_per_pixel = false; ///< The G-buffer has its specular values and normal offsets.
    float drop = 0;                ///< Offset of the samples below the row's centre.

    /// The plane's own normal, to which the G-buffer's normal offsets are added.
    [[nodiscard]] Vec3 plain_normal(const FocalLength& focal) const {
        return normalized(Vec3{w.per_x * focal.x, w.per_y * focal.y, w.centre}) * -1;
    }

    [[nodiscard]] FlatReceiver between(RowGroup rows) const {
        return {band, w, is_lit_per_pixel, static_cast<float>(rows.count - 1) / 2};
    }

    [[nodiscard]] HWY_INLINE Pixels pixels(int x, int row) const {
        return pixels(x, row, lane_numbers());
    }

    /// Samples at these offsets to the right of x.
    [[nodiscard]] HWY_INLINE Pixels pixels(int x, int row, Floats offsets) const {
        const float y = band.top + static_cast<float>(row) + drop;
        const Floats across = all(static_cast<float>(x) + band.left) + offsets;
        return {band.at(x, row), across, y,
                hn::Max(ramp_at({w, y}, across), all(least_inverse_depth))};
    }

    [[nodiscard]] HWY_INLINE static Mask owns(std::size_t /*at*/) {
        return hn::FirstN(floats, lanes);
    }

    [[nodiscard]] HWY_INLINE Floats value_of(const ScreenForm& form, const Pixels& pixels) const {
        return ramp_at({form.on(w), pixels.y}, pixels.x);
    }

    /// Returns the form with its zero line moved outward by `growth` pixels.
    [[nodiscard]] HWY_INLINE ScreenForm grown(ScreenForm form, float growth) const {
        const Gradient room = form.on(w);
        form.centre += growth * (std::abs(room.per_x) + std::abs(room.per_y));
        return form;
    }

    /// Keeps the pixels where the form may be above zero.
    HWY_INLINE void trim(Runs& runs, const ScreenForm& form) const {
        keep_where(runs, form.on(w), band);
    }
};

struct SolidReceiver {
    static constexpr bool is_flat = false;

    const Band& band;
    std::uint32_t owner;
    float wrap;
    bool is_lit_per_pixel; ///< The G-buffer has its specular values.
    float least_w = 0;
    float most_w = 0;

    [[nodiscard]] static Vec3 plain_normal(const FocalLength& /*focal*/) { return {}; }

    [[nodiscard]] HWY_INLINE Pixels pixels(int x, int row) const {
        const std::size_t at = band.at(x, row);
        return {at, all(static_cast<float>(x) + band.left) + lane_numbers(),
                band.top + static_cast<float>(row),
                hn::Max(hn::LoadU(floats, &band.inverse_depth[at]), all(least_inverse_depth))};
    }

    [[nodiscard]] HWY_INLINE Mask owns(std::size_t at) const {
        return hn::RebindMask(floats, hn::LoadU(words, &band.owner[at]) == all(owner));
    }

    [[nodiscard]] HWY_INLINE static Floats value_of(const ScreenForm& form, const Pixels& pixels) {
        return all(form.per_x) * pixels.x + all(form.per_w) * pixels.w +
               all(form.per_y * pixels.y + form.centre);
    }

    /// An instance needs no margin: unlike a span's, its pixels never stray outside it.
    [[nodiscard]] HWY_INLINE static ScreenForm grown(const ScreenForm& form, float /*growth*/) {
        return form;
    }

    HWY_INLINE void trim(Runs& runs, const ScreenForm& form) const {
        Gradient room = form.on({0, 0, form.per_w > 0 ? most_w : least_w});
        room.centre += std::abs(room.per_x) + std::abs(room.per_y);
        keep_where(runs, room, band);
    }
};

/// The lanes of a vector from pixel x that lie before `end`.
HWY_INLINE Mask before(int x, int end) {
    return lane_numbers() < all(static_cast<float>(end - x));
}

/// Stores the lanes in `mask`. The others keep their values.
HWY_INLINE void store_where(Mask mask, Floats value, float* to) {
    hn::StoreU(hn::IfThenElse(mask, value, hn::LoadU(floats, to)), floats, to);
}

HWY_INLINE void fill_run(float* row, PixelRun run, float value) {
    int x = run.from;
    for (; x + lanes <= run.to; x += lanes) {
        hn::StoreU(all(value), floats, row + x);
    }
    store_where(before(x, run.to), all(value), row + x);
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
