// Reads a material that Assimp has parsed.
#pragma once

#include "asset/import/model_import.hpp"

#include <assimp/scene.h>

namespace lintel {

ModelMaterial read_assimp_material(const aiScene& scene, const aiMaterial& from, ModelImport& job);

} // namespace lintel
