// 2D axis-aligned bounding boxes.
#pragma once

#include "core/geometry.hpp"

#include <algorithm>
#include <limits>

namespace lintel {

struct Box {
    Vec2 low;
    Vec2 high;
};

/// Holds nothing, and grows to fit whatever is put in it.
constexpr Box empty_box{{1e300, 1e300}, {-1e300, -1e300}};

inline Vec2 centre_of(const Box& box) {
    return (box.low + box.high) / 2;
}

inline bool meet(const Box& a, const Box& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

inline bool holds(const Box& box, Vec2 p) {
    return meet(box, {p, p});
}

/// Whether some of the box is at least as far along `direction` as p is, or very nearly.
inline bool reaches(const Box& box, Vec2 p, Vec2 direction) {
    constexpr double rounding = 1e-3;
    const Vec2 corner{direction.x > 0 ? box.high.x + rounding : box.low.x - rounding,
                      direction.y > 0 ? box.high.y + rounding : box.low.y - rounding};
    return dot(corner - p, direction) >= 0;
}

inline Box box_around(const Box& first, const Box& second) {
    return {{std::min(first.low.x, second.low.x), std::min(first.low.y, second.low.y)},
            {std::max(first.high.x, second.high.x), std::max(first.high.y, second.high.y)}};
}

inline Box box_around(const Box& box, Vec2 p) {
    return box_around(box, Box{p, p});
}

inline Box box_around(Segment segment, double margin = 0) {
    const Box tight = box_around(Box{segment.a, segment.a}, segment.b);
    return {tight.low - Vec2{margin, margin}, tight.high + Vec2{margin, margin}};
}

/// The ray that runs east from p, as winding_contribution uses it.
inline Box ray_east_of(Vec2 p) {
    return {p, {std::numeric_limits<double>::max(), p.y}};
}

} // namespace lintel
