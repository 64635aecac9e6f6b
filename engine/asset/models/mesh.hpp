// An imported model as triangles over shared points, which is how it is edited. All is at rest, in
// its file's own units and axes. Nothing is ever taken out of the lists, so numbers stay valid.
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
    bool is_loose = false; ///< It was added by itself, and lasts without a face.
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

/// A material, as faces have it. Several may have one name.
struct MeshLook {
    std::string name;
    PartStyle style;
    std::string stock; ///< A built-in material or a colour, in place of the style's.
};

struct Mesh {
    std::vector<MeshPoint> points;
    std::vector<MeshFace> faces;
    std::vector<std::string> mesh_names;
    std::vector<MeshLook> looks;
    double size = 0;      ///< Its diagonal, as it was imported.
    double magnitude = 0; ///< With its distance from the origin: what rounding is a share of.

    [[nodiscard]] std::array<Vec3, 3> corners_of(const MeshFace& face) const {
        return {points[face.corners[0].point].at, points[face.corners[1].point].at,
                points[face.corners[2].point].at};
    }

    /// Of unit length, or zero.
    [[nodiscard]] Vec3 normal_of(const MeshFace& face) const;

    /// Those that some face has, sorted.
    [[nodiscard]] std::vector<std::string> meshes_in_use() const;
    [[nodiscard]] std::vector<std::string> materials_in_use() const;
};

Mesh mesh_of(const Model& imported);

/// For each vertex of each part of a model, the point that it was made from.
using PointsOfParts = std::vector<std::vector<PointIndex>>;

/// `imported` gives the bones and the clips.
Model model_of(const Mesh& mesh, const Model& imported, StockMaterial stock, PointsOfParts& points);

/// With its vertices where a Mesh has them, before any morph target.
Model in_shape_for_edits(Model model);

/// A quick copy of such a model, with the chosen points where `motion` takes them. It keeps the
/// normals that it had.
Model with_points_moved(const Model& model, const PointsOfParts& points,
                        const std::vector<bool>& is_chosen, const Affine& motion);

} // namespace lintel
