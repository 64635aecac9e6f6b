// What a sector file says about material parameters and water. docs/surfaces.md describes each key.
#pragma once

#include "common/appearance.hpp"
#include "core/color.hpp"
#include "core/vec.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel {

constexpr Range relief_range{-8, 8};
constexpr Range shine_range{0, 4};
constexpr Range gloss_range{4, 4096};
constexpr Range clarity_range{1, 65536};
constexpr Range ripples_range{0, 4};
constexpr Range waves_range{0, 32};
constexpr std::size_t max_shader_settings = 4;

/// A material's parameters: normal map, specular, reflection, emissive and shaders.
struct MapMaterialParameters {
    std::string normal;           ///< A material, as are `cube` and `sphere`.
    std::optional<double> relief; ///< Multiplies the normal map, or else makes one.
    double shine = 0;
    double gloss = 48;
    std::vector<std::string> cube; ///< One with all the faces, or one for each.
    std::string sphere;
    std::string capture; ///< The marker that a cube map is drawn from.
    double reflect = 0.5;
    Filter filter = Filter::nearest;
    bool glows = false;
    std::string shader;
    std::string vertex_shader;
    std::vector<double> settings;

    friend bool operator==(const MapMaterialParameters&, const MapMaterialParameters&) = default;

    [[nodiscard]] int environments() const {
        return (cube.empty() ? 0 : 1) + (sphere.empty() ? 0 : 1) + (capture.empty() ? 0 : 1);
    }
};

/// The parameters of a built-in material. A material with it as its base inherits them.
inline MapMaterialParameters builtin_parameters(std::string_view name) {
    if (name == "chrome") {
        return {.shine = 1, .gloss = 200, .sphere = "studio", .reflect = 0.85};
    }
    if (name == "crystal") {
        return {.shine = 1.5, .gloss = 300, .sphere = "studio", .reflect = 0.1};
    }
    if (name == "plasma") {
        return {.glows = true, .shader = "plasma"};
    }
    return {.vertex_shader = name == "banner" ? "flag" : ""};
}

} // namespace lintel
