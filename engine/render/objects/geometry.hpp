// Turns meshes, sprites and grates into screen-space primitives.
#pragma once

#include "render/objects/object_list.hpp"

namespace lintel {

/// From the upright eye's frame to that of a ClipVertex.
Affine camera_of(const Lens& lens);

class Geometry {
public:
    /// `normals` is optional, and gets one entry for each primitive. So does `varyings`, up to the
    /// last primitive that has any.
    Geometry(const Scene& scene, const Lens& lens, std::vector<PrimitiveNormals>* normals,
             std::vector<PrimitiveVaryings>& varyings);

    void add(const DrawJob& job, std::int32_t number, std::span<const Affine> pose,
             std::vector<Primitive>& primitives) const;

private:
    void add_part(const DrawJob& job, std::int32_t number, std::span<const Affine> pose,
                  std::vector<Primitive>& primitives) const;

    /// Morphs, displaces, skins and projects each vertex of the job's part.
    void project_vertices(const DrawJob& job, std::span<const Affine> pose,
                          std::span<ClipVertex> corners) const;

    /// Converts a direction in ClipVertex space to a unit normal in camera space.
    [[nodiscard]] Floats3 unit_normal(Floats3 seen) const;

    const Scene& scene_;
    Affine camera_;
    PrimitiveSetup setup_;
    bool has_normals_;
    std::vector<PrimitiveVaryings>& varyings_;
    std::array<float, 2> per_focal_;
};

} // namespace lintel
