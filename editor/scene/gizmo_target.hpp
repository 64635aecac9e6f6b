// The interface to what the gizmo transforms. Coordinates are those of the active object's sector.
#pragma once

#include "core/adjustment.hpp"

namespace lintel::edit {

/// The selection's bounding sphere.
struct Ball {
    Vec3 centre;
    double radius = 0;
};

class GizmoTarget {
public:
    GizmoTarget() = default;
    GizmoTarget(const GizmoTarget&) = delete;
    GizmoTarget& operator=(const GizmoTarget&) = delete;

    /// Previews the adjustment, replacing any earlier attempt.
    virtual void attempt(const Adjustment& adjustment) = 0;

    /// Commits the last attempt as an undoable action.
    virtual void finish() = 0;
    virtual void cancel() = 0;

protected:
    ~GizmoTarget() = default;
};

} // namespace lintel::edit
