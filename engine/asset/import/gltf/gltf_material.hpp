// Reads a glTF material.
#pragma once

#include "asset/import/gltf/gltf_file.hpp"

namespace lintel {

/// Returns glTF's default material if `from` is absent.
ModelMaterial read_gltf_material(const Json& from, GltfFile& file);

} // namespace lintel
