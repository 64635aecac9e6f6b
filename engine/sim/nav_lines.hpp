// Straight lines over a navigation mesh: which are clear to walk, and which grounds they may reach.
#pragma once

#include "sim/nav_mesh.hpp"

namespace lintel {

/// A line is clear if it keeps this fraction of the walker's radius from walls. A walker that
/// slides along one is a whole radius off.
constexpr double line_clearance = 0.985;

/// A place that a walker can set out from or arrive at.
struct Footing : GroundPoint {
    double clearance = line_clearance; ///< Less where it is wedged in.
    ObjectId thing = ObjectId::none;   ///< The scenery that it is on top of.
};

/// The point, pushed out of any walls that are nearer than the walker's radius.
Footing footing_at(const NavMesh& mesh, const GroundPoint& point);

/// The first gate of a line that is shut now.
struct ShutGate {
    double fraction = 0;
    int ground = 0;
    const NavGate* gate = nullptr;
};

/// Whether the walker can go straight by `motion`, and so comes to `to`.
bool is_walkable(const NavMesh& mesh, const Footing& from, Vec2 motion, const Footing& to,
                 std::optional<ShutGate>* shut = nullptr);

/// Follows a line of no width. Nothing if it meets a wall, or a one-way gate that it may not take.
std::optional<GroundPoint> follow_line(const NavMesh& mesh, const GroundPoint& from, Vec2 motion,
                                       bool takes_one_way_gates);

/// Whether a walker can stand there.
bool is_clear_of_walls(const NavMesh& mesh, const GroundPoint& point);

/// The part of a ground that lines from a point may reach. It is a bound: walls hide nothing.
struct NavView {
    int ground = 0;
    Transform transform;           ///< From the point's coordinates to the ground's.
    Vec2 eye;                      ///< The point, in the ground's coordinates, as is the window.
    std::optional<Segment> window; ///< With the eye on its left. Nothing for all round.

    [[nodiscard]] bool may_see(Vec2 p) const;
};

enum class Heading { away, toward };

/// The grounds that a walker may reach by one straight line from the point, or that it may come to
/// the point from.
void find_views(const NavMesh& mesh, const GroundPoint& point, Heading heading,
                std::vector<NavView>& views);

} // namespace lintel
