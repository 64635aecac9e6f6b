// Groups a band's underwater spans into patches, and runs the water pass on each. Neighbouring
// spans under the same water are one run, whatever their surfaces.
#include "render/water/water_painter.hpp"

#include "core/poison.hpp"
#include "render/material/material_pass.hpp"

#include <algorithm>

namespace lintel {

void WaterPainter::reserve(const WaterList& list, int width, std::size_t edges_in_a_band) {
    if (!list.is_empty()) {
        scratch_.resize(width);
        patches_.reserve(edges_in_a_band);
    }
}

void WaterPainter::poison_scratch(std::uint64_t seed) {
    WaterScratch& own = scratch_;
    poison(seed, own.water_fog, own.deep, own.mirrored, own.bottom_from, own.seen_from, own.tinted,
           own.bottom, own.seen);
}

PixelRun WaterPainter::start(const WaterList& list, const BandSpans& rows) {
    list_ = &list;
    patches_.clear();
    has_eye_in_it_ = false;
    PixelRun extent;
    const auto key_of = [](const RowSpan& span) {
        return span.surface != nullptr && span.surface->underwater != nullptr
                   ? span.surface->underwater->key
                   : 0;
    };
    for (int row = 0; row < band_rows && !list.is_empty(); ++row) {
        const std::span<const RowSpan> spans = rows[slot(row)];
        for (std::size_t first = 0, end = 1; end < spans.size(); ++end) {
            const std::uint64_t key = key_of(spans[first]);
            if (key == key_of(spans[end])) {
                continue;
            }
            if (key != 0) {
                const Surface& surface = *spans[first].surface;
                patches_.add(surface, key, row, {spans[first].x, spans[end].x});
                extent = extent.with({spans[first].x, spans[end].x});
                has_eye_in_it_ =
                    has_eye_in_it_ || surface.underwater->in.kind == WaterBoundary::Kind::none;
            }
            first = end;
        }
    }
    return extent;
}

/// Rasterises the wave grid's inverse depth over all the water pass's cells that the runs touch.
void WaterPainter::draw_grid(const BinnedPrimitives& grid, const Runs& runs, int bin,
                             Band& band) const {
    Runs cells;
    for (int row = 0; row < band_rows; ++row) {
        const PixelRun both = runs.at(row - row % 2).with(runs.at(row - row % 2 + 1));
        cells.set(row, {both.from - both.from % wide_cell, both.to});
    }
    cells.for_each([&](int row, PixelRun run) {
        std::fill_n(&band.wave_inverse_depth[band.at(run.from, row)], run.to - run.from, 0);
    });
    const PixelRun extent = cells.extent();
    Runs covered;
    // The depth test, against the grid alone.
    band.inverse_depth.swap(band.wave_inverse_depth);
    for (const std::uint32_t index : grid.in(bin)) {
        if (const Primitive& primitive = grid.primitives[index]; primitive.across.meets(extent)) {
            raster_.scan(primitive, band, cells, covered);
            raster_.fill(primitive, covered, {}, {Output::depth}, band);
        }
    }
    band.inverse_depth.swap(band.wave_inverse_depth);
}

void WaterPainter::paint(const Scene& scene, const PixelRays& rays, const Reflection& reflection,
                         int bin, Band& band) {
    const World& world = scene.world;
    for (const Patch& patch : patches_.all()) {
        const UnderwaterInterval& underwater = *patch.surface->underwater;
        const Sector& sector = world.sector(underwater.sector);
        const BinnedPrimitives* const grid = list_->grid_of(underwater);
        if (grid != nullptr) {
            draw_grid(*grid, patch.runs, bin, band);
        }
        Affine to_own = own_frame_of(sector, underwater.eye);
        to_own.offset.z = 0; // Sectors with other floors share the water.
        shade_water_({world.water_in(underwater.sector), &underwater,
                      underwater.in.kind == WaterBoundary::Kind::surface ? &reflection : nullptr,
                      &rays, grid != nullptr, to_own, brightness_of(scene, sector.light),
                      fog_of(sector, underwater.portals), static_cast<float>(world.seconds()),
                      bin * band_rows},
                     patch.runs, band, scratch_);
    }
}

} // namespace lintel
