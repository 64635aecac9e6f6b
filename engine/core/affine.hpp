// General 3D affine transforms, for use inside models, and 3D bounding boxes. Portals use
// Transform.
#pragma once

#include "core/transform.hpp"

#include <algorithm>
#include <array>

namespace lintel {

inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct Affine {
    Vec3 x{1, 0, 0}; ///< Where each axis goes.
    Vec3 y{0, 1, 0};
    Vec3 z{0, 0, 1};
    Vec3 offset;

    friend bool operator==(const Affine&, const Affine&) = default;

    [[nodiscard]] Vec3 vector(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] Vec3 point(Vec3 p) const { return vector(p) + offset; }
    [[nodiscard]] bool mirrors() const { return dot(cross(x, y), z) < 0; }
};

/// `first`, and then `second`.
inline Affine then(const Affine& first, const Affine& second) {
    return {second.vector(first.x), second.vector(first.y), second.vector(first.z),
            second.point(first.offset)};
}

/// A singular transform gives numbers that are not finite.
inline Affine inverse(const Affine& a) {
    const double per_volume = 1 / dot(cross(a.x, a.y), a.z);
    const Vec3 first = cross(a.y, a.z) * per_volume;
    const Vec3 second = cross(a.z, a.x) * per_volume;
    const Vec3 third = cross(a.x, a.y) * per_volume;
    Affine back{
        {first.x, second.x, third.x}, {first.y, second.y, third.y}, {first.z, second.z, third.z}};
    back.offset = back.vector(a.offset) * -1;
    return back;
}

/// Transforms a surface normal. The result is of unit length, or zero.
inline Vec3 normal_after(const Affine& a, Vec3 normal) {
    const Vec3 turned =
        cross(a.y, a.z) * normal.x + cross(a.z, a.x) * normal.y + cross(a.x, a.y) * normal.z;
    return length(turned) > 0 ? normalized(turned) * (a.mirrors() ? -1 : 1) : Vec3{};
}

inline Affine affine_of(const Transform& transform) {
    return {transform.vector(Vec3{1, 0, 0}), transform.vector(Vec3{0, 1, 0}),
            transform.vector(Vec3{0, 0, 1}), transform.offset};
}

struct Bounds {
    Vec3 low{1e300, 1e300, 1e300};
    Vec3 high{-1e300, -1e300, -1e300};

    void add(Vec3 p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }

    /// In plan, counter-clockwise.
    [[nodiscard]] std::array<Vec2, 4> corners() const {
        return {low.xy(), {high.x, low.y}, high.xy(), {low.x, high.y}};
    }
};

} // namespace lintel
