// Adds a glTF primitive's triangles to the model.
#pragma once

#include "asset/import/gltf/gltf_primitive.hpp"

namespace lintel {

/// A primitive, as one node uses it.
struct PrimitiveUse {
    const Json& from;
    const GltfPrimitive& primitive;
    const ModelMaterial& material;
    bool has_vertex_alpha = false;
    std::span<const std::uint16_t> joints; ///< The model's, for each of its skin's. Empty for none.
    MorphTargets* morph = nullptr;         ///< To add rows to, if it has targets.
};

/// Whether its vertex colours have an alpha that the material heeds.
bool has_vertex_alpha(const GltfPrimitive& primitive, const ModelMaterial& material);

/// After ModelImport::begin_mesh().
void add_triangles(const PrimitiveUse& use, GltfFile& file);

} // namespace lintel
