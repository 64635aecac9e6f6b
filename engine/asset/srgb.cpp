// The sRGB curve, without pow(), whose last bits differ between C libraries.
#include "asset/srgb.hpp"

#include <algorithm>
#include <bit>

namespace lintel {
namespace {

constexpr double srgb_decoded(double encoded) {
    if (encoded <= 0.04045) {
        return encoded / 12.92;
    }
    // x^2.4 is x^2 times the fifth root of x^2, which Newton's method finds.
    const double x = (encoded + 0.055) / 1.055;
    double root = 1;
    for (int i = 0; i < 12; ++i) {
        root = (4 * root + x * x / (root * root * root * root)) / 5;
    }
    return x * x * root;
}

/// The linear light at which each byte gives way to the next. It is a little under half way,
/// so that mid grey, which is 127.5 and is usually written as 0.214, always rounds up.
constexpr std::array<double, 255> srgb_thresholds = [] {
    std::array<double, 255> thresholds{};
    for (unsigned byte = 0; byte < thresholds.size(); ++byte) {
        thresholds[byte] = srgb_decoded((byte + 0.48) / 255);
    }
    return thresholds;
}();

} // namespace

constinit const SrgbTables srgb_tables = [] {
    SrgbTables tables{};
    for (unsigned byte = 0; byte < tables.linear.size(); ++byte) {
        tables.linear[byte] =
            std::bit_cast<std::uint32_t>(static_cast<float>(srgb_decoded(byte / 255.0)));
    }
    unsigned byte = 0;
    for (unsigned step = 0; step < tables.bytes.size(); ++step) {
        while (byte < srgb_thresholds.size() && srgb_thresholds[byte] * linear_steps <= step) {
            ++byte;
        }
        tables.bytes[step] = byte;
    }
    return tables;
}();

double linear_of_srgb(double encoded) {
    return srgb_decoded(encoded > 0 ? std::min(encoded, 1.0) : 0);
}

unsigned srgb_byte_of(double linear) {
    return static_cast<unsigned>(std::ranges::lower_bound(srgb_thresholds, linear) -
                                 srgb_thresholds.begin());
}

} // namespace lintel
