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
