// Changes to a model's list of mesh edits (MeshAction). The document must have adopted the file.
#pragma once

#include "asset/models/apply_edits.hpp"
#include "map/map.hpp"

namespace lintel::edit {

void append_actions(Map& map, const std::string& file, std::vector<MeshAction> actions);

/// Replaces an action, or removes it if `action` is empty.
void replace_action(Map& map, const std::string& file, std::size_t position,
                    std::optional<MeshAction> action);

/// A copy of a skipped action, with `name` in place of the name that was not found.
MeshAction with_name(MeshAction action, const Skip& skip, const std::string& name);

/// The mesh just before the action at `position`. Points and faces have the same indices as in the
/// final mesh.
Mesh mesh_before(const ModelOrigin& origin, std::size_t position);

} // namespace lintel::edit
