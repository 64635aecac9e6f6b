// Chooses how sparsely light may be sampled, from how fast it changes between pixels. Nothing here
// depends on the size of the frame.
#pragma once

#include "raster/raster.hpp"
#include "render/frame/surface.hpp"
#include "render/lighting/interaction.hpp"

namespace lintel {

/// A point of the screen, in pixels from its centre.
struct ScreenPoint {
    float x = 0;
    float y = 0;

    [[nodiscard]] float value_of(const Gradient& gradient) const {
        return gradient.per_x * x + gradient.per_y * y + gradient.centre;
    }
};

using ScreenCorners = std::array<ScreenPoint, 4>;

/// The ends of the first and last of the runs, which must not be empty.
inline ScreenCorners corners_of(const Runs& runs, const Band& band) {
    const int first = std::countr_zero(runs.rows);
    const int last = static_cast<int>(std::bit_width(runs.rows)) - 1;
    const auto point = [&](int x, int row) {
        return ScreenPoint{band.left + static_cast<float>(x), band.top + static_cast<float>(row)};
    };
    return {point(runs.at(first).from, first), point(runs.at(first).to - 1, first),
            point(runs.at(last).from, last), point(runs.at(last).to - 1, last)};
}

/// The least and the most that the gradient is at the corners.
inline std::pair<float, float> range_at(const ScreenCorners& corners, const Gradient& gradient) {
    return std::minmax({corners[0].value_of(gradient), corners[1].value_of(gradient),
                        corners[2].value_of(gradient), corners[3].value_of(gradient)});
}

/// How much something changes from one pixel to the next.
struct SampleRate {
    float across = 0;
    float down = 0;

    /// Raises the rates to at least those of `value / divisor` at a point.
    void add(const Gradient& value, const Gradient& divisor, ScreenPoint at) {
        constexpr float least_divisor = 1e-15F;
        const float below = std::max(at.value_of(divisor), least_divisor);
        const float ratio = at.value_of(value) / below;
        across = std::max(across, std::abs(value.per_x - ratio * divisor.per_x) / below);
        down = std::max(down, std::abs(value.per_y - ratio * divisor.per_y) / below);
    }

    /// The same for both coordinates of a map, at all the corners.
    void add(const Gradient& u, const Gradient& v, const Gradient& divisor,
             const ScreenCorners& corners) {
        for (const ScreenPoint corner : corners) {
            add(u, divisor, corner);
            add(v, divisor, corner);
        }
    }
};

/// Where one span samples its lightmap.
struct LightmapSampling {
    float y = 0;              ///< From the screen's centre.
    int shift = 0;            ///< Samples are 1 << shift pixels apart.
    bool serves_pair = false; ///< They lie between an even row and the next, and serve both.

    friend bool operator==(const LightmapSampling&, const LightmapSampling&) = default;
};

/// `cells` is how many of the samples' intervals there are in a luxel: 1 for the lightmap itself.
inline LightmapSampling lightmap_sampling(const Surface& surface, const Band& band, int row,
                                          PixelRun span, float cells) {
    constexpr int most_shift = 5;
    constexpr float most_across = 1.5F * 256;
    constexpr float most_down = 0.75F * 256;
    const Gradient& w = surface.inverse_depth;
    const Gradient& s = surface.lit->s;
    const Gradient& t = surface.lit->t;
    const float between = band.top + static_cast<float>(row - row % 2) + 0.5F;
    const ScreenPoint left{band.left + static_cast<float>(span.from), between};
    const ScreenPoint right{band.left + static_cast<float>(span.to - 1), between};
    const auto is_slow_at = [&](ScreenPoint at) {
        const float here = at.value_of(w);
        return cells * std::max(std::abs(s.per_y * here - at.value_of(s) * w.per_y),
                                std::abs(t.per_y * here - at.value_of(t) * w.per_y)) <
               most_down * here * std::abs(here);
    };
    const bool serves_pair =
        surface.light.gain * std::abs(w.per_y) < 1 && is_slow_at(left) && is_slow_at(right);
    const ScreenPoint middle{0, serves_pair ? between : band.top + static_cast<float>(row)};
    const float centre = middle.value_of(w);
    const float far = std::min(w.per_x * left.x, w.per_x * right.x) + centre;
    const float rate = cells * std::max(std::abs(s.per_x * centre - middle.value_of(s) * w.per_x),
                                        std::abs(t.per_x * centre - middle.value_of(t) * w.per_x));

    // The difference of two floats' bits is about the logarithm of their ratio.
    constexpr int mantissa_bits = 23;
    const int fits = (std::bit_cast<std::int32_t>(most_across * far * far) -
                      std::bit_cast<std::int32_t>(rate)) >>
                     mantissa_bits;
    return {middle.y, std::clamp(fits, 0, most_shift), serves_pair};
}

/// Where a surface looks up shadow maps.
struct ShadowSampling {
    static constexpr int most_shift = 2;

    int shift = 0; ///< Samples are 1 << shift pixels apart.
    bool serves_pair = false;

    /// `rate` is in the maps' texels, of which the filter is three wide.
    static ShadowSampling for_rate(SampleRate rate) {
        constexpr float most_across = 1.5F;
        constexpr float most_down = 0.75F;
        int shift = most_shift;
        while (shift > 0 && rate.across * static_cast<float>(1 << shift) > most_across) {
            --shift;
        }
        return {shift, rate.down <= most_down};
    }
};

/// Whether one sample of a light's attenuation, and of its cookie, can serve each square of four
/// pixels. `w` is the surface's 1 / depth, and `height` is the light's over it.
inline bool is_smooth_on_screen(const LightInteraction& interaction, const Gradient& w,
                                float height, const FocalLength& focal,
                                const ScreenCorners& corners) {
    if (interaction.kind == LightKind::sun) {
        return true;
    }
    if (interaction.cookie) {
        constexpr float most_texels = 0.5F;
        const auto& [texture, forms, paints] = *interaction.cookie;
        SampleRate rate;
        rate.add((forms[1] * static_cast<float>(texture.width)).on(w),
                 (forms[2] * static_cast<float>(texture.height)).on(w), forms[0].on(w), corners);
        if (std::max(rate.across, rate.down) > most_texels) {
            return false;
        }
    }
    const auto [least_w, most_w] = range_at(corners, w);
    if (!(least_w > 0)) {
        return false;
    }
    const double farthest = 1.0 / least_w;
    const double pixel = farthest * (1 / std::min(focal.x, focal.y) +
                                     farthest * std::max(std::abs(w.per_x), std::abs(w.per_y)));

    // A lamp's strength changes over about its own distance, and a spot's across its cone's edge.
    constexpr double least_pixels_in_falloff = 12;
    constexpr double least_pixels_in_edge = 6;
    const double distance =
        std::max({static_cast<double>(height), interaction.position.z - farthest,
                  1.0 / most_w - interaction.position.z});
    if (pixel * least_pixels_in_falloff > std::min(distance, interaction.radius / 2)) {
        return false;
    }
    const double middle = (interaction.cone.low + interaction.cone.high) / 2;
    return interaction.kind != LightKind::spot ||
           pixel * least_pixels_in_edge * std::sqrt(1 - middle * middle) <
               distance * interaction.cone.size();
}

} // namespace lintel
