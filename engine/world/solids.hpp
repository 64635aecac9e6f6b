// Solid objects, as upright prisms and cylinders in the coordinates of whatever moves among them.
#pragma once

#include "world/world.hpp"

namespace lintel {

struct Solid {
    ObjectId object{};
    std::array<Vec2, 8> corners; ///< Counter-clockwise. A cylinder has one: its centre.
    int count = 0;
    double radius = 0; ///< Of a cylinder.
    Range heights;
    bool is_step = true; ///< A walker steps up onto it, if it is low enough.

    [[nodiscard]] Segment edge(int i) const {
        return {corners[slot(i)], corners[slot((i + 1) % count)]};
    }

    /// p itself, if it is inside.
    [[nodiscard]] Vec2 nearest_to(Vec2 p) const;
};

/// `to_sector` takes the caller's coordinates to those of the collider's sector.
Solid solid_of(const World& world, const Collider& collider, const Transform& to_sector = {});

/// Visits the sector's colliders within `reach` of p, in the order that their objects were added.
void for_each_collider(const World& world, SectorIndex sector, Vec2 p, double reach,
                       FunctionRef<void(const Collider&)> visit);

struct Entering {
    double fraction = 0;
    Vec3 normal;
};

/// Where a ray goes in. Nothing if it misses, or starts inside.
std::optional<Entering> ray_into(const Solid& solid, Vec3 from, Vec3 motion);

} // namespace lintel
