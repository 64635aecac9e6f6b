// Moves vertices and things. resolve() then repairs crossings and overlaps, layer by layer.
#include "document/edits/move.hpp"

#include "core/angle.hpp"
#include "document/edits/resolve.hpp"
#include "document/edits/slabs.hpp"
#include "map/uses.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::edit {
namespace {

Rank rank_of(const MapSector& sector, const std::set<VertexId>& moved) {
    bool has_moved = false;
    bool has_still = false;
    for_each_vertex(sector,
                    [&](VertexId id) { (moved.contains(id) ? has_moved : has_still) = true; });
    if (!has_moved) {
        return Rank::still;
    }
    return has_still ? Rank::stretched : Rank::carried;
}

void carry(MapFlat& flat, const Motion& motion) {
    // Heights move with their points, so a slope transforms by the inverse transpose.
    const Vec2 slope =
        left_of(motion.x_axis) * flat.slope.y - left_of(motion.y_axis) * flat.slope.x;
    flat.slope = slope / cross(motion.x_axis, motion.y_axis);
    if (std::max(std::abs(flat.slope.x), std::abs(flat.slope.y)) > slope_range.high) {
        throw Refusal("That would make a slope too steep.");
    }
    flat.pivot = flat.pivot ? std::optional(tidy(motion.point(*flat.pivot))) : std::nullopt;
}

void carry(Map& map, MapSector& sector, const Motion& motion) {
    carry(sector.floor, motion);
    carry(sector.ceiling, motion);
    for (MapSlab& slab : slabs_of(map, sector.id)) {
        carry(slab.bottom, motion);
        carry(slab.top, motion);
    }
    sector.origin = tidy(motion.point(sector.origin));
    if (!motion.mirrors() && motion.x_axis != Vec2{1, 0}) {
        sector.north = tidy(wrap_degrees(sector.north + angle_of(motion.x_axis)));
    }
}

void carry_things(Map& map, const std::set<SectorId>& carried, const Motion& motion) {
    for (const auto [kind, index] : objects_in(map)) {
        const Placement old = kind->placement(map, index);
        const auto is_home = [&](SectorId id) {
            return old.sector ? id == old.sector
                              : holds(trace_sides(map, sector_in(map, id)), old.at);
        };
        if (const auto home = std::ranges::find_if(carried, is_home); home != carried.end()) {
            kind->place(map, index, {*home, tidy(motion.point(old.at)), motion.yaw(old.yaw)});
        }
    }
}

/// 1 or -1 for a loop that does not cross itself, by its winding; 0 if flat; nothing if it does.
std::optional<int> turn_of(const Map& map, const Loop& loop) {
    std::vector<Vec2> corners;
    std::vector<Segment> walls;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        walls.push_back(segment_of(map, {loop[i], loop[(i + 1) % loop.size()]}));
        corners.push_back(walls.back().a);
    }
    const SegmentBvh tree(walls);
    bool crosses = false;
    for (const Segment& wall : walls) {
        tree.for_each_in(box_around(wall), [&](std::size_t other) {
            crosses = crosses ||
                      (wall.a != wall.b && meeting_of(wall, walls[other]) == Meeting::crossing);
        });
    }
    const double area = signed_area(corners);
    return crosses ? std::nullopt : std::optional((area > 0 ? 1 : 0) - (area < 0 ? 1 : 0));
}

/// A loop that some of the moved vertices are in, and some are not.
struct StretchedLoop {
    SectorId sector{};
    Loop loop;
    std::optional<int> turn; ///< Before the move.
};

class Mover {
public:
    Mover(Map& map, const std::set<VertexId>& moved) : map_(map), moved_(moved) {
        for (const MapSector& sector : map.sectors) {
            if (const Rank rank = rank_of(sector, moved); rank != Rank::still) {
                add(sector, rank);
            }
        }
    }

    /// False if a loop was broken before, and still is.
    [[nodiscard]] bool check_loops() const {
        bool is_sound = true;
        for (const StretchedLoop& stretched : loops_) {
            const std::optional<int> turn = turn_of(map_, stretched.loop);
            if (stretched.turn && (!turn || *turn * *stretched.turn < 0)) {
                throw Refusal(fmt::format("That would make sector {} {}.",
                                          number_of(stretched.sector),
                                          turn ? "turn inside out" : "cross itself"));
            }
            is_sound = is_sound && turn;
        }
        return is_sound;
    }

    void resolve_layers() {
        // Stitching one layer may weld vertices that the next shares, so measure them all first.
        for (auto& [name, layer] : layers_) {
            for (const Wall wall : layer.walls) {
                const Segment line = segment_of(map_, wall);
                layer.change.lines.push_back(line);
                layer.change.reach = box_around(layer.change.reach, box_around(line));
            }
        }
        for (const auto& [name, layer] : layers_) {
            resolve(map_, layer.change);
        }
    }

private:
    struct Layer {
        LayerChange change;
        std::set<Wall> walls;
    };

    void add(const MapSector& sector, Rank rank) {
        Layer& layer = layers_[sector.layer];
        layer.change.layer = sector.layer;
        layer.change.ranks[sector.id] = rank;
        const std::vector<TopologySide> sides = trace_sides(map_, sector);
        for (const TopologySide& side : sides) {
            const bool from_moves = moved_.contains(side.wall.from);
            const bool to_moves = moved_.contains(side.wall.to);
            if (from_moves || to_moves) {
                layer.walls.insert(undirected(side.wall));
            }
            if (from_moves != to_moves) {
                layer.change.reach = box_around(layer.change.reach, box_around(side.segment));
            }
        }
        for (std::size_t i = 0; !sides.empty() && i <= sector.holes.size(); ++i) {
            const Loop& loop = i == 0 ? sector.outline : sector.holes[i - 1];
            const auto moving =
                std::ranges::count_if(loop, [&](VertexId id) { return moved_.contains(id); });
            if (moving == count_of(loop)) {
                layer.change.carries_pillars |= i > 0 && rank == Rank::stretched;
            } else if (moving > 0) {
                loops_.push_back({sector.id, loop, turn_of(map_, loop)});
            }
        }
    }

    Map& map_;
    const std::set<VertexId>& moved_;
    std::map<std::string, Layer> layers_;
    std::vector<StretchedLoop> loops_;
};

std::size_t broken_portals(const Map& map) {
    SideFinder finder(map);
    return slot(std::ranges::count_if(map.portals, [&](const MapPortal& portal) {
        return !finder.find(portal.a) || !finder.find(portal.b);
    }));
}

} // namespace

Motion Motion::turn(Vec2 about, double degrees) {
    Motion motion{direction_of(degrees), left_of(direction_of(degrees))};
    motion.offset = about - motion.vector(about);
    return motion;
}

Motion Motion::scale(Vec2 about, Vec2 factors) {
    Motion motion{{factors.x, 0}, {0, factors.y}};
    motion.offset = about - motion.vector(about);
    return motion;
}

Motion Motion::inverse() const {
    const double area = cross(x_axis, y_axis);
    if (!(std::abs(area) > 1e-9)) {
        throw Refusal("That would squash it flat.");
    }
    Motion back{Vec2{y_axis.y, -x_axis.y} / area, Vec2{-y_axis.x, x_axis.x} / area};
    back.offset = -back.vector(offset);
    return back;
}

double Motion::yaw(double degrees) const {
    const Vec2 ahead = direction_of(degrees);
    return vector(ahead) == ahead ? degrees : tidy(wrap_degrees(angle_of(vector(ahead))));
}

void displace(Map& map, const std::set<VertexId>& vertices, const Motion& motion) {
    if (!(std::abs(cross(motion.x_axis, motion.y_axis)) > 1e-9)) {
        throw Refusal("That would squash it flat.");
    }
    std::set<SectorId> carried;
    for (MapSector& sector : map.sectors) {
        const Rank rank = rank_of(sector, vertices);
        if (rank == Rank::carried) {
            carried.insert(sector.id);
            carry(map, sector, motion);
        } else if (rank == Rank::stretched) {
            pin_slopes(map, sector);
            pin_slab_slopes(map, sector);
        }
    }
    carry_things(map, carried, motion);
    for (const VertexId id : vertices) {
        map.vertices.at(id).at = tidy(motion.point(position_of(map, id)));
    }
    if (motion.mirrors()) {
        // What was on the left of a wall is now on its right.
        for_each_side_ref(map, [&](SideRef& ref) {
            if (vertices.contains(ref.wall.from) && vertices.contains(ref.wall.to)) {
                ref.wall = ref.wall.reversed();
            }
        });
    }
}

void move_vertices(Map& map, const std::set<VertexId>& vertices, const Motion& motion) {
    const std::size_t broken_before = broken_portals(map);
    Mover mover(map, vertices);
    displace(map, vertices, motion);
    if (mover.check_loops()) {
        mover.resolve_layers();
    }
    if (broken_portals(map) > broken_before) {
        throw Refusal("That would bury a portal. Disconnect it first, or use another layer.");
    }
}

void move_things(Map& map, const std::set<ObjectRef>& things, const Motion& motion,
                 ShownLevel level) {
    const Topology topology(map);
    const PlanPtr before = map.slabs.empty() ? nullptr : std::make_shared<Plan>(map, topology);
    for (const auto [kind, index] : things) {
        const Placement old = kind->placement(map, index);
        const SectorIndex home = sector_under(topology, old);
        const Vec2 at = tidy(motion.point(old.at));
        const std::vector<SectorIndex> around = topology.sectors_at(at);
        if (around.empty()) {
            throw Refusal("A thing must stand in a sector.");
        }
        const SectorIndex sector = std::ranges::max(around, {}, [&](SectorIndex other) {
            return home != SectorIndex::none &&
                   map.sectors[slot(other)].layer == map.sectors[slot(home)].layer;
        });
        kind->place(map, index, {map.sectors[slot(sector)].id, at, motion.yaw(old.yaw)});
        if (before) {
            follow_storey(map, *before, {kind, index}, old, level);
        }
    }
}

void stamp(Map& map, const std::set<SectorId>& sectors) {
    std::set<VertexId> vertices;
    for (const SectorId id : sectors) {
        for_each_vertex(sector_in(map, id), [&](VertexId vertex) { vertices.insert(vertex); });
    }
    Mover(map, vertices).resolve_layers();
}

} // namespace lintel::edit
