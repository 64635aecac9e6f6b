// Cuts a model's triangles by outlines.
#pragma once

#include "asset/models/builder.hpp"

namespace lintel {

/// A triangle as it is posed, and then placed. `vertices` stand for the part's own.
std::vector<Corner> corners_of(const MeshPart& part, std::span<const MeshVertex> vertices,
                               const MeshTriangle& triangle, std::span<const Affine> pose,
                               const Affine& placement = {});

/// Adds to `result`, as plain parts, what the model at rest has inside the convex `pieces`, which
/// are in x and z.
void add_cut(const Model& model, std::span<const Outline> pieces, Model& result);

} // namespace lintel
