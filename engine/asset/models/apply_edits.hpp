// Applies mesh edits. An action is applied in full or skipped; its target is never guessed.
#pragma once

#include "asset/models/mesh.hpp"
#include "map/mesh_edits.hpp"

namespace lintel {

/// An action that was skipped, and why.
struct Skip {
    /// Which part of the action is missing, and so must be retargeted.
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

std::vector<Skip> apply_mesh_edits(Mesh& mesh,
                                   std::span<const std::shared_ptr<const MeshAction>> edits);

/// These identify points or faces by their positions, in as few digits as will do.
MeshTarget target_of_points(const Mesh& mesh, std::span<const PointIndex> points);
MeshTarget target_of_faces(const Mesh& mesh, std::span<const FaceIndex> faces);

/// Rounds a point to the precision that is significant in this mesh.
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
