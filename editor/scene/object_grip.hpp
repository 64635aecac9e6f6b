// The selected things, lights and other objects, as the gizmo holds them.
#pragma once

#include "scene/workpiece.hpp"
#include "tools/context.hpp"
#include "views/sight.hpp"

namespace lintel::edit {

class ObjectGrip final : public Workpiece {
public:
    explicit ObjectGrip(EditorContext& context) : context_(context) {}

    /// The bench's analysis must be of its plan. `to_eye` is the frame that the active object is
    /// seen in, and each other object is taken in the frame that is most like it.
    void take(const Sight& sight, const Transform& to_eye);

    void attempt(const Adjustment& adjustment) override;
    void finish() override;
    void cancel() override { context_.document.cancel(); }

private:
    struct Held {
        ObjectRef ref;
        Stance stance;
        Affine frame; ///< From the active object's sector to its own.
    };

    EditorContext& context_;
    AnalysisPtr analysis_;
    std::vector<Held> held_;
    Adjustment::Kind kind_ = Adjustment::Kind::move;
};

} // namespace lintel::edit
