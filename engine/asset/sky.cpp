// The built-in skies: a gradient, a flat layer of cloud seen in perspective, and far hills.
#include "asset/sky.hpp"

#include "asset/noise.hpp"
#include "core/angle.hpp"
#include "core/worker_pool.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace lintel {
namespace {

constexpr int sky_width = 2048;
constexpr int sky_height = 400;

struct Weather {
    std::string_view name;
    Pixel zenith;
    Pixel horizon;
    Pixel cloud;
    Pixel cloud_shadow;
    double stars; ///< The fraction of texels that are stars.
};

constexpr std::array weathers{
    Weather{"day", 0x3f78c8, 0xc8dff0, 0xffffff, 0xc4cedd, 0},
    Weather{"dusk", 0x2c3066, 0xf6a868, 0xf4a488, 0x74507a, 0},
    Weather{"night", 0x050818, 0x1e2c4c, 0x2c3654, 0x141a2e, 0.003},
};

Pixel sky_color(const Weather& weather, Vec2 heading, double rise, double twinkle) {
    Pixel color = blend(weather.horizon, weather.zenith, 1.35 * rise / (rise + 0.3));
    if (twinkle < weather.stars) {
        color = blend(color, 0xffffff, twinkle / weather.stars * smoothstep(0.05, 0.4, rise));
    }
    const double density = fractal(heading * (0.08 / (rise + 0.14)), 16, 16, 4, 40);
    const Pixel cloud = blend(weather.cloud, weather.cloud_shadow, smoothstep(0.2, 0.7, density));
    const double clear_overhead = smoothstep(0, 0.15, rise) * smoothstep(0.95, 0.55, rise);
    return blend(color, cloud, 0.9 * smoothstep(0.02, 0.4, density) * clear_overhead);
}

Image paint(const Weather& weather) {
    constexpr double texels_per_tangent = sky_width / (2 * std::numbers::pi);
    const Pixel hills = blend(weather.horizon, blend(weather.zenith, 0, 0.4), 0.4);
    Image image(sky_width, sky_height);
    in_parallel(sky_width, [&](int x) {
        const double turn = (x + 0.5) / sky_width;
        const Vec2 heading = direction_of(360 * turn);
        const double ridge = 0.045 + 0.045 * fractal({turn, 0}, 14, 1, 5, 41);
        for (int y = 0; y < sky_height; ++y) {
            const double rise = (sky_height - y - 0.5) / texels_per_tangent;
            const Pixel air = sky_color(weather, heading, rise, hash_noise(x, y, 42));
            image.at(x, y) = opaque | blend(air, hills, smoothstep(0.002, -0.002, rise - ridge));
        }
    });
    return image;
}

} // namespace

std::vector<std::string_view> builtin_sky_names() {
    std::vector<std::string_view> names;
    names.reserve(weathers.size());
    for (const Weather& weather : weathers) {
        names.push_back(weather.name);
    }
    return names;
}

std::optional<Image> builtin_sky(std::string_view name) {
    const auto weather = std::ranges::find(weathers, name, &Weather::name);
    return weather != weathers.end() ? std::optional(paint(*weather)) : std::nullopt;
}

Image with_caps(const Image& picture, int rows) {
    const int last = picture.height - 1;
    const Pixel above = average(picture, 0, 0, picture.width, 1);
    const Pixel below = average(picture, 0, last, picture.width, last + 1);
    Image capped(picture.width, picture.height + 2 * rows);
    std::ranges::copy(picture.pixels, &capped.at(0, rows));
    for (int out = 0; out < rows; ++out) {
        const double fade = smoothstep(0, 0.75 * rows, out + 1);
        const int in = std::min(out, last);
        for (int x = 0; x < picture.width; ++x) {
            capped.at(x, rows - 1 - out) = blend(picture.at(x, in), above, fade);
            capped.at(x, rows + last + 1 + out) = blend(picture.at(x, last - in), below, fade);
        }
    }
    return capped;
}

} // namespace lintel
