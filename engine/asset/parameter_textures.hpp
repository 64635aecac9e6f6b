// The pictures that finishes are made of: normal maps and cube maps.
#pragma once

#include "asset/image.hpp"

#include <optional>
#include <span>
#include <string>

namespace lintel {

constexpr int max_cube_side = 2048;

/// Red is rightward and green upward. The heights are in texels, by rows, and tile.
Image normals_of(std::span<const double> heights, int width, int height);

/// Takes what is bright to stand out.
Image normals_of(const Image& picture);

/// Repeats the picture's texels until it is as fine as its normal map, so that one choice of mipmap
/// serves both. Gives how many now stand for one, each way.
int refine(Image& picture, const Image& normals);

/// As Environment::cube has it, from six faces, or from a strip or a cross of them. On failure,
/// sets `cause`.
std::optional<Image> cube_of(std::span<const Image> pictures, std::string& cause);

} // namespace lintel
