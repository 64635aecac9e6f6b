// The gizmo target for the selected things, lights and other objects.
#pragma once

#include "scene/gizmo_target.hpp"
#include "tools/context.hpp"
#include "views/sight.hpp"

namespace lintel::edit {

class ObjectGrip final : public GizmoTarget {
public:
    explicit ObjectGrip(EditorContext& context) : context_(context) {}

    /// The editor context's analysis must be up to date. `to_eye` is the transform that the active
    /// object is seen through; each other object uses the most similar of its own.
    void take(const Sight& sight, const Transform& to_eye);

    void attempt(const Adjustment& adjustment) override;
    void finish() override;
    void cancel() override { context_.document.cancel(); }

private:
    struct Held {
        ObjectRef ref;
        ObjectPose pose;
        Affine frame; ///< From the active object's sector to its own.
    };

    EditorContext& context_;
    AnalysisPtr analysis_;
    std::vector<Held> held_;
    Adjustment::Kind kind_ = Adjustment::Kind::move;
};

} // namespace lintel::edit
