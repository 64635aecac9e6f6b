// Splitting walls at new vertices, and merging vertices.
#pragma once

#include "document/edits/basics.hpp"

namespace lintel::edit {

struct Cut {
    Wall wall;
    VertexId vertex{}; ///< It lies on the wall.
};

/// Nothing that a player sees changes: textures carry on across a cut, and the far side of a
/// portal is cut to match, which makes two portals of it.
void split_walls(Map& map, std::span<const Cut> cuts);

/// Splits at the wall's point that is nearest to `at`.
VertexId split_wall(Map& map, Wall wall, Vec2 at);

/// Replaces each key with its value, which must not itself be a key. Walls and loops that shrink to
/// nothing are dropped.
void merge_vertices(Map& map, const std::map<VertexId, VertexId>& keepers);

} // namespace lintel::edit
