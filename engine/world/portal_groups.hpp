// Finds which way one place lies from another when walls are in between, in a world with portals.
#pragma once

#include "world/bearings.hpp"

namespace lintel {

/// A portal group is the sectors that ordinary openings join, shut or not, so it has one set of
/// coordinates. Make this again whenever a portal is opened, closed or rejoined.
class PortalGroups {
public:
    explicit PortalGroups(const World& world);

    /// The image of `to` by the shortest chain of portals, as the crow flies between them. With no
    /// such chain, the two are taken to share their coordinates.
    Bearing bearing(const Place& from, const Place& to);

private:
    struct Crossing {
        int from = 0; ///< Groups.
        int to = 0;
        Vec2 at;
        Transform transform;
    };

    /// From a crossing to the goal. Its distance is in the goal's units.
    struct Way {
        std::optional<double> distance;
        Transform transform;
    };

    void find_ways(const Place& goal);

    std::vector<int> groups_; ///< By sector.
    std::vector<Crossing> crossings_;
    std::vector<std::vector<std::size_t>> exits_; ///< Crossings by group, as is the next.
    std::vector<std::vector<std::size_t>> entries_;
    Place goal_;
    std::vector<Way> ways_; ///< By crossing.
};

} // namespace lintel
