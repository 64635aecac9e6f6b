// The material pass evaluates a material over the pixels of one flat surface or one primitive. It
// writes albedo, emissive, specular and normal values to the band's G-buffer, for the lights.
#pragma once

#include "core/affine.hpp"
#include "raster/raster.hpp"
#include "render/frame/scene.hpp"
#include "render/frame/screen_form.hpp"
#include "render/frame/surface.hpp"

namespace lintel {

/// Marks the pixels where a primitive has just passed the depth test, until its material pass.
constexpr std::uint32_t pending_owner = 0xffffffffU;

struct MaterialPass {
    const Scene* scene = nullptr;
    const MaterialParameters* parameters =
        nullptr; ///< Null for a plain material that needs the material pass all the same.
    const Mipmap* mipmaps = nullptr;
    Coverage coverage = Coverage::solid;
    bool glows = false;
    FocalLength focal;
    Affine to_own; ///< From the camera's space to the one that shaders see.
    Gradient w;
    Gradient u;
    Gradient v;
    const PrimitiveNormals* normals = nullptr; ///< Null where the plane's own will do.
    bool recolors = true;                      ///< If not, the albedo is left as it is.
    Sampler sampler;
    const PrimitiveVaryings* varyings = nullptr; ///< Optional.
};

struct MaterialKernels {
    /// Writes the G-buffer's normals as offsets from the plane's normal.
    void (*surface)(const MaterialPass&, const Surface&, const Runs&, Band&, SurfaceBlock&);

    /// Shades the pixels marked pending_owner, and gives them to `owner`.
    void (*primitive)(const MaterialPass&, const Primitive&, std::uint32_t owner, const Runs&,
                      Band&, SurfaceBlock&);
};

MaterialKernels material_kernels(InstructionSet set);

/// From the upright eye's frame to the one that shaders see, for the surfaces of a sector. `eye`
/// places the viewer in it.
Affine own_frame_of(const Sector& sector, const Transform& eye);

inline Float3 float3_of(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

} // namespace lintel
