// Spans are gathered into patches, so that one plane trims all 16 rows of a surface at once.
#include "render/lit/light_painter.hpp"

namespace lintel {
namespace {

/// Whether two rows have the same surfaces, in nearly the same places, and all by lightmaps.
bool is_lit_alike(std::span<const RowSpan> above, std::span<const RowSpan> spans) {
    constexpr int most_shift = 16;
    for (std::size_t i = 0; i + 1 < spans.size() && above.size() == spans.size(); ++i) {
        const Surface& surface = *spans[i].surface;
        const bool has_chart = surface.lit != nullptr && surface.lit->chart != nullptr;
        if (surface.key != above[i].surface->key ||
            (surface.kind == SurfaceKind::plane && !has_chart) ||
            std::abs(spans[i].x - above[i].x) > most_shift ||
            !PixelRun{spans[i].x, spans[i + 1].x}.meets({above[i].x, above[i + 1].x})) {
            return false;
        }
    }
    return above.size() == spans.size();
}

/// In the planes' first row, each span that has grown carries on the light at its end.
void move_borders(std::span<const RowSpan> above, std::span<const RowSpan> spans, Band& band) {
    for (std::size_t i = 1; i + 1 < spans.size(); ++i) {
        const int was = above[i].x;
        const int now = spans[i].x;
        for (std::uint32_t* const plane : {band.red_blue(0), band.green(0)}) {
            std::fill(plane + std::min(was, now), plane + std::max(was, now),
                      +plane[now > was ? was - 1 : was]);
        }
    }
}

} // namespace

void LightPainter::reserve(const LightPlan& plan, int width, std::size_t edges_in_a_band) {
    scratch_.reserve(width, plan.lists());
    patches_.reserve(plan.lists().exposures.empty() ? 0 : std::bit_ceil(edges_in_a_band));
}

void LightPainter::add_to_patch(const Surface& surface, int row, PixelRun run) {
    int* link = &recent_[surface.key % recent_.size()];
    if (*link >= count_of(patches_) ||
        (*link >= 0 && patches_[slot(*link)].surface->key != surface.key)) {
        *link = -1;
    }
    while (*link >= 0 && patches_[slot(*link)].runs.has(row)) {
        link = &patches_[slot(*link)].next;
    }
    const int index = *link >= 0 ? *link : count_of(patches_);
    *link = index;
    if (index == count_of(patches_)) {
        patches_.push_back({&surface});
    }
    patches_[slot(index)].runs.set(row, run);
}

void LightPainter::start(const LightPlan& plan, Band& band, int bin, const BandSpans& rows) {
    task_ = {&plan, &raster_, &band, &scratch_, bin};
    rows_ = &rows;
    patches_.clear();
    for (int row = 0; row < band_rows && !plan.lists().exposures.empty(); ++row) {
        const std::span<const RowSpan> spans = rows[slot(row)];
        for (std::size_t i = 0; i + 1 < spans.size(); ++i) {
            if (const Surface& surface = *spans[i].surface;
                surface.lit != nullptr && surface.lit->exposures.count > 0) {
                add_to_patch(surface, row, {spans[i].x, spans[i + 1].x});
            }
        }
    }
    for (int row = 0; row < band_rows && !patches_.empty(); ++row) {
        if (!rows[slot(row)].empty()) {
            kernels_.light_row(task_, rows[slot(row)], row, row);
        }
    }
    for (const Patch& patch : patches_) {
        kernels_.expose_patch(task_, patch);
    }
}

int LightPainter::light_of(int row) {
    if (!patches_.empty()) {
        return row;
    }
    // One row will do for all, and it stays in the nearest cache.
    const std::span<const RowSpan> spans = (*rows_)[slot(row)];
    if (task_.band->width >= pairs_rows_from && row % 2 == 1 &&
        is_lit_alike((*rows_)[slot(row - 1)], spans)) {
        move_borders((*rows_)[slot(row - 1)], spans, *task_.band);
    } else {
        kernels_.light_row(task_, spans, row, 0);
    }
    return 0;
}

void LightPainter::finish(const ObjectList& objects) {
    const int top = task_.bin * band_rows;
    const PixelRun across = objects.extent_in(task_.bin);
    for (std::size_t i = 0; i < objects.figurines().size(); ++i) {
        const Figurine& figurine = objects.figurines()[i];
        if (!figurine.down.meets({top, top + band_rows})) {
            continue;
        }
        Runs box;
        for (int row = std::max(figurine.down.from - top, 0);
             row < std::min(figurine.down.to - top, band_rows); ++row) {
            if (!(*rows_)[slot(row)].empty()) {
                box.set(row, {std::max(figurine.across.from, across.from),
                              std::min(figurine.across.to, across.to)});
            }
        }
        kernels_.finish_figurine(task_, box, objects.owner_of(figurine), task_.plan->figurines()[i],
                                 figurine.veil);
    }
}

} // namespace lintel
