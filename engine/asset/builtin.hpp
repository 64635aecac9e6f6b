// The built-in procedural textures and skies, which every map can use without files.
#pragma once

#include "asset/image.hpp"

namespace lintel {

constexpr double builtin_repeat = 128; ///< In map units.
constexpr double builtin_texel_size = 0.5;

/// Stands in for a Doom texture that no WAD has.
constexpr std::string_view placeholder_material = "missing";

std::vector<std::string_view> builtin_names();

/// Paints a material or a sky, or gives nothing for an unknown name.
std::optional<Image> builtin_image(std::string_view name);

/// The normal map of a material that is painted from heights.
std::optional<Image> builtin_normals(std::string_view name);

} // namespace lintel
