// Runs the shading passes over one row. Highway compiles this file once for each instruction set.
#include "render/shade/shade.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/shade/shade.cpp"
#include <hwy/foreach_target.h>

#include "render/shade/decals-inl.hpp"
#include "render/shade/gbuffer-inl.hpp"
#include "render/shade/magnified-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {
namespace {

/// `pixels` has spare room.
HWY_INLINE void fog_span(const RowState& row, const Surface& surface, Pixel* pixels, int first,
                         int end) {
    const Ramp w(surface.w, row.y);
    const FogBlend fog = surface.fog;
    Floats x = centres_from(row, first);
    for (int i = first; i < end; i += lanes) {
        const Words plain = hn::LoadU(words, pixels + i);
        const auto in_span = hn::FirstN(words, slot(std::min(end - i, lanes)));
        hn::StoreU(hn::IfThenElse(in_span, fogged(plain, ramp_at(w, x), fog), plain), words,
                   pixels + i);
        x = x + all(float{lanes});
    }
}

/// 1 / depth, or 0 where there is no plane. It overruns the span, as the first pass does.
HWY_INLINE void write_inverse_depth(const RowState& row, const Surface& surface,
                                    float* inverse_depth, int first, int end) {
    const bool is_plane = surface.kind == SurfaceKind::plane;
    const Ramp w(surface.inverse_depth, row.y);
    const Floats least = all(is_plane ? least_inverse_depth : 0);
    Floats x = centres_from(row, first);
    for (int i = first; i < end; i += lanes) {
        hn::StoreU(hn::Max(ramp_at(w, x), least), floats, inverse_depth + i);
        x = x + all(float{lanes});
    }
}

template <bool has_light_buffer>
HWY_INLINE void composite_row(const Row& row, const RowState& state, const FetchJob& job) {
    if (row.albedo != nullptr || row.is_smooth) {
        apply_gbuffer_row(row, state, job);
    }
    if (!row.decals_near.empty()) {
        blend_decals<has_light_buffer>(row, state, job);
    }
    if (row.projected_runs.from < row.projected_runs.to) {
        paint_row(row.projected, row.projected_runs, job);
    }
}

template <bool has_light_buffer>
HWY_NOINLINE void shade(const Row& row, RowBuffers& buffers) {
    const int width = row.spans.back().x;
    const RowState state{row.y, static_cast<float>(1 - width) / 2, buffers.indices(),
                         buffers.lights()};
    RowPlan plan = buffers.plan();
    const RowSpan* const first = row.spans.data();
    const RowSpan* const end = &row.spans.back();

    PlaneMapper<has_light_buffer> planes(state, plan);
    bool has_fog = false;
    for (const RowSpan* span = first; span != end; ++span) {
        const Surface& surface = *span->surface;
        if (has_light_buffer && !row.shows_materials) {
            map_nothing(state, span->x, span[1].x);
            continue;
        }
        has_fog = has_fog || surface.fog.is_fogged;
        if (HWY_LIKELY(surface.kind == SurfaceKind::plane &&
                       !(has_light_buffer && surface.is_recolored))) {
            planes.add(surface, {span->x, span[1].x});
        } else if (surface.kind == SurfaceKind::sky) {
            map_sky_span(state, surface, span->x, span[1].x, buffers.pixels());
        } else {
            map_nothing(state, span->x, span[1].x);
        }
    }

    planes.flush();

    Pixel* const lit =
        has_fog || !(has_light_buffer || row.may_overrun) ? buffers.pixels() : row.color;
    const FetchJob job{row.shows_materials ? row.texels : &blank_color, row.red_blue, row.green,
                       lit, width};
    fetch_row<has_light_buffer>(job.texels, state, plan, width,
                                has_light_buffer ? buffers.pixels() : lit);
    if constexpr (has_light_buffer) {
        light_row(job, buffers.pixels());
    }
    if (row.shows_materials) {
        composite_row<has_light_buffer>(row, state, job);
    }
    if (has_fog) {
        for (const RowSpan* span = first; span != end; ++span) {
            if (span->surface->fog.is_fogged) {
                fog_span(state, *span->surface, lit, span->x, span[1].x);
            }
        }
    }
    if (lit != row.color) {
        std::copy_n(lit, width, row.color);
    }

    for (const RowSpan* span = first; span != end && span->x < row.inverse_depth_to; ++span) {
        write_inverse_depth(state, *span->surface, row.inverse_depth,
                            std::max(span->x, row.inverse_depth_from),
                            std::min(span[1].x, row.inverse_depth_to));
    }
}

void shade_row(const Row& row, RowBuffers& buffers) {
    row.green != nullptr ? shade<true>(row, buffers) : shade<false>(row, buffers);
}

} // namespace
} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lintel {

HWY_EXPORT(shade_row);

ShadeKernel shade_kernel(InstructionSet set) {
    return HWY_DISPATCH_TABLE(shade_row)[dispatch_slot(set)];
}

void RowBuffers::resize(int width) {
    constexpr int spare_blocks = 5;
    stride_ = slot(width / max_lanes + spare_blocks) * max_lanes;
    values_.resize(std::max(values_.size(), arrays * stride_));
    listed_.resize(std::max(listed_.size(), slot(width / shortest_listed) + 1));
}

} // namespace lintel
#endif
