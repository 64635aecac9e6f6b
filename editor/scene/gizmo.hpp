// The handles that move, turn and scale in the 3D view. It works in the coordinates of one sector,
// by way of the frame in which that is seen, so portals and mirrors need nothing more.
#pragma once

#include "asset/image.hpp"
#include "core/adjustment.hpp"
#include "render/objects/projector.hpp"

namespace lintel::edit {

/// An axis, the plane square to one, or the middle.
enum class Handle : std::uint8_t { x, y, z, across_x, across_y, across_z, all };

class Gizmo {
public:
    /// `axes` are of unit length, and their offset is where it stands. `pen` is pixels for each
    /// point.
    Gizmo(Adjustment::Kind kind, const Affine& axes, const Transform& to_eye,
          const Projector& projector, double pen);

    [[nodiscard]] std::optional<Handle> handle_at(Vec2 pixel) const;

    /// A number of units or degrees, or a factor. For an axis, or the middle.
    [[nodiscard]] Adjustment adjustment(Handle handle, double amount) const;

    /// What a drag between two pixels does, in whole steps unless `step` is 0. A turn is taken to
    /// be within half a circle of `last`. Nothing where the pointer means no place along the
    /// handle.
    [[nodiscard]] std::optional<Adjustment> drag(Handle handle, Vec2 from, Vec2 to, double step,
                                                 const Adjustment& last) const;

    /// The same gizmo, carried along by a drag.
    [[nodiscard]] Gizmo after(const Adjustment& adjustment) const;

    void draw(const Canvas& canvas, std::optional<Handle> lit) const;

    /// A pixel by which the handle can be taken, if it is in view.
    [[nodiscard]] std::optional<Vec2> grip_of(Handle handle) const;

private:
    /// In pixels.
    [[nodiscard]] std::vector<Vec2> path_of(Handle handle) const;
    [[nodiscard]] Vec3 axis_of(Handle handle) const;

    /// In the sector's coordinates, and from the gizmo's origin.
    [[nodiscard]] std::optional<Vec3> point_on(Handle handle, Vec2 pixel) const;

    Adjustment::Kind kind_;
    Affine axes_;
    Transform to_eye_;
    Projector projector_;
    double pen_;
};

} // namespace lintel::edit
