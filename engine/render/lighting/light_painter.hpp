// Lights one band: first its spans, before they are shaded, and then its objects, once painted.
#pragma once

#include "render/lighting/light_kernels.hpp"
#include "render/material/material_pass.hpp"

namespace lintel {

/// One thread's working memory.
class LightPainter {
public:
    explicit LightPainter(InstructionSet set)
        : kernels_(light_kernels(set)), materials_(material_kernels(set)),
          raster_(raster_kernels(set)) {}

    /// Makes room, so that painting need not allocate.
    void reserve(const LightPlan& plan, int width, std::size_t edges_in_a_band);

    void poison_scratch(std::uint64_t seed);

    /// Call it before each band.
    void work_as(LightWorker& worker) { worker_ = &worker; }

    /// The band's top must be set.
    void light_surfaces(const LightPlan& plan, Band& band, int bin, const BandSpans& rows);

    /// Samples the lightmaps for this row, if light_surfaces() has left that until now. Returns the
    /// row of the light buffer that holds its light, which lasts until the next call.
    int fill_light_row(int row);

    void light_nodes(NodeTask task, const Runs& runs, unsigned rows) const {
        task.worker = worker_;
        kernels_.light_nodes(task, runs, rows);
    }

    void light_objects(const ObjectList& objects);

    /// Replaces a plain fill for a draw instance that uses the G-buffer. Opaque primitives are lit
    /// later, by light_objects(). Translucent ones must come after that, and are lit and blended at
    /// once.
    void fill_gbuffer(const ObjectList& objects, const Primitive& primitive, const Runs& runs,
                      RasterState state);

private:
    void run_material_pass(const Patch& patch);
    [[nodiscard]] MaterialPass material_pass_of(const Primitive& primitive, const DrawJob& job,
                                                const PrimitiveNormals& normals) const;

    LightKernels kernels_;
    MaterialKernels materials_;
    RasterKernels raster_;
    LightScratch scratch_;
    LightWorker* worker_ = nullptr;
    LightTask task_;
    const BandSpans* rows_ = nullptr;
    Patches patches_;
    std::vector<float> kept_inverse_depth_; ///< Saved from under a translucent primitive.
};

} // namespace lintel
