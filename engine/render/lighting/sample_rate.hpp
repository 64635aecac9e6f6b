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

/// Whether a span's lightmap and ambient light change little between its row and the other of its
/// pair. The surface must have a lightmap.
inline bool can_share_lightmap(const Surface& surface, const Band& band, int row, PixelRun span) {
    constexpr float most_change = 128; // Half a luxel.
    const Gradient& w = surface.inverse_depth;
    const float y = band.top + static_cast<float>(row - row % 2) + 0.5F;
    const auto is_slow_at = [&](int x) {
        const ScreenPoint at{band.left + static_cast<float>(x), y};
        const float here = at.value_of(w);
        const auto change = [&](const Gradient& luxel) {
            return std::abs(luxel.per_y * here - at.value_of(luxel) * w.per_y);
        };
        return here > 0 &&
               std::max(change(surface.lit->s), change(surface.lit->t)) < most_change * here * here;
    };
    return surface.light.gain * std::abs(w.per_y) < 1 && is_slow_at(span.from) &&
           is_slow_at(span.to - 1);
}

inline LightmapSampling lightmap_sampling(const Surface& surface, const Band& band, int row,
                                          PixelRun span) {
    constexpr int most_shift = 5;
    constexpr float luxels_between = 1.5F * 256;
    const bool serves_pair = can_share_lightmap(surface, band, row, span);
    const float y = band.top + (serves_pair ? static_cast<float>(row - row % 2) + 0.5F
                                            : static_cast<float>(row));
    const Gradient& w = surface.inverse_depth;
    const ScreenPoint middle{0, y};
    const auto change = [&](const Gradient& luxel) {
        return std::abs(luxel.per_x * middle.value_of(w) - middle.value_of(luxel) * w.per_x);
    };
    const float far = std::min(w.per_x * (static_cast<float>(span.from) + band.left),
                               w.per_x * (static_cast<float>(span.to - 1) + band.left)) +
                      middle.value_of(w);

    // The difference of two floats' bits is about the logarithm of their ratio.
    constexpr int mantissa_bits = 23;
    const float rate = std::max(change(surface.lit->s), change(surface.lit->t));
    const int fits = (std::bit_cast<std::int32_t>(luxels_between * far * far) -
                      std::bit_cast<std::int32_t>(rate)) >>
                     mantissa_bits;
    return {y, std::clamp(fits, 0, most_shift), serves_pair};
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
