// Lays out a fan's rows, column borders and windows. A column of slope r crosses the row y pixels
// above the centre at x = r * spread(y), where spread(y) = focal_x * (cos pitch - sin pitch * y /
// focal_y).
#include "visibility/fan.hpp"

#include "core/angle.hpp"
#include "core/simd.hpp"

#include <algorithm>

namespace lintel {
namespace {

/// A row through the pole would need endless columns, so rows keep this many pixels from it.
constexpr double pole_clearance = 0.125;
constexpr double steepest_rise = 1e8;

/// The screen's centre in rows, moved by at most pole_clearance.
double centre_clear_of_pole(const Lens& lens, Vec2 tilt) {
    const double centre = lens.height / 2.0;
    if (std::abs(tilt.x) * lens.focal_y > std::abs(tilt.y) * lens.height) {
        return centre;
    }
    const double pole = centre - lens.focal_y * tilt.x / tilt.y;
    const double from_row = pole - (std::floor(pole) + 0.5);
    if (std::abs(from_row) >= pole_clearance) {
        return centre;
    }
    return centre + std::copysign(pole_clearance, from_row) - from_row;
}

void lay_out_rows(const Lens& lens, Vec2 tilt, double centre, Fan& fan) {
    const auto ray_at = [&](double row) {
        return rotated({1, (centre - row) / lens.focal_y}, tilt);
    };
    fan.first_row = lens.height;
    fan.end_row = 0;
    fan.spread.resize(slot(lens.height));
    for (int row = 0; row < lens.height; ++row) {
        const double ahead = ray_at(row + 0.5).x;
        fan.spread[slot(row)] = static_cast<float>(lens.focal_x * ahead);
        if (ahead > 0) {
            fan.first_row = std::min(fan.first_row, row);
            fan.end_row = row + 1;
        }
    }
    const auto rise_at = [&](int row) {
        const Vec2 ray = ray_at(row);
        const bool is_steep = ray.x * steepest_rise <= std::abs(ray.y);
        return static_cast<float>(is_steep ? std::copysign(steepest_rise, ray.y) : ray.y / ray.x);
    };
    fan.projection = {.cos_pitch = static_cast<float>(tilt.x),
                      .sin_pitch = static_cast<float>(tilt.y),
                      .focal = static_cast<float>(lens.focal_y),
                      .centre = static_cast<float>(centre),
                      .lowest_rise = rise_at(fan.end_row),
                      .highest_rise = rise_at(fan.first_row)};
}

/// Borders are evenly spaced in the middle, where columns reach the widest row. Further out a
/// column leaves by the screen's side, and its neighbour is one pixel from it there.
void lay_out_borders(Fan& fan) {
    const auto [narrowest, widest] =
        std::minmax({fan.spread[slot(fan.first_row)], fan.spread[slot(fan.end_row - 1)]});
    const double half = fan.width / 2.0;
    fan.even_spread = widest;

    fan.borders.clear();
    for (double slope = half / widest; slope * narrowest < half - 0.25;) {
        slope *= 1 + 1 / half;
        fan.borders.push_back(static_cast<float>(-slope));
    }
    std::ranges::reverse(fan.borders);
    fan.even_columns_from = count_of(fan.borders);
    for (int x = 0; x <= fan.width; ++x) {
        fan.borders.push_back(static_cast<float>((x - half) / widest));
    }
    for (int i = fan.even_columns_from - 1; i >= 0; --i) {
        fan.borders.push_back(-fan.borders[slot(i)]);
    }
}

void lay_out_windows(Fan& fan) {
    const std::size_t padded = slot(fan.columns() + max_lanes);
    fan.slopes.assign(padded, 0);
    fan.top.assign(padded, fan.first_row);
    fan.bottom.assign(padded, fan.end_row);
    for (std::size_t column = 0; column < slot(fan.columns()); ++column) {
        fan.slopes[column] = (fan.borders[column] + fan.borders[column + 1]) / 2;
    }

    // Going outward, columns leave the screen in ever more rows at the wide end.
    int top = fan.first_row;
    int bottom = fan.end_row;
    const float edge = static_cast<float>(fan.width) / 2;
    for (int column = fan.even_columns_from - 1; column >= 0; --column) {
        const float inner = -fan.borders[slot(column + 1)];
        while (top < bottom && inner * fan.spread[slot(top)] > edge) {
            ++top;
        }
        while (top < bottom && inner * fan.spread[slot(bottom - 1)] > edge) {
            --bottom;
        }
        for (const int mirrored : {column, fan.columns() - 1 - column}) {
            fan.top[slot(mirrored)] = top;
            fan.bottom[slot(mirrored)] = bottom;
        }
    }
}

} // namespace

int Fan::column_at(int x, int row) const {
    const auto after = std::ranges::partition_point(
        borders, [&](float border) { return pixel_from(border, row) <= x; });
    return static_cast<int>(after - borders.begin()) - 1;
}

int Fan::column_from(double slope) const {
    const double even = slope * even_spread + width / 2.0;
    if (even >= 0 && even <= width) {
        const int below = static_cast<int>(even);
        return even_columns_from + below + (even - below > 0.5 ? 1 : 0);
    }
    const auto end = slopes.begin() + columns();
    return static_cast<int>(std::lower_bound(slopes.begin(), end, slope) - slopes.begin());
}

void mirror_fan(const Fan& from, int height, Fan& fan) {
    fan = from;
    fan.first_row = height - from.end_row;
    fan.end_row = height - from.first_row;
    const RowProjection& rows = from.projection;
    fan.projection = {rows.cos_pitch,     -rows.sin_pitch,
                      rows.focal,         static_cast<float>(height) - rows.centre,
                      -rows.highest_rise, -rows.lowest_rise};
    fan.rays.centre.z = -from.rays.centre.z;
    fan.rays.per_y.x = -from.rays.per_y.x;
    std::ranges::reverse(fan.spread);
    for (std::size_t column = 0; column < from.top.size(); ++column) {
        fan.top[column] = height - from.bottom[column];
        fan.bottom[column] = height - from.top[column];
    }
}

void lay_out_fan(const Lens& lens, bool backward, Fan& fan) {
    const Vec2 tilt = direction_of(lens.pitch);
    const double centre = centre_clear_of_pole(lens, tilt);
    const double facing = backward ? -1 : 1;
    fan.backward = backward;
    fan.width = lens.width;
    fan.rays = {{facing * tilt.x, 0, tilt.y},
                {0, -facing / lens.focal_x, 0},
                Vec3{facing * tilt.y, 0, -tilt.x} * (1 / lens.focal_y)};
    lay_out_rows(lens, {facing * tilt.x, tilt.y}, backward ? lens.height - centre : centre, fan);
    if (!fan.is_empty()) {
        lay_out_borders(fan);
        lay_out_windows(fan);
    }
}

} // namespace lintel
