// Converts gizmo adjustments and Euler angles to affine transforms. Rotation uses Rodrigues'
// formula.
#include "core/adjustment.hpp"

#include "core/angle.hpp"

namespace lintel {

Affine Adjustment::affine() const {
    if (kind == Kind::move) {
        return {.offset = axis};
    }
    const Vec3 along = axis == Vec3{} ? axis : normalized(axis);
    const auto changed = [&](Vec3 v) {
        const Vec3 parallel = along * dot(along, v);
        if (kind == Kind::scale) {
            return along == Vec3{} ? v * amount : v + parallel * (amount - 1);
        }
        const Vec2 turn = direction_of(amount);
        return parallel + (v - parallel) * turn.x + cross(along, v) * turn.y;
    };
    return {changed({1, 0, 0}), changed({0, 1, 0}), changed({0, 0, 1}), about - changed(about)};
}

Adjustment Adjustment::placed(const Affine& frame) const {
    const Vec3 way = frame.vector(axis);
    return {kind, frame.point(about), kind == Kind::move || way == Vec3{} ? way : normalized(way),
            kind == Kind::turn && frame.mirrors() ? -amount : amount};
}

Affine Attitude::affine() const {
    const Vec3 ahead = direction_of(yaw, pitch);
    const Vec3 level = with_z(left_of(direction_of(yaw)), 0);
    const Vec2 tilt = direction_of(roll);
    const Vec3 left = level * tilt.x + cross(ahead, level) * tilt.y;
    return {ahead, left, cross(ahead, left)};
}

Attitude Attitude::of(const Affine& turn) {
    const double flat = length(turn.x.xy());
    if (flat < 1e-9) {
        return {angle_of(-left_of(turn.y.xy())), turn.x.z > 0 ? 90.0 : -90.0};
    }
    return {angle_of(turn.x.xy()), angle_of({flat, turn.x.z}), angle_of({turn.z.z, turn.y.z})};
}

} // namespace lintel
