// Triggers and cameras on the 2D view.
#pragma once

#include "checks/analysis.hpp"
#include "views/layers.hpp"
#include "views/painter.hpp"

namespace lintel::edit {

/// Names markers, and draws and numbers cameras' paths.
void draw_script(Painter& painter, const Plan& plan, const Layers& layers,
                 std::span<const Track> tracks);

/// Draws arrows from the selection to the targets of its triggers.
void draw_targets(Painter& painter, const Plan& plan, const Selection& selection);

} // namespace lintel::edit
