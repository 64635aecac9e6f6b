// From far away a thing is a dot, and from near it is its picture in its footprint.
#include "views/object_marks.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"
#include "document/edits/replace.hpp"
#include "views/thing_pictures.hpp"

namespace lintel::edit {
namespace {

void draw_facing(Painter& painter, Vec2 at, double yaw, double radius, Pen pen) {
    const Vec2 ahead = direction_of(yaw);
    const Vec2 tip = at + ahead * (radius + painter.camera().units_in(7));
    const Vec2 aside = left_of(ahead) * painter.camera().units_in(4.5);
    const Vec2 base = at + ahead * (radius + painter.camera().units_in(0.5));
    const std::array wedge{Segment{base + aside, tip}, Segment{tip, base - aside},
                           Segment{base - aside, base + aside}};
    painter.tint(wedge, pen.color, pen.opacity);
    painter.line(wedge[0], {pen.color, 1, pen.opacity});
    painter.line(wedge[1], {pen.color, 1, pen.opacity});
}

/// False if it has no picture yet, or none at all.
bool draw_thing_picture(Painter& painter, const MapThing& thing, Vec2 at, Pen pen) {
    const std::shared_ptr<const ThingPicture> picture =
        painter.things != nullptr ? painter.things->find(thing) : nullptr;
    if (!picture || picture->mipmaps.empty()) {
        return false;
    }
    const double point = painter.camera().units_in(1);
    const Vec2 x_axis = direction_of(thing.yaw) * thing.scale;
    std::vector<Segment> outline;
    double ahead = 0;
    double across = 0;
    for (std::size_t i = 0; i < picture->footprint.size(); ++i) {
        const Vec2 corner = picture->footprint[i];
        outline.push_back(
            {at + rotated(corner, x_axis),
             at + rotated(picture->footprint[(i + 1) % picture->footprint.size()], x_axis)});
        ahead = std::max(ahead, corner.x * thing.scale);
        across = std::max(across, length(corner) * thing.scale);
    }
    painter.tint(outline, colors::background, 0.55 * pen.opacity);
    for (const Segment& edge : outline) {
        painter.line(edge, {pen.color, pen.width * 0.6, pen.opacity});
    }
    const double side = std::clamp(1.4 * across / point, 22.0, 64.0);
    draw_facing(painter, at, thing.yaw, std::max(ahead, side * point / 2), pen);
    painter.picture(at, side, picture->mipmaps, pen.opacity);
    return true;
}

} // namespace

void draw_object(Painter& painter, const Map& map, ObjectRef object, Pen pen, Vec2 shift) {
    constexpr double widest_footprint = 512;
    const Placement placement = object.kind->placement(map, object.index);
    const Vec2 at = placement.at + shift;
    const bool is_thing = object.kind == &thing_kind();
    const double radius = painter.camera().units_in(11);
    if (!meet(box_around({at, at}, is_thing ? widest_footprint : 2 * radius),
              painter.camera().in_view())) {
        return;
    }
    if (object.kind != &start_kind() &&
        thing_kind().radius() < painter.camera().units_in(is_thing ? 5 : 2)) {
        return painter.dot(at, pen.width * 1.5, blend(colors::background, pen.color, pen.opacity));
    }
    if (is_thing && draw_thing_picture(painter, map.things[object.index], at, pen)) {
        return;
    }
    const Influence influence = object.kind->influence(map, object.index);
    painter.disc(at, 11, colors::background, 0.75 * pen.opacity);
    painter.ring(at, radius, {pen.color, pen.width * 0.6, pen.opacity});
    painter.icon(at, 16, lowercase(object.kind->name()),
                 {influence.radius > 0 ? influence.color : pen.color, 1, pen.opacity});
    if (influence.radius == 0 || influence.cone > 0) {
        draw_facing(painter, at, placement.yaw, radius, pen);
    }
}

void draw_influence(Painter& painter, const Map& map, ObjectRef object) {
    const Placement placement = object.kind->placement(map, object.index);
    const Influence influence = object.kind->influence(map, object.index);
    const Pen pen{influence.color, 1, 0.7};
    if (influence.radius > 0) {
        painter.ring(placement.at, influence.radius, pen);
    }
    for (int side = -1; side <= 1 && influence.cone > 0; side += 2) {
        const Vec2 edge = direction_of(placement.yaw + side * influence.cone / 2);
        painter.dashes({placement.at, placement.at + edge * influence.radius}, pen);
    }
}

std::string label_of(const MapThing& thing) {
    return thing.key.empty() ? name_of(thing) : thing.key + " key";
}

std::string label_of(const Map& map, ObjectRef object) {
    const auto [kind, index] = object;
    const auto tagged = [](const std::string& label, const std::string& tag) {
        return tag.empty() ? label : fmt::format("{} ({})", label, tag);
    };
    if (kind == &thing_kind()) {
        return tagged(label_of(map.things[index]), map.things[index].tag);
    }
    if (kind == &light_kind()) {
        return tagged(fmt::format("{} light", light_kind_names[slot(map.lights[index].kind)]),
                      map.lights[index].tag);
    }
    if (kind == &emitter_kind()) {
        const MapEmitter& emitter = map.emitters[index];
        return tagged(fmt::format("{} emitter", emitter.effect == Effect::none
                                                    ? emitter.sound
                                                    : effect_names[slot(emitter.effect)]),
                      emitter.tag);
    }
    if (kind == &decal_kind()) {
        return map.decals[index].material + " decal";
    }
    if (kind == &marker_kind() || kind == &camera_kind()) {
        return kind == &marker_kind() ? tagged("marker", map.markers[index].name)
                                      : tagged("camera", map.cameras[index].name);
    }
    return lowercase(kind->name());
}

} // namespace lintel::edit
