// The gizmo: handles that move, rotate and scale in the 3D view. It works in one sector's
// coordinates, through that sector's transform to eye space, so portals and mirrors need no special
// case.
#pragma once

#include "asset/image.hpp"
#include "core/adjustment.hpp"
#include "render/objects/projector.hpp"

namespace lintel::edit {

/// An axis, the plane perpendicular to one, or the centre.
enum class Handle : std::uint8_t { x, y, z, across_x, across_y, across_z, all };

class Gizmo {
public:
    /// `axes` are of unit length, and their offset is the gizmo's origin. `pen` is pixels per UI
    /// point.
    Gizmo(Adjustment::Kind kind, const Affine& axes, const Transform& to_eye,
          const Projector& projector, double pen);

    [[nodiscard]] std::optional<Handle> handle_at(Vec2 pixel) const;

    /// The adjustment by `amount` (units, degrees or a factor) for an axis or the centre handle.
    [[nodiscard]] Adjustment adjustment(Handle handle, double amount) const;

    /// The adjustment for a drag between two pixels, in whole steps unless `step` is 0. A rotation
    /// is taken to be within half a circle of `last`. Nothing if the pointer does not project onto
    /// the handle.
    [[nodiscard]] std::optional<Adjustment> drag(Handle handle, Vec2 from, Vec2 to, double step,
                                                 const Adjustment& last) const;

    /// The same gizmo, carried along by a drag.
    [[nodiscard]] Gizmo after(const Adjustment& adjustment) const;

    void draw(const Canvas& canvas, std::optional<Handle> lit) const;

    /// A pixel at which the handle can be grabbed, if it is in view.
    [[nodiscard]] std::optional<Vec2> grip_of(Handle handle) const;

private:
    /// In pixels.
    [[nodiscard]] std::vector<Vec2> path_of(Handle handle) const;
    [[nodiscard]] Vec3 axis_of(Handle handle) const;

    /// The point under the pixel, in the sector's coordinates, relative to the gizmo's origin.
    [[nodiscard]] std::optional<Vec3> point_on(Handle handle, Vec2 pixel) const;

    Adjustment::Kind kind_;
    Affine axes_;
    Transform to_eye_;
    Projector projector_;
    double pen_;
};

} // namespace lintel::edit
