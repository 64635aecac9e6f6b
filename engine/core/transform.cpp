// Building and combining transforms.
#include "core/transform.hpp"

#include "core/angle.hpp"

namespace lintel {

double Transform::yaw(double degrees) const {
    return wrap_degrees(angle_of(x_axis) + (flips_y ? -degrees : degrees));
}

Transform then(const Transform& first, const Transform& second) {
    return {.x_axis = second.x_axis * first.x_axis.x + second.y_axis() * first.x_axis.y,
            .scale = first.scale * second.scale,
            .offset = second.point(first.offset),
            .flips_y = first.flips_y != second.flips_y,
            .flips_z = first.flips_z != second.flips_z};
}

Transform inverse(const Transform& transform) {
    return {.x_axis = {transform.x_axis.x, transform.y_axis().x},
            .scale = 1 / transform.scale,
            .offset = transform.vector_back(Vec3{} - transform.offset),
            .flips_y = transform.flips_y,
            .flips_z = transform.flips_z};
}

bool is_alike(const Transform& a, const Transform& b) {
    return length(a.offset - b.offset) < 1e-4 * a.scale && length(a.x_axis - b.x_axis) < 1e-6 &&
           std::abs(a.scale - b.scale) < 1e-6 * a.scale && a.flips_y == b.flips_y &&
           a.flips_z == b.flips_z;
}

Transform segment_onto(Vec2 a, Vec2 b, Vec2 to_a, Vec2 to_b) {
    const Vec2 from = b - a;
    const Vec2 to = to_b - to_a;
    Transform result;
    result.x_axis = normalized(Vec2{dot(from, to), cross(from, to)});
    result.scale = length(to) / length(from);
    result.offset = with_z(to_a - result.vector(a), 0);
    return result;
}

Transform reflection_in(Vec2 a, Vec2 b) {
    const Vec2 along = normalized(b - a);
    Transform result;
    result.x_axis = rotated(along, along);
    result.flips_y = true;
    result.offset = with_z(a - result.vector(a), 0);
    return result;
}

Transform portal_transform(const Threshold& entry, const Threshold& exit, double floor_step) {
    Transform result = segment_onto(entry.side.a, entry.side.b, exit.side.b, exit.side.a);
    result.offset.z = exit.floor - result.scale * (entry.floor + floor_step);
    return result;
}

} // namespace lintel
