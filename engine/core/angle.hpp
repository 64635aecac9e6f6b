// Trigonometry in degrees that gives the same bits on every machine, which libm does not promise.
#pragma once

#include "core/vec.hpp"

namespace lintel {

/// (cos, sin) of the angle. Exact at multiples of 90 degrees.
Vec2 direction_of(double degrees);

/// The angle of v from +x, in (-180, 180]. Exact along the axes; 0 for the zero vector.
double angle_of(Vec2 v);

/// The same direction in [0, 360).
double wrap_degrees(double degrees);

/// The shortest turn from one direction to another.
inline double turn_between(double from, double to) {
    return wrap_degrees(to - from + 180) - 180;
}

/// A unit vector.
inline Vec3 direction_of(double yaw, double pitch) {
    const Vec2 tilt = direction_of(pitch);
    return with_z(direction_of(yaw) * tilt.x, tilt.y);
}

} // namespace lintel
