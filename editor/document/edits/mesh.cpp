// Changes a model's list of mesh edits. The actions are immutable, so the undo history shares them.
#include "document/edits/mesh.hpp"

#include "document/edits/basics.hpp"

#include <fmt/format.h>

namespace lintel::edit {

void append_actions(Map& map, const std::string& file, std::vector<MeshAction> actions) {
    MeshEdits& edits = map.mesh_edits.at(file);
    if (edits.size() + actions.size() > max_mesh_actions) {
        throw Refusal(fmt::format("A model can have no more than {} edits.", max_mesh_actions));
    }
    for (MeshAction& action : actions) {
        edits.push_back(std::make_shared<MeshAction>(std::move(action)));
    }
}

void replace_action(Map& map, const std::string& file, std::size_t position,
                    std::optional<MeshAction> action) {
    MeshEdits& edits = map.mesh_edits.at(file);
    if (action) {
        edits.at(position) = std::make_shared<MeshAction>(std::move(*action));
    } else {
        edits.erase(edits.begin() + static_cast<std::ptrdiff_t>(position));
    }
}

MeshAction with_name(MeshAction action, const Skip& skip, const std::string& name) {
    MeshTarget& target = action.target;
    if (skip.lack == Skip::Lack::to) {
        action.to = name;
    } else {
        (target.mesh.empty() ? target.material : target.mesh) = name;
    }
    return action;
}

Mesh mesh_before(const ModelOrigin& origin, std::size_t position) {
    Mesh mesh = mesh_of(*origin.imported);
    apply_mesh_edits(mesh, std::span(origin.edits).first(position));
    return mesh;
}

} // namespace lintel::edit
