// For a bearing, Dijkstra's search goes back from the goal over the portals alone, and serves all
// who ask for that goal. For images, each wall portal narrows a wedge of sight.
#include "world/portal_groups.hpp"

#include <numeric>
#include <queue>
#include <ranges>
#include <utility>

namespace lintel {
namespace {

/// What lines from the eye reach in one image of a group, in that group's coordinates.
struct GroupView {
    int group = 0;
    Transform transform;
    std::optional<Segment>
        window; ///< They have come through it, from its left. Nothing for all round.
};

Segment moved(const Segment& segment, const Transform& transform) {
    const Vec2 a = transform.point(segment.a);
    const Vec2 b = transform.point(segment.b);
    return transform.flips_y ? Segment{b, a} : Segment{a, b};
}

/// The part of the segment that is beyond the window and seen through it, and a little more.
std::optional<Segment> seen_through(const Segment& window, Vec2 eye, const Segment& segment) {
    const double slack = 1e-4 * length(window.b - window.a);
    Range part{0, 1};
    for (const Segment& edge :
         {Segment{eye, window.a}, Segment{window.b, eye}, Segment{window.b, window.a}}) {
        const Vec2 along = edge.b - edge.a;
        const double first = cross(along, segment.a - edge.a) + slack * length(along);
        const double last = cross(along, segment.b - edge.a) + slack * length(along);
        if (first < 0 && last < 0) {
            return std::nullopt;
        }
        part.low = first < 0 ? std::max(part.low, first / (first - last)) : part.low;
        part.high = last < 0 ? std::min(part.high, first / (first - last)) : part.high;
    }
    return part.low <= part.high ? std::optional(Segment{lerp(segment.a, segment.b, part.low),
                                                         lerp(segment.a, segment.b, part.high)})
                                 : std::nullopt;
}

/// False if the wall is out of sight. Otherwise it becomes the window, unless the eye is in it.
bool narrow_to(const Segment& wall, Vec2 eye, double range, std::optional<Segment>& window) {
    const double span = length(wall.b - wall.a);
    const double depth = cross(wall.b - wall.a, eye - wall.a) / span;
    const double distance = length(lerp(wall.a, wall.b, nearest_fraction(wall, eye)) - eye);
    if (distance < 1e-4 * span) {
        return true;
    }
    if (depth <= 0 || distance > range) {
        return false;
    }
    window = window ? seen_through(*window, eye, wall) : wall;
    return window.has_value();
}

using FlatBounds = std::array<Range, 3>;

FlatBounds joined_bounds(FlatBounds a, const FlatBounds& b) {
    for (std::size_t axis = 0; axis < a.size(); ++axis) {
        a[axis] = {std::min(a[axis].low, b[axis].low), std::max(a[axis].high, b[axis].high)};
    }
    return a;
}

FlatBounds bounds_of(const Flat& flat, std::span<const Side> sides) {
    const auto corner = [&](const Side& side) {
        const Vec3 p = with_z(side.a, flat.height.at(side.a));
        return FlatBounds{{{p.x, p.x}, {p.y, p.y}, {p.z, p.z}}};
    };
    return std::transform_reduce(sides.begin(), sides.end(), corner(sides.front()), joined_bounds,
                                 corner);
}

bool is_in_reach(const FlatBounds& bounds, Vec3 eye, double range) {
    const auto gap = [](Range along, double at) {
        return std::clamp(at, along.low, along.high) - at;
    };
    return length(Vec3{gap(bounds[0], eye.x), gap(bounds[1], eye.y), gap(bounds[2], eye.z)}) <=
           range;
}

/// An imported portal comes in many pieces, whose transforms differ by more than rounding.
bool is_much_alike(const Transform& a, const Transform& b, Vec3 at) {
    return length(a.x_axis * a.scale - b.x_axis * b.scale) < 1e-3 * a.scale &&
           length(a.point(at) - b.point(at)) < a.scale;
}

bool covers(const GroupView& view, const GroupView& other, Vec3 eye) {
    const auto is_near = [&](Vec2 a, Vec2 b) {
        return length(a - b) < 1e-6 * view.transform.scale;
    };
    return view.group == other.group &&
           (!view.window || (other.window && is_near(view.window->a, other.window->a) &&
                             is_near(view.window->b, other.window->b))) &&
           is_much_alike(view.transform, other.transform, eye);
}

} // namespace

PortalGroups::PortalGroups(const World& world) : groups_(world.sectors().size(), -1) {
    std::vector<std::vector<SectorIndex>> joined(groups_.size());
    const auto add = [&](SectorIndex from, SectorIndex to, PortalIndex index, const Portal& portal,
                         Crossing crossing) {
        if (index == PortalIndex::none) {
            joined[slot(from)].push_back(to);
            joined[slot(to)].push_back(from);
        } else if (!portal.is_mirror) {
            crossing.from = number_of(from);
            crossing.to = number_of(to);
            crossing.transform = portal.transform;
            crossings_.push_back(crossing);
        }
    };
    std::vector<bool> is_shaped(world.sides().size());
    for (const Side& side : world.sides()) {
        world.for_each_aperture(side, [&](const Aperture& aperture) {
            is_shaped[slot(aperture.through)] = aperture.door == DoorIndex::none;
        });
    }
    for (const Side& side : world.sides()) {
        if (side.is_open()) {
            add(side.sector, world.beyond(side), side.portal, world.portal_of(side),
                {.at = lerp(side.a, side.b, 0.5),
                 .wall = Segment{side.a, side.b},
                 .is_shaped = is_shaped[slot(world.index_of(side))]});
        }
    }
    for (const Sector& sector : world.sectors()) {
        const SectorIndex index = world.index_of(sector);
        const std::span<const Side> sides = world.sides_of(index);
        const Vec2 middle = lerp(sides.front().a, sides[sides.size() / 2].a, 0.5);
        add(index, sector.home, PortalIndex::none, {}, {});
        for (const Flat* const flat : {&sector.floor, &sector.ceiling}) {
            if (flat->is_open()) {
                add(index, flat->leads_to, flat->portal, world.portal_of(*flat),
                    {.at = middle, .bounds = bounds_of(*flat, sides)});
            }
        }
    }
    int count = 0;
    for (std::size_t first = 0; first < groups_.size(); ++first) {
        const int group = groups_[first] < 0 ? count++ : -1;
        for (std::vector<std::size_t> waiting(group < 0 ? 0 : 1, first); !waiting.empty();) {
            const std::size_t sector = waiting.back();
            waiting.pop_back();
            if (std::exchange(groups_[sector], group) < 0) {
                std::ranges::transform(joined[sector], std::back_inserter(waiting),
                                       [](SectorIndex other) { return slot(other); });
            }
        }
    }
    exits_.resize(slot(count));
    entries_.resize(slot(count));
    lookouts_.resize(slot(count));
    for (std::size_t i = 0; i < crossings_.size(); ++i) {
        Crossing& crossing = crossings_[i];
        exits_[slot(crossing.from = groups_[slot(crossing.from)])].push_back(i);
        entries_[slot(crossing.to = groups_[slot(crossing.to)])].push_back(i);
        add_lookout(crossing);
    }
}

void PortalGroups::add_lookout(const Crossing& crossing) {
    std::vector<Crossing>& known = lookouts_[slot(crossing.from)];
    if (crossing.wall) {
        return known.push_back(crossing);
    }
    for (Crossing& other : known) {
        if (!other.wall && other.to == crossing.to &&
            is_much_alike(other.transform, crossing.transform, with_z(crossing.at, 0))) {
            other.bounds = joined_bounds(other.bounds, crossing.bounds);
            return;
        }
    }
    known.insert(known.begin(), crossing); // Its view is the widest, so it makes others needless.
}

std::optional<std::vector<Transform>> PortalGroups::images(const Place& from, const Place& to,
                                                           double range) const {
    constexpr std::size_t most_views = 512;
    std::vector<GroupView> views{{groups_[slot(from.sector)]}};
    std::vector<Transform> found;
    for (std::size_t next = 0; next < views.size(); ++next) {
        const GroupView view = views[next];
        const Vec3 eye = view.transform.point(from.position);
        const double reach = range * view.transform.scale;
        if (view.group == groups_[slot(to.sector)] &&
            (!view.window ||
             seen_through(*view.window, eye.xy(), {to.position.xy(), to.position.xy()}))) {
            found.push_back(view.transform);
        }
        for (const Crossing& crossing : lookouts_[slot(view.group)]) {
            std::optional<Segment> window = view.window;
            if (crossing.wall ? !narrow_to(*crossing.wall, eye.xy(), reach, window)
                              : !is_in_reach(crossing.bounds, eye, reach)) {
                continue;
            }
            const GroupView beyond{crossing.to, then(view.transform, crossing.transform),
                                   window ? std::optional(moved(*window, crossing.transform))
                                          : std::nullopt};
            if (std::ranges::none_of(views, [&](const GroupView& other) {
                    return covers(other, beyond, from.position);
                })) {
                views.push_back(beyond);
            }
        }
        if (views.size() > most_views) {
            return std::nullopt;
        }
    }
    return found;
}

void PortalGroups::find_ways(const Place& goal) {
    goal_ = goal;
    ways_.assign(crossings_.size(), {});
    std::vector<bool> is_settled(crossings_.size());
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
    const auto reach = [&](int group, Vec2 at, const Way& rest) {
        for (const std::size_t i : entries_[slot(group)]) {
            const Crossing& crossing = crossings_[i];
            const double distance =
                rest.distance.value_or(0) +
                length(crossing.transform.point(crossing.at) - at) * rest.transform.scale;
            if (!is_settled[i] && distance < ways_[i].distance.value_or(all_heights.high)) {
                const std::optional<Vec2> later =
                    rest.gate ? std::optional(crossing.transform.point_back(*rest.gate))
                              : std::nullopt;
                ways_[i] = {distance, then(crossing.transform, rest.transform),
                            crossing.is_shaped ? crossing.at : later};
                waiting.emplace(distance, i);
            }
        }
    };
    for (reach(groups_[slot(goal.sector)], goal.position.xy(), {}); !waiting.empty();) {
        const std::size_t next = waiting.top().second;
        waiting.pop();
        if (!is_settled[next]) {
            is_settled[next] = true;
            reach(crossings_[next].from, crossings_[next].at, ways_[next]);
        }
    }
}

Bearing PortalGroups::bearing(const Place& from, const Place& to) {
    if (goal_ != to) {
        find_ways(to);
    }
    const int group = groups_[slot(from.sector)];
    double least = group == groups_[slot(to.sector)] ? length(to.position.xy() - from.position.xy())
                                                     : all_heights.high;
    Way best;
    for (const std::size_t i : exits_[slot(group)]) {
        const Way& way = ways_[i];
        const double distance = way.distance ? length(crossings_[i].at - from.position.xy()) +
                                                   *way.distance / way.transform.scale
                                             : least;
        best = distance < least ? way : best;
        least = std::min(least, distance);
    }
    const Vec3 offset = inverse(best.transform).point(to.position) - from.position;
    const Vec2 to_gate = best.gate.value_or(from.position.xy()) - from.position.xy();
    return {to_gate == Vec2{} ? offset
                              : with_z(normalized(to_gate) * length(offset.xy()), offset.z),
            best.transform};
}

} // namespace lintel
