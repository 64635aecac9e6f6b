// What is under the pointer, and where a point snaps to. Hidden layers do not count, and the active
// layer wins over the others.
#pragma once

#include "tools/context.hpp"

namespace lintel::edit {

/// How near, in the interface's points, a click must be to a wall or a vertex.
constexpr double pick_distance = 8;

/// The side that the point is on, or the only one if the wall has nothing behind it.
SideIndex side_near(const EditorContext& context, Vec2 point);

SectorIndex sector_at(const EditorContext& context, Vec2 point);

/// The same as side_near(), but of the two faces of a step or a raised wall, the one that is seen.
SideIndex facing_side_near(const EditorContext& context, Vec2 point);

std::optional<ObjectRef> thing_near(const EditorContext& context, Vec2 point);

/// Adds the other members of each group that is not open.
Selection with_whole_groups(const EditorContext& context, Selection picked);

/// Which of several things on one spot is meant, if one is selected.
enum class Stacked { selected, next };

/// Picks at most one item of the kind that the mode selects.
Selection pick(const EditorContext& context, Vec2 point, Stacked stacked = Stacked::selected);

/// Picks every item of that kind that lies wholly inside the box.
Selection pick(const EditorContext& context, const Box& box);

/// Snaps to a vertex or a wall of the active layer if one is near, and otherwise to the grid, or to
/// a whole unit if `is_free` inverts its snapping. Uses the committed map, less what is `moving`.
Vec2 snapped(const EditorContext& context, Vec2 point, bool is_free,
             const std::set<VertexId>& moving = {});

/// A place in the side's sector that faces a point of it.
Pose pose_facing(const Plan& plan, SideIndex side, Vec2 point);

/// The pose, on the shown storey unless it names another.
Pose on_shown_storey(const EditorContext& context, Pose pose);

/// The grid's step, or when snapping is off a unit (less, when zoomed far in).
double snap_step(const EditorContext& context, bool is_free);

Vec2 rounded_to(Vec2 point, double step);

} // namespace lintel::edit
