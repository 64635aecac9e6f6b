// Computes arcs and Catmull-Rom splines, and bends walls.
#include "document/edits/curves.hpp"

#include "core/angle.hpp"
#include "document/edits/move.hpp"
#include "document/edits/split.hpp"

#include <cmath>
#include <numbers>

namespace lintel::edit {
namespace {

constexpr double degrees_per_segment = 11.25;
constexpr double shortest_segment = 8;

/// How far along the path a side starts, as seen from its sector. Nothing if it is not on the path.
std::optional<double> start_along(std::span<const Vec2> path, Segment side) {
    constexpr double slack = 1.0 / 64;
    double travelled = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Segment stretch{path[i - 1], path[i]};
        if (std::max(distance_to(stretch, side.a), distance_to(stretch, side.b)) < slack) {
            // A texture starts at the left end, which is the side's b.
            const double along = travelled + length(side.b - stretch.a);
            return dot(side.b - side.a, stretch.b - stretch.a) < 0 ? along : -along;
        }
        travelled += length(stretch);
    }
    return std::nullopt;
}

Vec2 catmull_rom(const std::array<Vec2, 4>& p, double t) {
    return (p[1] * 2 + (p[2] - p[0]) * t + (p[0] * 2 - p[1] * 5 + p[2] * 4 - p[3]) * (t * t) +
            (p[1] * 3 - p[0] - p[2] * 3 + p[3]) * (t * t * t)) /
           2;
}

/// Between two steps of a path, from 0 to 180.
double degrees_turned(Vec2 before, Vec2 after) {
    return before == Vec2{} || after == Vec2{}
               ? 0
               : std::abs(turn_between(angle_of(before), angle_of(after)));
}

} // namespace

Vec2 rounded_for_walls(Vec2 point, double wall_length) {
    const double steps = wall_length >= 24 ? 1 : 16;
    return Vec2{std::round(point.x * steps), std::round(point.y * steps)} / steps;
}

std::vector<Vec2> arc_between(Segment chord, double bulge, int segments) {
    const double half = length(chord) / 2;
    if (half == 0 || std::abs(bulge) < 0.5) {
        return {chord.a, chord.b};
    }
    const double radius = (half * half + bulge * bulge) / (2 * bulge);
    const Vec2 centre =
        lerp(chord.a, chord.b, 0.5) + left_of(normalized(chord.b - chord.a)) * (bulge - radius);
    const double sweep = -4 * std::copysign(angle_of({half, std::abs(bulge)}), bulge);
    const double arc_length = std::abs(sweep * radius) * std::numbers::pi / 180;
    const double wanted =
        std::min(std::abs(sweep) / degrees_per_segment, arc_length / shortest_segment);
    const int count = segments > 0 ? segments : std::max(static_cast<int>(std::lround(wanted)), 2);

    std::vector<Vec2> points{chord.a};
    for (int i = 1; i < count; ++i) {
        points.push_back(
            rounded_for_walls(centre + rotated(chord.a - centre, direction_of(sweep * i / count)),
                              arc_length / count));
    }
    points.push_back(chord.b);
    return points;
}

double bulge_through(Segment chord, Vec2 point) {
    const double half = length(chord) / 2;
    const Vec2 ahead = half > 0 ? normalized(chord.b - chord.a) : Vec2{1, 0};
    const Vec2 offset = point - lerp(chord.a, chord.b, 0.5);
    const double aside = cross(ahead, offset);
    if (std::abs(aside) < 0.5) {
        return 0;
    }
    const double centre = (dot(offset, offset) - half * half) / (2 * aside);
    const double bulge = centre + std::copysign(length(Vec2{half, centre}), aside);
    return std::clamp(bulge, -8 * half, 8 * half);
}

std::vector<Vec2> spline_through(std::span<const Vec2> points) {
    const int count = count_of(points);
    if (count < 3) {
        return {points.begin(), points.end()};
    }
    const bool is_loop = points.front() == points.back();
    const auto at = [&](int i) {
        return points[slot(is_loop ? (i + count - 1) % (count - 1) : std::clamp(i, 0, count - 1))];
    };
    std::vector<Vec2> path{points.front()};
    for (int i = 0; i + 1 < count; ++i) {
        const std::array around{at(i - 1), at(i), at(i + 1), at(i + 2)};
        const Vec2 chord = around[2] - around[1];
        const double turn = degrees_turned(around[2] - around[0], chord) +
                            degrees_turned(chord, around[3] - around[1]);
        const int pieces = std::max(static_cast<int>(std::min(turn / degrees_per_segment + 0.5,
                                                              length(chord) / shortest_segment)),
                                    1);
        for (int piece = 1; piece < pieces; ++piece) {
            path.push_back(rounded_for_walls(catmull_rom(around, 1.0 * piece / pieces),
                                             length(chord) / pieces));
        }
        path.push_back(around[2]);
    }
    return path;
}

void bend_sides(Map& map, const std::set<SideRef>& sides, double ratio, int segments) {
    std::set<Wall> bent;
    std::set<VertexId> moved;
    std::vector<std::pair<std::string, std::vector<Vec2>>> arcs;
    for (const SideRef& side : sides) {
        const auto is_on_it = [&](const MapPortal& portal) {
            return undirected(portal.a.wall) == undirected(side.wall) ||
                   undirected(portal.b.wall) == undirected(side.wall);
        };
        if (std::ranges::any_of(map.portals, is_on_it)) {
            throw Refusal("A wall with a portal must stay straight.");
        }
        const Segment chord = segment_of(map, side.wall);
        const std::vector<Vec2> arc = arc_between(chord, ratio * length(chord), segments);
        if (!bent.insert(undirected(side.wall)).second || arc.size() < 3) {
            continue;
        }
        std::vector<Cut> cuts;
        for (int i = 1; i + 1 < count_of(arc); ++i) {
            cuts.push_back(
                {side.wall, add_vertex(map, lerp(chord.a, chord.b, i / (count_of(arc) - 1.0)))});
        }
        split_walls(map, cuts);
        for (std::size_t i = 0; i < cuts.size(); ++i) {
            map.vertices.at(cuts[i].vertex).at = tidy(arc[i + 1]);
            moved.insert(cuts[i].vertex);
        }
        arcs.emplace_back(sector_in(map, side.sector).layer, arc);
    }
    move_vertices(map, moved, {});
    for (const auto& [layer, arc] : arcs) {
        run_textures_along(map, layer, arc);
    }
}

void run_textures_along(Map& map, const std::string& layer, std::span<const Vec2> path) {
    Box bounds = empty_box;
    for (const Vec2 point : path) {
        bounds = box_around(bounds, box_around({point, point}, 1));
    }
    const Topology topology(map);
    std::map<SideRef, double> offsets;
    std::set<SideRef> sides;
    for (const TopologySide& side : topology.sides()) {
        const MapSector& sector = map.sectors[slot(side.sector)];
        const std::optional<double> start = sector.layer == layer && holds(bounds, side.segment.a)
                                                ? start_along(path, side.segment)
                                                : std::nullopt;
        if (start) {
            offsets[{sector.id, side.wall}] = std::round(*start / sector.texture_scale * 16) / 16;
            sides.insert({sector.id, side.wall});
        }
    }
    restyle(map, sides, [&](MapSide& style) {
        const SideRef directed = sides.contains(style.where)
                                     ? style.where
                                     : SideRef{style.where.sector, style.where.wall.reversed()};
        for (MapWallTexture& texture : style.parts) {
            texture.offset.x = std::fmod(offsets.at(directed), max_coordinate);
        }
    });
}

} // namespace lintel::edit
