// Reads an OBJ's material libraries, and tidies the rest of it for Assimp.
#pragma once

#include "asset/import/model_import.hpp"

namespace lintel {

struct ObjText {
    /// By name: the OBJ, without what Assimp misreads, and libraries that only name the materials.
    std::map<std::string, std::string> files;

    /// By name: the statements of each material.
    std::map<std::string, std::vector<std::string>> materials;

    bool has_faces = false;
};

ObjText read_obj_text(std::string_view bytes, ModelImport& job);

/// The default, grey material if the libraries have none of that name.
ModelMaterial material_of_mtl(const ObjText& text, const std::string& name, ModelImport& job);

} // namespace lintel
