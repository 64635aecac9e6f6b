// Resamples audio with a Blackman-windowed sinc filter, flat to 0.38 of the lower rate and 74 dB
// down from half of it. The table comes from our own trigonometry, so a mix has the same bits
// everywhere.
#include "asset/resample.hpp"

#include "core/angle.hpp"
#include "core/ids.hpp"

#include <array>
#include <numbers>

namespace lintel {
namespace {

constexpr std::size_t sinc_taps = std::size_t{2} * resampling_reach;
constexpr std::size_t sinc_phases = 256;

/// Row p, tap t is the filter at t - (reach - 1) - p / phases samples from its middle.
using SincTable = std::array<std::array<float, sinc_taps>, sinc_phases + 1>;

const SincTable& sinc_table() {
    static const SincTable table = [] {
        constexpr double cutoff = 0.44;
        SincTable made{};
        for (std::size_t phase = 0; phase <= sinc_phases; ++phase) {
            for (std::size_t tap = 0; tap < sinc_taps; ++tap) {
                const double x = static_cast<double>(tap) - (resampling_reach - 1) -
                                 static_cast<double>(phase) / sinc_phases;
                const double window = 0.42 + 0.5 * direction_of(180 * x / resampling_reach).x +
                                      0.08 * direction_of(360 * x / resampling_reach).x;
                const double sinc =
                    x == 0 ? 2 * cutoff : direction_of(360 * cutoff * x).y / (std::numbers::pi * x);
                made[phase][tap] = static_cast<float>(window * sinc);
            }
        }
        return made;
    }();
    return table;
}

float sample_or_beyond(std::span<const float> samples, bool loops, std::int64_t index) {
    const std::int64_t length = std::ssize(samples);
    if (index >= 0 && index < length) {
        return samples[slot(index)];
    }
    return loops ? samples[slot((index % length + length) % length)] : 0;
}

} // namespace

float interpolated(std::span<const float> samples, bool loops, std::size_t whole, float part) {
    const std::int64_t first = static_cast<std::int64_t>(whole) - (resampling_reach - 1);
    const bool is_inside = first >= 0 && slot(first) + sinc_taps <= samples.size();
    std::array<float, sinc_taps> padded;
    for (std::size_t tap = 0; tap < sinc_taps && !is_inside; ++tap) {
        padded[tap] = sample_or_beyond(samples, loops, first + static_cast<std::int64_t>(tap));
    }
    const float* const near = is_inside ? &samples[slot(first)] : padded.data();
    const std::size_t phase = std::min(slot(part * sinc_phases), sinc_phases - 1);
    const float fraction = part * sinc_phases - static_cast<float>(phase);
    const std::array<float, sinc_taps>& before = sinc_table()[phase];
    const std::array<float, sinc_taps>& after = sinc_table()[phase + 1];

    // Four sums, so that the compiler may use vectors without reordering anything.
    std::array<float, 4> sums{};
    for (std::size_t tap = 0; tap < sinc_taps; tap += sums.size()) {
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] +=
                near[tap + i] * (before[tap + i] + (after[tap + i] - before[tap + i]) * fraction);
        }
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

float decimated(std::span<const float> samples, bool loops, std::size_t count, std::size_t index) {
    // The filter is stretched over the old samples. Each is `step` of the table's phases further.
    const SincTable& table = sinc_table();
    const double ratio = static_cast<double>(samples.size()) / static_cast<double>(count);
    const double step = sinc_phases / ratio;
    const double last = (static_cast<double>(index) + resampling_reach) * ratio;
    auto old = static_cast<std::int64_t>(last);
    double sum = 0;
    for (double back = (last - static_cast<double>(old)) * step; back < sinc_taps * sinc_phases;
         back += step, --old) {
        const auto whole = static_cast<std::uint32_t>(back);
        const std::size_t tap = sinc_taps - 1 - whole / sinc_phases;
        const double before = table[whole % sinc_phases][tap];
        const double after = table[whole % sinc_phases + 1][tap];
        sum += sample_or_beyond(samples, loops, old) * (before + (after - before) * (back - whole));
    }
    return static_cast<float>(sum / ratio);
}

} // namespace lintel
