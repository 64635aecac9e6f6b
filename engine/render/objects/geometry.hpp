// Turns meshes, sprites and grates into screen-space primitives.
#pragma once

#include "render/objects/object_list.hpp"
#include "world/billboards.hpp"

namespace lintel {

/// From the upright eye's frame to that of a ClipVertex.
Affine camera_of(const Lens& lens);

class Geometry {
public:
    Geometry(const Scene& scene, const Lens& lens, Batch& batch, const LightScene& light_scene,
             LightWorker& worker);

    /// Adds the job's primitives to the batch, and decides how the job is lit.
    void add(DrawJob& job, std::int32_t number, std::span<const Affine> pose) const;

private:
    void add_part(DrawJob& job, std::int32_t number, std::span<const Affine> pose) const;
    void add_billboard(const DrawJob& job, std::int32_t number) const;
    void add_billboard(const DrawJob& job, std::int32_t number, const Billboard& billboard,
                       bool is_grate) const;

    /// Gives the primitives from `first` on the grids that the batch's requests ask for. False if
    /// lighting their pixels would cost less.
    bool add_grids(DrawJob& job, const ObjectLights& lights, std::span<const Affine> pose,
                   std::span<const ClipVertex> corners, std::size_t first) const;

    /// Morphs, displaces, skins and projects each vertex of the job's part.
    void project_vertices(const DrawJob& job, std::span<const Affine> pose, bool has_normals,
                          std::span<ClipVertex> corners) const;

    /// Converts a direction in ClipVertex space to a unit normal in camera space.
    [[nodiscard]] Floats3 unit_normal(Floats3 seen) const;

    const Scene& scene_;
    Affine camera_;
    PrimitiveSetup setup_;
    Batch& batch_;
    const LightScene& light_scene_;
    LightWorker& worker_;
    std::array<float, 2> per_focal_;
};

} // namespace lintel
