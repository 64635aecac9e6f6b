// The editable form of an imported model: triangles over shared points, in the rest pose and in the
// file's own units and axes. Removed items are only flagged, so indices stay valid.
#pragma once

#include "asset/models/builtin_models.hpp"

#include <span>
#include <string>
#include <vector>

namespace lintel {

using PointIndex = std::uint32_t;
using FaceIndex = std::uint32_t;

struct MeshPoint {
    Vec3 at;
    bool is_gone = false;
    bool is_loose = false; ///< Added by itself, so it is kept even if no face uses it.
};

struct FaceCorner {
    PointIndex point = 0;
    Vec3 normal;
    Vec2 uv;
    Skin skin;
    VertexExtras extras;
};

struct MeshFace {
    std::array<FaceCorner, 3> corners; ///< Counter-clockwise from outside.
    int joint = 0;
    int mesh = 0;
    int look = 0;
    bool is_gone = false;
};

/// A material slot that faces refer to. Several may have one name.
struct MeshMaterial {
    std::string name;
    PartStyle style;
    std::string stock; ///< A built-in material or a colour, in place of the style's.
};

struct Mesh {
    std::vector<MeshPoint> points;
    std::vector<MeshFace> faces;
    std::vector<std::string> mesh_names;
    std::vector<MeshMaterial> looks;
    double size = 0;      ///< Its diagonal, as it was imported.
    double magnitude = 0; ///< Size plus distance from the origin: the scale of rounding error.

    [[nodiscard]] std::array<Vec3, 3> corners_of(const MeshFace& face) const {
        return {points[face.corners[0].point].at, points[face.corners[1].point].at,
                points[face.corners[2].point].at};
    }

    /// Of unit length, or zero.
    [[nodiscard]] Vec3 normal_of(const MeshFace& face) const;

    /// The names that at least one face uses, sorted.
    [[nodiscard]] std::vector<std::string> meshes_in_use() const;
    [[nodiscard]] std::vector<std::string> materials_in_use() const;
};

Mesh mesh_of(const Model& imported);

/// For each vertex of each part of a model, the point that it was made from.
using PointsOfParts = std::vector<std::vector<PointIndex>>;

/// `imported` gives the bones and the clips.
Model model_of(const Mesh& mesh, const Model& imported, StockMaterial stock, PointsOfParts& points);

/// The model with its vertices where a Mesh has them: no morph targets, and four skin weights.
Model in_shape_for_edits(Model model);

/// A quick copy of a model from model_of(), with the chosen points transformed by `motion`. Normals
/// are not updated.
Model with_points_moved(const Model& model, const PointsOfParts& points,
                        const std::vector<bool>& is_chosen, const Affine& motion);

} // namespace lintel
