// Reads one material of an OBJ's library.
#pragma once

#include "asset/import/model_import.hpp"
#include "asset/import/obj_statements.hpp"

namespace lintel {

bool names_a_texture(const ObjStatement& statement);

/// The file that a texture statement names, without options and quotes.
std::string file_named_by(const ObjStatement& statement);

/// Parses the lines that follow a newmtl. With no lines, the material is the default grey.
ModelMaterial read_mtl_material(std::span<const std::string> lines, ModelImport& job);

} // namespace lintel
