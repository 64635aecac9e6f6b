// Tiling value noise, fractal noise and Voronoi cells.
#include "asset/noise.hpp"

#include "core/hash.hpp"

#include <algorithm>

namespace lintel {
namespace {

int wrapped(int value, int period) {
    const int rest = value % period;
    return rest < 0 ? rest + period : rest;
}

} // namespace

double hash_noise(int x, int y, int seed) {
    const auto bits = [](int value) { return std::uint64_t{static_cast<std::uint32_t>(value)}; };
    return unit_of(mix(bits(seed) << 50U, bits(x) << 32U | bits(y)));
}

double noise(Vec2 p, int across, int down, int seed) {
    const double x = fraction_of(p.x) * across;
    const double y = fraction_of(p.y) * down;
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const int right = left + 1 < across ? left + 1 : 0;
    const int bottom = top + 1 < down ? top + 1 : 0;
    const double rightward = smoothstep(0, 1, x - left);
    const double downward = smoothstep(0, 1, y - top);
    const auto along = [&](int row) {
        return hash_noise(left, row, seed) * (1 - rightward) +
               hash_noise(right, row, seed) * rightward;
    };
    return 2 * (along(top) * (1 - downward) + along(bottom) * downward) - 1;
}

double fractal(Vec2 p, int across, int down, int layers, int seed) {
    double sum = 0;
    double strength = 0.6;
    for (int layer = 0; layer < layers; ++layer) {
        sum += strength * noise(p, across << layer, down << layer, seed * layers + layer);
        strength /= 2;
    }
    return sum;
}

Cell voronoi(Vec2 p, int count, int seed) {
    constexpr double jitter = 0.7;
    const Vec2 at = p * count;
    const int column = static_cast<int>(std::floor(at.x));
    const int row = static_cast<int>(std::floor(at.y));
    double nearest = count;
    double second = count;
    double tone = 0;
    for (int y = row - 1; y <= row + 1; ++y) {
        for (int x = column - 1; x <= column + 1; ++x) {
            const auto roll = [&](int which) {
                return hash_noise(wrapped(x, count), wrapped(y, count), 3 * seed + which);
            };
            const Vec2 site{x + 0.5 + jitter * (roll(0) - 0.5), y + 0.5 + jitter * (roll(1) - 0.5)};
            const double distance = length(site - at);
            second = std::min(second, std::max(distance, nearest));
            if (distance < nearest) {
                nearest = distance;
                tone = roll(2);
            }
        }
    }
    return {(second - nearest) / 2, tone};
}

} // namespace lintel
