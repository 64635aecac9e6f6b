// Implements the sweep's hooks for a cutaway: no ceiling, and near walls cut down to stumps.
#include "visibility/cutaway_sweep.hpp"

#include <algorithm>

namespace lintel {

SweepStatistics CutawaySweep::sweep(Sweeper& sweeper, const World& world, const Cutaway& cutaway,
                                    const Transform& eye, const Fan& fan, int first_column,
                                    int end_column, PieceSink& sink) {
    world_ = &world;
    cutaway_ = &cutaway;
    fan_ = &fan;
    positions_.clear();
    const int index = cutaway.cell_at(world, eye.offset.xy());
    const Cutaway::Cell& cell = cutaway.cell(std::max(index, 0));
    SweepJob first = sweeper.first_job(cell.sector, eye, fan, first_column, end_column);
    first_eye_ = first.beam.eye;
    first.beam.eye = then(first_eye_, cell.transform);
    first.beam.portal_path = cell.portal_path;
    first.tag = tag_for({index, index < 0});
    return sweeper.sweep_from(first, world, fan, sink, this);
}

int CutawaySweep::tag_for(Position position) {
    positions_.push_back(position);
    return count_of(positions_) - 1;
}

int CutawaySweep::cell_behind(const SectorVisit& visit, SideIndex side) const {
    return cutaway_->cell(position_of(visit).cell).beyond[slot(world_->number_in_sector(side))];
}

bool CutawaySweep::take_over(SectorVisit& visit) {
    constexpr int most_returns = 256;
    const SweepJob& job = visit.job();
    const Position position = position_of(visit);
    if (!position.is_outside) {
        return false;
    }
    std::optional<Segment> after;
    if (job.beam.entry != SideIndex::none) {
        const Transform& last = cutaway_->cell(position.cell).transform;
        const Side& left_by = world_->side(job.beam.entry);
        after = {last.point_back(left_by.a), last.point_back(left_by.b)};
    }
    cutaway_->find_entries(*fan_, first_eye_, after, job.first_column, job.end_column, depths_,
                           entries_);
    for (const Cutaway::Entry& entry : entries_) {
        if (entry.cell < 0 || position.returns == most_returns) {
            visit.add_fog(visit.window(entry.first_column, entry.end_column));
        } else {
            come_inside(visit, entry);
        }
    }
    return true;
}

/// Columns enter above the foot of a hidden wall. Rows below that show only fog.
void CutawaySweep::come_inside(SectorVisit& visit, const Cutaway::Entry& entry) {
    const auto& [first, end, index, side] = entry;
    const Cutaway::Cell& cell = cutaway_->cell(index);
    Beam beam{cell.sector,
              side,
              then(first_eye_, cell.transform),
              {fan_->borders[slot(first)], fan_->borders[slot(end)]},
              cell.portal_path};
    beam.is_from_outside = true;
    const EdgeLine foot = WallEdges(world_->side(side), beam.eye, false)
                              .where(world_->sector(cell.sector).floor.height);
    const int count = end - first;
    const std::array inner{visit.take_rows(count), visit.take_rows(count), visit.take_rows(count),
                           visit.take_rows(count)};
    ClipJob clip{above_all, above_all, foot, foot};
    const unsigned parts = visit.divide(clip, first, count, inner);
    if (has(parts, Part::floor)) {
        visit.add_fog({first, count, clip.rows[4], clip.rows[5]});
    }
    if (has(parts, Part::middle)) {
        const int tag = tag_for({index, false, position_of(visit).returns + 1});
        visit.queue({beam, first, end, inner[1], inner[2], 0, tag});
    }
}

ClipJob CutawaySweep::edges_of(const SectorVisit& visit, const Side& side) const {
    constexpr double stump = 10;
    const Beam& beam = visit.job().beam;
    const Sector& sector = world_->sector(beam.sector);
    const bool is_far = visit.ends_at_horizon(side);
    const bool is_inner = cell_behind(visit, world_->index_of(side)) >= 0;
    const WallEdges edges(side, beam.eye, is_far);
    ClipJob clip;
    clip.ceiling = clip.opening_top = edges.where(sector.ceiling.height);
    clip.floor = clip.opening_bottom = edges.where(sector.floor.height);
    if (!is_inner && cutaway_->screens_focus(position_of(visit).cell, side)) {
        Plane top = sector.floor.height;
        top.at_origin += stump * beam.eye.scale;
        clip.ceiling = clip.opening_top = edges.where(top);
        clip.opening_bottom = side.is_open() ? clip.opening_top : clip.opening_bottom;
    } else if (!is_far && side.is_open()) {
        visit.set_opening(clip, side, edges);
        if (is_inner) {
            clip.ceiling = clip.opening_top = above_all;
        }
    }
    return clip;
}

void CutawaySweep::take_ceiling(const SectorVisit& visit, SideIndex side, const Window& window) {
    const std::size_t count = slot(window.count);
    leaving_rows_.assign(window.top, window.top + count);
    leaving_rows_.insert(leaving_rows_.end(), window.bottom, window.bottom + count);
    const Position inside = position_of(visit);
    SweepJob job{visit.job().beam, window.first_column, window.first_column + window.count};
    job.beam.entry = side;
    job.tag = tag_for({inside.cell, true, inside.returns});
    leaving_ = job;
}

void CutawaySweep::finish_side(SectorVisit& visit) {
    if (!leaving_) {
        return;
    }
    SweepJob job = *leaving_;
    leaving_.reset();
    const int count = job.end_column - job.first_column;
    job.top = visit.take_rows(count);
    job.bottom = visit.take_rows(count);
    std::copy_n(leaving_rows_.begin(), count, visit.rows_at(job.top));
    std::copy_n(leaving_rows_.begin() + count, count, visit.rows_at(job.bottom));
    visit.queue(job);
}

void CutawaySweep::amend(const SectorVisit& visit, SideIndex side, SideIndex through,
                         SweepJob& next) {
    const Beam& from = visit.job().beam;
    Beam& beam = next.beam;
    if (const int cell = cell_behind(visit, side); cell >= 0) {
        beam = {beam.sector, beam.entry, beam.eye, beam.wedge, cutaway_->cell(cell).portal_path};
        beam.underwater = from.underwater;
        next.tag = tag_for({cell, false, position_of(visit).returns});
        return;
    }
    // Outside the room the sweep is an ordinary one. It shares its columns with those that pass
    // over the wall, so it needs a view of its own in the stencil.
    const Side& exit = world_->side(side);
    beam.is_forked = beam.starts_view = true;
    beam.portal_path = extend_portal_path(from.portal_path, through);
    beam.last_portal_path = 0;
    beam.portal_segment = {from.eye.point_back(exit.a), from.eye.point_back(exit.b)};
}

} // namespace lintel
