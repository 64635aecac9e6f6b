// The collision query for anything that moves: sweeps a ray or an upright cylinder through the
// world.
#pragma once

#include "world/world.hpp"

namespace lintel {

/// The steepest floor that can be walked up: 45 degrees.
constexpr double max_walkable_slope = 1.001;

/// All zero for a ray. Lengths are in the units of the sector where the trace starts.
struct Hull {
    double radius = 0;
    double height = 0;
    double step = 0; ///< Above zero, the hull rides up slopes, and steps this high, unhindered.
    double size = 1; ///< A portal that would take this past max_resize, either way, is a wall.
    bool meets_objects = true;
    ObjectId self = ObjectId::none; ///< It meets no image of this.
    bool is_sight = false;          ///< It passes through see-through slabs.
    bool meets_player = false;
    bool opens_doors = false;        ///< It takes every door to be open.
    ObjectId other = ObjectId::none; ///< Like `self`: its owner, or what pushes it.
    Traveller traveller = Traveller::other;

    [[nodiscard]] Hull scaled(double k) const {
        Hull hull = *this;
        hull.radius *= k;
        hull.height *= k;
        hull.step *= k;
        hull.size *= k;
        return hull;
    }

    [[nodiscard]] bool meets(const Collider& collider) const {
        return meets_objects && collider.object != self && collider.object != other &&
               (collider.solidity == Solidity::solid ||
                (collider.solidity == Solidity::player && meets_player) ||
                (collider.solidity == Solidity::obstacle && radius > 0 &&
                 traveller != Traveller::shot));
    }
};

enum class Obstacle { wall, floor, ceiling };

struct Hit {
    Obstacle obstacle = Obstacle::wall;
    Place place;                      ///< The point touched, which may be beyond a portal.
    SideIndex side = SideIndex::none; ///< None for a flat, and for a slope that acts as a wall.
    Vec3 normal;                      ///< In the coordinates of the trace's end.
    ObjectId object = ObjectId::none;
};

struct Trace {
    Place end;           ///< Of the ray, or of the middle of the hull's base.
    Transform transform; ///< From the start's coordinates to the end's.
    double fraction = 1; ///< Of the motion that was made.
    int portals = 0;     ///< How many were crossed.
    std::optional<Hit> hit;
};

/// Moves until something is hit. A hull that starts against or inside a wall may move along it
/// or away. A trace that has crossed 65,536 portals ends there, with no hit.
Trace trace(const World& world, const Place& from, Vec3 motion, const Hull& hull = {});

/// Whether what a ray hit shows the sky.
bool is_on_sky(const World& world, const Hit& hit);

} // namespace lintel
