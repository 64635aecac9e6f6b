// Collects the rasteriser's kernels. Highway compiles this file once for each instruction set.
#include "raster/raster.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/raster.cpp"
#include <hwy/foreach_target.h>

#include "raster/paint-inl.hpp"
#include "raster/scan-inl.hpp"
#include "raster/splat-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {
namespace {

void fill(const Primitive& primitive, const Runs& runs, const DrawState& draw_state,
          const RasterState& state, Band& band) {
    const bool counts =
        state.on_depth_fail == CountOp::increment || state.on_depth_fail == CountOp::decrement;
    if (counts &&
        state == RasterState{.output = Output::nothing, .on_depth_fail = state.on_depth_fail}) {
        count_hidden(primitive, runs, state.on_depth_fail == CountOp::increment ? 1U : ~0U, band);
    } else if (state.output != Output::color) {
        mark(primitive, runs, state, band);
    } else if (draw_state.coverage == Coverage::translucent ||
               (state.normals == nullptr && state.light_nodes == nullptr)) {
        paint<Lit::plainly>(primitive, runs, draw_state, state, band);
    } else if (state.normals == nullptr) {
        paint<Lit::by_nodes>(primitive, runs, draw_state, state, band);
    } else {
        paint<Lit::later>(primitive, runs, draw_state, state, band);
    }
}

} // namespace
} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lintel {

HWY_EXPORT(scan_primitive);
HWY_EXPORT(widen_to_primitive);
HWY_EXPORT(fill);
HWY_EXPORT(draw_splats);

RasterKernels raster_kernels(InstructionSet set) {
    return {HWY_DISPATCH_TABLE(scan_primitive)[dispatch_slot(set)],
            HWY_DISPATCH_TABLE(widen_to_primitive)[dispatch_slot(set)],
            HWY_DISPATCH_TABLE(fill)[dispatch_slot(set)],
            HWY_DISPATCH_TABLE(draw_splats)[dispatch_slot(set)]};
}

void Band::resize(int pixels_across, bool is_lit, bool has_water) {
    width = pixels_across;
    left = static_cast<float>(1 - width) / 2;
    stride = slot((width / max_lanes + 2) * max_lanes);
    const std::size_t size = std::max(view.size(), stride * band_rows);
    for (AlignedVector<std::uint32_t>* const plane : {&view, &count}) {
        plane->resize(size);
    }
    for (AlignedVector<float>* const plane : {&inverse_depth, &near_bound, &far_bound}) {
        plane->resize(size);
    }
    if (is_lit) {
        for (AlignedVector<std::uint32_t>* const plane :
             {&owner, &normal, &albedo, &emissive, &specular, &projected}) {
            plane->resize(size);
        }
        for (AlignedVector<std::uint32_t>& plane : nodes.planes) {
            plane.resize(size);
        }
        nodes.x.resize(size);
        nodes.y.resize(size);
        light.resize(2 * size + 2 * slot(max_lanes));
    }
    if (has_water) {
        wave_inverse_depth.resize(inverse_depth.size());
    }
}

} // namespace lintel
#endif
