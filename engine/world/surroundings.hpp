// The collision set for one short move of a hull: the walls, steps, lintels and things within
// reach, on both sides of any portal, all in the hull's own coordinates.
#pragma once

#include "world/flood.hpp"
#include "world/locate.hpp"
#include "world/open_flats.hpp"
#include "world/solids.hpp"
#include "world/trace.hpp"

#include <algorithm>

namespace lintel {

/// Heights nearer than this, for a hull of size 1, are equal: a step of exactly 24 must pass.
constexpr double height_tolerance = 1.0 / 512;

/// Whether the hull may go through the side at all, whatever the heights.
bool admits(const World& world, const Side& side, const Hull& hull);

/// The same for a portal, or the identity, into a sector.
bool admits(const Portal& portal, const Sector& beyond, const Hull& hull);

/// The height over a hull's base that picks its tiers, and its sector in a shaft. Any opening that
/// it can pass has this height in it.
inline double probe_height(const Hull& hull) {
    return hull.radius > 0 ? std::min(hull.step, hull.height) + 2 * height_tolerance * hull.size
                           : 0;
}

struct Contact {
    double fraction = 0;
    double distance = 0; ///< From the centre to what it touches, in plan.
    Hit hit;             ///< Its normal is in the coordinates of the move's start.
};

/// Only a change of height between two sectors counts. Where a floor runs on unbroken, the hull
/// rests on the point under its centre, so cutting a sector in two changes nothing.
class Surroundings {
public:
    /// The move may be no longer, in plan, than the hull's radius.
    Surroundings(const World& world, const Place& from, Vec3 motion, const Hull& hull);

    [[nodiscard]] std::optional<Contact> first_contact() const;

    /// The highest step under the hull and the lowest lintel over it; infinite where there is none.
    /// Flats and things count at the heights that they have now, if they have moved since.
    [[nodiscard]] Clearance gap_at(double fraction) const;

    /// The lowest underside, as it is now, of a thing that was over the hull's base, even one that
    /// was inside the hull. Infinite if there is none.
    [[nodiscard]] double lowest_thing_now() const;

    /// The shortest move out of the wall that the hull starts deepest in, if it is in any.
    [[nodiscard]] std::optional<Vec2> depenetration() const;

private:
    struct Edge {
        Segment window; ///< An unbroken stretch of the side that is in sight.
        std::uint64_t portal_path = 0;
        SideIndex side{};
        Transform transform; ///< To the side's coordinates.
        bool is_solid = false;
        Clearance frame{-1e300, 1e300}; ///< The sill and the head of an aperture.
    };

    /// The clearances on each side of an edge, at its nearest point to the hull.
    struct Heights {
        Clearance near;
        Clearance far;
    };

    /// A solid, and where it was found.
    struct Thing : Solid {
        SectorIndex sector{};
        std::uint64_t portal_path = 0;
        Transform transform;
        double z = 0;     ///< Of its object, when it was found.
        double scale = 1; ///< From the units of its object's sector to the hull's.
    };

    Flow visit(const Sighting& seen);
    Flow add_edge(const Sighting& seen, Clearance frame);
    [[nodiscard]] Clearance way_past_grate(const Sighting& seen) const;
    Flow add_framed(const Sighting& seen);
    void add_things(SectorIndex sector, std::uint64_t portal_path, const Transform& transform);
    void add_things_in_shaft(SectorIndex sector, std::uint64_t portal_path,
                             const Transform& transform);
    [[nodiscard]] double rise_of(const Thing& thing) const;
    [[nodiscard]] double step_onto(const Thing& thing) const {
        return thing.is_step ? hull_.step : 0;
    }
    [[nodiscard]] bool is_hidden(const Thing& thing) const;
    [[nodiscard]] bool overlaps(const Thing& thing, double fraction) const;
    [[nodiscard]] std::optional<Contact> wall_contact(const Thing& thing) const;
    [[nodiscard]] std::optional<Contact> flat_contact(const Thing& thing) const;
    void join_edges();
    [[nodiscard]] Vec2 centre_at(double fraction) const {
        return from_.xy() + motion_.xy() * fraction;
    }
    [[nodiscard]] double feet_at(double fraction) const { return from_.z + motion_.z * fraction; }
    [[nodiscard]] bool overlaps(Segment wall, double fraction) const;
    [[nodiscard]] Heights heights_at(const Edge& edge, double fraction) const;
    [[nodiscard]] Clearance gap_of(const Edge& edge, double fraction) const;
    [[nodiscard]] bool blocks_hull(const Edge& edge, double fraction, Clearance gap) const;
    [[nodiscard]] double radius_against(const Edge& edge) const;
    [[nodiscard]] std::optional<Contact> wall_contact(const Edge& edge) const;
    [[nodiscard]] std::optional<Contact> flat_contact(const Edge& edge) const;

    const World& world_;
    Vec3 from_;
    Vec3 motion_;
    Hull hull_;
    Occupant occupant_;
    double tolerance_;
    std::vector<Edge> edges_;
    std::vector<Thing> things_;
    std::optional<Vec2> intrusion_; ///< The nearest point of a wall that the hull starts inside.
};

} // namespace lintel
