// Packed 32-bit colours: channel access, blending and parsing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lintel {

/// 0xAARRGGBB in images. In a frame, and wherever opacity means nothing, the top byte is zero.
using Pixel = std::uint32_t;

constexpr Pixel opaque = 0xff000000U;

constexpr Pixel rgb(unsigned red, unsigned green, unsigned blue) {
    return red << 16U | green << 8U | blue;
}

constexpr unsigned red_of(Pixel pixel) {
    return pixel >> 16U & 0xffU;
}

constexpr unsigned green_of(Pixel pixel) {
    return pixel >> 8U & 0xffU;
}

constexpr unsigned blue_of(Pixel pixel) {
    return pixel & 0xffU;
}

constexpr unsigned alpha_of(Pixel pixel) {
    return pixel >> 24U;
}

constexpr unsigned full_weight = 256;

constexpr unsigned weight_of(double amount) {
    return static_cast<unsigned>(std::clamp(amount, 0.0, 1.0) * full_weight);
}

/// From `from` at 0 to `to` at full_weight.
constexpr Pixel mixed(Pixel from, Pixel to, unsigned weight) {
    constexpr Pixel alternate = 0x00ff00ffU;
    const auto two_channels = [weight](Pixel a, Pixel b) {
        return (a & alternate) * (full_weight - weight) + (b & alternate) * weight + 0x00800080U;
    };
    return (two_channels(from, to) >> 8U & alternate) |
           (two_channels(from >> 8U, to >> 8U) & ~alternate);
}

/// From `from` at 0 to `to` at 1.
constexpr Pixel blend(Pixel from, Pixel to, double amount) {
    return mixed(from, to, weight_of(amount));
}

/// `color` must have no alpha yet.
constexpr Pixel with_alpha(Pixel color, double opacity) {
    return static_cast<unsigned>(255 * std::clamp(opacity, 0.0, 1.0)) << 24U | color;
}

/// Reads "#rrggbb".
std::optional<Pixel> parse_color(std::string_view text);

std::string format_color(Pixel color);

} // namespace lintel
