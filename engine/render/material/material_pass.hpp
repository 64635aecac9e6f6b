// A coat is a finish, run over the pixels of one flat surface or one facet. It leaves their albedo,
// glow, polish and normals in the band, for the lights.
#pragma once

#include "core/affine.hpp"
#include "raster/raster.hpp"
#include "render/frame/scene.hpp"
#include "render/frame/screen_form.hpp"
#include "render/frame/surface.hpp"

namespace lintel {

/// Marks the pixels that a facet has just won, until they are coated.
constexpr std::uint32_t owner_to_be = 0xffffffffU;

struct MaterialPass {
    const Scene* scene = nullptr;
    const MaterialParameters* parameters =
        nullptr; ///< Null for a plain material that must be coated all the same.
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
    /// The band's normals are then how far the surface's lean from its plane's.
    void (*surface)(const MaterialPass&, const Surface&, const Runs&, Band&, SurfaceBlock&);

    /// Takes the pixels that owner_to_be has, and gives them to `owner`.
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
