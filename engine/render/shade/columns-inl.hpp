// Textures upright patches, a tile of 16 columns at a time. A column keeps to one column of texels
// and one brightness, so each row of texels is fetched and lit once. A row of pixels then only
// chooses among a few of those.
#if defined(LINTEL_COLUMNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_COLUMNS_INL
#undef LINTEL_COLUMNS_INL
#else
#define LINTEL_COLUMNS_INL
#endif

#include "render/shade/spans-inl.hpp"

#include <cassert>

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

/// The most rows of texels that a tile may pass.
constexpr int most_texel_rows = 64;

constexpr int tile_columns = 16;

template <class Vector>
using PerColumn = std::array<Vector, tile_columns / lanes>;

/// Calls `take(fetch)`, where `fetch(row)` gives these columns of a row of texels. Columns mostly
/// lie next to the first lane's or the last lane's, and then two loads replace a gather.
template <class Take>
HWY_INLINE void with_fetch_of(const std::int32_t* columns, [[maybe_unused]] int width,
                              const Take& take) {
#if HWY_TARGET != HWY_SCALAR
    const int lesser_end = std::min(columns[0], columns[lanes - 1]);
    const int greater_end = std::max(columns[0], columns[lanes - 1]);
    const int wraps = (2 * lanes - (greater_end - lesser_end)) >> 31; // All ones, if so.
    const int low = std::min(lesser_end & ~wraps, width - lanes);
    const int high = std::max(((greater_end + 1) & ~wraps) + (width & wraps) - lanes, 0);
    const Words from_low = hn::BitCast(words, hn::Load(ints, columns) - all(low));
    const Words nearest =
        hn::Min(from_low, hn::BitCast(words, hn::Load(ints, columns) - all(high)));
    if (low >= 0 && hn::AllFalse(words, nearest > all(std::uint32_t{lanes - 1}))) {
        const auto order = permutation(words, nearest);
        return take([&](const Pixel* row) LINTEL_INLINE_LAMBDA {
            return hn::IfThenElse(nearest == from_low, permuted(hn::LoadU(words, row + low), order),
                                  permuted(hn::LoadU(words, row + high), order));
        });
    }
#endif
    take([&](const Pixel* row) LINTEL_INLINE_LAMBDA { return gathered(row, columns); });
}

/// Paints one patch. It plans up to `lanes` tiles at a time, which keeps the long chains of
/// divisions out of the loops that paint. Places down a column are in 65,536ths of a texel.
template <bool has_light_buffer>
class ColumnPainter {
public:
    /// `band` has the band's rows, and the first of them is at `top` from the screen's centre.
    HWY_INLINE ColumnPainter(const Patch& patch, const Pixel* texels, const Canvas& band, float top)
        : runs_(patch.runs), surface_(*patch.surface), texels_(texels), band_(band), top_(top),
          left_(static_cast<float>(1 - band.width) / 2) {
        const int first = std::countr_zero(runs_.rows);
        const int last = static_cast<int>(std::bit_width(runs_.rows)) - 1;
        height_ = last + 1 - first;

        // Columns are walked the way that the texture's rows climb.
        direction_ = surface_.v.per_y < 0 ? -1 : 1;
        first_row_ = direction_ < 0 ? last : first;
        y_ = top + static_cast<float>(first_row_);
        for (int row = first; row <= last; ++row) {
            const PixelRun run{runs_.from[slot(row)], runs_.to[slot(row)]};
            extent_ = {std::min(extent_.from, run.from), std::max(extent_.to, run.to)};
            whole_ = whole_.within(run);
        }
        extent_ = runs_.rows >> slot(first) == (1U << slot(height_)) - 1 ? extent_ : runs_.extent();
    }

    HWY_INLINE void paint() {
        for (MipRuns parts(surface_, y_, left_, extent_); !parts.is_done();) {
            const MipRun part = parts.next();
            const GrazedSplit split = split_off_grazed(surface_, part.level, y_, left_, part.run);
            mipmap_ = surface_.mipmaps[part.level];
            for (const bool is_grazed : {false, true}) {
                is_grazed_ = is_grazed;
                run_ = is_grazed ? split.grazed : split.sharp;
                if (run_.from < run_.to) {
                    has_room() ? paint_run() : paint_by_rows();
                }
            }
        }
    }

private:
    using PerLane = std::array<std::int32_t, lanes>;

    using TexelRows = std::array<PerColumn<Words>, most_texel_rows>;

    struct Columns {
        PerColumn<Ints> starts;
        PerColumn<Ints> steps;
        PerColumn<Words> brightnesses;
        /// Columns of texels. The second only if it is grazed.
        alignas(sizeof(Ints)) std::array<PerColumn<PerLane>, 2> samples;
    };

    struct Descent {
        Floats start;
        Floats step;
    };

    /// False if the texture climbs too fast, or is so far from its origin that rounding could put a
    /// column outside the bounds that find_rows() gives.
    [[nodiscard]] HWY_INLINE bool has_room() const {
        constexpr float most_pace = 1.5F;
        constexpr float most_texels = 8192;
        constexpr float most_term = 65536;
        const Gradient& v = surface_.v;
        const Gradient& w = surface_.w;
        const auto at_end = [&](int pixel) {
            const float x = left_ + static_cast<float>(pixel);
            const float depth = 1 / (w.per_x * x + w.centre);
            const float gain = static_cast<float>(mipmap_.height) / texture_repeat * depth;
            const float at = (v.per_x * x + v.per_y * y_ + v.centre) * gain;
            const float down = std::abs(v.per_y * gain);
            const float bend = w.per_x * depth;
            return depth > 0 && std::abs(at) < most_texels && down < most_pace &&
                   std::abs(v.per_x * gain - at * bend) + band_rows * down * std::abs(bend) <
                       most_pace &&
                   (std::abs(v.per_x * gain) + std::abs(at * bend)) * std::abs(x) < most_term;
        };
        return at_end(run_.from) && at_end(run_.to - 1);
    }

    HWY_NOINLINE void paint_by_rows() const {
        for (unsigned rows = runs_.rows; rows != 0; rows &= rows - 1) {
            const int row = std::countr_zero(rows);
            const PixelRun run = runs_.at(row).within(run_);
            const float y = top_ + static_cast<float>(row);
            for (int x = run.from; x < run.to; x += lanes) {
                const Floats across = all(static_cast<float>(x) + left_) + lane_numbers();
                const Floats w = ramp_at({surface_.w, y}, across);
                const Floats depth = all(1.0F) / w;
                const Words texel =
                    gathered(texels_, texel_index(mipmap_, ramp_at({surface_.u, y}, across) * depth,
                                                  ramp_at({surface_.v, y}, across) * depth));
                store_within(has_light_buffer ? texel : scaled(texel, light_at(surface_.light, w)),
                             words, band_.row(row), x, run.to);
            }
        }
    }

    HWY_INLINE void paint_run() {
        const int start =
            run_.to - run_.from <= 2 * tile_columns ? run_.from : run_.from & -tile_columns;
        for (int first = start; first < run_.to; first += lanes * tile_columns) {
            const std::size_t count =
                slot(std::min((run_.to - first + tile_columns - 1) / tile_columns, lanes));
            find_rows(first);
            find_columns(0);
            for (std::size_t i = 0; i < count; ++i) {
                if (i + 1 < count) {
                    find_columns(i + 1);
                }
                paint_tile(i);
            }
        }
    }

    /// A pixel outside the run stands in for the run's end.
    [[nodiscard]] HWY_INLINE Floats centres_of(Floats pixels) const {
        return clamped(pixels, all(static_cast<float>(run_.from)),
                       all(static_cast<float>(run_.to - 1))) +
               all(left_);
    }

    [[nodiscard]] HWY_INLINE Descent descent_at(Floats x, Floats depth) const {
        const Floats gain = depth * all(static_cast<float>(mipmap_.height));
        return {ramp_at({surface_.v, y_}, x) * gain, all(std::abs(surface_.v.per_y)) * gain};
    }

    /// Bounds each tile's rows of texels by its two ends, a tile in each lane.
    HWY_INLINE void find_rows(int first) {
        constexpr float margin = 0x1000;
        const Floats pixel =
            lesser(all(static_cast<float>(first)) + lane_numbers() * all(float{tile_columns}),
                   all(static_cast<float>(band_.width - tile_columns)));
        const auto at = [&](float offset) LINTEL_INLINE_LAMBDA {
            const Floats x = centres_of(pixel + all(offset));
            return descent_at(x, all(1.0F) / ramp_at({surface_.w, y_}, x));
        };
        const Descent a = at(0);
        const Descent b = at(tile_columns - 1);
        const Floats rows = all(static_cast<float>(height_));
        const Floats a_end = a.start + a.step * rows;
        const Floats b_end = b.start + b.step * rows;
        const Floats least = lesser(a.start, b.start);
        const Ints start = truncated(least - all(margin));
        const auto rows_in = [](Floats range) LINTEL_INLINE_LAMBDA {
            return hn::ShiftRight<16>(truncated(range + all(2 * margin))) + all(2);
        };
        const Ints origin = hn::ShiftRight<16>(start);
        const Floats height = all(static_cast<float>(mipmap_.height));
        const Floats repeats = hn::Floor((hn::ConvertTo(floats, origin) + all(0.5F)) / height);
        const auto store = [](Ints value, PerLane& to)
                               LINTEL_INLINE_LAMBDA { hn::StoreU(value, ints, to.data()); };
        store(truncated(pixel), pixels_);
        store(start, starts_);
        store(truncated((lesser(a_end, b_end) - least) / rows), steps_);
        store(origin - truncated(repeats * height), first_texel_rows_);
        store(rows_in(greater(a_end, b_end) - least), counts_);
        store(rows_in(greater(hn::Abs(a.start - b.start), hn::Abs(a_end - b_end))), choices_);
    }

    HWY_INLINE void find_columns(std::size_t tile) {
        Columns& columns = columns_[tile];
        const auto sample = [&](Floats u, PerLane& to) LINTEL_INLINE_LAMBDA {
            const Words column = high_products<std::uint16_t>(hn::BitCast(words, truncated(u)),
                                                              all(std::uint32_t{mipmap_.width}));
            hn::Store(hn::BitCast(ints, column), ints, to.data());
        };
        for (std::size_t k = 0; k < columns.starts.size(); ++k) {
            const Floats x =
                centres_of(all(static_cast<float>(pixels_[tile] + static_cast<int>(k) * lanes)) +
                           lane_numbers());
            const Floats inverse_depth = ramp_at({surface_.w, y_}, x);
            const Floats depth = all(1.0F) / inverse_depth;
            const Descent descent = descent_at(x, depth);
            columns.starts[k] = truncated(descent.start) - all(starts_[tile] & -0x10000);
            columns.steps[k] = truncated(descent.step);
            if constexpr (!has_light_buffer) {
                columns.brightnesses[k] = light_at(surface_.light, inverse_depth);
            }
            const Floats u = ramp_at({surface_.u, y_}, x) * depth;
            if (is_grazed_) {
                const Floats quarter =
                    (all(surface_.u.per_x) - u * all(surface_.w.per_x)) * depth * all(0.25F);
                sample(u - quarter, columns.samples[0][k]);
                sample(u + quarter, columns.samples[1][k]);
            } else {
                sample(u, columns.samples[0][k]);
            }
        }
    }

    /// Calls `take(number, texels)` for these columns of each of a tile's rows of texels.
    template <class Take>
    HWY_INLINE void fetch_rows(std::size_t tile, const PerLane& columns, const Take& take) const {
        const std::ptrdiff_t width = mipmap_.width;
        const Pixel* const first = texels_ + mipmap_.first;
        const Pixel* const end = first + width * mipmap_.height;
        const std::size_t count = slot(counts_[tile]);
        with_fetch_of(columns.data(), mipmap_.width, [&](const auto& fetch) LINTEL_INLINE_LAMBDA {
            const Pixel* row = first + first_texel_rows_[tile] * width;
            for (std::size_t i = 0; i < count; ++i) {
                take(i, fetch(row));
                row = row + width == end ? first : row + width;
            }
        });
    }

    /// A row of pixels has up to `choices` rows of texels. With 0, it gathers from any number.
    template <std::size_t choices, bool is_whole>
    HWY_NOINLINE void walk(std::size_t tile, const TexelRows& fetched) const {
        static constexpr std::array borders = [] {
            std::array<std::int32_t, most_texel_rows> made{};
            for (std::size_t i = 0; i < made.size(); ++i) {
                made[i] = static_cast<std::int32_t>(i << 16U) - 1;
            }
            return made;
        }();
        const Ints numbers = truncated(lane_numbers());
        const PixelRun run = run_;
        const int left = pixels_[tile];
        const int least_step = steps_[tile];
        const std::ptrdiff_t direction = direction_;
        const std::ptrdiff_t stride = band_.stride * direction;
        const std::int32_t* const from = &runs_.from[slot(first_row_)];
        const std::int32_t* const to = &runs_.to[slot(first_row_)];
        Pixel* const pixels = band_.row(first_row_) + left;
        const PerColumn<Ints> steps = columns_[tile].steps;
        PerColumn<Ints> at = columns_[tile].starts;
        int least = starts_[tile] & 0xffff;
        for (std::ptrdiff_t row = 0, height = height_; row < height; ++row, least += least_step) {
            const std::size_t first = slot(least) >> 16U;
#pragma GCC unroll 4
            for (std::size_t k = 0; k < at.size(); ++k) {
                Words color = choices > 0
                                  ? fetched[first][k]
                                  : gathered(reinterpret_cast<const Pixel*>(&fetched[0][k]),
                                             hn::ShiftLeft<4>(hn::ShiftRight<16>(at[k])) + numbers);
                for (std::size_t i = 1; i < std::max<std::size_t>(choices, 1); ++i) {
                    color = hn::IfThenElse(hn::RebindMask(words, at[k] > all(borders[first + i])),
                                           fetched[first + i][k], color);
                }
                Pixel* const place = pixels + row * stride + k * lanes;
                if constexpr (is_whole) {
                    hn::StoreU(color, words, place);
                } else {
                    const Ints x = all(left + static_cast<int>(k) * lanes) + numbers;
                    const auto is_in_run = hn::AndNot(x < all(run.from), x < all(run.to));
                    const auto is_in_row =
                        hn::AndNot(x < all(from[row * direction]), x < all(to[row * direction]));
                    store_masked(color, hn::RebindMask(words, hn::And(is_in_run, is_in_row)),
                                 place);
                }
                at[k] = at[k] + steps[k];
            }
        }
    }

    /// Choosing pays while there are about as few choices as lanes.
    template <bool is_whole, std::size_t choices = 2>
    HWY_INLINE void walk_any(std::size_t tile, const TexelRows& fetched) const {
        if constexpr (choices > std::min(lanes + 1, 9) || lanes == 1) {
            walk<0, is_whole>(tile, fetched);
        } else if (slot(choices_[tile]) <= choices) {
            walk<choices, is_whole>(tile, fetched);
        } else {
            walk_any<is_whole, choices == 2 ? 3 : 2 * choices - 1>(tile, fetched);
        }
    }

    HWY_INLINE void paint_tile(std::size_t tile) const {
        assert(counts_[tile] + 9 < most_texel_rows);
        const Columns& columns = columns_[tile];
        TexelRows fetched;
        for (std::size_t k = 0; k < columns.starts.size(); ++k) {
            const Words brightness = has_light_buffer ? hn::Zero(words) : columns.brightnesses[k];
            const auto keep = [&](std::size_t i, Words texels) LINTEL_INLINE_LAMBDA {
                fetched[i][k] = has_light_buffer ? texels : scaled(texels, brightness);
            };
            if (is_grazed_) {
                fetch_rows(tile, columns.samples[0][k],
                           [&](std::size_t i, Words texels)
                               LINTEL_INLINE_LAMBDA { fetched[i][k] = texels; });
                fetch_rows(tile, columns.samples[1][k],
                           [&](std::size_t i, Words texels)
                               LINTEL_INLINE_LAMBDA { keep(i, averaged(fetched[i][k], texels)); });
            } else {
                fetch_rows(tile, columns.samples[0][k], keep);
            }
        }
        const PixelRun whole = whole_.within(run_);
        pixels_[tile] >= whole.from&& pixels_[tile] + tile_columns <= whole.to
            ? walk_any<true>(tile, fetched)
            : walk_any<false>(tile, fetched);
    }

    std::array<Columns, lanes> columns_;
    const Runs& runs_;
    const Surface& surface_;
    const Pixel* texels_;
    Canvas band_;
    float top_;
    float left_;
    float y_; ///< Of the first row.
    int first_row_;
    int height_;
    int direction_;
    PixelRun extent_{std::numeric_limits<int>::max(), 0};
    PixelRun whole_{0, std::numeric_limits<int>::max()}; ///< What every row has.

    // The part that is being painted.
    PixelRun run_;
    Mipmap mipmap_;
    bool is_grazed_ = false;

    // For each of its tiles.
    PerLane pixels_;
    PerLane starts_;
    PerLane steps_;
    PerLane first_texel_rows_;
    PerLane counts_;
    PerLane choices_;
};

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
