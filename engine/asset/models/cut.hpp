// Clips a model's triangles to 2D outlines.
#pragma once

#include "asset/models/builder.hpp"

namespace lintel {

/// A triangle's corners after `pose` and then `placement`. `vertices` replace the part's own.
std::vector<Corner> corners_of(const MeshPart& part, std::span<const MeshVertex> vertices,
                               const MeshTriangle& triangle, std::span<const Affine> pose,
                               const Affine& placement = {});

/// Clips the model, in its rest pose, to the convex `pieces` (in x and z), and adds what is inside
/// to `result` as plain parts.
void add_cut(const Model& model, std::span<const Outline> pieces, Model& result);

} // namespace lintel
