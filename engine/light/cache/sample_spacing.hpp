// How far apart the light cache's samples are. It depends on distance and not on direction, so
// turning on the spot needs no new samples.
#pragma once

#include <algorithm>

namespace lintel {

/// Samples are at least this far apart, and less than twice as far.
struct SampleSpacing {
    static constexpr double finest = 0.5; ///< About a shadow map's texel.

    float least = 0;
    float per_distance = 0;

    /// `unit` is the viewer's, in the receiver's units, and `focal` is in pixels.
    static SampleSpacing for_view(double unit, double focal) {
        constexpr double radians = 1.0 / 400;
        constexpr double most_pixels = 3;
        return {static_cast<float>(finest * unit),
                static_cast<float>(std::clamp(radians, 1 / focal, most_pixels / focal))};
    }

    /// The least 1 / depth at which samples appear this far apart.
    static float least_w_for(double pixels, double focal) {
        return for_view(1, focal).per_distance * focal >= pixels
                   ? 0
                   : static_cast<float>(pixels / (finest * focal));
    }

    [[nodiscard]] float at(float distance) const {
        return std::max(least, per_distance * distance);
    }
};

} // namespace lintel
