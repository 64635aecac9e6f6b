// A sample of a lightmap: red, green and blue in one word, spaced so that one multiplication scales
// all three.
#pragma once

#include "core/vec.hpp"

#include <algorithm>
#include <cstdint>

namespace lintel {

using Luxel = std::uint64_t;

/// The channel value that leaves a material's colour unchanged, and the maximum value.
constexpr unsigned full_luxel = 1024;
constexpr unsigned brightest_luxel = 8191;

constexpr unsigned luxel_field = 21;

constexpr Luxel luxel_of(std::uint64_t red, std::uint64_t green, std::uint64_t blue) {
    return red << (2 * luxel_field) | green << luxel_field | blue;
}

constexpr Luxel luxel_mask = luxel_of(brightest_luxel, brightest_luxel, brightest_luxel);

/// 0 is blue, 1 green and 2 red.
constexpr unsigned channel_of(Luxel luxel, unsigned channel) {
    return static_cast<unsigned>(luxel >> (channel * luxel_field)) & ((1U << luxel_field) - 1);
}

/// `unit` is what 1 becomes.
inline Luxel luxel_of(Vec3 color, double unit, double most) {
    const auto whole = [&](double value) {
        return static_cast<std::uint64_t>(std::clamp(value * unit + 0.5, 0.0, most));
    };
    return luxel_of(whole(color.x), whole(color.y), whole(color.z));
}

/// Multiplies by `amount` / 256. No channel's product may overflow its field.
constexpr Luxel times(Luxel luxel, std::uint64_t amount) {
    return luxel * amount >> 8U & luxel_mask;
}

/// From `from` at 0 to `to` at 256.
constexpr Luxel between(Luxel from, Luxel to, std::uint64_t weight) {
    return ((from << 8U) + (to - from) * weight) >> 8U & luxel_mask;
}

/// Brings the channels of a sum back into range.
constexpr Luxel saturated(Luxel sum) {
    if ((sum & ~luxel_mask) == 0) {
        return sum;
    }
    return luxel_of(std::min(channel_of(sum, 2), brightest_luxel),
                    std::min(channel_of(sum, 1), brightest_luxel),
                    std::min(channel_of(sum, 0), brightest_luxel));
}

/// A direct layer's intensities run from 0 to this. They multiply the light's tint.
constexpr unsigned full_intensity = 1023;

/// A light's colour, scaled so that times(tint, intensity) is a luxel.
inline Luxel tint_of(Vec3 color) {
    return luxel_of(color, 256, 2047);
}

} // namespace lintel
