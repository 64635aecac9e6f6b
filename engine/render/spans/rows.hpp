// The second half of turning column spans into row spans: a band's left edges become each row's
// spans, from left to right.
#pragma once

#include "render/spans/strip.hpp"

namespace lintel {

/// One thread's working memory. Neighbouring spans of one surface are merged, so a row's spans do
/// not depend on how the columns were divided into strips.
class RowBuilder {
public:
    /// Makes room, so that build() need not allocate.
    void reserve(int width, int columns, std::size_t edges_in_a_band);

    void build(const Fan& fan, std::span<const Strip> strips, int band);

    /// The spans of a row of the band, on the upright picture. Call it once for each row.
    std::span<const RowSpan> finish_row(const Fan& fan, int row_in_band);

private:
    struct Link {
        const Surface* surface = nullptr;
        std::int32_t next = 0;
        std::uint8_t first_row = 0;
        std::uint8_t end_row = 0;
    };

    /// What the next start in a row is compared with.
    struct RowEnd {
        RowSpan* last = nullptr;
        std::uint64_t key = 0;
        int x = 0;
    };

    void sort_by_column(std::span<const Strip> strips, int band);
    void add_column(const Fan& fan, int band, std::size_t column);
    RowSpan* row_start(int row_in_band) { return &spans_[slot(row_in_band) * row_capacity_]; }

    std::vector<Link> links_;           ///< Lists of edges, one for each column. 0 ends a list.
    std::vector<std::int32_t> heads_;   ///< By column.
    std::vector<std::uint64_t> in_use_; ///< A bit for each column that has a list.
    std::vector<RowSpan> spans_;
    std::size_t row_capacity_ = 0;
    std::array<RowEnd, band_rows> ends_;
    Surface before_the_row_;
};

} // namespace lintel
