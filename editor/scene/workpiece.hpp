// What the gizmo works on. All is in the coordinates of the active object's sector.
#pragma once

#include "core/adjustment.hpp"

namespace lintel::edit {

/// Round what is selected.
struct Ball {
    Vec3 centre;
    double radius = 0;
};

class Workpiece {
public:
    Workpiece() = default;
    Workpiece(const Workpiece&) = delete;
    Workpiece& operator=(const Workpiece&) = delete;

    /// Shows what it would do, in place of any earlier attempt.
    virtual void attempt(const Adjustment& adjustment) = 0;

    /// Makes the last attempt an action.
    virtual void finish() = 0;
    virtual void cancel() = 0;

protected:
    ~Workpiece() = default;
};

} // namespace lintel::edit
