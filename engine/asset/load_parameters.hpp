// Builds a material's parameters (normal map, specular, reflection, shaders) from its map
// definition.
#pragma once

#include "asset/materials.hpp"
#include "asset/picture.hpp"
#include "core/function_ref.hpp"
#include "core/report.hpp"
#include "map/map.hpp"

namespace lintel {

/// The face size, in pixels, of a cube map that is captured by rendering the level.
constexpr int capture_side = 256;

/// The definition of a built-in material: its parameters, frames and pressed state.
MapMaterial stock_definition(std::string_view name);

struct ParametersJob {
    const Map& map;
    const std::string& name;
    const MapMaterial& material;
    FunctionRef<std::optional<Picture>(const std::string& name)> find; ///< It reports failure.
    const Report& report;
};

/// Sets `parameters` unless the material is plain, and returns false after an error. Adds the
/// textures that they need to `materials`, and may upscale `picture` to match its normal map.
bool load_parameters(const ParametersJob& job, Picture& picture, Materials& materials,
                     std::optional<MaterialParameters>& parameters);

} // namespace lintel
