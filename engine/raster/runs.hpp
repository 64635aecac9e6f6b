// Shapes on the screen, as one run of pixels for each row of a band.
#pragma once

#include "core/ids.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace lintel {

/// Rows are shaded, and drawn on, in bands of this many, each by one thread.
constexpr int band_rows = 16;

/// The first pixel whose centre is at or past `at`, which is in pixels from the first one's.
inline int first_pixel_from(float at, int limit) {
    const float inside = std::clamp(at, 0.0F, static_cast<float>(limit));
    const auto whole = static_cast<int>(inside);
    return static_cast<float>(whole) < inside ? whole + 1 : whole;
}

/// Pixels [from, to).
struct PixelRun {
    int from = 0;
    int to = 0;

    [[nodiscard]] bool meets(PixelRun other) const { return from < other.to && other.from < to; }

    /// The intersection. It may have from > to, which counts as empty.
    [[nodiscard]] PixelRun within(PixelRun other) const {
        return {std::max(from, other.from), std::min(to, other.to)};
    }

    /// The smallest run that contains both. An empty run is ignored.
    [[nodiscard]] PixelRun with(PixelRun other) const {
        if (from >= to || other.from >= other.to) {
            return from < to || other.from >= other.to ? *this : other;
        }
        return {std::min(from, other.from), std::max(to, other.to)};
    }
};

struct Runs {
    alignas(64) static constexpr std::array<std::uint32_t, band_rows> row_bits{
        0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
        0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};

    alignas(64) std::array<std::int32_t, band_rows> from{};
    alignas(64) std::array<std::int32_t, band_rows> to{};
    unsigned rows = 0; ///< A bit for each row that has pixels. The other rows' ends mean nothing.

    [[nodiscard]] bool is_empty() const { return rows == 0; }
    [[nodiscard]] bool has(int row) const { return (rows >> slot(row) & 1U) != 0; }

    [[nodiscard]] PixelRun at(int row) const {
        return has(row) ? PixelRun{from[slot(row)], to[slot(row)]} : PixelRun{};
    }

    void set(int row, PixelRun run) {
        from[slot(row)] = run.from;
        to[slot(row)] = run.to;
        rows = (rows & ~(1U << slot(row))) | static_cast<unsigned>(run.from < run.to) << slot(row);
    }

    /// `visit(row, run)` may set that row.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (unsigned left = rows; left != 0; left &= left - 1) {
            const int row = std::countr_zero(left);
            visit(row, PixelRun{from[slot(row)], to[slot(row)]});
        }
    }

    /// Keeps of each row what lies in `limit_of(row)`.
    template <class Limit>
    void narrow(const Limit& limit_of) {
        for_each([&](int row, PixelRun run) { set(row, run.within(limit_of(row))); });
    }

    void keep_from(const std::array<std::int32_t, band_rows>& borders) {
        for (std::size_t row = 0; row < band_rows; ++row) {
            from[row] = std::max(from[row], borders[row]);
        }
        drop_empty_rows();
    }

    void keep_before(const std::array<std::int32_t, band_rows>& borders) {
        for (std::size_t row = 0; row < band_rows; ++row) {
            to[row] = std::min(to[row], borders[row]);
        }
        drop_empty_rows();
    }

    void drop_empty_rows() {
        unsigned kept = 0;
        for (std::size_t row = 0; row < band_rows; ++row) {
            kept |= from[row] < to[row] ? row_bits[row] : 0;
        }
        rows &= kept;
    }

    /// From the leftmost pixel of any row to the rightmost.
    [[nodiscard]] PixelRun extent() const {
        PixelRun all{std::numeric_limits<int>::max(), 0};
        for_each([&](int /*row*/, PixelRun run) {
            all = {std::min(all.from, run.from), std::max(all.to, run.to)};
        });
        return all;
    }

    /// The parts left and right of `middle`. A row that `middle` lacks counts as left.
    [[nodiscard]] std::array<Runs, 2> beside(const Runs& middle) const {
        std::array<Runs, 2> sides{*this};
        middle.for_each([&](int row, PixelRun run) {
            sides[0].set(row, {from[slot(row)], run.from});
            sides[1].set(row, {run.to, to[slot(row)]});
        });
        return sides;
    }
};

/// One row of a band, or an even row and the next.
struct RowGroup {
    int first = 0;
    int count = 1;

    [[nodiscard]] PixelRun in(const Runs& runs) const {
        return runs.at(first).with(runs.at(first + count - 1));
    }

    /// Calls `visit(group)` for each group that has any of the runs. Two rows go together if
    /// `is_pair(even_row)`.
    template <class IsPair, class Visit>
    static void for_each(const Runs& runs, const IsPair& is_pair, const Visit& visit) {
        for (int first = 0; first < band_rows; ++first) {
            if (runs.has(first)) {
                const int count = first % 2 == 0 && runs.has(first + 1) && is_pair(first) ? 2 : 1;
                visit(RowGroup{first, count});
                first += count - 1;
            }
        }
    }
};

} // namespace lintel
