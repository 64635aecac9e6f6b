// The selected vertices, triangles or meshes of a model, and the mesh edits that target them.
#pragma once

#include "asset/models/apply_edits.hpp"

#include <set>

namespace lintel::edit {

enum class Granularity : std::uint8_t { vertices, triangles, meshes };

struct MeshChoice {
    Granularity granularity = Granularity::vertices;
    std::set<std::uint32_t> items; ///< Points when selecting vertices, or else faces.

    /// The points that move with the selection, or the faces that it covers wholly.
    [[nodiscard]] std::vector<bool> point_marks(const Mesh& mesh) const;
    [[nodiscard]] std::vector<PointIndex> points(const Mesh& mesh) const;
    [[nodiscard]] std::vector<FaceIndex> faces(const Mesh& mesh) const;

    [[nodiscard]] std::set<std::string> mesh_names(const Mesh& mesh) const;

    /// Drops deleted items. Adds the rest of each mesh, and each vertex's other points.
    void complete(const Mesh& mesh);

    [[nodiscard]] MeshChoice converted(const Mesh& mesh, Granularity wanted) const;

    /// What actions should name: each mesh by itself, and otherwise all at once. Triangles are
    /// named by their vertices if `stretches`, so that their neighbours stay joined to them.
    [[nodiscard]] std::vector<MeshTarget> targets(const Mesh& mesh, bool stretches) const;

    /// "3 vertices"
    [[nodiscard]] std::string describe(const Mesh& mesh) const;
};

/// Divides the edge or the triangle that 2 or 3 points make. Otherwise the vertex stands alone, at
/// `elsewhere`.
MeshAction new_vertex(const Mesh& mesh, std::span<const PointIndex> among, Vec3 elsewhere);

/// The triangle is wound like a neighbour, or else to face `eye`.
MeshAction new_triangle(const Mesh& mesh, std::array<PointIndex, 3> corners, Vec3 eye);

/// A skipped action, aimed at `choice` instead. `mesh` is the mesh just before that action. May
/// throw a Refusal.
MeshAction retargeted(MeshAction action, const Mesh& mesh, MeshChoice choice);

} // namespace lintel::edit
