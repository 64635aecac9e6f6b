// Texturing, lighting and fog parameters, shared by the world's spans and by primitives.
#pragma once

#include "asset/materials.hpp"
#include "common/appearance.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

namespace lintel {

/// A value that is linear over the screen; x and y are pixels from its centre, y downward.
struct Gradient {
    float per_x = 0;
    float per_y = 0;
    float centre = 0;
};

/// A gradient along one row.
struct Ramp {
    float per_x;
    float centre;

    Ramp(const Gradient& gradient, float y)
        : per_x(gradient.per_x), centre(gradient.per_y * y + gradient.centre) {}
};

/// Texture coordinates count this many steps to one repeat.
constexpr float texture_repeat = 65536;

/// Light is a multiplier of colours, where this leaves them as they are.
constexpr float full_light = 256;

/// Half grey, so that twice full light is white.
constexpr Pixel blank_color = 0x808080;

/// base + gain / depth, kept between `least` and `most`.
struct Brightness {
    float base = full_light;
    float gain = 0;
    float least = full_light;
    float most = full_light;
};

/// Coloured light, where 1024 leaves a colour as it is.
struct LightSample {
    std::uint32_t red_blue = 0; ///< 16 bits each.
    std::uint32_t green = 0;

    friend bool operator==(LightSample, LightSample) = default;
};

struct FogBlend {
    bool is_fogged = false; ///< By fog, a tint, or the fade before the portal budget.
    Pixel fog_color = 0;
    float fog_distance = 0;
    float clarity = 1;
    Pixel tint = no_tint; ///< Multiplies colours before the fog does its work.
};

/// Pixels for each texel are the smaller of across * w and along * w * w, where w is 1 / depth. The
/// second is the foreshortening of a plane that recedes.
struct MipSelector {
    float across = 0;
    float along = 0;
};

/// `texels` is for each unit, `pixel_size` is in units at a depth of one, and `w` is 1 / depth.
inline MipSelector sharpness_of(double texels, double pixel_size, const Gradient& w) {
    // The nearest mipmap is taken. Along a receding plane, a pixel may cover up to two texels.
    constexpr double nearest = std::numbers::sqrt2;
    constexpr double facing_the_eye = 1e-15;
    const double recession = length(Vec2{w.per_x, w.per_y}) + facing_the_eye;
    return {static_cast<float>(1 / (nearest * texels * pixel_size)),
            static_cast<float>(1 / (texels * recession))};
}

/// With fewer pixels than this for each texel along a receding plane, each pixel takes two samples.
constexpr float sharpness_for_one_sample = 0.9F;

/// A pixel at a plane's edge can look just past its horizon, where 1 / depth is negative.
constexpr float least_inverse_depth = 1e-9F;

/// The mip level for `sharpness` pixels per texel: 0 down to a half, 1 down to a quarter, and so
/// on.
inline int mip_level(float sharpness) {
    constexpr int exponent_of_a_half = 126;
    const int exponent = std::bit_cast<std::int32_t>(sharpness) >> 23;
    return std::clamp(exponent_of_a_half - exponent, 0, mip_levels - 1);
}

inline int mip_level(MipSelector sharpness, float w) {
    const float inverse_depth = std::max(w, least_inverse_depth);
    return mip_level(inverse_depth * std::min(sharpness.across, sharpness.along * inverse_depth));
}

inline int mip_level_at(MipSelector sharpness, Ramp w, float x) {
    return mip_level(sharpness, w.per_x * x + w.centre);
}

} // namespace lintel
