// Runs a vertex shader over a mesh's vertices.
#pragma once

#include "asset/material_parameters.hpp"
#include "asset/models/model.hpp"

#include <span>

namespace lintel {

/// How far a vertex shader may move a vertex, as a fraction of its model's diagonal.
constexpr double most_displacement = 0.25;

/// Returns a part's vertices one by one, after the material's vertex shader.
class Displacer {
public:
    /// `parameters` must have a vertex shader.
    Displacer(std::span<const MeshVertex> vertices, const MaterialParameters& parameters,
              double seconds);

    /// Must be called with consecutive indices, from 0.
    MeshVertex at(std::size_t index);

private:
    std::span<const MeshVertex> vertices_;
    VertexShader shader_;
    VertexBlock block_;
};

/// Sets `points` to where the part's vertices are in its model's frame. `displacement` may be null.
void pose_part(const MeshPart& part, const MorphedVertices& morphed, std::span<const Affine> pose,
               const MaterialParameters* displacement, double seconds, std::vector<Vec3>& points);

} // namespace lintel
