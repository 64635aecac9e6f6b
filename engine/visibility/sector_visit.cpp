// Takes a run of columns across one sector. The nearest walls divide each column's window into
// ceiling, wall, opening and floor, and the openings become new jobs.
#include "visibility/sector_visit.hpp"

#include "core/hash.hpp"
#include "visibility/water_clip.hpp"
#include "world/locate.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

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
    Plane far_floor = shown(beyond, FlatSide::floor).level.height;
    Plane far_ceiling = shown(beyond, FlatSide::ceiling).level.height;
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
    const ShownFlat own_ceiling = shown(sector_, FlatSide::ceiling);
    const Plane& floor = shown(sector_, FlatSide::floor).level.height;
    const Plane& ceiling = own_ceiling.level.height;
    clip.ceiling = clip.opening_top = edges.where(ceiling);
    clip.floor = clip.opening_bottom = edges.where(floor);
    if (is_far || !side.is_open()) {
        return clip;
    }
    const Sector& beyond = world_.sector(world_.beyond(side));
    const auto [far_floor, far_ceiling] = set_opening(clip, side, edges);

    // No wall hangs between two skies. Where they are shut off from each other, the sky comes
    // down to the far ceiling.
    if (own_ceiling.look.is_sky && shown(beyond, FlatSide::ceiling).look.is_sky &&
        world_.limits_of(side).high == all_heights.high) {
        const Vec2 middle = lerp(side.a, side.b, 0.5);
        // A slab shuts nothing off, however high it is.
        const bool is_sunk =
            sector_.below == SectorIndex::none && far_ceiling.at(middle) <= floor.at(middle);
        const bool is_shut = is_sunk || (beyond.below == SectorIndex::none &&
                                         far_floor.at(middle) >= ceiling.at(middle));
        if (side.aperture != ApertureIndex::none) {
            // The wall round a door reaches the lower sky.
            const bool is_lower = far_ceiling.at(middle) < ceiling.at(middle);
            clip.ceiling = clip.opening_top = is_lower ? clip.opening_top : clip.ceiling;
            return clip;
        }
        if (is_sunk) {
            clip.opening_top = clip.floor;
        } else if (is_shut) {
            clip.opening_top = clip.opening_bottom;
        }
        // Two skies that differ meet at the far one's edge.
        const bool is_one_sky = !is_shut && sector_.sky == beyond.sky;
        clip.ceiling = clip.opening_top = is_one_sky ? over_all(job_.beam.eye) : clip.opening_top;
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
    if (side.is_tiered || job_.beam.eye.flips_z ||
        (world_.has_open_flats() && (sector_.has_open_flat() || job_.beam.entry_flat))) {
        return cross_stacked(run, first, end);
    }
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
        fork(run, side, {Part::middle, &job_.beam, run.side, *framed});
    }
    if (extension() != nullptr) {
        extension()->finish_side(*this);
    }
}

/// Splits a piece of wall at the host's apertures. It allocates rows, so any that were released may
/// be overwritten.
void SectorVisit::fork(const SideRun& run, const Side& host, const Piece& wall) {
    Fork& fork = sweeper_.fork_;
    const Window& whole = wall.window;
    const std::size_t count = slot(whole.count);
    fork.divide(world_, host, job_.beam.eye, fan_, whole.first_column, {whole.top, count},
                {whole.bottom, count});
    for (const Fork::Layer& layer : fork.layers()) {
        const Window spans{whole.first_column, whole.count, fork.rows(layer.top),
                           fork.rows(layer.bottom)};
        if (layer.has_pixels && layer.aperture == nullptr) {
            sink_.add({wall.part, &job_.beam, wall.side, spans});
        } else if (layer.has_pixels) {
            const auto [top, bottom] = copy_to_stack(spans);
            look_through(run, spans, top, bottom, layer.aperture->through);
        }
    }
}

std::pair<std::size_t, std::size_t> SectorVisit::copy_to_stack(const Window& window) {
    const std::size_t top = take_rows(window.count);
    const std::size_t bottom = take_rows(window.count);
    std::copy_n(window.top, window.count, rows_at(top));
    std::copy_n(window.bottom, window.count, rows_at(bottom));
    return {top, bottom};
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
    const Flat& flat = shown(beyond, is_upper ? FlatSide::ceiling : FlatSide::floor).level;
    const double over_eye = plane_back(beam.eye, flat.height).at_origin;
    const Piece run_on{is_upper ? Part::ceiling : Part::floor, &beam, piece.side, piece.window,
                       piece.beam};
    const bool faces_the_eye = is_upper != beam.eye.flips_z ? over_eye > 0 : over_eye < 0;
    sink_.add(faces_the_eye ? run_on : piece);
}

Window SectorVisit::trimmed(const Window& window) {
    int from = 0;
    int to = window.count;
    while (window.top[from] >= window.bottom[from]) {
        ++from;
    }
    while (window.top[to - 1] >= window.bottom[to - 1]) {
        --to;
    }
    return {window.first_column + from, to - from, window.top + from, window.bottom + from};
}

Wedge SectorVisit::wedge_within(const SideRun& run, const Window& window) const {
    return {
        std::max<double>(run.wedge.left, fan_.borders[slot(window.first_column)]),
        std::min<double>(run.wedge.right, fan_.borders[slot(window.first_column + window.count)])};
}

/// If the beam is beyond the budget, its window is filled with fog.
bool SectorVisit::is_affordable(const Beam& beam, SideIndex side, const Window& window) {
    if (beam.portals <= sweeper_.portal_limit && beam.eye.scale <= greatest_scale &&
        beam.eye.scale >= 1 / greatest_scale) {
        return true;
    }
    statistics_.columns_over_budget += window.count;
    sink_.add({Part::fog, &job_.beam, side, window});
    return false;
}

/// Whether other rows of the columns may have gone into a portal, so that what lies past the side
/// could show in that. It must not depend on the window, or the picture would on the strips. Nor
/// may it on the storey, or two of them would each draw what lies beyond both.
bool SectorVisit::shares_columns_with_portal(const Side& listed, const Side& through) const {
    const auto outer_flat = [&](const Sector& storey, FlatSide which) -> const Flat& {
        return world_.sector(which == FlatSide::floor ? storey.home : storey.top).flat(which);
    };
    const auto leaves_by = [&](FlatSide which) {
        const Flat& near = outer_flat(sector_, which);
        const Vec3 eye = job_.beam.eye.offset;
        if (near.portal == PortalIndex::none || !near.is_open() ||
            (eye.z - near.height.at(eye.xy())) * facing_of(which) <= 0) {
            return false;
        }
        // Where the same portal runs on, its plane clips what is there.
        const Flat& far = outer_flat(world_.sector(world_.beyond(through)), which);
        return through.portal != PortalIndex::none || !far.is_open() ||
               !is_alike(world_.portal_of(near).transform, world_.portal_of(far).transform) ||
               std::abs(far.height.at(listed.a) - near.height.at(listed.a)) > nudge_length ||
               far.height.slope != near.height.slope;
    };
    bool forks = listed.forks;
    if (sector_.home != sector_.top) {
        const std::size_t own = slot(world_.index_of(listed)) - slot(sector_.first_side);
        world_.for_each_storey(sector_.home, [&](SectorIndex storey) {
            forks = forks || world_.sides_of(storey)[own].forks;
        });
    }
    return forks || (world_.has_open_flats() && std::ranges::any_of(both_flats, leaves_by));
}

/// Queues the columns that are still open, unless the budget is spent.
bool SectorVisit::look_through(const SideRun& run, const Window& opening, std::size_t top,
                               std::size_t bottom, SideIndex through) {
    const Window open = trimmed(opening);
    const Side& side = world_.side(run.side);
    Beam beam = beam_through(world_, job_.beam, world_.side(through), wedge_within(run, open));
    if (through != run.side && world_.detail(through).owner != ApertureIndex::none) {
        beam.is_forked = true;
        beam.portal_segment = {job_.beam.eye.point_back(side.a), job_.beam.eye.point_back(side.b)};
    } else if (shares_columns_with_portal(side, world_.side(through))) {
        beam.is_forked = true;
        if (!std::exchange(beam.starts_view, true)) {
            beam.last_portal_path =
                std::exchange(beam.portal_path, mix(beam.portal_path, ~std::uint64_t{0}));
        }
    }
    if (!is_affordable(beam, run.side, open)) {
        return false;
    }
    const std::size_t skipped = slot(open.first_column - opening.first_column);
    SweepJob next{beam, open.first_column, open.first_column + open.count, top + skipped,
                  bottom + skipped};
    if (extension() != nullptr) {
        extension()->amend(*this, run.side, through, next);
    }
    queue(next);
    return true;
}

} // namespace lintel
