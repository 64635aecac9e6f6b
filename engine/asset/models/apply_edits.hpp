// Applies mesh edits. An action is done whole or not at all, and never to a guess.
#pragma once

#include "asset/models/mesh.hpp"
#include "map/mesh_edits.hpp"

namespace lintel {

/// An action that was not done.
struct Skip {
    /// What to point elsewhere.
    enum class Lack : std::uint8_t {
        target,
        to,
        earlier ///< Nothing of its own: it builds on an action that was skipped.
    };

    std::size_t action = 0;
    Lack lack = Lack::target;
    std::string cause;
    MeshTarget found;                 ///< The vertices or triangles that are still there.
    std::vector<std::string> choices; ///< If a name is lacking: those that the mesh had then.
};

std::vector<Skip> apply_mesh_edits(Mesh& mesh, std::span<const std::shared_ptr<const MeshAction>> edits);

/// Name these by their geometry, in as few digits as will do.
MeshTarget target_of_points(const Mesh& mesh, std::span<const PointIndex> points);
MeshTarget target_of_faces(const Mesh& mesh, std::span<const FaceIndex> faces);

/// Without the digits that mean nothing in this mesh.
Vec3 rounded_for(const Mesh& mesh, Vec3 point);

/// Where an imported model came from, and what was done to it.
struct ModelOrigin {
    std::shared_ptr<const Model> imported;
    std::string edits_file; ///< As MapModel::edits_file() gives it.
    std::filesystem::path edits_path;
    MeshEdits edits;
    std::vector<Skip> skips;

    // Only if the map holds its own version of the edits.
    std::optional<Mesh> mesh;
    PointsOfParts points;
};

} // namespace lintel
