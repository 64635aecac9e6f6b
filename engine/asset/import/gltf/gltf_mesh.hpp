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
    std::span<const std::uint16_t> joints; ///< Skin joint to model joint. Empty if unskinned.
    MorphTargets* morph = nullptr;         ///< To add rows to, if it has targets.
};

/// Whether the primitive's vertex colours have an alpha that the material uses.
bool has_vertex_alpha(const GltfPrimitive& primitive, const ModelMaterial& material);

/// Call this after ModelImport::begin_mesh().
void add_triangles(const PrimitiveUse& use, GltfFile& file);

} // namespace lintel
