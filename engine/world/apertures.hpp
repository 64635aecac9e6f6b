// Apertures, the openings that are cut in sides: doorways and shaped portals.
#pragma once

#include "common/walls.hpp"
#include "core/shape.hpp"
#include "core/transform.hpp"

#include <memory>
#include <optional>
#include <string>

namespace lintel {

/// The opening of a door, or a shaped portal.
struct Aperture {
    Shape shape;
    Vec3 origin; ///< Of the shape, in the side's sector.
    Vec2 right;  ///< One unit of the shape's x.
    SideIndex host{};
    /// The side to pass through: a door's host, or a shaped portal's own side.
    SideIndex through{};
    DoorIndex door = DoorIndex::none;
    ApertureIndex next = ApertureIndex::none; ///< On the same host.

    /// A shaped portal whose walls are cut has an aperture for each slice between the cuts. `shape`
    /// is then the slice, and this is the whole, in the same coordinates.
    std::optional<Shape> sliced_from;

    [[nodiscard]] const Shape& whole() const { return sliced_from ? *sliced_from : shape; }
    [[nodiscard]] double scale() const { return length(right); }
    [[nodiscard]] Vec2 point_at(double x) const { return origin.xy() + right * x; }
    [[nodiscard]] Segment sill() const {
        return {point_at(shape.bounds().low.x), point_at(shape.bounds().high.x)};
    }

    /// In the shape's terms.
    [[nodiscard]] Vec2 local(Vec3 p) const {
        return {dot(p.xy() - origin.xy(), right) / dot(right, right), (p.z - origin.z) / scale()};
    }

    /// The same opening, from the far side of a portal.
    [[nodiscard]] Aperture carried(const Transform& portal) const {
        return {shape, portal.point(origin), portal.vector(right)};
    }
};

/// What never changes about a door.
struct DoorDefinition {
    std::shared_ptr<const Shape> shape; ///< Of its doorway.
    ModelIndex shut_model{};
    ModelIndex moving_model{};
    ModelIndex open_model{};
    bool is_opaque = false;
    Box clear_when_shut; ///< What the leaves leave free, in the shape's coordinates.
    Box clear_when_open;
    ObjectId object{};
    DoorActivation opens = DoorActivation::use;
    SectorIndex trigger = SectorIndex::none;
    double seconds = 1;
    double wait = 0;
    std::string key; ///< The key that a player needs to use it.
};

/// What changes about a door.
struct Door {
    double open = 0; ///< From 0 to 1. World::set_open changes it.
    int heading = 0; ///< 1 while it opens, and -1 while it shuts.
    std::optional<int> ticks_to_shutting;
    bool is_locked = false;
};

/// Where on a solid wall a shaped portal has the middle of its base.
struct Mount {
    SideIndex side{};
    Vec3 at;
    double scale = 1;
};

class World;

/// One side of a straight wall.
struct WallStretch {
    SideIndex side{};
    Transform transform; ///< From the mount's sector to the side's.
    Range along;         ///< Its ends a and b, as distances from the mount in the mount's units.

    /// The mount, moved `shift` toward b, as a point of this side's line.
    [[nodiscard]] Mount carry(const World& world, const Mount& mount, double shift = 0) const;
};

/// The sides that each end of a shaped portal lies on.
using PortalWalls = std::array<std::vector<WallStretch>, 2>;

/// For closing a shaped portal again.
struct ShapedPortal {
    std::vector<ApertureIndex> apertures; ///< Of both ends.
    PortalWalls walls;
};

} // namespace lintel
