// Dijkstra's search goes back from the goal over the portals alone, and serves all who ask for that
// goal.
#include "world/portal_groups.hpp"

#include <queue>
#include <utility>

namespace lintel {

PortalGroups::PortalGroups(const World& world) : groups_(world.sectors().size(), -1) {
    std::vector<std::vector<SectorIndex>> joined(groups_.size());
    const auto add = [&](SectorIndex from, SectorIndex to, Vec2 at, PortalIndex index,
                         const Portal& portal) {
        if (index == PortalIndex::none) {
            joined[slot(from)].push_back(to);
            joined[slot(to)].push_back(from);
        } else if (!portal.is_mirror) {
            crossings_.push_back({number_of(from), number_of(to), at, portal.transform});
        }
    };
    for (const Side& side : world.sides()) {
        if (side.is_open()) {
            add(side.sector, world.beyond(side), lerp(side.a, side.b, 0.5), side.portal,
                world.portal_of(side));
        }
    }
    for (const Sector& sector : world.sectors()) {
        const SectorIndex index = world.index_of(sector);
        const std::span<const Side> sides = world.sides_of(index);
        const Vec2 middle = lerp(sides.front().a, sides[sides.size() / 2].a, 0.5);
        add(index, sector.home, middle, PortalIndex::none, {});
        for (const Flat* const flat : {&sector.floor, &sector.ceiling}) {
            if (flat->is_open()) {
                add(index, flat->leads_to, middle, flat->portal, world.portal_of(*flat));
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
    for (std::size_t i = 0; i < crossings_.size(); ++i) {
        Crossing& crossing = crossings_[i];
        exits_[slot(crossing.from = groups_[slot(crossing.from)])].push_back(i);
        entries_[slot(crossing.to = groups_[slot(crossing.to)])].push_back(i);
    }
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
                ways_[i] = {distance, then(crossing.transform, rest.transform)};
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
    Transform best;
    for (const std::size_t i : exits_[slot(group)]) {
        const Way& way = ways_[i];
        const double distance = way.distance ? length(crossings_[i].at - from.position.xy()) +
                                                   *way.distance / way.transform.scale
                                             : least;
        best = distance < least ? way.transform : best;
        least = std::min(least, distance);
    }
    return {inverse(best).point(to.position) - from.position, best};
}

} // namespace lintel
