// A format-independent description of an imported model's material.
#pragma once

#include "asset/materials.hpp"
#include "asset/models/builder.hpp"

namespace lintel {

using ImagePtr = std::shared_ptr<const Image>;

struct ModelTexture {
    ImagePtr image; ///< Null if there is none.
    Wrap across = Wrap::repeat;
    Wrap down = Wrap::repeat;
    std::size_t uv_set = 0;
    Affine transform; ///< Of u and v, as x and y, from the image's top left.
};

enum class AlphaMode : std::uint8_t {
    by_texels, ///< Unspecified: inferred from the texels, as for a map's own images.
    ignore,
    mask,
    blend
};

/// Colours are linear light, and images are sRGB.
struct ModelMaterial {
    std::string name;
    ModelTexture base;
    Vec3 color{1, 1, 1};
    double alpha = 1;
    AlphaMode alpha_mode = AlphaMode::by_texels;
    double cutoff = 0.5;

    std::array<ModelTexture, texture_slots> textures;
    Vec3 emissive;
    double relief = 1;
    double occlusion_strength = 1;
    double roughness = 0.6;
    bool is_two_sided = false;
    bool is_unlit = false;

    ModelTexture& operator[](TextureSlot which) { return textures[slot(which)]; }
    const ModelTexture& operator[](TextureSlot which) const { return textures[slot(which)]; }

    /// The texture whose UVs are stored in the vertex. The others' are offsets from them.
    [[nodiscard]] const ModelTexture& main_texture() const;
};

/// Sets the corner's coordinates for each texture. `uv_in(set)` gives those that the file has.
void set_uvs(Corner& corner, const ModelMaterial& material, FunctionRef<Vec2(std::size_t)> uv_in);

/// What a vertex's alpha, from 0 to 1, becomes in VertexExtras.
float vertex_alpha_of(const ModelMaterial& material, float alpha);

/// The material's name in mesh edits. An unnamed material is named by its mean colour, which is
/// more stable than its index in the file.
std::string name_of(const ModelMaterial& material);

/// Nothing if its textures would pass max_texels. Equal textures are kept only once.
std::optional<MaterialIndex> add_material(const ModelMaterial& material, bool has_vertex_alpha,
                                          const std::string& key, Materials& materials);

/// Converts an sRGB colour to linear light, first rounding it to bytes.
Vec3 linear_color_of(Vec3 encoded);

/// Makes the base colour as opaque as `opacity`: by its alpha or, if it has none, its brightness.
void apply_opacity_map(ModelMaterial& material, const ModelTexture& opacity);

/// Converts a height map to a normal map, and returns a normal map unchanged. In the bump slot
/// Blender writes normal maps, and other programs write heights.
ImagePtr normal_map_of_bumps(const ImagePtr& bumps);

/// Escapes a name so that a mesh edit file can hold it, whatever its bytes.
std::string spelt_out(std::string_view name);

} // namespace lintel
