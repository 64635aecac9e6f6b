// The columns of a view. A column is a vertical half-plane through the eye.
//
//   level:  | | | | |      pitched up:   / / | \ \      Columns lean toward the zenith's point on
//           | | | | |                   /  / | \  \     the screen. Rows past that point look
//                                                       backward, and get a second fan.
#pragma once

#include "core/ids.hpp"
#include "core/vec.hpp"

#include <vector>

namespace lintel {

/// A pinhole camera at the origin that looks along +x, tilted up by `pitch` degrees.
struct Lens {
    int width = 0;
    int height = 0;
    double focal_x = 0; ///< In pixels.
    double focal_y = 0;
    double pitch = 0;

    friend bool operator==(const Lens&, const Lens&) = default;
};

/// The ray through a point (x right, y down, in pixels from the screen's centre) is
/// centre + x per_x + y per_y. It advances one unit along the camera's axis.
struct PixelRays {
    Vec3 centre;
    Vec3 per_x;
    Vec3 per_y;
};

/// Turns a rise (height over distance ahead) into a screen row.
struct RowProjection {
    float cos_pitch = 1;
    float sin_pitch = 0;
    float focal = 1;
    float centre = 0;
    float lowest_rise = 0; ///< Rises beyond these are off the fan's rows.
    float highest_rise = 0;
};

/// A backward fan is an ordinary one for a camera that has turned round and tipped over, so its
/// rows and pixels are counted on the picture turned upside down.
struct Fan {
    bool backward = false;
    int first_row = 0;
    int end_row = 0;
    RowProjection projection;
    PixelRays rays; ///< For the upright picture, in the fan's own frame.

    std::vector<float> borders; ///< The slopes between columns, one more than there are columns.
    std::vector<float> slopes;  ///< Each column's own. This and the next two are padded.
    std::vector<int> top;       ///< The rows [top, bottom) in which a column is on the screen.
    std::vector<int> bottom;
    std::vector<float> spread; ///< By row: pixels from the centre for each unit of slope.

    int width = 0;
    int even_columns_from = 0; ///< From here, `width` columns are evenly spaced.
    double even_spread = 0;

    [[nodiscard]] int columns() const { return count_of(borders) - 1; }
    [[nodiscard]] bool is_empty() const { return first_row >= end_row; }

    /// The first column whose slope is at least `slope`.
    [[nodiscard]] int column_from(double slope) const;

    /// The first pixel of the row that lies right of a border; from 0 to `width`.
    [[nodiscard]] int pixel_from(float border, int row) const {
        const auto limit = static_cast<float>(width);
        const float x = border * spread[slot(row)] + (limit + 1) / 2;
        const float from_left = x > 0 ? x : 0;
        return static_cast<int>(from_left < limit ? from_left : limit);
    }

    /// The column that has the pixel, in one of the fan's own rows.
    [[nodiscard]] int column_at(int x, int row) const;

    /// Visits each pixel of a column's rows [from, to), by its index in the upright picture.
    template <class Visit>
    void for_each_pixel(int column, int from, int to, int height, const Visit& visit) const {
        for (int row = from; row < to; ++row) {
            const int end = pixel_from(borders[slot(column + 1)], row);
            for (int x = pixel_from(borders[slot(column)], row); x < end; ++x) {
                visit(slot(backward ? (height - row) * width - 1 - x : row * width + x));
            }
        }
    }
};

/// Lays out columns no more than a pixel apart wherever they are on the screen. Reuses the fan's
/// memory. A backward fan is empty unless the zenith or nadir is in view.
void lay_out_fan(const Lens& lens, bool backward, Fan& fan);

/// The same columns for the opposite pitch, so that each row is one of `from`'s, counted from the
/// other end.
void mirror_fan(const Fan& from, int height, Fan& fan);

} // namespace lintel
