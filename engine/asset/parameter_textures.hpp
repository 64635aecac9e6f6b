// Builds the textures that material parameters use: normal maps and cube maps.
#pragma once

#include "asset/image.hpp"

#include <optional>
#include <span>
#include <string>

namespace lintel {

constexpr int max_cube_side = 2048;

/// A normal map from a tiling height field, given in texels, by rows. Red is right and green up.
Image normals_of(std::span<const double> heights, int width, int height);

/// A normal map that treats the picture's brightness as height.
Image normals_of(const Image& picture);

/// Upscales the picture (nearest neighbour) to its normal map's resolution, so that one mip level
/// serves both. Returns the scale factor.
int refine(Image& picture, const Image& normals);

/// A cube map in the layout of Environment::cube, from six faces, or from a strip or a cross of
/// them. On failure, sets `cause`.
std::optional<Image> cube_of(std::span<const Image> pictures, std::string& cause);

} // namespace lintel
