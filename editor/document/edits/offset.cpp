// Offsets polygons, with mitred corners.
#include "document/edits/offset.hpp"

#include "document/edits/draw.hpp"
#include "document/edits/heights.hpp"
#include "document/edits/slabs.hpp"

namespace lintel::edit {
namespace {

std::vector<Vec2> without_straight_corners(const std::vector<Vec2>& loop) {
    std::vector<Vec2> corners;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        if (distance_to({loop[(i + loop.size() - 1) % loop.size()], loop[(i + 1) % loop.size()]},
                        loop[i]) > 1.0 / 256) {
            corners.push_back(loop[i]);
        }
    }
    return corners;
}

/// Where each line meets the one before it.
std::vector<Vec2> meetings_of(std::span<const Segment> lines) {
    std::vector<Vec2> corners;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Segment before = lines[(i + lines.size() - 1) % lines.size()];
        const Vec2 ahead = normalized(lines[i].b - lines[i].a);
        const Vec2 came = normalized(before.b - before.a);
        const double turn = cross(came, ahead);
        corners.push_back(std::abs(turn) < 1e-6
                              ? lines[i].a
                              : lines[i].a + ahead * (cross(lines[i].a - before.a, came) / turn));
    }
    return corners;
}

bool crosses_itself(std::span<const Vec2> loop) {
    for (std::size_t i = 1; i < loop.size(); ++i) {
        for (std::size_t j = i + 2; j < loop.size(); ++j) {
            if (meeting_of({loop[i - 1], loop[i]}, {loop[j - 1], loop[j]}) == Meeting::crossing) {
                return true;
            }
        }
    }
    return false;
}

void raise_as_wall(Map& map, SectorId id, double height) {
    MapSector& sector = sector_in(map, id);
    const double top = sector.floor.z + height;
    if (sector.ceiling.material == sky_material) {
        make_headroom(sector, top);
    }
    sector.floor.z = std::min(top, sector.ceiling.z);
    sector.floor.material =
        sector.material == no_material ? sector.floor.material : sector.material;
    std::erase_if(map.slabs, [&](const MapSlab& slab) {
        return slab.sector == id && slab.top.z <= sector.floor.z;
    });
}

} // namespace

std::vector<std::vector<Vec2>> borders_of(const Plan& plan, const std::set<SectorId>& sectors) {
    std::multimap<VertexId, const TopologySide*> leaving;
    for (const SectorId id : sectors) {
        for (const TopologySide& side : plan.topology().sides_of(plan.topology().find(id))) {
            const SideIndex back = plan.back(plan.index_of(side));
            if (back == SideIndex::none || !sectors.contains(plan.ref(back).sector)) {
                leaving.emplace(side.wall.from, &side);
            }
        }
    }
    std::vector<std::vector<Vec2>> borders;
    while (!leaving.empty()) {
        std::vector<Vec2> loop;
        for (auto next = leaving.begin(); next != leaving.end();) {
            const TopologySide& side = *next->second;
            loop.push_back(side.segment.a);
            leaving.erase(next);
            next = leaving.find(side.wall.to);
        }
        if (std::vector<Vec2> corners = without_straight_corners(loop);
            corners.size() >= 3 && signed_area(corners) > 0) {
            borders.push_back(std::move(corners));
        }
    }
    return borders;
}

std::vector<Vec2> offset_border(std::vector<Vec2> border, double distance) {
    std::vector<Segment> lines;
    for (std::size_t i = 0; i < border.size(); ++i) {
        const Segment wall{border[i], border[(i + 1) % border.size()]};
        if (wall.a != wall.b) {
            const Vec2 shift = left_of(normalized(wall.b - wall.a)) * distance;
            lines.push_back({wall.a + shift, wall.b + shift});
        }
    }
    // The wall that has turned furthest back on itself goes first, and its neighbours meet.
    while (lines.size() >= 3) {
        border = meetings_of(lines);
        const auto left_of_wall = [&](const Segment& line) {
            const auto i = slot(&line - lines.data());
            return dot(border[(i + 1) % border.size()] - border[i], normalized(line.b - line.a));
        };
        const auto shortest = std::ranges::min_element(lines, {}, left_of_wall);
        if (left_of_wall(*shortest) > 1.0 / 16) {
            break;
        }
        lines.erase(shortest);
    }
    if (lines.size() < 3 || signed_area(border) <= 0) {
        throw Refusal("That leaves nothing in the middle.");
    }
    for (Vec2& corner : border) {
        corner = tidy(corner);
    }
    border.push_back(border.front());
    if (crosses_itself(border)) {
        throw Refusal("At that width the new outline would cross itself.");
    }
    return border;
}

std::set<SectorId> add_band(Map& map, const std::string& layer,
                            std::span<const std::vector<Vec2>> borders, double distance,
                            double wall_height) {
    if (borders.empty() || distance == 0) {
        throw Refusal("Select some sectors, and point inside or outside their outline.");
    }
    std::set<SectorId> band;
    std::set<SectorId> within;
    for (const std::vector<Vec2>& border : borders) {
        const std::vector<Vec2> offset = offset_border(border, distance);
        draw_loops(map, layer, {&offset, 1});
        const std::set<SectorId> inner = sectors_inside(map, layer, distance > 0 ? offset : border);
        std::ranges::set_difference(sectors_inside(map, layer, distance > 0 ? border : offset),
                                    inner, std::inserter(band, band.end()));
        within.insert(inner.begin(), inner.end());
    }
    if (wall_height > 0) {
        double top = -max_coordinate;
        for (const SectorId id : band) {
            raise_as_wall(map, id, wall_height);
            top = std::max(top, sector_in(map, id).floor.z);
        }
        for (const SectorId id : within) {
            if (MapSector& sector = sector_in(map, id); sector.ceiling.material == sky_material) {
                make_headroom(sector, top);
            }
        }
    }
    return band;
}

} // namespace lintel::edit
