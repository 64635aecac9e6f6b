// Finds the shortest way for a walker, through portals, doors, lifts and storeys.
#pragma once

#include "sim/nav_lines.hpp"

#include <memory>
#include <queue>

namespace lintel {

/// Where a walker has to wait, and for what.
struct Halt {
    double distance = 0; ///< From the walker, in its sector's units.
    DoorIndex door = DoorIndex::none;
    const Lift* lift = nullptr;
};

/// The first straight leg of a way.
struct Route {
    Vec2 offset;         ///< To its end, in the coordinates of the walker's sector.
    double distance = 0; ///< Of the whole way, in the walker's own units.
    /// If the leg ends at the goal: from the walker's coordinates to the goal's.
    std::optional<Transform> to_goal;
    std::optional<Halt> halt;
};

struct RouteRequest {
    const Body& body;
    Place goal;
    /// Where the goal was a moment ago. The ways round corners lead there, so that all who chase
    /// one actor share a search for a while.
    Place beacon;
    bool is_crowded = false; ///< Others hold its next corner, so it may cut that close.
};

/// A shortest way bends only at corners, so it is searched over a visibility graph of them. Unlike
/// a search over sectors, that is not changed by cutting one in two. All that it keeps is a cache.
class Pathfinder {
public:
    Pathfinder(const World& world, const Lifts& lifts, const Walker& walker)
        : mesh_(world, lifts, walker) {}

    /// Call it before the first route of each tick.
    void update() { mesh_.update(); }

    /// Nothing if there is no way.
    std::optional<Route> route(const RouteRequest& request);

private:
    /// A corner that may be one straight line from a point.
    struct Sighted {
        int corner = 0;
        Vec2 offset;         ///< From the point to the corner, in the point's coordinates.
        Vec2 motion;         ///< From the corner to the point, in the corner's.
        double distance = 0; ///< In the walker's own units.
        std::optional<bool> is_walkable;
    };

    /// A place to stand, just clear of where a wall ends.
    struct Corner {
        Footing footing;
        std::optional<std::vector<Sighted>> sources; ///< Found when they are first needed.
    };

    /// Dijkstra's algorithm, outward from a beacon, and only as far as it has been needed.
    struct Search {
        using Entry = std::pair<double, int>;

        Place beacon;
        std::vector<double> costs; ///< By corner.
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    };

    void place_corner(int ground, Vec2 end, Vec2 onward, Vec2 outward, bool needs_turn,
                      std::vector<std::vector<GroundPoint>>& found) const;
    void place_corners();
    void sight_corners(const GroundPoint& point, std::vector<Sighted>& sighted) const;
    void relax(Search& search, const Footing& from, double cost, std::vector<Sighted>& sources);
    Search& search_from(const Place& beacon);
    void settle(Search& search, double bound);
    [[nodiscard]] std::optional<Route> leg_to(const Footing& start, Vec2 offset, const Footing& end,
                                              double distance) const;
    [[nodiscard]] std::optional<Route> straight_route(const Footing& start,
                                                      const Place& goal) const;
    std::vector<std::pair<double, std::size_t>> list_ways(const Footing& start,
                                                          const Search& search, Range totals);
    std::optional<Route> route_by_corner(const Footing& start, const Search& search, Range totals,
                                         Vec2 facing);

    NavMesh mesh_;
    int revision_ = -1; ///< The mesh's, when the corners were placed.
    std::vector<Corner> corners_;
    std::vector<int> first_corners_;                ///< By ground, and then the end of the last.
    std::vector<std::unique_ptr<Search>> searches_; ///< The most recently used is last.
    std::vector<NavView> views_;
    std::vector<NavView> walkers_views_; ///< Set aside while a search uses the others.
    std::vector<Sighted> sighted_;
};

} // namespace lintel
