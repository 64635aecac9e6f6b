// Computes sine, cosine and arctangent by series, on ranges small enough for double precision.
#include "core/angle.hpp"

#include <algorithm>
#include <numbers>

namespace lintel {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr int series_terms = 10;

/// For angles within 45 degrees of zero.
Vec2 small_direction(double radians) {
    const double square = radians * radians;
    double cosine = 1;
    double sine = 1;
    for (int n = 2 * series_terms; n > 0; n -= 2) {
        cosine = 1 - cosine * square / (n * (n - 1));
        sine = 1 - sine * square / (n * (n + 1));
    }
    return {cosine, sine * radians};
}

/// In degrees, for tangents from 0 to 1.
double small_arctangent(double tangent) {
    constexpr int halvings = 3;
    for (int i = 0; i < halvings; ++i) {
        tangent /= 1 + std::sqrt(1 + tangent * tangent);
    }
    double sum = 0;
    for (int n = 2 * series_terms + 1; n > 0; n -= 2) {
        sum = 1.0 / n - sum * tangent * tangent;
    }
    return sum * tangent * (1 << halvings) / radians_per_degree;
}

} // namespace

Vec2 direction_of(double degrees) {
    const double wrapped = wrap_degrees(degrees);
    const double quarters = std::round(wrapped / 90);
    Vec2 direction = small_direction((wrapped - 90 * quarters) * radians_per_degree);
    for (int i = 0; i < static_cast<int>(quarters); ++i) {
        direction = left_of(direction);
    }
    return direction;
}

double angle_of(Vec2 v) {
    const double x = std::abs(v.x);
    const double y = std::abs(v.y);
    if (x == 0 && y == 0) {
        return 0;
    }
    const double in_octant = small_arctangent(std::min(x, y) / std::max(x, y));
    const double in_quadrant = y > x ? 90 - in_octant : in_octant;
    const double in_half = v.x < 0 ? 180 - in_quadrant : in_quadrant;
    return v.y < 0 ? -in_half : in_half;
}

double wrap_degrees(double degrees) {
    const double rest = std::fmod(degrees, 360.0);
    const double wrapped = rest < 0 ? rest + 360 : rest;
    return wrapped >= 360 || wrapped == 0 ? 0 : wrapped;
}

} // namespace lintel
