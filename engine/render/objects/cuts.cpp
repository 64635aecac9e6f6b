// Clips a primitive's runs to a cell's planes and columns. A plane in space crosses each row of a
// primitive at one point, so clipping trims runs and tests no pixels.
#include "render/objects/cuts.hpp"
#include "core/linear.hpp"

namespace lintel {
namespace {

/// A clip plane over the pixels of one primitive: it keeps those where this is above zero.
struct ScreenCut {
    double per_x;
    double per_y;
    double centre;
    bool keeps_zero; ///< True for one of any two opposite cuts.

    ScreenCut(const Linear& cut, const Gradient& w, const PixelRays& rays)
        : per_x(dot(cut.gradient, rays.per_x) + cut.at_origin * w.per_x),
          per_y(dot(cut.gradient, rays.per_y) + cut.at_origin * w.per_y),
          centre(dot(cut.gradient, rays.centre) + cut.at_origin * w.centre),
          keeps_zero(cut.at_origin > 0) {}

    [[nodiscard]] double at(double x, double y) const { return per_x * x + per_y * y + centre; }

    void trim(Runs& runs, const Band& band) const {
        const double at_first = at(band.left, band.top);
        if (per_x == 0) {
            return runs.narrow([&](int row) {
                const double here = at_first + per_y * row;
                return PixelRun{0, here > 0 || (here == 0 && keeps_zero) ? band.width : 0};
            });
        }
        const auto within_floats = [](double value) {
            return static_cast<float>(std::clamp(value, -1e30, 1e30));
        };
        const float first = within_floats(-at_first / per_x);
        const float step = within_floats(-per_y / per_x);
        std::array<std::int32_t, band_rows> borders;
        for (int row = 0; row < band_rows; ++row) {
            borders[slot(row)] =
                first_pixel_from(first + step * static_cast<float>(row), band.width);
        }
        per_x > 0 ? runs.keep_from(borders) : runs.keep_before(borders);
    }
};

struct Cutter {
    const Primitive& primitive;
    const ObjectCell& cell;
    const Band& band;
    const BandPlace& place;
    FunctionRef<void(const Runs&)> take;

    void keep(Runs& runs, const CellClipPlane& cut) const {
        keep(runs, Linear{with_z(cut.normal, 0), cut.offset});
    }

    void keep(Runs& runs, const Linear& cut) const {
        if (runs.is_empty()) {
            return;
        }
        const ScreenCut screen(cut, primitive.w, *place.rays);
        const auto at_corner = [&](std::size_t i) {
            return screen.at(primitive.x[i], primitive.y[i]);
        };
        const auto [least, most] =
            std::minmax({at_corner(0), at_corner(1), at_corner(2), at_corner(3)});
        if (most < 0) {
            runs.rows = 0;
        } else if (!(least > 0)) {
            screen.trim(runs, band);
        }
    }

    void keep(Runs& runs, const Region& region) const {
        const Transform& to_eye = cell.to_eye;
        for (const Segment line : std::span(region.lines).first(slot(region.count))) {
            keep(runs, CellClipPlane::left_of({to_eye.point(to_eye.flips_y ? line.b : line.a),
                                               to_eye.point(to_eye.flips_y ? line.a : line.b)}));
        }
    }

    [[nodiscard]] PixelRun columns_in(int row) const {
        const Fan& fan = *place.fan;
        const int y = fan.backward ? place.height - 1 - place.top - row : place.top + row;
        const int from = fan.pixel_from(fan.borders[slot(cell.first_column)], y);
        const int to = fan.pixel_from(fan.borders[slot(cell.end_column)], y);
        return fan.backward ? PixelRun{fan.width - to, fan.width - from} : PixelRun{from, to};
    }

    /// Borders are straight, so the first and last rows show how they cut.
    void keep_columns(Runs& runs, PixelRun top, PixelRun bottom) const {
        if (primitive.across.from >= std::max(top.from, bottom.from) &&
            primitive.across.to <= std::min(top.to, bottom.to)) {
            return;
        }
        if (top.from != bottom.from || top.to != bottom.to) {
            return runs.narrow([&](int row) { return columns_in(row); });
        }
        std::array<std::int32_t, band_rows> borders;
        borders.fill(top.from);
        runs.keep_from(borders);
        borders.fill(top.to);
        runs.keep_before(borders);
    }

    void take_outside(const Runs& runs, std::span<const Region> regions) const {
        if (runs.is_empty()) {
            return;
        }
        if (regions.empty()) {
            return take(runs);
        }
        Runs inside = runs;
        keep(inside, regions.front());
        for (const Runs& piece : runs.beside(inside)) {
            take_outside(piece, regions.subspan(1));
        }
    }
};

} // namespace

void cut_to_cell(const Primitive& primitive, const Runs& whole, const ObjectCell& cell,
                 const ClippedPart* clipped_part, const Band& band, const BandPlace& place,
                 FunctionRef<void(const Runs&)> take) {
    const Cutter cutter{primitive, cell, band, place, take};
    const PixelRun top = cutter.columns_in(std::countr_zero(whole.rows));
    const PixelRun bottom = cutter.columns_in(static_cast<int>(std::bit_width(whole.rows)) - 1);
    if (!primitive.across.meets({std::min(top.from, bottom.from), std::max(top.to, bottom.to)})) {
        return;
    }
    Runs runs = whole;
    if (cell.entry) {
        cutter.keep(runs, *cell.entry);
    }
    if (cell.exit) {
        cutter.keep(runs, *cell.exit);
    }
    if (cell.surface > 0) {
        cutter.keep(runs, Linear{{0, 0, 1}, -cell.surface});
    }
    for (const Linear& flat : cell.flats) {
        if (flat != Linear{}) {
            cutter.keep(runs, flat);
        }
    }
    if (runs.is_empty()) {
        return;
    }
    cutter.keep_columns(runs, top, bottom);
    if (clipped_part != nullptr) {
        cutter.keep(runs, clipped_part->within);
    }
    cutter.take_outside(runs, clipped_part != nullptr ? clipped_part->without
                                                      : std::span<const Region>{});
}

} // namespace lintel
