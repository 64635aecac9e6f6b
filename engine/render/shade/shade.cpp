// Runs the shading passes over one row. Highway compiles this file once for each instruction set.
#include "render/shade/shade.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/shade/shade.cpp"
#include <hwy/foreach_target.h>

#include "render/shade/columns-inl.hpp"
#include "render/shade/decals-inl.hpp"
#include "render/shade/filtered-inl.hpp"
#include "render/shade/gbuffer-inl.hpp"
#include "render/shade/grazed-inl.hpp"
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
    const auto through_at = [&](Floats x) LINTEL_INLINE_LAMBDA {
        return hn::BitCast(words, through_fog(ramp_at(w, x), fog) + all(rounding_bias));
    };
    if (w.per_x == 0) {
        const Words through = through_at(all(0.0F));
        blend([&](Words color, int /*x*/)
                  LINTEL_INLINE_LAMBDA { return fogged(color, through, fog); });
    } else {
        blend([&](Words color, int x) LINTEL_INLINE_LAMBDA {
            return fogged(color, through_at(centres_from(row, x)), fog);
        });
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

HWY_INLINE void light_and_composite(const Row& row, const RowState& state, const FetchJob& job) {
    if (!row.decals_near.empty()) {
        blend_decals<DecalLight::later>(row, state, job);
    }
    light_row<true>(job);
    if (row.albedo != nullptr) {
        apply_gbuffer_row(row, job);
        blend_decals<DecalLight::of_gbuffer>(row, state, job);
    }
    if (row.projected_runs.from < row.projected_runs.to) {
        paint_row(row.projected, row.projected_runs, job);
    }
}

template <bool has_light_buffer>
HWY_INLINE void texture_spans(const Row& row, const RowState& state, RowBuffers& buffers,
                              Pixel* pixels) {
    RowPlan plan = buffers.plan();
    PlaneMapper<has_light_buffer> planes(state, plan);
    for (const RowSpan* span = row.spans.data(); span != &row.spans.back(); ++span) {
        const Surface& surface = *span->surface;
        if (surface.is_upright && span[1].x - span->x >= shortest_listed) {
            row.upright->add(surface, surface.key, row.number % band_rows, {span->x, span[1].x});
            plan.skip({span->x, span[1].x});
        } else if (HWY_LIKELY(surface.kind == SurfaceKind::plane && !surface.is_recolored)) {
            planes.add(surface, {span->x, span[1].x});
        } else if (surface.kind == SurfaceKind::sky) {
            map_sky_span(state, surface, span->x, span[1].x, buffers.pixels());
        } else {
            map_nothing(state, span->x, span[1].x);
        }
    }
    planes.flush();
    fetch_row<has_light_buffer>(row.texels, state, plan, row.spans.back().x, pixels);
    if (plan.grazed != plan.grazed_end) {
        texture_grazed<has_light_buffer>(row.texels, state, {plan.grazed, plan.grazed_end},
                                         buffers.four_rows(), pixels);
    }
}

template <bool has_light_buffer>
HWY_NOINLINE void texture(const Row& row, RowBuffers& buffers) {
    const int width = row.spans.back().x;
    const RowState state{row.y, static_cast<float>(1 - width) / 2, buffers.indices(),
                         buffers.lights()};
    Pixel* const pixels = row.may_overrun ? row.color : buffers.pixels();
    row.is_smooth ? filter_row<has_light_buffer>(row, state, pixels)
                  : texture_spans<has_light_buffer>(row, state, buffers, pixels);
    if (pixels != row.color) {
        std::copy_n(pixels, width, row.color);
    }
}

void texture_row(const Row& row, RowBuffers& buffers) {
    if (!row.shows_materials) {
        std::fill_n(row.color, row.spans.back().x, blank_color);
    } else {
        row.has_light_buffer ? texture<true>(row, buffers) : texture<false>(row, buffers);
    }
}

void texture_columns(const Row& row, const Band& band) {
    for (const Patch& patch : row.upright->all()) {
        row.has_light_buffer
            ? ColumnPainter<true>(patch, row.texels, band.color, band.top).paint()
            : ColumnPainter<false>(patch, row.texels, band.color, band.top).paint();
    }
}

void finish_row(const Row& row) {
    const int width = row.spans.back().x;
    const RowState state{row.y, static_cast<float>(1 - width) / 2, nullptr, nullptr};
    const FetchJob job{row.texels, row.red_blue, row.green, row.color, width};
    const RowSpan* const first = row.spans.data();
    const RowSpan* const end = &row.spans.back();
    if (!row.shows_materials) {
        light_row<false>(job);
    } else if (row.has_light_buffer) {
        light_and_composite(row, state, job);
    } else if (!row.decals_near.empty()) {
        blend_decals<DecalLight::ambient>(row, state, job);
    }
    for (const RowSpan* span = first; span != end && row.shows_materials; ++span) {
        if (span->surface->fog.is_fogged) {
            fog_span(state, *span->surface, row.color, {span->x, span[1].x}, width);
        }
    }
    for (const RowSpan* span = first; span != end && span->x < row.inverse_depth_to; ++span) {
        write_inverse_depth(state, *span->surface, row.inverse_depth,
                            std::max(span->x, row.inverse_depth_from),
                            std::min(span[1].x, row.inverse_depth_to));
    }
}

ShadeKernels all_shade_kernels() {
    return {texture_row, texture_columns, finish_row};
}

} // namespace
} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lintel {

HWY_EXPORT(all_shade_kernels);

ShadeKernels shade_kernels(InstructionSet set) {
    return HWY_DISPATCH_TABLE(all_shade_kernels)[dispatch_slot(set)]();
}

void RowBuffers::resize(int width) {
    constexpr int spare_blocks = 5;
    stride_ = slot(width / max_lanes + spare_blocks) * max_lanes;
    values_.resize(std::max(values_.size(), arrays * stride_));
    listed_.resize(std::max(listed_.size(), slot(width)));
    grazed_.resize(std::max(grazed_.size(), slot(width)));
}

} // namespace lintel
#endif
