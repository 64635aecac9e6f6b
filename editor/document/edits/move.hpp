// Moving, rotating, scaling and mirroring parts of a map, all as one affine edit.
#pragma once

#include "document/edits/basics.hpp"
#include "document/storey_choice.hpp"

namespace lintel::edit {

/// Any affine map of the plane. Unlike a portal's Transform, it may stretch.
struct Motion {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 offset;

    friend bool operator==(const Motion&, const Motion&) = default;

    static Motion shift(Vec2 by) { return {.offset = by}; }
    static Motion turn(Vec2 about, double degrees);

    /// A negative factor mirrors.
    static Motion scale(Vec2 about, Vec2 factors);

    [[nodiscard]] Vec2 vector(Vec2 v) const { return x_axis * v.x + y_axis * v.y; }
    [[nodiscard]] Vec2 point(Vec2 p) const { return vector(p) + offset; }
    [[nodiscard]] double yaw(double degrees) const;

    /// This, and then `next`.
    [[nodiscard]] Motion then(const Motion& next) const {
        return {next.vector(x_axis), next.vector(y_axis), next.point(offset)};
    }

    /// Refuses if it squashes the plane flat.
    [[nodiscard]] Motion inverse() const;

    [[nodiscard]] bool mirrors() const { return cross(x_axis, y_axis) < 0; }
};

/// Moves the vertices without resolving overlaps. A sector that moves whole takes along its
/// textures, its slopes and what stands in it.
void displace(Map& map, const std::set<VertexId>& vertices, const Motion& motion);

/// Like displace(), and then welds what moved to what it meets and gives it the area that it
/// covers. Refuses to make a loop cross itself or turn inside out, or to bury a portal.
void move_vertices(Map& map, const std::set<VertexId>& vertices, const Motion& motion);

/// Each stays on its layer and its storey if it can. Refuses to put one outside every sector.
void move_things(Map& map, const std::set<ObjectRef>& things, const Motion& motion,
                 ShownLevel level = {});

/// Welds newly added sectors into the map. They replace whatever they overlap.
void stamp(Map& map, const std::set<SectorId>& sectors);

} // namespace lintel::edit
