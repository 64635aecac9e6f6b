// A step is where an edge along one side of a line of pixels goes on along its other side:
//
//   . . . . . . . .
//   . . . . # # # #      The true edge passes through the middle of the step. So the pixels on both
//   # # # # # # # #      sides of it take less and less of the colour across their own edge, up to
//                        half-way to the next step.
//
// A square corner is no step, so it stays sharp. So does a diagonal, whose stretches are one pixel.
#include "render/post/antialiasing.hpp"

#include "raster/runs.hpp"

namespace lintel {
namespace {

/// The longest stretches between steps that are told apart, in pixels.
constexpr int longest_level = 48;
constexpr int longest_upright = 16;

/// By the length of a stretch, and then by distance from the step. Out of full_weight.
constexpr auto step_weights = [] {
    std::array<std::array<std::uint8_t, longest_level / 2 + 1>, longest_level + 1> weights{};
    for (std::size_t length = 1; length < weights.size(); ++length) {
        for (std::size_t i = 0; i < (length + 1) / 2; ++i) {
            weights[length][i] = static_cast<std::uint8_t>(
                std::max(128 * (length - 2 * i - 1), std::size_t{32}) / length);
        }
    }
    return weights;
}();

/// The 64 bits of a row from this one on. It may start up to 64 before the row.
std::uint64_t bits_from(const std::uint64_t* row, int x) {
    const auto shift = static_cast<unsigned>(x & 63);
    return row[x >> 6] >> shift | row[(x >> 6) + 1] << 1U << (63 - shift);
}

/// The same as bits_from(), one pixel to the right of a word, and one to its left.
std::uint64_t next_bits(const std::uint64_t* word) {
    return word[0] >> 1U | word[1] << 63U;
}

std::uint64_t last_bits(const std::uint64_t* word) {
    return word[0] << 1U | word[-1] >> 63U;
}

/// Calls `visit(x)` for each bit of a row's `steps_in(word)`. Finding them all first spares
/// branches that could not be predicted.
template <class StepsIn, class Visit>
void for_each_step(int width, const StepsIn& steps_in, const Visit& visit) {
    constexpr int at_a_time = 32;
    for (int first = 0; 64 * first < width; first += at_a_time) {
        const int words = std::min((width + 63) / 64 - first, at_a_time);
        std::array<std::uint64_t, at_a_time> steps;
        for (int i = 0; i < words; ++i) {
            steps[slot(i)] = steps_in(first + i);
        }
        std::uint32_t in_use = 0;
        for (int i = 0; i < words; ++i) {
            in_use |= (steps[slot(i)] != 0 ? 1U : 0U) << slot(i);
        }
        while (in_use != 0) {
            const int word = std::countr_zero(in_use);
            std::uint64_t& bits = steps[slot(word)];
            const int x = 64 * (first + word) + std::countr_zero(bits);
            bits &= bits - 1;
            in_use &= in_use - (bits == 0 ? 1U : 0U);
            visit(x);
        }
    }
}

} // namespace

std::uint64_t* Antialiaser::Bitmap::row(int y) {
    return &bits[slot((y + 2 * longest_upright) * stride + 1)];
}

const std::uint64_t* Antialiaser::Bitmap::row(int y) const {
    return &bits[slot((y + 2 * longest_upright) * stride + 1)];
}

void Antialiaser::start(const Canvas& picture) {
    const bool is_as_before = picture.width == picture_.width && picture.height == picture_.height;
    picture_ = picture;
    for (Bitmap* const bitmap : {&under_, &beside_}) {
        if (!is_as_before) {
            bitmap->stride = picture.width / 64 + 3;
            bitmap->bits.assign(slot(bitmap->stride * (picture.height + 4 * longest_upright)), 0);
        }
    }
    ends_.resize(slot(2 * (picture.height / band_rows + 1)) * slot(picture.width));
}

void Antialiaser::find_edges(int band) {
    const std::size_t width = slot(picture_.width);
    const int top = band * band_rows;
    const int end = std::min(top + band_rows, picture_.height);
    for (int y = top; y < end; ++y) {
        kernels_.find_edges({picture_.row(y), width},
                            picture_.row(std::min(y + 1, picture_.height - 1)), beside_.row(y),
                            under_.row(y));
    }
    std::copy_n(picture_.row(top), width, &ends_[slot(2 * band) * width]);
    std::copy_n(picture_.row(end - 1), width, &ends_[slot(2 * band + 1) * width]);
}

const Pixel* Antialiaser::neighbour(int y, int band) const {
    return y / band_rows == band ? picture_.row(y)
                                 : &ends_[slot(y / band_rows < band ? 2 * band - 1 : 2 * band + 2) *
                                          slot(picture_.width)];
}

void Antialiaser::blend_level_steps(int y, int band) const {
    Pixel* const row = picture_.row(y);
    const std::array edges{under_.row(y - 1), under_.row(y)};
    const std::array others{neighbour(y - 1, band), neighbour(y + 1, band)};
    const std::uint64_t* const risers = beside_.row(y);
    const auto goes_on = [](const std::uint64_t* word) {
        return (*word & last_bits(word)) | (next_bits(word) & (word[0] >> 2U | word[1] << 62U));
    };
    const auto steps_in = [&](int word) {
        const std::uint64_t over = edges[0][word];
        const std::uint64_t under = edges[1][word];
        return risers[word] & (over ^ under) & (over ^ next_bits(edges[0] + word)) &
               (under ^ next_bits(edges[1] + word)) &
               (goes_on(edges[0] + word) | goes_on(edges[1] + word));
    };
    for_each_step(picture_.width, steps_in, [&](int x) {
        const auto blend_away = [&](int first, int way, int stretch, const Pixel* other) {
            const auto& weights = step_weights[slot(std::min(stretch, longest_level))];
            std::size_t i = 0;
            for (int at = first; i == 0 || weights[i] != 0; ++i, at += way) {
                row[at] = mixed(row[at], other[at], weights[i]);
            }
        };
        const std::size_t left = edges[1][x >> 6] >> (x & 63) & 1U;
        blend_away(x, -1, std::countl_one(bits_from(edges[left], x - 63)), others[left]);
        blend_away(x + 1, 1, std::countr_one(bits_from(edges[1 - left], x + 1)), others[1 - left]);
    });
}

/// The steps under row y. They reach into the band from some way outside it.
void Antialiaser::blend_upright_steps(int y, int band) const {
    const int top = band * band_rows;
    const int end = std::min(top + band_rows, picture_.height);
    const std::uint64_t* const risers = under_.row(y);
    const std::uint64_t* const upper = beside_.row(y);
    const std::uint64_t* const lower = beside_.row(y + 1);

    // A step outside the band matters only if its stretch reaches the band.
    const std::uint64_t* const higher = beside_.row(std::min(y - 1, end - 1));
    const std::uint64_t* const deeper = beside_.row(std::max(y + 2, top));
    const std::uint64_t upward = y < top - 1 ? 0 : ~std::uint64_t{0};
    const std::uint64_t downward = y >= end ? 0 : ~std::uint64_t{0};
    const auto steps_in = [&](int word) {
        const auto goes_on = [&](const std::uint64_t* from, const std::uint64_t* to) {
            return (from[word] & to[word]) | (last_bits(from + word) & last_bits(to + word));
        };
        const std::uint64_t left = last_bits(upper + word);
        return risers[word] & (left ^ upper[word]) & (left ^ last_bits(lower + word)) &
               (upper[word] ^ lower[word]) &
               ((goes_on(upper, higher) & upward) | (goes_on(lower, deeper) & downward));
    };
    for_each_step(picture_.width, steps_in, [&](int x) {
        // An edge's side is 0 for the left of a pixel, and 1 for its right.
        const auto blend_away = [&](int first, int way, int side) {
            const int column = x + side - 1;
            const std::uint64_t* const bits = beside_.row(first) + (column >> 6);
            const std::ptrdiff_t stride = way * beside_.stride;
            std::size_t length = 1;
            while (length < longest_upright &&
                   (bits[static_cast<std::ptrdiff_t>(length) * stride] >> (column & 63) & 1U) !=
                       0) {
                ++length;
            }
            int row = first;
            for (std::size_t i = 0; i < (length + 1) / 2; ++i, row += way) {
                if (row >= top && row < end) {
                    Pixel* const at = picture_.row(row) + x;
                    *at = mixed(*at, at[2 * side - 1], step_weights[length][i]);
                }
            }
        };
        const auto side = static_cast<int>(upper[x >> 6] >> (x & 63) & 1U);
        blend_away(y, -1, side);
        blend_away(y + 1, 1, 1 - side);
    });
}

void Antialiaser::blend_steps(int band) const {
    constexpr int reach = longest_upright / 2;
    const int top = band * band_rows;
    const int end = std::min(top + band_rows, picture_.height);
    for (int y = std::max(top, 1); y < std::min(end, picture_.height - 1); ++y) {
        blend_level_steps(y, band);
    }
    for (int y = std::max(top - reach, 0); y < std::min(end + reach, picture_.height) - 1; ++y) {
        blend_upright_steps(y, band);
    }
}

} // namespace lintel
