// Builds a band's row spans from its left edges. It uses a bucket sort by column, so the cost
// follows the number of edges and not the screen's area.
#include "render/spans/rows.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lintel {
namespace {

constexpr std::size_t word_bits = 64;

template <class Item>
void grow(std::vector<Item>& items, std::size_t size) {
    if (items.size() < size) {
        items.resize(std::bit_ceil(size));
    }
}

} // namespace

void RowBuilder::reserve(int width, int columns, std::size_t edges_in_a_band) {
    // A mark before the row, a span for each pixel, one past the right edge, and the end mark.
    // The rest keeps rows from sharing cache sets.
    row_capacity_ = slot(width) + 3 + 9;
    grow(spans_, row_capacity_ * band_rows);
    grow(heads_, slot(columns));
    grow(in_use_, slot(columns) / word_bits + 1);
    grow(links_, edges_in_a_band + 1);
}

void RowBuilder::sort_by_column(std::span<const Strip> strips, int band) {
    std::int32_t count = 0;
    for (const Strip& strip : strips) {
        const std::span<const Surface> surfaces = strip.surfaces();
        for (const LeftEdge& edge : strip.edges_in(band)) {
            const std::size_t column = slot(edge.column);
            links_[slot(++count)] = {&surfaces[slot(edge.surface)], heads_[column], edge.first_row,
                                     edge.end_row};
            heads_[column] = count;
            in_use_[column / word_bits] |= std::uint64_t{1} << column % word_bits;
        }
    }
}

void RowBuilder::add_column(const Fan& fan, int band, std::size_t column) {
    const float border = fan.borders[column];
    for (std::int32_t next = std::exchange(heads_[column], 0); next != 0;) {
        const Link link = links_[slot(next)];
        const std::uint64_t key = link.surface->key;
        next = link.next;
        for (int row = link.first_row; row < link.end_row; ++row) {
            RowEnd& end = ends_[slot(row)];
            const int x = fan.pixel_from(border, band * band_rows + row);
            if (x == end.x) {
                // Slanted columns converge, and the last span has no pixel in this row.
                --end.last;
                end = {end.last, end.last->surface->key, end.last->x};
            }
            if (key != end.key) {
                *++end.last = {link.surface, x};
                end.key = key;
                end.x = x;
            }
        }
    }
}

void RowBuilder::build(const Fan& fan, std::span<const Strip> strips, int band) {
    for (int row = 0; row < band_rows; ++row) {
        *row_start(row) = {&before_the_row_, -1};
        ends_[slot(row)] = {row_start(row), before_the_row_.key, -1};
    }
    sort_by_column(strips, band);
    for (std::size_t word = 0; word <= slot(fan.columns()) / word_bits; ++word) {
        for (std::uint64_t bits = std::exchange(in_use_[word], 0); bits != 0; bits &= bits - 1) {
            add_column(fan, band, word * word_bits + slot(std::countr_zero(bits)));
        }
    }
}

std::span<const RowSpan> RowBuilder::finish_row(const Fan& fan, int row_in_band) {
    RowSpan* const first = row_start(row_in_band) + 1;
    RowSpan* end = ends_[slot(row_in_band)].last;
    if (end->x < fan.width) {
        ++end;
    }
    *end = {nullptr, fan.width};
    if (fan.backward) {
        for (RowSpan* span = first; span != end; ++span) {
            span->x = fan.width - (span + 1)->x;
        }
        std::reverse(first, end);
    }
    return {first, end + 1};
}

} // namespace lintel
