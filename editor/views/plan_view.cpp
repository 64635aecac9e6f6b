// Draws what lies over the plan's ground. It is drawn afresh in each frame.
#include "views/plan_view.hpp"

#include "core/angle.hpp"
#include "map/placing.hpp"
#include "map/validate.hpp"
#include "views/storey_marks.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

constexpr double dimmed = 0.25; ///< The opacity of what is on another storey.

/// Whether a sketch shows this in place of the whole map's. There may be no sketch.
template <class Key>
bool is_replaced(const Excerpt* excerpt, Key key) {
    return excerpt != nullptr && excerpt->has(key);
}

void draw_portals(Painter& painter, const Plan& plan, const Layers& layers,
                  const Excerpt* replaced) {
    const auto is_shown = [&](SideIndex side) {
        return side != SideIndex::none && layers.shows(plan.sector(plan.side(side).sector));
    };
    for (const MapPortal& portal : plan.map().portals) {
        if (is_replaced(replaced, portal.a.sector) && is_replaced(replaced, portal.b.sector)) {
            continue;
        }
        const SideIndex a = plan.topology().find(portal.a);
        const SideIndex b = plan.topology().find(portal.b);
        const double opacity = is_on_level(plan, portal, layers.level) ? 1 : dimmed;
        if (!is_shown(a) || !is_shown(b)) {
            if (const SideIndex end = is_shown(a) ? a : b; is_shown(end)) {
                painter.line(plan.side(end).segment, {colors::portal, 3, opacity});
                painter.normal(plan.side(end).segment, 12, {colors::portal, 2, opacity});
            }
            continue;
        }
        const Segment entry = plan.side(a).segment;
        const Segment exit = plan.side(b).segment;
        const bool is_unequal = std::abs(length(entry) - length(exit)) > portal_width_tolerance;
        draw_link(painter, entry, exit, portal.one_way,
                  {is_unequal && !portal.scale ? colors::error : colors::portal, 3, opacity});
        if (is_unequal && portal.scale && length(entry) > 0) {
            painter.label((entry.a + entry.b + exit.a + exit.b) / 4,
                          fmt::format("×{:.4g}", length(exit) / length(entry)), colors::portal);
        }
    }
}

void draw_shaped_portals(Painter& painter, const Plan& plan, const Layers& layers,
                         const Excerpt* replaced) {
    for (const MapShapedPortal& portal : plan.map().shaped_portals) {
        const std::optional<Segment> a = span_of(plan, portal.a, extent_of(portal));
        const std::optional<Segment> b = span_of(plan, portal.b, far_extent_of(portal));
        if (a && b &&
            !(is_replaced(replaced, portal.a.sector) && is_replaced(replaced, portal.b.sector)) &&
            layers.shows(plan.sector(plan.topology().find(portal.a.sector)))) {
            draw_link(painter, *a, *b, portal.one_way, {colors::portal, 3});
        }
    }
}

/// Draws the doors' leaves, as far open as they start.
void draw_doors(Painter& painter, const Plan& plan, const Layers& layers, const Excerpt* replaced) {
    for (const MapDoor& door : plan.map().doors) {
        const SideIndex index = plan.topology().find(door.where);
        if (index == SideIndex::none || is_replaced(replaced, door.where.sector) ||
            !layers.shows(plan.sector(plan.side(index).sector)) ||
            length(plan.side(index).segment) == 0) {
            continue;
        }
        const Segment side = plan.side(index).segment;
        const double half = door.width.value_or(length(side) - 2 * std::abs(door.offset)) / 2;
        const auto at = [&](double x) {
            return lerp(side.b, side.a, 0.5 + (door.offset + x) / length(side));
        };
        const double opacity = is_on_level(plan, door, layers.level) ? 1 : dimmed;
        for (const double sign : {-1.0, 1.0}) {
            painter.line({at(sign * half), sign < 0 ? side.b : side.a},
                         {colors::wall, 1.5, opacity});
            painter.line({at(sign * half), at(sign * (half * door.open))},
                         {colors::door, 5, opacity});
        }
    }
}

void draw_links_and_objects(Painter& painter, const Plan& plan, const Layers& layers,
                            const Excerpt* replaced) {
    draw_portals(painter, plan, layers, replaced);
    draw_shaped_portals(painter, plan, layers, replaced);
    draw_doors(painter, plan, layers, replaced);
    const Box view = painter.camera().in_view();
    const Box near = box_around({view.low, view.high}, painter.camera().units_in(64));
    for (const ObjectRef object : objects_in(plan.map())) {
        if (holds(near, object.kind->placement(plan.map(), object.index).at) &&
            !is_replaced(replaced, object) && layers.shows(plan, object)) {
            draw_object(
                painter, plan.map(), object,
                {object.kind->color(), 2, is_on_level(plan, object, layers.level) ? 1 : dimmed});
        }
    }
}

void draw_height_key(Painter& painter, const GroundStyle& style) {
    constexpr int swatches = 5;
    const Box view = painter.camera().in_view();
    for (int i = 0; i < swatches; ++i) {
        const double fraction = i / (swatches - 1.0);
        const Vec2 at = view.low + Vec2{18, 20.0 + 22 * i} * painter.camera().units_in(1);
        painter.dot(at, 18, height_color(fraction));
        painter.label(at,
                      format_length(std::round(
                          std::lerp(style.heights.first, style.heights.second, fraction))),
                      colors::wall, {36, 0});
    }
}

} // namespace

std::optional<Segment> span_of(const Plan& plan, const MapSpot& spot, Range extent) {
    const SideIndex index = side_at(plan.topology(), spot);
    const Segment side = index == SideIndex::none ? Segment{} : plan.side(index).segment;
    const std::optional<Vec2> middle = fit_on(side, spot.at, extent);
    if (!middle) {
        return std::nullopt;
    }
    const Vec2 right = normalized(side.a - side.b);
    return Segment{*middle + right * extent.high, *middle + right * extent.low};
}

void draw_plan_marks(Painter& painter, const ShownPlan& shown, const GroundStyle& style) {
    for (const ShownSector sector :
         sectors_shown(shown, style.layers, painter.camera().in_view())) {
        label_sector(painter, *sector.plan, sector.index, style.layers, style.shading);
    }
    draw_flat_links(painter, *shown.whole, style.layers);
    draw_links_and_objects(painter, *shown.whole, style.layers,
                           shown.sketch ? shown.sketch->excerpt.get() : nullptr);
    if (shown.sketch) {
        draw_links_and_objects(painter, *shown.sketch->plan, style.layers, nullptr);
    }
    if (style.shading == Shading::height) {
        draw_height_key(painter, style);
    }
}

void draw_selection(Painter& painter, const Plan& plan, const Selection& selection, Pixel color) {
    for (const SectorId id : selection.sectors) {
        if (const SectorIndex sector = plan.topology().find(id); sector != SectorIndex::none) {
            const std::vector<Segment> outline = outline_in_plan(plan, sector);
            painter.tint(outline, color, 0.18);
            for (const Segment& side : outline) {
                painter.line(side, {color, 1.5});
            }
        }
    }
    for (const SideRef& ref : selection.sides) {
        if (const SideIndex side = plan.topology().find(ref); side != SideIndex::none) {
            painter.line(plan.side(side).segment,
                         {color, plan.portal(side) != nullptr ? 1.0 : 2.5});
            painter.normal(plan.side(side).segment, 10, {color, 2});
        }
    }
    for (const VertexId id : selection.vertices) {
        if (const MapVertex* const vertex = plan.map().vertices.find(id)) {
            painter.dot(vertex->at, 8, color);
        }
    }
    for (const ObjectRef thing : selection.things) {
        if (thing.index < thing.kind->count(plan.map())) {
            draw_influence(painter, plan.map(), thing);
            draw_object(painter, plan.map(), thing, {color, 3.5});
        }
    }
}

void draw_ghost(Painter& painter, const Plan& plan, std::span<const SectorIndex> sectors,
                const Transform& to_sectors, double opacity) {
    draw_floors(painter, plan, sectors, to_sectors, opacity);
    for (const SectorIndex sector : sectors) {
        for (const TopologySide& side : plan.topology().sides_of(sector)) {
            const Segment line{to_sectors.point_back(side.segment.a),
                               to_sectors.point_back(side.segment.b)};
            const bool is_opening = plan.is_opening(plan.index_of(side));
            painter.line(line, {is_opening ? colors::opening : 0xffd6ee, 1,
                                is_opening ? opacity / 2 : opacity});
        }
    }
}

void draw_clip(Painter& painter, const Plan& clip, Vec2 shift, double opacity) {
    const Map& map = clip.map();
    std::vector<SectorIndex> sectors(map.sectors.size());
    std::ranges::generate(sectors, [i = 0]() mutable { return SectorIndex{i++}; });
    draw_ghost(painter, clip, sectors, {.offset = with_z(-shift, 0)}, opacity);
    for (const MapSide& side :
         sectors.empty() ? std::span(map.sides) : std::span<const MapSide>{}) {
        const Segment line = segment_of(map, side.where.wall);
        painter.line({line.a + shift, line.b + shift}, {colors::hovered, 2});
    }
    for (const ObjectRef object : objects_in(map)) {
        if (object.kind != &start_kind()) {
            draw_object(painter, map, object, {object.kind->color(), 1.5, opacity}, shift);
        }
    }
}

void draw_link(Painter& painter, Segment a, Segment b, bool is_one_way, Pen pen) {
    const Vec2 from = lerp(a.a, a.b, 0.5);
    const Vec2 to = lerp(b.a, b.b, 0.5);
    painter.dashes({from, to}, {pen.color, pen.width / 3, 0.65 * pen.opacity});
    for (const Segment side : {a, b}) {
        painter.line(side, pen);
        painter.normal(side, 12, {pen.color, 2, pen.opacity});
    }
    if (is_one_way && from != to) {
        const Vec2 middle = lerp(from, to, 0.5);
        const Vec2 half = normalized(to - from) * painter.camera().units_in(10);
        painter.arrow({middle - half, middle + half}, {pen.color, 2.5, pen.opacity});
    }
}

void draw_eye(Painter& painter, Vec2 at, double yaw) {
    const double reach = painter.camera().units_in(26);
    const Vec2 left = at + direction_of(yaw + 35) * reach;
    const Vec2 right = at + direction_of(yaw - 35) * reach;
    const std::array wedge{Segment{at, left}, Segment{left, right}, Segment{right, at}};
    painter.tint(wedge, colors::eye, 0.3);
    painter.line(wedge[0], {colors::eye});
    painter.line(wedge[2], {colors::eye});
    painter.dot(at, 5, colors::eye);
}

} // namespace lintel::edit
