// Exact side tests, and the small queries on segments and loops that are built on them.
#pragma once

#include "core/vec.hpp"

#include <span>

namespace lintel {

/// side_of without the fast path.
int exact_side_of(Vec2 a, Vec2 b, Vec2 p);

/// 1 if p is left of the line from a to b, -1 if right, 0 if on it. Never wrong.
inline int side_of(Vec2 a, Vec2 b, Vec2 p) {
    constexpr double relative_error = 0x1p-51;
    const double left = (b.x - a.x) * (p.y - a.y);
    const double right = (b.y - a.y) * (p.x - a.x);
    if (std::abs(left - right) > relative_error * (std::abs(left) + std::abs(right))) {
        return left > right ? 1 : -1;
    }
    return p == a || p == b ? 0 : exact_side_of(a, b, p);
}

struct Segment {
    Vec2 a;
    Vec2 b;

    friend bool operator==(const Segment&, const Segment&) = default;
};

inline double length(Segment segment) {
    return length(segment.b - segment.a);
}

enum class Meeting {
    apart,
    touching,   ///< An end of one lies on the other.
    crossing,   ///< At one point, inside both.
    overlapping ///< Along a stretch of one line.
};

Meeting meeting_of(Segment first, Segment second);

/// How far along `segment` (0 to 1) its point nearest to p is.
double nearest_fraction(Segment segment, Vec2 p);

inline Vec2 nearest_point(Segment segment, Vec2 p) {
    return lerp(segment.a, segment.b, nearest_fraction(segment, p));
}

inline double distance_to(Segment segment, Vec2 p) {
    return length(p - nearest_point(segment, p));
}

/// The segment's contribution to a loop's winding number round p: its signed crossing of the ray
/// that runs east from just above p.
int winding_contribution(Segment segment, Vec2 p);

/// Positive for a counter-clockwise loop.
double signed_area(std::span<const Vec2> loop);

} // namespace lintel
