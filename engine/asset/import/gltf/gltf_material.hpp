// Reads a glTF material.
#pragma once

#include "asset/import/gltf/gltf_file.hpp"

namespace lintel {

/// The default one if `from` is not there.
ModelMaterial read_gltf_material(const Json& from, GltfFile& file);

} // namespace lintel
