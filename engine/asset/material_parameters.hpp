// A material's parameters beyond its base texture: normal map, specular, emissive, reflection and
// shaders.
#pragma once

#include "core/ids.hpp"
#include "lintel/shader.hpp"

#include <array>
#include <optional>
#include <string>

namespace lintel {

enum class Environment : std::uint8_t {
    none,
    cube,  ///< Square faces, one under another: east, west, up, down, north and south.
    sphere ///< A sphere map: a mirror ball, seen from the south.
};

struct MaterialParameters {
    std::optional<MaterialIndex> normals; ///< Normal map. Alpha scales the specular.
    float relief = 1;
    float shine = 0;
    float gloss = 4;

    // Only an imported model's materials have these.
    std::optional<MaterialIndex> emissive;  ///< Emissive map, added after lighting.
    std::optional<MaterialIndex> occlusion; ///< Its alpha multiplies the ambient light.

    Environment environment = Environment::none;
    MaterialIndex surroundings{};
    float reflect = 0;
    std::string capture; ///< The marker that the cube map is rendered from, if any.

    bool is_smooth = false;
    bool glows = false;

    std::string shader_name;
    std::string vertex_shader_name;
    SurfaceShader shader = nullptr; ///< Null while no shader has that name.
    VertexShader vertex_shader = nullptr;
    std::array<float, 4> settings{};
    int line = 0; ///< In the map file, for messages.

    /// Whether the parameters change the surface's colour, and not only how it is lit.
    [[nodiscard]] bool recolors() const {
        return environment != Environment::none || is_smooth || glows || shader != nullptr ||
               emissive;
    }

    [[nodiscard]] bool only_shines() const { return !normals && !occlusion && !recolors(); }

    /// Whether the parameters affect pixels, and not only vertices.
    [[nodiscard]] bool needs_material_pass() const {
        return normals || occlusion || shine > 0 || recolors();
    }
};

/// Whether lighting varies per pixel, by more than the surface's plane explains.
inline bool is_lit_per_pixel(const MaterialParameters* parameters) {
    return parameters != nullptr && !parameters->glows &&
           (parameters->normals || parameters->shine > 0 || parameters->shader != nullptr);
}

} // namespace lintel
