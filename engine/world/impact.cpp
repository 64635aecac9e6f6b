// Time of impact of a swept disc with a wall. The disc hits either an end of the wall or its face.
#include "world/impact.hpp"

#include <algorithm>
#include <limits>

namespace lintel {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

double distance_between(Segment first, Segment second) {
    if (first.a != first.b && second.a != second.b &&
        meeting_of(first, second) == Meeting::crossing) {
        return 0;
    }
    return std::min({distance_to(first, second.a), distance_to(first, second.b),
                     distance_to(second, first.a), distance_to(second, first.b)});
}

/// When a moving point first comes within `radius` of the origin, given that it starts outside.
double time_to_circle(Vec2 start, Vec2 motion, double radius) {
    const double closing = -dot(start, motion);
    const double gap = dot(start, start) - radius * radius;
    const double discriminant = closing * closing - dot(motion, motion) * gap;
    return closing > 0 && discriminant >= 0 ? gap / (closing + std::sqrt(discriminant)) : never;
}

} // namespace

std::optional<double> time_of_impact(Segment path, double radius, Segment wall) {
    const double at_start = distance_to(wall, path.a);
    if (distance_between(path, wall) >= std::min(at_start, radius) - graze * radius) {
        return std::nullopt;
    }
    if (at_start <= radius) {
        return 0;
    }
    const Vec2 motion = path.b - path.a;
    double time = std::min(time_to_circle(path.a - wall.a, motion, radius),
                           time_to_circle(path.a - wall.b, motion, radius));
    if (wall.a != wall.b) {
        const Vec2 normal = left_of(normalized(wall.b - wall.a));
        const double height = dot(path.a - wall.a, normal);
        const double closing = height > 0 ? -dot(motion, normal) : dot(motion, normal);
        if (closing > 0 && std::abs(height) >= radius * (1 - graze)) {
            const double at_line = std::max(std::abs(height) - radius, 0.0) / closing;
            const double along = nearest_fraction(wall, path.a + motion * at_line);
            time = along > 0 && along < 1 ? std::min(time, at_line) : time;
        }
    }
    return std::min(time, 1.0);
}

} // namespace lintel
