// Draws and picks object icons and outlines in the 3D view. An icon is a disc of its kind's colour,
// with its initial.
#include "scene/marks.hpp"

#include "asset/draw.hpp"
#include "asset/draw_text.hpp"
#include "views/painter.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

/// In UI points. Distant icons are smaller.
double radius_of(const ObjectImage& icon) {
    return std::clamp(3000 / length(icon.point), 3.0, 8.0);
}

void draw_icon(const Canvas& canvas, const Projector& projector, const ObjectImage& icon, Pixel rim,
               double pen) {
    const Vec2 at = projector.spot_of(icon.point).value_or(Spot{}).at;
    const double radius = radius_of(icon) * pen;
    draw_line(canvas, {at, at}, 2 * radius + 4 * pen, rim);
    draw_line(canvas, {at, at}, 2 * radius, icon.ref.kind->color());
    if (radius >= 6) {
        draw_text(canvas, at, icon.ref.kind->name().substr(0, 1),
                  {1.3 * radius, colors::background, &Font::bold()}, {0.5, 0.5});
    }
}

/// A box round a thing, or a line along another object's aim.
void outline(const Canvas& canvas, const Sight& sight, const Analysis& analysis,
             const ObjectImage& image, Pixel color, double pen) {
    const std::vector<Transform> frames = sight.frames_of(image.ref);
    const std::optional<ObjectPose> pose = object_pose(analysis, image.ref);
    if (frames.empty() || !pose) {
        return;
    }
    const Transform to_eye = std::ranges::min(frames, {}, [&](const Transform& frame) {
        return length(frame.point(pose->at) - image.point);
    });
    const auto line = [&](Vec3 a, Vec3 b) {
        if (const auto ends = sight.projector().clipped(to_eye.point(a), to_eye.point(b))) {
            draw_line(canvas, {ends->front().at, ends->back().at}, 1.5 * pen, color);
        }
    };
    const Object* const object = analysis.object_of(image.ref);
    if (object == nullptr) {
        return line(pose->at, pose->at + pose->attitude.affine().x * 48);
    }
    const Bounds bounds = analysis.level().bounds_of(*object);
    const auto corner = [&](std::size_t i, double z) {
        return object->frame().point(with_z(bounds.corners()[i % 4], z));
    };
    for (std::size_t i = 0; i < 4; ++i) {
        line(corner(i, bounds.low.z), corner(i + 1, bounds.low.z));
        line(corner(i, bounds.high.z), corner(i + 1, bounds.high.z));
        line(corner(i, bounds.low.z), corner(i, bounds.high.z));
    }
}

} // namespace

void draw_marks(const Canvas& canvas, const Sight& sight, const Analysis& analysis,
                const Marks& marks) {
    for (const ObjectRef ref : marks.selected) {
        outline(canvas, sight, analysis, {ref, marks.near}, colors::selected, marks.pen);
    }
    if (marks.hovered) {
        outline(canvas, sight, analysis, *marks.hovered, colors::hovered, marks.pen);
    }
    for (const ObjectImage& icon : marks.has_icons ? sight.icons() : std::vector<ObjectImage>{}) {
        const Pixel rim = marks.selected.contains(icon.ref) ? colors::selected : colors::background;
        draw_icon(canvas, sight.projector(), icon,
                  marks.hovered && marks.hovered->ref == icon.ref ? colors::wall : rim, marks.pen);
    }
}

std::optional<ObjectImage> icon_at(const Sight& sight, Vec2 pixel, double pen) {
    std::optional<ObjectImage> nearest;
    for (const ObjectImage& icon : sight.icons()) {
        const double apart =
            length(sight.projector().spot_of(icon.point).value_or(Spot{}).at - pixel);
        nearest = apart < (radius_of(icon) + 3) * pen &&
                          (!nearest || length(icon.point) < length(nearest->point))
                      ? icon
                      : nearest;
    }
    return nearest;
}

void draw_box(const Canvas& canvas, const Box& box, double pen) {
    const std::array corners = Bounds{with_z(box.low, 0), with_z(box.high, 0)}.corners();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        draw_line(canvas, {corners[i], corners[(i + 1) % 4]}, 1.5 * pen, colors::selected);
    }
}

} // namespace lintel::edit
