// Runs the shading passes over one row. Highway compiles this file once for each instruction set.
#include "render/shade/shade.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/shade/shade.cpp"
#include <hwy/foreach_target.h>

#include "render/shade/decals-inl.hpp"
#include "render/shade/filtered-inl.hpp"
#include "render/shade/gbuffer-inl.hpp"
#include "render/shade/magnified-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {
namespace {

HWY_NOINLINE void fog_span(const RowState row, const Surface& surface, Pixel* pixels, PixelRun span,
                           int width) {
    const Ramp w(surface.w, row.y);
    const FogBlend fog = surface.fog;
    const auto blend = [&](const auto& fogged_at) LINTEL_INLINE_LAMBDA {
        int x = span.from;
        for (; x + lanes <= span.to; x += lanes) {
            hn::StoreU(fogged_at(hn::LoadU(words, pixels + x), x), words, pixels + x);
        }
        if (x < span.to) {
            const Words plain = load_within(pixels, x, width);
            store_within(
                hn::IfThenElse(hn::FirstN(words, slot(span.to - x)), fogged_at(plain, x), plain),
                words, pixels, x, width);
        }
    };
    const auto through_at = [&](int x) LINTEL_INLINE_LAMBDA {
        return hn::BitCast(words, rounded(through_fog(ramp_at(w, centres_from(row, x)), fog)));
    };
    // Fog thickens one way along a span, so if the ends agree then all of it does.
    const Words through = all(hn::GetLane(through_at(span.from)));
    if (hn::GetLane(through) == hn::GetLane(through_at(span.to - 1))) {
        const Words haze = scaled(all(fog.fog_color), all(256U) - through);
        blend([&](Words color, int /*x*/)
                  LINTEL_INLINE_LAMBDA { return scaled(color, through) + haze; });
    } else {
        blend([&](Words color, int x)
                  LINTEL_INLINE_LAMBDA { return fogged(color, through_at(x), fog.fog_color); });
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
    if (row.albedo != nullptr) {
        apply_gbuffer_row(row, job);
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
    const bool is_filtered = row.is_smooth && row.shows_materials;
    for (const RowSpan* span = first; span != end; ++span) {
        const Surface& surface = *span->surface;
        if (has_light_buffer && !row.shows_materials) {
            map_nothing(state, span->x, span[1].x);
            continue;
        }
        has_fog = has_fog || surface.fog.is_fogged;
        if (is_filtered) {
            continue;
        }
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

    Pixel* const lit = has_light_buffer || row.may_overrun ? row.color : buffers.pixels();
    const FetchJob job{row.shows_materials ? row.texels : &blank_color, row.red_blue, row.green,
                       lit, width};
    Pixel* const fetched = has_light_buffer ? buffers.pixels() : lit;
    if (is_filtered) {
        filter_row<has_light_buffer>(row, state, fetched);
    } else {
        fetch_row<has_light_buffer>(job.texels, state, plan, width, fetched);
    }
    if constexpr (has_light_buffer) {
        row.shows_materials ? light_row<true>(job, buffers.pixels())
                            : light_row<false>(job, buffers.pixels());
    }
    if (row.shows_materials) {
        composite_row<has_light_buffer>(row, state, job);
    }
    if (has_fog) {
        for (const RowSpan* span = first; span != end; ++span) {
            if (span->surface->fog.is_fogged) {
                fog_span(state, *span->surface, lit, {span->x, span[1].x}, width);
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
