// Follows lines from gate to gate, and measures how near they pass to walls on both sides of each.
#include "sim/nav_lines.hpp"

namespace lintel {
namespace {

/// Fractions of a line or an edge that are this near are the same.
constexpr double line_rounding = 1e-9;

/// Bounds the time that one line takes round a loop of portals.
constexpr int most_gates = 4096;

/// The fraction of the line at which it leaves by the edge, if it does.
std::optional<double> leaving_by(Segment edge, Segment line) {
    const Vec2 along = edge.b - edge.a;
    const Vec2 motion = line.b - line.a;
    const double closing = cross(motion, along);
    if (closing <= 0) {
        return std::nullopt;
    }
    const double on_edge = cross(edge.a - line.a, motion);
    return on_edge < -line_rounding * closing || on_edge > (1 + line_rounding) * closing
               ? std::nullopt
               : std::optional(cross(edge.a - line.a, along) / closing);
}

/// The first of the edges that the line leaves by, from the fraction `start` on. Null if none.
template <class Edge>
const Edge* first_left_by(const std::vector<Edge>& edges, Segment line, double start,
                          double& fraction) {
    const Edge* first = nullptr;
    for (const Edge& edge : edges) {
        const std::optional<double> at = leaving_by(edge, line);
        if (at && *at >= start - line_rounding && *at < fraction) {
            fraction = *at;
            first = &edge;
        }
    }
    return first;
}

Segment carried_line(Segment line, const Transform& transform) {
    return {transform.point(line.a), transform.point(line.b)};
}

bool comes_within(Segment piece, Segment edge, double radius) {
    const Vec2 motion = piece.b - piece.a;
    const Vec2 along = edge.b - edge.a;
    const double first = cross(motion, edge.a - piece.a);
    const double second = cross(motion, edge.b - piece.a);
    const double reach = radius * radius * dot(motion, motion);
    if (first * second > 0 && std::min(first * first, second * second) > reach) {
        return false;
    }
    const bool crosses =
        first * second < 0 && cross(along, piece.a - edge.a) * cross(along, piece.b - edge.a) < 0;
    return crosses || std::min({distance_to(piece, edge.a), distance_to(piece, edge.b),
                                distance_to(edge, piece.a), distance_to(edge, piece.b)}) < radius;
}

bool is_faced_by(Segment edge, Segment piece, double radius) {
    const Vec2 along = edge.b - edge.a;
    return std::max(cross(along, piece.a - edge.a), cross(along, piece.b - edge.a)) >=
           1e-6 * radius * length(along);
}

/// Finds the walls that face a piece of a line within a radius, here and beyond the gates near it.
class WallSearch {
public:
    /// Is given a wall, and the transform to its coordinates. It returns false to stop.
    using Visitor = FunctionRef<bool(const NavWall&, const Transform&)>;

    WallSearch(const NavMesh& mesh, Visitor visit) : mesh_(mesh), visit_(visit) {}

    bool run(int index, Segment piece, double radius, const Transform& transform = {}) {
        const Ground& ground = mesh_.ground(index);
        const Box box = box_around(piece, radius);
        const auto is_near = [&](Segment edge) {
            return meet(box_around(edge), box) && comes_within(piece, edge, radius) &&
                   is_faced_by(edge, piece, radius);
        };
        for (const NavWall& wall : ground.walls) {
            if (is_near(wall) && !visit_(wall, transform)) {
                return false;
            }
        }
        for (const NavGate& gate : ground.gates) {
            if (gate.is_one_way || &gate == exit || !is_near(gate) ||
                std::ranges::count(passed_, &gate) > 0) {
                continue;
            }
            passed_.push_back(&gate);
            if (!run(gate.to, carried_line(piece, gate.transform), radius * gate.transform.scale,
                     then(transform, gate.transform))) {
                return false;
            }
        }
        return true;
    }

    const NavGate* exit = nullptr; ///< What is beyond it is searched with the next piece.

private:
    const NavMesh& mesh_;
    Visitor visit_;
    std::vector<const NavGate*> passed_;
};

class LineWalk {
public:
    LineWalk(const NavMesh& mesh, const Footing& from, const Footing& to, bool finds_shut_gate)
        : mesh_(mesh), from_(from), to_(to), finds_shut_gate_(finds_shut_gate) {}

    /// `dropped` is the fraction at which it last passed a one-way gate.
    bool follow(int index, Segment line, double start, std::optional<double> dropped) {
        const Ground& ground = mesh_.ground(index);
        double end = 1;
        const NavGate* const exit = first_left_by(ground.gates, line, start, end);
        if (--gates_left_ < 0 || !is_clear(index, line, {start, end}, exit, dropped)) {
            return false;
        }
        if (exit == nullptr) {
            return index == to_.ground && length(line.b - to_.at) < ground.size / 16;
        }

        // A lift's side has a gate for each storey that it serves.
        for (const NavGate* gate = exit;
             gate != ground.gates.data() + ground.gates.size() && Segment(*gate) == Segment(*exit);
             ++gate) {
            if (follow(gate->to, carried_line(line, gate->transform), end,
                       gate->is_one_way ? end : dropped)) {
                if (finds_shut_gate_ && !mesh_.is_open_now(ground, *gate)) {
                    shut = {end, index, gate};
                }
                return true;
            }
        }
        return false;
    }

    std::optional<ShutGate> shut;

private:
    bool is_clear(int index, Segment line, Range part, const NavGate* exit,
                  std::optional<double> dropped) const {
        const double radius = mesh_.walker().radius * mesh_.ground(index).size *
                              std::min(from_.clearance, to_.clearance);

        // After a drop, the face of the ledge is right behind the walker.
        const auto is_harmless = [&](const NavWall& wall, const Transform& transform) {
            if (wall.thing != ObjectId::none) {
                return wall.thing == from_.thing || wall.thing == to_.thing;
            }
            const Vec2 along = wall.b - wall.a;
            return dropped && cross(along, transform.vector(line.b - line.a)) > 0 &&
                   std::abs(cross(along, transform.point(lerp(line.a, line.b, *dropped)) -
                                             wall.a)) < radius * transform.scale * length(along);
        };
        WallSearch search(mesh_, is_harmless);
        search.exit = exit;
        return search.run(index, {lerp(line.a, line.b, part.low), lerp(line.a, line.b, part.high)},
                          radius);
    }

    const NavMesh& mesh_;
    const Footing& from_;
    const Footing& to_;
    bool finds_shut_gate_;
    int gates_left_ = most_gates;
};

/// The scenery whose footprint has the point, or none. A footprint's walls are listed together.
ObjectId thing_under(const Ground& ground, Vec2 p) {
    for (auto wall = ground.walls.begin(); wall != ground.walls.end();) {
        const ObjectId thing = wall->thing;
        bool is_inside = thing != ObjectId::none;
        for (; wall != ground.walls.end() && wall->thing == thing; ++wall) {
            is_inside = is_inside && cross(wall->b - wall->a, p - wall->a) <= 0;
        }
        if (is_inside) {
            return thing;
        }
    }
    return ObjectId::none;
}

/// The fractions of the edge that the view may see.
Range part_in_view(const NavView& view, Segment edge) {
    Range part{0, 1};
    if (!view.window) {
        return part;
    }
    const Segment window = *view.window;
    for (const Segment bound :
         {Segment{view.eye, window.a}, {window.b, view.eye}, {window.b, window.a}}) {
        const Vec2 along = bound.b - bound.a;
        const double slack = 1e-7 * dot(along, along);
        const double at_a = cross(along, edge.a - bound.a) + slack;
        const double at_b = cross(along, edge.b - bound.a) + slack;
        if (at_a < 0 && at_b < 0) {
            return {1, 0};
        }
        if (at_a < 0 || at_b < 0) {
            const double crossing = at_a / (at_a - at_b);
            part = common(part, at_a < 0 ? Range{crossing, 1} : Range{0, crossing});
        }
    }
    return part;
}

/// Which parts of which gates a search for views has been through.
class ViewSearch {
public:
    /// Widens what has been seen of the gate. Gives all of that, if some of it is new.
    std::optional<Range> add(const NavGate& gate, Vec2 eye, Range part, double size) {
        const auto [first, end] = seen_.equal_range(&gate);
        for (auto entry = first; entry != end; ++entry) {
            Range& known = entry->second.second;
            if (length(entry->second.first - eye) < size / 16) {
                const bool is_new = part.low < known.low - 1e-6 || part.high > known.high + 1e-6;
                known = {std::min(known.low, part.low), std::max(known.high, part.high)};
                return is_new ? std::optional(known) : std::nullopt;
            }
        }
        if (slot(std::distance(first, end)) >= few_images) {
            return std::nullopt;
        }
        seen_.emplace(&gate, std::pair(eye, part));
        return part;
    }

private:
    std::multimap<const NavGate*, std::pair<Vec2, Range>> seen_;
};

} // namespace

bool is_walkable(const NavMesh& mesh, const Footing& from, Vec2 motion, const Footing& to,
                 std::optional<ShutGate>* shut) {
    LineWalk walk(mesh, from, to, shut != nullptr);
    const bool arrives = walk.follow(from.ground, {from.at, from.at + motion}, 0, std::nullopt);
    if (shut != nullptr) {
        *shut = walk.shut;
    }
    return arrives;
}

std::optional<GroundPoint> follow_line(const NavMesh& mesh, const GroundPoint& from, Vec2 motion,
                                       bool takes_one_way_gates) {
    GroundPoint point = from;
    Segment line{from.at, from.at + motion};
    double start = 0;
    for (int gates = 0; gates < most_gates; ++gates) {
        const Ground& ground = mesh.ground(point.ground);
        double end = 1;
        const NavGate* const gate = first_left_by(ground.gates, line, start, end);
        if (double limit = end; first_left_by(ground.walls, line, start, limit) != nullptr ||
                                (gate != nullptr && gate->is_one_way && !takes_one_way_gates)) {
            break;
        }
        if (gate == nullptr) {
            return GroundPoint{point.ground, line.b, point.transform};
        }
        point = {gate->to, {}, then(point.transform, gate->transform)};
        line = carried_line(line, gate->transform);
        start = end;
    }
    return std::nullopt;
}

bool is_clear_of_walls(const NavMesh& mesh, const GroundPoint& point) {
    const auto stop = [](const NavWall&, const Transform&) { return false; };
    return WallSearch(mesh, stop)
        .run(point.ground, {point.at, point.at},
             mesh.walker().radius * mesh.ground(point.ground).size * line_clearance);
}

Footing footing_at(const NavMesh& mesh, const GroundPoint& point) {
    constexpr int most_pushes = 4;
    Footing footing{point, line_clearance, thing_under(mesh.ground(point.ground), point.at)};
    for (int pushes = 0;; ++pushes) {
        const double radius = mesh.walker().radius * mesh.ground(footing.ground).size;
        std::optional<Vec2> away;
        const auto note = [&](const NavWall& wall, const Transform& transform) {
            const Vec2 apart =
                footing.at - transform.point_back(nearest_point(wall, transform.point(footing.at)));
            if ((wall.thing == ObjectId::none || wall.thing != footing.thing) &&
                (!away || length(apart) < length(*away))) {
                away = apart;
            }
            return true;
        };
        WallSearch(mesh, note)
            .run(footing.ground, {footing.at, footing.at}, radius * line_clearance);
        if (!away) {
            return footing;
        }
        const double distance = length(*away);
        const std::optional<GroundPoint> pushed =
            pushes < most_pushes && distance > 0
                ? follow_line(mesh, footing, *away * (radius / distance - 1), false)
                : std::nullopt;
        if (!pushed) {
            footing.clearance = line_clearance * distance / radius;
            return footing;
        }
        static_cast<GroundPoint&>(footing) = *pushed;
    }
}

bool NavView::may_see(Vec2 p) const {
    return part_in_view(*this, {p, p}).size() >= 0;
}

void find_views(const NavMesh& mesh, const GroundPoint& point, Heading heading,
                std::vector<NavView>& views) {
    ViewSearch search;
    views.assign(1, {point.ground, {}, point.at});
    for (std::size_t next = 0; next < views.size(); ++next) {
        const NavView view = views[next];
        const Ground& ground = mesh.ground(view.ground);
        const double near = 1e-6 * ground.size;
        for (const NavGate& gate : heading == Heading::away ? ground.gates : ground.entries) {
            const double height = cross(gate.b - gate.a, view.eye - gate.a);
            const bool is_on_it = !view.window && distance_to(gate, view.eye) < near;
            const Range part = height > 0 || is_on_it ? part_in_view(view, gate) : Range{1, 0};
            const std::optional<Range> seen =
                part.size() > 0 ? search.add(gate, view.eye, part, ground.size) : std::nullopt;
            if (seen) {
                const Segment window = carried_line(
                    {lerp(gate.a, gate.b, seen->low), lerp(gate.a, gate.b, seen->high)},
                    gate.transform);
                views.push_back({gate.to, then(view.transform, gate.transform),
                                 gate.transform.point(view.eye),
                                 is_on_it ? std::nullopt : std::optional(window)});
            }
        }
    }
}

} // namespace lintel
