// Places corners, searches among them, and picks a walker's next leg.
#include "sim/pathfinder.hpp"

#include "core/angle.hpp"

#include <utility>

namespace lintel {
namespace {

/// How far a corner stands from its wall, as a fraction of the walker's radius.
constexpr double corner_clearance = 1.02;

constexpr std::size_t most_searches = 16;

/// Ways whose lengths differ by less than this fraction are equally short.
constexpr double same_length = 1e-7;

/// Of two equally short ways, the one further to the left wins, and then the one with the longer
/// leg. Neither depends on the map's axes, so twins choose alike.
bool is_preferred(Vec2 offset, Vec2 other, Vec2 facing) {
    const double lead = cross(facing, normalized(offset)) - cross(facing, normalized(other));
    const double ahead = dot(facing, normalized(offset)) - dot(facing, normalized(other));
    if (std::abs(lead) > 1e-6 || std::abs(ahead) > 1e-6) {
        return std::abs(lead) > 1e-6 ? lead > 0 : ahead > 0;
    }
    return length(offset) > length(other);
}

} // namespace

/// `onward` is along the wall and past its end, and `outward` is away from its face.
void Pathfinder::place_corner(int ground, Vec2 end, Vec2 onward, Vec2 outward, bool needs_turn,
                              std::vector<std::vector<GroundPoint>>& found) const {
    const double reach = corner_clearance * mesh_.walker().radius * mesh_.ground(ground).size;
    const GroundPoint start{ground, end + (outward - onward) * (reach / 128)};
    const std::optional<GroundPoint> corner =
        follow_line(mesh_, start, end + (onward + outward) * reach - start.at, false);

    // No way bends where the wall runs straight on, however it is cut.
    if (!corner ||
        (needs_turn &&
         !follow_line(mesh_, *corner, corner->transform.vector(outward * (-1.02 * reach)), true))) {
        return;
    }
    const auto add = [&](const GroundPoint& point) {
        const auto is_same = [&](const GroundPoint& other) {
            return length(other.at - point.at) < reach * point.transform.scale / 64;
        };
        if (is_clear_of_walls(mesh_, point) &&
            std::ranges::none_of(found[slot(point.ground)], is_same)) {
            found[slot(point.ground)].push_back({point.ground, point.at});
        }
    };
    add(*corner);

    // A spiral stair winds on round its middle, where no other wall need end.
    const auto beyond = [&](const GroundPoint& from, Vec2 way) {
        return follow_line(mesh_, from, from.transform.vector(way * (2 * reach)), false);
    };
    const std::optional<GroundPoint> second = needs_turn ? beyond(*corner, -outward) : std::nullopt;
    if (const std::optional<GroundPoint> third = second ? beyond(*second, -onward) : std::nullopt;
        second && third) {
        add(*second);
        add(*third);
    }
}

void Pathfinder::place_corners() {
    std::vector<std::vector<GroundPoint>> found(slot(mesh_.count()));
    for (const int index : mesh_.in_order()) {
        const Ground& ground = mesh_.ground(index);
        const auto place_at_ends = [&](Segment edge, double sign, bool needs_turn) {
            const Vec2 along = normalized(edge.b - edge.a);
            for (const auto& [end, onward] : {std::pair{edge.a, -along}, {edge.b, along}}) {
                const Vec2 outside = end + (left_of(along) - onward * sign) * (ground.size / 1024);
                if (mesh_.contains(index, outside)) {
                    place_corner(index, end, onward * sign, left_of(along), needs_turn, found);
                }
            }
        };
        for (const NavWall& wall : ground.walls) {
            if (wall.a != wall.b) {
                place_at_ends(wall, 1, true);
            }
        }
        for (const NavGate& gate : ground.gates) {
            if (gate.has_posts) {
                place_at_ends(gate, 1, false);
                place_at_ends(gate, -1, false);
            }
        }
    }
    corners_.clear();
    first_corners_.assign(1, 0);
    for (const std::vector<GroundPoint>& points : found) {
        for (const GroundPoint& point : points) {
            corners_.push_back({{point}});
        }
        first_corners_.push_back(count_of(corners_));
    }
    searches_.clear();
}

/// Lists the corners in `views_`, each image once.
void Pathfinder::sight_corners(const GroundPoint& point, std::vector<Sighted>& sighted) const {
    const double size = mesh_.ground(point.ground).size;
    const double least = mesh_.walker().radius / 16;
    sighted.clear();
    for (const NavView& view : views_) {
        for (int i = first_corners_[slot(view.ground)]; i < first_corners_[slot(view.ground) + 1];
             ++i) {
            const Vec2 at = corners_[slot(i)].footing.at;
            const Vec2 offset = view.transform.vector_back(at - view.eye);
            if (const double distance = length(offset) / size;
                distance > least && view.may_see(at)) {
                sighted.push_back({i, offset, view.eye - at, distance});
            }
        }
    }
    if (views_.size() > 1) {
        std::ranges::stable_sort(sighted, {}, &Sighted::corner);
        const auto is_same = [&](const Sighted& a, const Sighted& b) {
            return a.corner == b.corner && length(a.offset - b.offset) < least * size;
        };
        sighted.erase(std::ranges::unique(sighted, is_same).begin(), sighted.end());
    }
}

/// A line is tried only if it would shorten some way.
void Pathfinder::relax(Search& search, const Footing& from, double cost,
                       std::vector<Sighted>& sources) {
    for (Sighted& source : sources) {
        double& known = search.costs[slot(source.corner)];
        if (cost + source.distance >= known) {
            continue;
        }
        if (!source.is_walkable) {
            source.is_walkable =
                is_walkable(mesh_, corners_[slot(source.corner)].footing, source.motion, from);
        }
        if (*source.is_walkable) {
            known = cost + source.distance;
            search.frontier.emplace(known, source.corner);
        }
    }
}

Pathfinder::Search& Pathfinder::search_from(const Place& beacon) {
    const auto kept = std::ranges::find(searches_, beacon, &Search::beacon);
    if (kept != searches_.end()) {
        std::rotate(kept, kept + 1, searches_.end());
        return *searches_.back();
    }
    if (searches_.size() == most_searches) {
        searches_.erase(searches_.begin());
    }
    Search& search = *searches_.emplace_back(std::make_unique<Search>(Search{beacon}));
    search.costs.assign(corners_.size(), all_heights.high);
    std::vector<Sighted> sources;
    for (const GroundPoint& point : mesh_.grounds_under(beacon)) {
        const Footing end = footing_at(mesh_, point);
        find_views(mesh_, end, Heading::toward, views_);
        sight_corners(end, sources);
        relax(search, end, 0, sources);
    }
    return search;
}

/// Afterward every cost up to `bound` is final.
void Pathfinder::settle(Search& search, double bound) {
    while (!search.frontier.empty() && search.frontier.top().first <= bound) {
        const auto [cost, index] = search.frontier.top();
        search.frontier.pop();
        Corner& corner = corners_[slot(index)];
        if (cost > search.costs[slot(index)]) {
            continue;
        }
        if (!corner.sources) {
            find_views(mesh_, corner.footing, Heading::toward, views_);
            sight_corners(corner.footing, corner.sources.emplace());
        }
        relax(search, corner.footing, cost, *corner.sources);
    }
}

std::optional<Route> Pathfinder::leg_to(const Footing& start, Vec2 offset, const Footing& end,
                                        double distance) const {
    std::optional<ShutGate> shut;
    if (!is_walkable(mesh_, start, offset, end, &shut)) {
        return std::nullopt;
    }
    Route leg{offset, distance};
    if (shut) {
        leg.halt = {length(offset) * shut->fraction, shut->gate->door,
                    mesh_.lift_for(mesh_.ground(shut->ground), *shut->gate)};
    }
    return leg;
}

/// To the nearest image of the goal in `views_`.
std::optional<Route> Pathfinder::straight_route(const Footing& start, const Place& goal) const {
    std::optional<Route> best;
    for (const GroundPoint& point : mesh_.grounds_under(goal)) {
        const Footing end = footing_at(mesh_, point);
        for (const NavView& view : views_) {
            if (view.ground != end.ground || !view.may_see(end.at)) {
                continue;
            }
            const Vec2 offset = view.transform.vector_back(end.at - view.eye);
            const double distance = length(offset) / mesh_.ground(start.ground).size;
            if (const std::optional<Route> leg =
                    !best || distance < best->distance * (1 - same_length)
                        ? leg_to(start, offset, end, distance)
                        : std::nullopt) {
                best = leg;
                best->to_goal = then(view.transform, inverse(end.transform));
            }
        }
    }
    return best;
}

/// Fills `sighted_` with the corners in `walkers_views_` by which the whole way is within `totals`.
/// Gives the length of each way, and its place in that list.
std::vector<std::pair<double, std::size_t>>
Pathfinder::list_ways(const Footing& start, const Search& search, Range totals) {
    const double size = mesh_.ground(start.ground).size;
    std::vector<std::pair<double, std::size_t>> ways;
    sighted_.clear();
    for (const NavView& view : walkers_views_) {
        const double own_size = size * view.transform.scale;
        const double nearest = view.window ? distance_to(*view.window, view.eye) / own_size : 0;
        for (int i = first_corners_[slot(view.ground)];
             nearest <= totals.high && i < first_corners_[slot(view.ground) + 1]; ++i) {
            const double cost = search.costs[slot(i)];
            const Vec2 at = corners_[slot(i)].footing.at;
            const double distance =
                cost + nearest <= totals.high ? length(at - view.eye) / own_size : all_heights.high;
            if (distance > mesh_.walker().radius / 16 && distance + cost > totals.low &&
                distance + cost <= totals.high && view.may_see(at)) {
                ways.emplace_back(distance + cost, sighted_.size());
                sighted_.push_back(
                    {i, view.transform.vector_back(at - view.eye), view.eye - at, distance});
            }
        }
    }
    return ways;
}

std::optional<Route> Pathfinder::route_by_corner(const Footing& start, const Search& search,
                                                 Range totals, Vec2 facing) {
    std::vector<std::pair<double, std::size_t>> ways = list_ways(start, search, totals);

    // One of the first few is nearly always clear, so the rest are never sorted.
    std::ranges::make_heap(ways, std::greater{});
    std::optional<Route> best;
    for (; !ways.empty(); ways.pop_back()) {
        std::ranges::pop_heap(ways, std::greater{});
        const auto [total, position] = ways.back();
        const Sighted* const sighted = &sighted_[position];
        if (best && total > best->distance * (1 + same_length)) {
            break;
        }
        if (!best || is_preferred(sighted->offset, best->offset, facing)) {
            const std::optional<Route> leg =
                leg_to(start, sighted->offset, corners_[slot(sighted->corner)].footing,
                       best ? best->distance : total);
            best = leg ? leg : best;
        }
    }
    return best;
}

std::optional<Route> Pathfinder::route(const RouteRequest& request) {
    // The beacon lags the goal, so a way by a corner has to be clearly shorter than a straight one.
    constexpr double beacon_lag = 160;
    constexpr double first_bound = 509.3;
    const std::optional<GroundPoint> under = mesh_.enter(request.body);
    if (!under) {
        return std::nullopt;
    }
    if (std::exchange(revision_, mesh_.revision()) != mesh_.revision()) {
        place_corners();
    }
    Footing start = footing_at(mesh_, *under);
    start.clearance *= request.is_crowded ? 0.25 : 1;
    find_views(mesh_, start, Heading::away, views_);
    std::optional<Route> best = straight_route(start, request.goal);
    const double limit = best ? best->distance - beacon_lag : all_heights.high;
    if (!best || (limit > 0 && mesh_.has_portals())) {
        std::swap(views_, walkers_views_);
        Search& search = search_from(request.beacon);
        const Vec2 facing = normalized(start.transform.vector(direction_of(request.body.yaw)));
        for (Range totals{0, std::min(first_bound, limit)}; totals.low < limit;) {
            settle(search, totals.high);
            totals.high = search.frontier.empty()
                              ? std::min(limit, std::numeric_limits<double>::max())
                              : totals.high;
            if (const std::optional<Route> bent = route_by_corner(start, search, totals, facing)) {
                best = bent;
                break;
            }
            totals = {search.frontier.empty() ? limit : totals.high,
                      std::min(2 * totals.high, limit)};
        }
    }
    if (best) {
        best->offset =
            start.transform.point_back(start.at + best->offset) - request.body.feet.position.xy();
        best->to_goal =
            best->to_goal ? std::optional(then(start.transform, *best->to_goal)) : std::nullopt;
        if (best->halt) {
            best->halt->distance /= start.transform.scale;
        }
    }
    return best;
}

} // namespace lintel
