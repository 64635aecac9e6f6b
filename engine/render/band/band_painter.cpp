// Paints a band in order: light, the world's spans, opaque objects and their light, and last water
// and translucent objects.
#include "render/band/band_painter.hpp"

#include "core/poison.hpp"

#include <cassert>

namespace lintel {
namespace {

/// Whether the spans run in order from the row's first pixel to its end.
[[maybe_unused]] bool covers_row(std::span<const RowSpan> spans, int width) {
    return spans.size() > 1 && spans.front().x == 0 && spans.back().x == width &&
           std::ranges::is_sorted(spans, {}, &RowSpan::x);
}

void fill_views(std::span<const RowSpan> spans, const StencilViews& views, PixelRun wanted,
                std::uint32_t* row) {
    for (std::size_t i = 0; i + 1 < spans.size(); ++i) {
        const int from = std::max(spans[i].x, wanted.from);
        const int to = std::min(spans[i + 1].x, wanted.to);
        if (from < to) {
            std::fill(row + from, row + to, views.of(spans[i].surface->portal_path).first);
        }
    }
}

/// Converts inverse depths to depths. On entry `depths` has the inverse depth of the spans alone.
/// For the sky that only serves to hide objects, so it is not output.
void write_depths(std::span<const RowSpan> spans, const float* inverse_depth, float* depths) {
    for (std::size_t i = 0; i + 1 < spans.size(); ++i) {
        const bool is_sky = spans[i].surface->kind == SurfaceKind::sky;
        for (int x = spans[i].x; x < spans[i + 1].x; ++x) {
            depths[x] =
                inverse_depth[x] > (is_sky ? depths[x] : 0) ? 1 / inverse_depth[x] : Band::no_bound;
        }
    }
}

void mark_unseen(std::span<const RowSpan> spans, Pixel* row) {
    for (std::size_t i = 0; i + 1 < spans.size(); ++i) {
        if (spans[i].surface->kind == SurfaceKind::unseen) {
            std::fill(row + spans[i].x, row + spans[i + 1].x, opaque);
        }
    }
}

} // namespace

void BandPainter::reserve(const FrameWork& work, int columns, std::size_t edges_in_a_band) {
    const int width = work.target.color.width;
    rows_.reserve(width, columns, edges_in_a_band);
    buffers_.resize(width);
    upright_.reserve(edges_in_a_band);
    band_.resize(width, work.scene.lighting != nullptr || work.lights != nullptr,
                 !work.waters.is_empty());
    objects_.reserve(work.objects, work.splats);
    if (work.lights != nullptr) {
        lights_.reserve(*work.lights, width, edges_in_a_band);
    }
    water_.reserve(work.waters, width, edges_in_a_band);
    spans_ = 0;
}

void BandPainter::poison_scratch(std::uint64_t seed) {
    poison(seed, band_.inverse_depth, band_.view, band_.count, band_.near_bound, band_.far_bound,
           band_.owner, band_.normal, band_.light, band_.albedo, band_.emissive, band_.specular,
           band_.projected, band_.nodes.x, band_.nodes.y, band_.wave_inverse_depth);
    for (AlignedVector<std::uint32_t>& plane : band_.nodes.planes) {
        poison(seed, plane);
    }
    buffers_.poison_scratch(seed);
    lights_.poison_scratch(seed);
    water_.poison_scratch(seed);
}

void BandPainter::paint(const FrameWork& work, const Fan& fan, std::span<const Strip> strips,
                        int band, LightWorker& worker) {
    lights_.work_as(worker);
    const int height = work.target.color.height;
    if (work.target.poison != 0) {
        poison_scratch(work.target.poison + slot(band));
    }
    rows_.build(fan, strips, band);

    // A backward band is counted from the bottom, so it may lie across two bins.
    const RowRange own{std::max(band * band_rows, fan.first_row),
                       std::min((band + 1) * band_rows, fan.end_row)};
    const RowRange rows = fan.backward ? RowRange{height - own.bottom, height - own.top} : own;
    for (int top = rows.top; top < rows.bottom; top = (top / band_rows + 1) * band_rows) {
        paint_rows(work, fan, {top, std::min((top / band_rows + 1) * band_rows, rows.bottom)});
    }
}

void BandPainter::shade(const FrameWork& work, RowRange rows, const BandSpans& spans,
                        PixelRun needs_depth) {
    const Canvas& canvas = work.target.color;
    Row job{.texels = work.scene.materials.texels().data(),
            .inverse_depth_from = needs_depth.from,
            .inverse_depth_to = needs_depth.to,
            .has_light_buffer = work.lights != nullptr,
            .shows_materials = work.scene.shows_materials(),
            .decals = work.decals.decals(),
            .decals_near = work.decals.in(rows.top / band_rows),
            .upright = &upright_,
            .is_smooth = work.scene.is_smooth() && work.scene.mode != RenderMode::normals};
    const auto at_row = [&](int y) -> Row& {
        job.spans = spans[slot(y % band_rows)];
        job.y = static_cast<float>(2 * y + 1 - canvas.height) / 2;
        job.color = canvas.row(y);
        job.may_overrun =
            y + 1 < rows.bottom && canvas.stride == canvas.width && canvas.width >= row_overrun;
        job.number = y;
        assert(covers_row(job.spans, canvas.width));
        return job;
    };
    upright_.clear();
    for (int y = rows.top; y < rows.bottom; ++y) {
        shade_.texture_row(at_row(y), buffers_);
    }
    shade_.texture_columns(job, band_);
    for (int y = rows.top; y < rows.bottom; ++y) {
        finish_row(work, at_row(y));
    }
}

void BandPainter::finish_row(const FrameWork& work, Row& job) {
    const Canvas& canvas = work.target.color;
    const int y = job.number;
    const std::span<const RowSpan> spans = job.spans;
    const std::size_t start = band_.at(0, y % band_rows);
    job.inverse_depth = &band_.inverse_depth[start];
    if (work.lights != nullptr) {
        const int row = lights_.fill_light_row(y % band_rows);
        job.red_blue = band_.red_blue(row);
        job.green = band_.green(row);
        job.albedo = work.lights->uses_gbuffer() ? &band_.albedo[start] : nullptr;
        job.emissive = &band_.emissive[start];
        job.projected = &band_.projected[start];
        job.projected_runs = band_.projected_runs.at(y % band_rows);
    }
    shade_.finish_row(job);
    spans_ += count_of(spans) - 1;
    if (const StencilViews* const views = work.objects.views()) {
        fill_views(spans, *views, {job.inverse_depth_from, job.inverse_depth_to},
                   &band_.view[start]);
    }
    if (work.target.depth != nullptr) {
        std::copy_n(&band_.inverse_depth[start], canvas.width,
                    work.target.depth + slot(y) * slot(canvas.width));
    }
    if (work.target.stencil != nullptr) {
        std::copy_n(&band_.view[start], canvas.width,
                    work.target.stencil + slot(y) * slot(canvas.width));
    }
    if (work.observer != nullptr) {
        work.observer->shaded(y, spans);
    }
}

void BandPainter::paint_objects(const FrameWork& work, const Fan& fan, RowRange rows) {
    const Canvas& canvas = work.target.color;
    const int top = rows.top / band_rows * band_rows;

    const PixelRun deferred = work.objects.deferred_in(rows.top / band_rows);
    for (int y = rows.top; y < rows.bottom && deferred.from < deferred.to; ++y) {
        std::fill_n(&band_.owner[band_.at(deferred.from, y - top)], deferred.to - deferred.from, 0);
    }
    objects_.paint_opaque({&work.objects,
                           &band_,
                           {&fan, &work.rays, canvas.height, top},
                           rows.top,
                           rows.bottom,
                           work.target.stencil,
                           &lights_,
                           work.observer});
    work.lap(Stage::objects);
    if (deferred.from < deferred.to) {
        lights_.light_objects(work.objects);
        work.lap(Stage::light);
    }
}

void BandPainter::paint_translucent(const FrameWork& work, int bin, bool has_objects,
                                    bool has_water) {
    const auto paint_in = [&](Medium medium) {
        if (has_objects && work.scene.shows_materials()) {
            objects_.paint_translucent(work.splats, medium);
        }
    };
    if (!has_water) {
        return paint_in(Medium::any);
    }
    paint_in(water_.has_eye_in_it() ? Medium::air : Medium::water);
    paint_observed(work.observer, {Overlay::Kind::water, &band_},
                   [&] { water_.paint(work.scene, work.rays, work.reflection, bin, band_); });
    paint_in(water_.has_eye_in_it() ? Medium::water : Medium::air);
}

void BandPainter::paint_rows(const FrameWork& work, const Fan& fan, RowRange rows) {
    const Target& target = work.target;
    const Canvas& canvas = target.color;
    const int bin = rows.top / band_rows;
    assert(rows.top < rows.bottom && (rows.bottom - 1) / band_rows == bin);
    band_.top = static_cast<float>(2 * bin * band_rows + 1 - canvas.height) / 2;
    band_.color = {canvas.row(bin * band_rows), canvas.width, rows.bottom - bin * band_rows,
                   canvas.stride};
    BandSpans spans;
    for (int y = rows.top; y < rows.bottom; ++y) {
        spans[slot(y % band_rows)] =
            rows_.finish_row(fan, (fan.backward ? canvas.height - 1 - y : y) % band_rows);
    }
    work.lap(Stage::rows);
    if (work.lights != nullptr) {
        lights_.light_surfaces(*work.lights, band_, bin, spans);
        work.lap(Stage::light);
    }
    const PixelRun extent = work.objects.extent_in(bin).with(work.splats.extent_in(bin));
    const PixelRun wet = water_.start(work.waters, spans);
    const bool wants_all = target.depth != nullptr || target.stencil != nullptr;
    shade(work, rows, spans, wants_all ? PixelRun{0, canvas.width} : extent.with(wet));
    work.lap(Stage::spans);
    if (extent.from < extent.to) {
        paint_objects(work, fan, rows);
    }
    paint_translucent(work, bin, extent.from < extent.to, wet.from < wet.to);
    for (int y = rows.top; y < rows.bottom && work.is_reflection; ++y) {
        mark_unseen(spans[slot(y % band_rows)], canvas.row(y));
    }
    for (int y = rows.top; y < rows.bottom && target.depth != nullptr; ++y) {
        write_depths(spans[slot(y % band_rows)], &band_.inverse_depth[band_.at(0, y % band_rows)],
                     target.depth + slot(y) * slot(canvas.width));
    }
}

} // namespace lintel
