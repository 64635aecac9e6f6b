// Makes a material's finish from what a map says of it.
#pragma once

#include "asset/materials.hpp"
#include "asset/picture.hpp"
#include "core/function_ref.hpp"
#include "core/report.hpp"
#include "map/map.hpp"

namespace lintel {

/// The side of each face of a cube map that is drawn in the level.
constexpr int capture_side = 256;

/// What a built-in material has besides its picture.
MapMaterial stock_definition(std::string_view name);

struct ParametersJob {
    const Map& map;
    const std::string& name;
    const MapMaterial& material;
    FunctionRef<std::optional<Picture>(const std::string& name)> find; ///< It reports failure.
    const Report& report;
};

/// Sets `parameters` unless the material is plain, and gives false after an error. It adds the pictures
/// that it needs to `materials`, and may make the material's own finer.
bool load_parameters(const ParametersJob& job, Picture& picture, Materials& materials,
                 std::optional<MaterialParameters>& parameters);

} // namespace lintel
