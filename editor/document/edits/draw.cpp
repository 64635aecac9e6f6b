// Builds drawn lines and shapes, and passes them to resolve() to become walls and sectors.
#include "document/edits/draw.hpp"

#include "core/angle.hpp"
#include "document/edits/resolve.hpp"

namespace lintel::edit {

std::set<SectorId> draw_path(Map& map, const std::string& layer, std::span<const Vec2> points) {
    LayerChange drawing{layer};
    for (std::size_t i = 0; i < points.size(); ++i) {
        drawing.reach = box_around(drawing.reach, tidy(points[i]));
        if (i > 0 && points[i] != points[i - 1]) {
            drawing.lines.push_back({tidy(points[i - 1]), tidy(points[i])});
        }
    }
    if (drawing.lines.empty()) {
        throw Refusal("A line needs two points.");
    }
    drawing.kind = points.front() == points.back() ? Lines::outline : Lines::path;

    const std::vector<MapSector> before = map.sectors;
    std::set<SectorId> made = resolve(map, drawing);
    if (map.sectors == before) {
        throw Refusal("That makes nothing new. Lines must enclose some ground, or lie in a sector "
                      "of the active layer.");
    }
    return made;
}

void draw_loops(Map& map, const std::string& layer, std::span<const std::vector<Vec2>> loops) {
    LayerChange drawing{layer, Lines::outline};
    for (const std::vector<Vec2>& loop : loops) {
        for (std::size_t i = 1; i < loop.size(); ++i) {
            if (const Segment line{tidy(loop[i - 1]), tidy(loop[i])}; line.a != line.b) {
                drawing.lines.push_back(line);
                drawing.reach = box_around(drawing.reach, box_around(line));
            }
        }
    }
    resolve(map, drawing);
}

std::set<SectorId> sectors_inside(const Map& map, const std::string& layer,
                                  std::span<const Vec2> loop) {
    Box bounds = empty_box;
    for (const Vec2 corner : loop) {
        bounds = box_around(bounds, box_around({corner, corner}, 1));
    }
    const auto is_near = [&](VertexId id) {
        return map.vertices.contains(id) && holds(bounds, position_of(map, id));
    };
    std::set<SectorId> inside;
    for (const MapSector& sector : map.sectors) {
        if (sector.layer != layer || sector.outline.size() < 3 ||
            !std::ranges::all_of(sector.outline, is_near)) {
            continue;
        }
        const Vec2 point = roomiest_point(trace_sides(map, sector));
        int winding = 0;
        for (std::size_t i = 0; i < loop.size(); ++i) {
            winding += winding_contribution({loop[i], loop[(i + 1) % loop.size()]}, point);
        }
        if (winding != 0 && find_sector(map, sector.id) == &sector) {
            inside.insert(sector.id);
        }
    }
    return inside;
}

SectorIndex sector_on_layer(const Map& map, const Topology& topology, const std::string& layer,
                            Vec2 at) {
    for (const SectorIndex sector : topology.sectors_at(at)) {
        if (map.sectors[slot(sector)].layer == layer &&
            topology.find(map.sectors[slot(sector)].id) == sector) {
            return sector;
        }
    }
    return SectorIndex::none;
}

std::vector<Vec2> rectangle_in(const Box& box) {
    return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
}

std::vector<Vec2> ellipse_in(const Box& box, int sides) {
    // Whole units keep files readable, where the shape is large enough not to suffer.
    const Vec2 radii = (box.high - box.low) / 2;
    const double steps = std::min(radii.x, radii.y) >= 2.0 * sides ? 1 : 64;
    std::vector<Vec2> points;
    for (int i = 0; i <= sides; ++i) {
        const Vec2 toward = direction_of(360.0 * (i % sides) / sides);
        points.push_back(centre_of(box) + Vec2{std::round(toward.x * radii.x * steps),
                                               std::round(toward.y * radii.y * steps)} /
                                              steps);
    }
    return points;
}

} // namespace lintel::edit
