// A drag in progress, which moves, rotates or scales the selection as one undoable action.
#pragma once

#include "document/edits/move.hpp"
#include "tools/tool.hpp"

namespace lintel::edit {

class Grip {
public:
    explicit Grip(EditorContext& context);

    /// The held vertex or thing that is nearest to a point. It is what snaps.
    [[nodiscard]] Vec2 anchor_near(Vec2 point) const;

    /// How far to move, for a pointer that was pressed at `from`.
    [[nodiscard]] Vec2 shift_for(Vec2 anchor, Vec2 from, const Pointer& pointer) const;

    /// Previews `motion`, applied to the selection's original position.
    void attempt(const Motion& motion);

    /// Commits the last attempt or, if that was refused, cancels the drag.
    void finish(const std::string& verb);

    /// Draws the lengths that are changing, and a refused attempt in red.
    void draw(Painter& painter) const;

private:
    [[nodiscard]] Box reach_of(const Motion& motion) const;

    EditorContext* context_;
    std::set<VertexId> vertices_;
    std::set<ObjectRef> things_;
    std::set<std::string> groups_; ///< Those that move whole.
    std::set<Wall> walls_;         ///< Those with an end that moves.
    Motion motion_;
    Verdict verdict_;
};

} // namespace lintel::edit
