// Edits to the lists of actions that mend models. The document must have adopted the file.
#pragma once

#include "asset/models/apply_edits.hpp"
#include "map/map.hpp"

namespace lintel::edit {

void append_actions(Map& map, const std::string& file, std::vector<MeshAction> actions);

/// With nothing in its place, the action is removed.
void replace_action(Map& map, const std::string& file, std::size_t position,
                    std::optional<MeshAction> action);

/// A skipped action, with this for the name that it lacks.
MeshAction with_name(MeshAction action, const Skip& skip, const std::string& name);

/// The mesh as one of the model's actions finds it. Points and faces have the numbers that they
/// keep in the finished mesh.
Mesh mesh_before(const ModelOrigin& origin, std::size_t position);

} // namespace lintel::edit
