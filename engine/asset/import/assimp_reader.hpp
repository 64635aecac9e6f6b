// Reads OBJ, FBX, DirectX and glTF 1 models.
#pragma once

#include "asset/import/model_import.hpp"
#include "map/map.hpp"

namespace lintel {

/// `bytes` are the model's own file, and `up` is what the map says of it.
void read_with_assimp(std::string bytes, UpAxis up, ModelImport& job);

} // namespace lintel
