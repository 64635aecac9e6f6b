// Takes a run of columns across one sector. The nearest walls divide each column's window into
// ceiling, wall, opening and floor, and the openings become new jobs.
#include "visibility/sector_visit.hpp"

#include "visibility/water_clip.hpp"

#include <algorithm>
#include <cassert>

namespace lintel {
namespace {

/// Beyond this much resizing, floats run out of range. It counts as a spent budget.
constexpr double greatest_scale = 0x1p30;

} // namespace

void SectorVisit::run() {
    if (extension() != nullptr && extension()->take_over(*this)) {
        return;
    }
    ++statistics_.visits;
    statistics_.deepest = std::max(statistics_.deepest, job_.beam.portals);
    sink_.enter(job_.beam, window(job_.first_column, job_.end_column));

    find_nearest_sides(world_, job_.beam, sweeper_.runs_);
    int first = job_.first_column;
    for (const SideRun& run : sweeper_.runs_) {
        const bool is_last = &run == &sweeper_.runs_.back();
        const int end = is_last
                            ? job_.end_column
                            : std::clamp(fan_.column_from(run.wedge.right), first, job_.end_column);
        if (first < end && run.side == SideIndex::none) {
            statistics_.columns_lost += end - first;
            sink_.add({Part::fog, &job_.beam, run.side, window(first, end)});
        } else if (first < end) {
            cross(run, first, end);
        }
        first = end;
    }
}

unsigned SectorVisit::divide(ClipJob& clip, int first, int count,
                             std::span<const std::size_t, 4> inner) {
    assert(count > 0 && first >= job_.first_column && first + count <= job_.end_column);
    const int skipped = first - job_.first_column;
    clip.slopes = &fan_.slopes[slot(first)];
    clip.count = count;
    clip.rows = {rows_at(job_.top, skipped), rows_at(inner[0]), rows_at(inner[1]),
                 rows_at(inner[2]),          rows_at(inner[3]), rows_at(job_.bottom, skipped)};
    return sweeper_.clip_(fan_.projection, clip);
}

std::pair<Plane, Plane> SectorVisit::set_opening(ClipJob& clip, const Side& side,
                                                 const WallEdges& edges) const {
    const Sector& beyond = world_.sector(world_.beyond(side));
    Plane far_floor = beyond.floor.height;
    Plane far_ceiling = beyond.ceiling.height;
    if (side.portal != PortalIndex::none) {
        far_floor = plane_back(world_.portal_of(side).transform, far_floor);
        far_ceiling = plane_back(world_.portal_of(side).transform, far_ceiling);
    }
    clip.opening_top = edges.where(far_ceiling);
    clip.opening_bottom = edges.where(far_floor);
    return {far_floor, far_ceiling};
}

ClipJob SectorVisit::edges_of(const Side& side) const {
    if (extension() != nullptr) {
        return extension()->edges_of(*this, side);
    }
    const bool is_far = ends_at_horizon(side) ||
                        (!side.is_open() && is_left_out(world_.index_of(side), WallPart::middle));
    const WallEdges edges(side, job_.beam.eye, is_far);
    ClipJob clip;
    clip.ceiling = clip.opening_top = edges.where(sector_.ceiling.height);
    clip.floor = clip.opening_bottom = edges.where(sector_.floor.height);
    if (is_far || !side.is_open()) {
        return clip;
    }
    const Sector& beyond = world_.sector(world_.beyond(side));
    const auto [far_floor, far_ceiling] = set_opening(clip, side, edges);

    // No wall hangs between two skies. Where they are shut off from each other, the sky comes
    // down to the far ceiling.
    if (sector_.ceiling.is_sky && beyond.ceiling.is_sky) {
        const Vec2 middle = lerp(side.a, side.b, 0.5);
        const bool is_shut = far_ceiling.at(middle) <= sector_.floor.height.at(middle) ||
                             far_floor.at(middle) >= sector_.ceiling.height.at(middle);
        if (side.aperture != ApertureIndex::none) {
            // The wall round a door reaches the lower sky.
            const bool is_lower = far_ceiling.at(middle) < sector_.ceiling.height.at(middle);
            clip.ceiling = clip.opening_top = is_lower ? clip.opening_top : clip.ceiling;
            return clip;
        }
        if (far_ceiling.at(middle) <= sector_.floor.height.at(middle)) {
            clip.opening_top = clip.floor;
        } else if (is_shut) {
            clip.opening_top = clip.opening_bottom;
        }
        clip.ceiling = clip.opening_top = is_shut ? clip.opening_top : above_all;
    }
    return clip;
}

void SectorVisit::cross(const SideRun& run, int first, int end) {
    if (!sweeper_.clips_to_water_ ||
        (sector_.water == WaterIndex::none && job_.beam.underwater == nullptr)) {
        return cross_to(run, first, end);
    }
    const Sweeper::WaterClip water_clip(sweeper_, world_, fan_, sink_, job_, run.side,
                                        {first, end});
    for (const SweepJob& part : water_clip.parts()) {
        SectorVisit(sweeper_, part, world_, fan_, sink_, statistics_).cross_to(run, first, end);
    }
}

void SectorVisit::cross_to(const SideRun& run, int first, int end) {
    const Side& side = world_.side(run.side);
    sink_.reach(job_.beam, run.side, first, end);
    const int count = end - first;
    const std::size_t before = sweeper_.rows_in_use_;
    const std::size_t opening_top = take_rows(count);
    const std::size_t opening_bottom = take_rows(count);
    const std::size_t ceiling = take_rows(count);
    const std::size_t floor = take_rows(count);

    ClipJob clip = edges_of(side);
    const unsigned parts =
        divide(clip, first, count, std::array{ceiling, opening_top, opening_bottom, floor});

    sweeper_.rows_in_use_ = before;
    if (ends_at_horizon(side) && !has(parts, Part::middle)) {
        statistics_.columns_over_budget += count;
    }
    std::optional<Window> framed;
    for (const Part part : {Part::ceiling, Part::upper, Part::middle, Part::lower, Part::floor}) {
        if (!has(parts, part)) {
            continue;
        }
        const Window spans{first, count, clip.rows[slot(part)], clip.rows[slot(part) + 1]};
        const Piece piece{part, &job_.beam, run.side, spans};
        if (part == Part::middle && side.aperture != ApertureIndex::none) {
            framed = spans;
        } else if (part == Part::ceiling && extension() != nullptr) {
            extension()->take_ceiling(*this, run.side, spans);
        } else if (part == Part::ceiling || part == Part::floor || !side.is_open()) {
            sink_.add(piece);
        } else if (part != Part::middle) {
            add_step(piece);
        } else if (look_through(run, spans, opening_top, opening_bottom, run.side)) {
            sweeper_.rows_in_use_ = ceiling;
        }
    }
    if (framed) {
        fork(run, *framed);
    }
    if (extension() != nullptr) {
        extension()->finish_side(*this);
    }
}

/// Splits the middle window at the side's apertures. It allocates rows, so any that were released
/// may be overwritten.
void SectorVisit::fork(const SideRun& run, const Window& middle) {
    Fork& fork = sweeper_.fork_;
    const std::size_t count = slot(middle.count);
    fork.divide(world_, world_.side(run.side), job_.beam.eye, fan_, middle.first_column,
                {middle.top, count}, {middle.bottom, count});
    for (const Fork::Layer& layer : fork.layers()) {
        const Window spans{middle.first_column, middle.count, fork.rows(layer.top),
                           fork.rows(layer.bottom)};
        if (layer.has_pixels && layer.aperture == nullptr) {
            sink_.add({Part::middle, &job_.beam, run.side, spans});
        } else if (layer.has_pixels) {
            const std::size_t top = sweeper_.take_rows(middle.count);
            const std::size_t bottom = sweeper_.take_rows(middle.count);
            std::copy_n(spans.top, count, rows_at(top));
            std::copy_n(spans.bottom, count, rows_at(bottom));
            look_through(run, spans, top, bottom, layer.aperture->through);
        }
    }
}

/// In place of an upper or lower wall that is left out, the far flat runs on toward the eye,
/// if it faces the eye. Doom's maps use this for deep water and the like.
void SectorVisit::add_step(const Piece& piece) {
    const bool is_upper = piece.part == Part::upper;
    if (!is_left_out(piece.side, is_upper ? WallPart::upper : WallPart::lower)) {
        sink_.add(piece);
        return;
    }
    const Side& side = world_.side(piece.side);
    const Beam beam = beam_through(world_, job_.beam, side, {});
    const Sector& beyond = world_.sector(beam.sector);
    const Flat& flat = is_upper ? beyond.ceiling : beyond.floor;
    const double over_eye = plane_back(beam.eye, flat.height).at_origin;
    const Piece run_on{is_upper ? Part::ceiling : Part::floor, &beam, piece.side, piece.window,
                       piece.beam};
    const bool faces_the_eye = is_upper ? over_eye > 0 : over_eye < 0;
    sink_.add(faces_the_eye ? run_on : piece);
}

/// Queues the columns that are still open, unless the budget is spent.
bool SectorVisit::look_through(const SideRun& run, const Window& opening, std::size_t top,
                               std::size_t bottom, SideIndex through) {
    int from = 0;
    int to = opening.count;
    while (opening.top[from] >= opening.bottom[from]) {
        ++from;
    }
    while (opening.top[to - 1] >= opening.bottom[to - 1]) {
        --to;
    }
    const int first = opening.first_column + from;
    const int end = opening.first_column + to;
    const Side& side = world_.side(run.side);
    const Wedge wedge{std::max<double>(run.wedge.left, fan_.borders[slot(first)]),
                      std::min<double>(run.wedge.right, fan_.borders[slot(end)])};
    Beam beam = beam_through(world_, job_.beam, world_.side(through), wedge);
    if (through != run.side) {
        beam.is_forked = true;
        beam.portal_segment = {job_.beam.eye.point_back(side.a), job_.beam.eye.point_back(side.b)};
    }

    if (beam.portals > sweeper_.portal_limit || beam.eye.scale > greatest_scale ||
        beam.eye.scale < 1 / greatest_scale) {
        statistics_.columns_over_budget += end - first;
        sink_.add({Part::fog, &job_.beam, run.side, opening});
        return false;
    }
    SweepJob next{beam, first, end, top + slot(from), bottom + slot(from)};
    if (extension() != nullptr) {
        extension()->amend(*this, run.side, through, next);
    }
    queue(next);
    return true;
}

} // namespace lintel
