// A hold on the selection, through which it is dragged, turned or scaled as one action.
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

    /// Shows the selection moved, from where it was at first.
    void attempt(const Motion& motion);

    /// Keeps the last attempt or, if that was refused, none of them.
    void finish(const std::string& verb);

    /// The lengths that are changing, and a refused attempt in red.
    void draw(Painter& painter) const;

private:
    EditorContext* context_;
    std::set<VertexId> vertices_;
    std::set<ObjectRef> things_;
    std::set<Wall> walls_; ///< Those with an end that moves.
    Motion motion_;
    Verdict verdict_;
};

} // namespace lintel::edit
