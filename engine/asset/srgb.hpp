// Converts between the sRGB bytes of images and linear light.
#pragma once

#include <array>
#include <cstdint>

namespace lintel {

/// Enough steps that every sRGB byte survives a round trip.
constexpr int linear_steps = 4095;

struct SrgbTables {
    std::array<std::uint32_t, 256> linear;             ///< The bits of a float, from 0 to 1.
    std::array<std::uint32_t, linear_steps + 1> bytes; ///< For each step of linear light.
};

extern const SrgbTables srgb_tables;

/// Both run from 0 to 1, and the argument is kept within that.
double linear_of_srgb(double encoded);

/// The nearest byte.
unsigned srgb_byte_of(double linear);

} // namespace lintel
