// Draws, picks and drags the gizmo's handles. A handle is a polyline in pixels, which is used for
// both drawing and picking.
#include "scene/gizmo.hpp"

#include "asset/draw.hpp"
#include "asset/draw_text.hpp"
#include "core/angle.hpp"
#include "views/painter.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

// In points.
constexpr double arm_length = 84;
constexpr double handle_reach = 8;

constexpr std::array all_handles{Handle::across_x, Handle::across_y, Handle::across_z, Handle::x,
                                 Handle::y,        Handle::z,        Handle::all};
constexpr std::array<Pixel, 3> axis_colors{0xff5a5a, 0x6ade6a, 0x5aa0ff};

bool is_plane(Handle handle) {
    return handle >= Handle::across_x && handle != Handle::all;
}

double in_steps(double amount, double step) {
    return step > 0 ? std::round(amount / step) * step : amount;
}

double distance_to_path(std::span<const Vec2> path, Vec2 pixel) {
    double least = path.empty() ? 1e9 : length(path.front() - pixel);
    for (std::size_t i = 1; i < path.size(); ++i) {
        least = std::min(least, distance_to({path[i - 1], path[i]}, pixel));
    }
    return least;
}

void draw_knob(const Canvas& canvas, Vec2 at, double half, Pixel color) {
    fill_polygon(canvas,
                 std::array{at + Vec2{half, half}, at + Vec2{-half, half}, at - Vec2{half, half},
                            at + Vec2{half, -half}},
                 color);
}

} // namespace

Gizmo::Gizmo(Adjustment::Kind kind, const Affine& axes, const Transform& to_eye,
             const Projector& projector, double pen)
    : kind_(kind), axes_(axes), to_eye_(to_eye), projector_(projector), pen_(pen) {}

Vec3 Gizmo::axis_of(Handle handle) const {
    return handle == Handle::all ? Vec3{} : std::array{axes_.x, axes_.y, axes_.z}[slot(handle) % 3];
}

std::vector<Vec2> Gizmo::path_of(Handle handle) const {
    using Kind = Adjustment::Kind;
    const Vec3 origin = to_eye_.point(axes_.offset);
    const std::optional<Spot> middle = projector_.spot_of(origin);
    if (!middle || (is_plane(handle) && kind_ != Kind::move) ||
        (handle == Handle::all && kind_ != Kind::scale)) {
        return {};
    }
    const double arm = arm_length * pen_ / (middle->inverse_depth * projector_.lens().focal_x);
    const auto direction = [&](std::size_t turns) {
        return normalized(to_eye_.vector(axis_of(static_cast<Handle>((slot(handle) + turns) % 3))));
    };
    const double facing = std::abs(dot(direction(0), normalized(origin)));
    std::vector<Vec2> path;
    const auto add = [&](Vec3 offset) {
        path.push_back(projector_.spot_of(origin + offset * arm).value_or(*middle).at);
    };
    if (handle == Handle::all) {
        add({});
    } else if (kind_ == Kind::turn) {
        for (int degrees = 0; degrees <= 360; degrees += 6) {
            add((direction(1) * direction_of(degrees).x + direction(2) * direction_of(degrees).y) *
                0.85);
        }
    } else if (is_plane(handle) && facing > 0.2) {
        for (const Vec2 corner : {Vec2{0.3, 0.3}, {0.5, 0.3}, {0.5, 0.5}, {0.3, 0.5}, {0.3, 0.3}}) {
            add(direction(1) * corner.x + direction(2) * corner.y);
        }
    } else if (!is_plane(handle) && facing < 0.97) {
        add(direction(0) * 0.2);
        add(direction(0));
    }
    return path;
}

std::optional<Vec2> Gizmo::grip_of(Handle handle) const {
    const std::vector<Vec2> path = path_of(handle);
    return path.empty()
               ? std::nullopt
               : std::optional(path[kind_ == Adjustment::Kind::turn ? 7 : path.size() - 1]);
}

std::optional<Handle> Gizmo::handle_at(Vec2 pixel) const {
    const auto distance = [&](Handle handle) { return distance_to_path(path_of(handle), pixel); };
    const Handle nearest = std::ranges::min(all_handles, {}, distance);
    return distance(nearest) < handle_reach * pen_ ? std::optional(nearest) : std::nullopt;
}

std::optional<Vec3> Gizmo::point_on(Handle handle, Vec2 pixel) const {
    const Vec3 eye = inverse(to_eye_).offset - axes_.offset;
    const Vec3 ray = normalized(to_eye_.vector_back(projector_.ray_through(pixel)));
    const Vec3 axis = axis_of(handle);

    // An axis is dragged on the plane that contains it and faces the eye most directly.
    const Vec3 normal = is_plane(handle) ? axis : normalized(eye - axis * dot(eye, axis));
    const double distance = -dot(eye, normal) / dot(ray, normal);
    if (!(distance > 0 && distance < 50 * length(eye))) {
        return std::nullopt;
    }
    const Vec3 point = eye + ray * distance;
    return is_plane(handle) ? point : axis * dot(point, axis);
}

Adjustment Gizmo::adjustment(Handle handle, double amount) const {
    if (kind_ == Adjustment::Kind::move) {
        return {.axis = axis_of(handle) * amount};
    }
    return {kind_, axes_.offset, axis_of(handle), amount};
}

std::optional<Adjustment> Gizmo::drag(Handle handle, Vec2 from, Vec2 to, double step,
                                      const Adjustment& last) const {
    const Vec3 origin = to_eye_.point(axes_.offset);
    const auto scaling = [&](double factor) {
        return adjustment(handle, std::max(1 + in_steps(factor - 1, step),
                                           step > 0 ? std::min(step, 1.0) : 0.01));
    };
    if (kind_ == Adjustment::Kind::turn) {
        // With y downward, angles grow clockwise, as a turn about an axis that points away does.
        const Vec2 middle = projector_.spot_of(origin).value_or(Spot{}).at;
        const bool points_away =
            (dot(to_eye_.vector(axis_of(handle)), origin) > 0) != to_eye_.flips_y;
        const double degrees =
            (angle_of(to - middle) - angle_of(from - middle)) * (points_away ? 1 : -1);
        return adjustment(handle, in_steps(last.amount + turn_between(last.amount, degrees), step));
    }
    if (handle == Handle::all) {
        return scaling(std::exp2((to.x - from.x + from.y - to.y) / (arm_length * 2 * pen_)));
    }
    const std::optional<Vec3> start = point_on(handle, from);
    const std::optional<Vec3> end = point_on(handle, to);
    if (!start || !end) {
        return std::nullopt;
    }
    if (kind_ == Adjustment::Kind::scale) {
        return scaling(dot(*end, *start) / dot(*start, *start));
    }
    const auto along = [&](Vec3 axis) {
        return axis * in_steps(std::round(dot(*end - *start, axis) * 1e4) / 1e4, step);
    };
    return Adjustment{.axis = along(axes_.x) + along(axes_.y) + along(axes_.z)};
}

Gizmo Gizmo::after(const Adjustment& adjustment) const {
    Gizmo moved = *this;
    moved.axes_ = kind_ == Adjustment::Kind::scale ? axes_ : then(axes_, adjustment.affine());
    return moved;
}

void Gizmo::draw(const Canvas& canvas, std::optional<Handle> lit) const {
    for (const Handle handle : all_handles) {
        const std::vector<Vec2> path = path_of(handle);
        const Pixel own = handle == Handle::all ? colors::wall : axis_colors[slot(handle) % 3];
        const Pixel color = handle == lit ? colors::hovered : own;
        for (const auto& [width, ink] : {std::pair(4.5, colors::background), {2.5, color}}) {
            for (std::size_t i = 1; i < path.size(); ++i) {
                draw_line(canvas, {path[i - 1], path[i]}, width * pen_, ink);
            }
        }
        if (path.empty() || is_plane(handle) || kind_ == Adjustment::Kind::turn) {
            continue;
        }
        const Vec2 tip = path.back();
        if (kind_ == Adjustment::Kind::scale) {
            draw_knob(canvas, tip, 5 * pen_, color);
        } else {
            const Vec2 direction = normalized(tip - path.front()) * (6 * pen_);
            fill_polygon(canvas,
                         std::array{tip + direction * 1.5, tip - direction + left_of(direction),
                                    tip - direction - left_of(direction)},
                         color);
        }
        if (handle != Handle::all) {
            const Vec2 label = tip + normalized(tip - path.front()) * (19 * pen_);
            draw_text(canvas, label, std::string_view("XYZ").substr(slot(handle), 1),
                      {15 * pen_, color, &Font::bold()}, {0.5, 0.5});
        }
    }
}

} // namespace lintel::edit
