// The 3D view's overlays for objects: icons for those with no shape, and boxes round things.
#pragma once

#include "views/sight.hpp"

namespace lintel::edit {

struct Marks {
    const std::set<ObjectRef>& selected;
    std::optional<ObjectImage> hovered;
    Vec3 near; ///< Of a selected object's images, the one that is nearest to this is marked.
    bool has_icons = true;
    double pen = 1;
};

void draw_marks(const Canvas& canvas, const Sight& sight, const Analysis& analysis,
                const Marks& marks);

std::optional<ObjectImage> icon_at(const Sight& sight, Vec2 pixel, double pen);

/// Draws the rectangle of a box selection.
void draw_box(const Canvas& canvas, const Box& box, double pen);

} // namespace lintel::edit
