// Draws the top-down 2D view of the map.
#pragma once

#include "document/selection.hpp"
#include "views/layers.hpp"
#include "views/object_marks.hpp"
#include "views/painter.hpp"
#include "views/plan_ground.hpp"

namespace lintel::edit {

/// The stretch of wall that one end of a shaped portal covers, if it fits.
std::optional<Segment> span_of(const Plan& plan, const MapSpot& spot, Range extent);

/// All that goes over the ground: labels, portals, doors and objects.
void draw_plan_marks(Painter& painter, const ShownPlan& shown, const GroundStyle& style);

void draw_selection(Painter& painter, const Plan& plan, const Selection& selection, Pixel color);

/// Draws sectors of another room in the view. `to_sectors` takes the view's coordinates to theirs.
void draw_ghost(Painter& painter, const Plan& plan, std::span<const SectorIndex> sectors,
                const Transform& to_sectors, double opacity);

/// Draws what is about to be pasted, moved by `shift`.
void draw_clip(Painter& painter, const Plan& clip, Vec2 shift, double opacity);

/// Both sides in pink, with their normals and a line between them.
void draw_link(Painter& painter, Segment a, Segment b, bool is_one_way, Pen pen);

/// Draws a viewer, with its field of view.
void draw_eye(Painter& painter, Vec2 at, double yaw);

} // namespace lintel::edit
