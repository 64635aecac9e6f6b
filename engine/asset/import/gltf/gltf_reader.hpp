// Reads glTF 2 models, as JSON or as GLB.
#pragma once

#include "asset/import/model_import.hpp"

namespace lintel {

/// False, with nothing done, if the file is glTF 1.
bool read_gltf_2(std::string_view bytes, ModelImport& job);

} // namespace lintel
