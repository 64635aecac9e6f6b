// Noise that tiles over the unit square. It uses only arithmetic, so it is the same on every
// machine.
#pragma once

#include "core/vec.hpp"

#include <algorithm>

namespace lintel {

/// A hash of the arguments, as a number in [0, 1).
double hash_noise(int x, int y, int seed);

/// Smooth noise from -1 to 1, with `across` by `down` bumps in the square.
double noise(Vec2 p, int across, int down, int seed);

/// Fractal noise: each octave has twice the frequency and half the amplitude of the last.
double fractal(Vec2 p, int across, int down, int layers, int seed);

struct Cell {
    double edge = 0; ///< Distance to the cell's border, in cell widths.
    double tone = 0; ///< A number in [0, 1) that is the same all over the cell.
};

/// Irregular cells, `count` to a side.
Cell voronoi(Vec2 p, int count, int seed);

/// 0 below `low`, 1 above `high`, and an S-curve between.
inline double smoothstep(double low, double high, double value) {
    const double t = std::clamp((value - low) / (high - low), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

inline double fraction_of(double value) {
    return value - std::floor(value);
}

} // namespace lintel
