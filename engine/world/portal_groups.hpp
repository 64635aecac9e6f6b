// Finds which way one place lies from another, in a world with portals, as if it had no walls.
#pragma once

#include "world/bearings.hpp"

namespace lintel {

/// A portal group is the sectors that ordinary openings join, shut or not, so it has one set of
/// coordinates. Make this again whenever a portal is opened, closed or rejoined.
class PortalGroups {
public:
    explicit PortalGroups(const World& world);

    /// The image of `to` by the shortest chain of portals, as the crow flies between them. With no
    /// such chain, the two are taken to share their coordinates. A shaped portal is easy to miss,
    /// so the offset is turned to point at the first.
    Bearing bearing(const Place& from, const Place& to);

    /// Every image of `to`, to within a unit or so, that a straight line no longer than `range`
    /// could reach. Nothing if loops of portals make too many to list.
    [[nodiscard]] std::optional<std::vector<Transform>> images(const Place& from, const Place& to,
                                                               double range) const;

private:
    struct Crossing {
        int from = 0; ///< Groups.
        int to = 0;
        Vec2 at;
        Transform transform;
        std::optional<Segment> wall; ///< Nothing for a floor or a ceiling.
        std::array<Range, 3> bounds; ///< Of those, in x, y and z.
        bool is_shaped = false;
    };

    /// From a crossing to the goal. Its distance is in the goal's units.
    struct Way {
        std::optional<double> distance;
        Transform transform;
        std::optional<Vec2> gate; ///< The first shaped portal on it.
    };

    void add_lookout(const Crossing& crossing);
    void find_ways(const Place& goal);

    std::vector<int> groups_; ///< By sector.
    std::vector<Crossing> crossings_;
    std::vector<std::vector<std::size_t>> exits_; ///< Crossings by group, as is the next.
    std::vector<std::vector<std::size_t>> entries_;
    std::vector<std::vector<Crossing>> lookouts_; ///< The exits, with flats that lead alike as one.
    Place goal_;
    std::vector<Way> ways_; ///< By crossing.
};

} // namespace lintel
