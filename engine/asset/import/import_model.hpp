// Reads glTF, OBJ, FBX and DirectX models.
#pragma once

#include "asset/materials.hpp"
#include "map/map.hpp"

#include <filesystem>

namespace lintel {

constexpr std::array<std::string_view, 5> model_extensions{".gltf", ".glb", ".obj", ".fbx", ".x"};

bool is_model_path(const std::filesystem::path& path);

/// Why a measured model cannot be used; empty if it can.
std::string_view fault_of(const Model& model);

/// Adds its textures to `materials`. A texture that cannot be read is a warning.
std::optional<Model> import_model(const std::filesystem::path& path, const MapModel& settings,
                                  Materials& materials, const Report& report);

} // namespace lintel
