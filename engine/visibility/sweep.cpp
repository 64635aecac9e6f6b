// Depth first, with no visited flags: a column may cross the same sector many times.
#include "visibility/sweep.hpp"
#include "visibility/water_clip.hpp"
#include "visibility/wall_edges.hpp"

#include <algorithm>

namespace lintel {
namespace {

/// Beyond this much resizing, floats run out of range. It counts as a spent budget.
constexpr double greatest_scale = 0x1p30;

} // namespace

SweepStatistics& SweepStatistics::operator+=(const SweepStatistics& other) {
    visits += other.visits;
    deepest = std::max(deepest, other.deepest);
    columns_over_budget += other.columns_over_budget;
    columns_lost += other.columns_lost;
    return *this;
}

/// One job's crossing of one sector.
class Sweeper::Visit {
public:
    Visit(Sweeper& sweeper, const Job& job, const World& world, const Fan& fan, PieceSink& sink,
          SweepStatistics& statistics)
        : sweeper_(sweeper), job_(job), world_(world), fan_(fan), sink_(sink),
          statistics_(statistics), sector_(world.sector(job.beam.sector)) {}

    void run() {
        if (job_.is_outside) {
            return come_inside();
        }
        ++statistics_.visits;
        statistics_.deepest = std::max(statistics_.deepest, job_.beam.portals);
        sink_.enter(job_.beam, window(job_.first_column, job_.end_column));

        find_nearest_sides(world_, job_.beam, sweeper_.runs_);
        int first = job_.first_column;
        for (const SideRun& run : sweeper_.runs_) {
            const bool is_last = &run == &sweeper_.runs_.back();
            const int end =
                is_last ? job_.end_column
                        : std::clamp(fan_.column_from(run.wedge.right), first, job_.end_column);
            if (first < end && run.side == SideIndex::none) {
                statistics_.columns_lost += end - first;
                sink_.add({Part::haze, &job_.beam, run.side, window(first, end)});
            } else if (first < end) {
                cross(run, first, end);
            }
            first = end;
        }
    }

private:
    int* rows_at(std::size_t start, int skipped = 0) {
        return &sweeper_.rows_[start + slot(skipped)];
    }

    Window window(int first, int end) {
        const int skipped = first - job_.first_column;
        return {first, end - first, rows_at(job_.top, skipped), rows_at(job_.bottom, skipped)};
    }

    [[nodiscard]] bool is_left_out(SideIndex side, WallPart part) const {
        return world_.detail(side).parts[slot(part)].is_left_out;
    }

    /// The cutaway's cell behind a side; -1 if there is none.
    [[nodiscard]] int cell_behind(SideIndex side) const {
        return job_.cell < 0 ? -1
                             : sweeper_.cutaway_->cell(job_.cell)
                                   .beyond[slot(side) - slot(sector_.first_side)];
    }

    /// `inner` is where the clip's four inner rows start.
    void set_rows(ClipJob& clip, int first, int count, std::span<const std::size_t, 4> inner) {
        const int skipped = first - job_.first_column;
        clip.slopes = &fan_.slopes[slot(first)];
        clip.count = count;
        clip.rows = {rows_at(job_.top, skipped), rows_at(inner[0]), rows_at(inner[1]),
                     rows_at(inner[2]),          rows_at(inner[3]), rows_at(job_.bottom, skipped)};
    }

    /// Columns come into a cutaway over the foot of a hidden wall. Below that there is nothing.
    void come_inside() {
        constexpr int most_returns = 256;
        const Cutaway& cutaway = *sweeper_.cutaway_;
        std::optional<Segment> after;
        if (job_.beam.entry != SideIndex::none) {
            const Transform& last = cutaway.cell(job_.cell).transform;
            const Side& left_by = world_.side(job_.beam.entry);
            after = {last.point_back(left_by.a), last.point_back(left_by.b)};
        }
        cutaway.find_entries(fan_, sweeper_.first_eye_, after, job_.first_column, job_.end_column,
                             sweeper_.depths_, sweeper_.entries_);
        for (const auto& [first, end, index, side] : sweeper_.entries_) {
            if (index < 0 || job_.returns == most_returns) {
                sink_.add({Part::haze, &job_.beam, SideIndex::none, window(first, end)});
                continue;
            }
            const Cutaway::Cell& cell = cutaway.cell(index);
            Beam beam{cell.sector,
                      side,
                      then(sweeper_.first_eye_, cell.transform),
                      {fan_.borders[slot(first)], fan_.borders[slot(end)]},
                      cell.portal_path};
            beam.is_from_outside = true;
            const EdgeLine foot = WallEdges(world_.side(side), beam.eye, false)
                                      .where(world_.sector(cell.sector).floor.height);
            const int count = end - first;
            const std::array inner{sweeper_.take_rows(count), sweeper_.take_rows(count),
                                   sweeper_.take_rows(count), sweeper_.take_rows(count)};
            ClipJob clip{above_all, above_all, foot, foot};
            set_rows(clip, first, count, inner);
            const unsigned parts = sweeper_.clip_(fan_.projection, clip);
            if (has(parts, Part::floor)) {
                sink_.add({Part::haze,
                           &job_.beam,
                           SideIndex::none,
                           {first, count, clip.rows[4], clip.rows[5]}});
            }
            if (has(parts, Part::middle)) {
                sweeper_.jobs_.push_back(
                    {beam, first, end, inner[1], inner[2], 0, index, false, job_.returns + 1});
            }
        }
    }

    /// In a cutaway, columns go on over a far wall.
    void go_outside(SideIndex side, const Window& over) {
        const std::size_t count = slot(over.count);
        std::vector<int>& held = sweeper_.held_rows_;
        held.assign(over.top, over.top + count);
        held.insert(held.end(), over.bottom, over.bottom + count);
        pending_ = {
            job_.beam, over.first_column, over.first_column + over.count, 0, 0, 0, job_.cell,
            true,      job_.returns};
        pending_->beam.entry = side;
    }

    void queue_outside() {
        if (pending_) {
            const int count = pending_->end_column - pending_->first_column;
            pending_->top = sweeper_.take_rows(count);
            pending_->bottom = sweeper_.take_rows(count);
            std::copy_n(sweeper_.held_rows_.begin(), count, rows_at(pending_->top));
            std::copy_n(sweeper_.held_rows_.begin() + count, count, rows_at(pending_->bottom));
            sweeper_.jobs_.push_back(*pending_);
            pending_.reset();
        }
    }

    [[nodiscard]] ClipJob edges_of(const Side& side) const {
        const bool is_far = sweeper_.ends_at_horizon(job_.beam, side) ||
                            (!side.is_open() && job_.cell < 0 &&
                             is_left_out(world_.index_of(side), WallPart::middle));
        const WallEdges edges(side, job_.beam.eye, is_far);
        ClipJob clip;
        clip.ceiling = clip.opening_top = edges.where(sector_.ceiling.height);
        clip.floor = clip.opening_bottom = edges.where(sector_.floor.height);
        if (job_.cell >= 0 && cell_behind(world_.index_of(side)) < 0 &&
            sweeper_.cutaway_->screens_focus(job_.cell, side)) {
            constexpr double stump = 10;
            Plane top = sector_.floor.height;
            top.at_origin += stump * job_.beam.eye.scale;
            clip.ceiling = clip.opening_top = edges.where(top);
            clip.opening_bottom = side.is_open() ? clip.opening_top : clip.opening_bottom;
            return clip;
        }
        if (is_far || !side.is_open()) {
            return clip;
        }

        const Sector& beyond = world_.sector(world_.beyond(side));
        Plane far_floor = beyond.floor.height;
        Plane far_ceiling = beyond.ceiling.height;
        if (side.portal != PortalIndex::none) {
            far_floor = plane_back(world_.portal_of(side).transform, far_floor);
            far_ceiling = plane_back(world_.portal_of(side).transform, far_ceiling);
        }
        clip.opening_top = edges.where(far_ceiling);
        clip.opening_bottom = edges.where(far_floor);
        if (job_.cell >= 0) {
            if (cell_behind(world_.index_of(side)) >= 0) {
                clip.ceiling = clip.opening_top = above_all;
            }
            return clip;
        }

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

    void cross(const SideRun& run, int first, int end) {
        if (!sweeper_.clips_to_water_ ||
            (sector_.water == WaterIndex::none && job_.beam.underwater == nullptr)) {
            return cross_to(run, first, end);
        }
        const WaterClip water_clip(sweeper_, world_, fan_, sink_, job_, run.side, {first, end});
        for (const Job& part : water_clip.parts()) {
            Visit(sweeper_, part, world_, fan_, sink_, statistics_).cross_to(run, first, end);
        }
    }

    void cross_to(const SideRun& run, int first, int end) {
        const Side& side = world_.side(run.side);
        sink_.reach(job_.beam, run.side, first, end);
        const int count = end - first;
        const std::size_t before = sweeper_.rows_in_use_;
        const std::size_t opening_top = sweeper_.take_rows(count);
        const std::size_t opening_bottom = sweeper_.take_rows(count);
        const std::size_t ceiling = sweeper_.take_rows(count);
        const std::size_t floor = sweeper_.take_rows(count);

        ClipJob clip = edges_of(side);
        set_rows(clip, first, count, std::array{ceiling, opening_top, opening_bottom, floor});
        const unsigned parts = sweeper_.clip_(fan_.projection, clip);

        sweeper_.rows_in_use_ = before;
        if (sweeper_.ends_at_horizon(job_.beam, side) && !has(parts, Part::middle)) {
            statistics_.columns_over_budget += count;
        }
        std::optional<Window> framed;
        for (const Part part :
             {Part::ceiling, Part::upper, Part::middle, Part::lower, Part::floor}) {
            if (!has(parts, part)) {
                continue;
            }
            const Window spans{first, count, clip.rows[slot(part)], clip.rows[slot(part) + 1]};
            const Piece piece{part, &job_.beam, run.side, spans};
            if (part == Part::middle && side.aperture != ApertureIndex::none) {
                framed = spans;
            } else if (part == Part::ceiling && job_.cell >= 0) {
                go_outside(run.side, spans);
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
        queue_outside();
    }

    /// It takes rows, so any that were given back may be overwritten.
    void fork(const SideRun& run, const Window& middle) {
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
    void add_step(const Piece& piece) {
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
    bool look_through(const SideRun& run, const Window& opening, std::size_t top,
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
            beam.gate = {job_.beam.eye.point_back(side.a), job_.beam.eye.point_back(side.b)};
        }

        if (beam.portals > sweeper_.portal_limit || beam.eye.scale > greatest_scale ||
            beam.eye.scale < 1 / greatest_scale) {
            statistics_.columns_over_budget += end - first;
            sink_.add({Part::haze, &job_.beam, run.side, opening});
            return false;
        }
        const int cell = cell_behind(run.side);
        if (cell >= 0) {
            beam = {beam.sector, beam.entry, beam.eye, wedge, sweeper_.cutaway_->cell(cell).portal_path};
            beam.underwater = job_.beam.underwater;
        } else if (job_.cell >= 0) {
            // Nothing hides what is out there from the columns that pass over the wall.
            beam.is_forked = true;
            beam.portal_path = extend_portal_path(job_.beam.portal_path, through);
            beam.last_portal_path = 0;
            beam.gate = {job_.beam.eye.point_back(side.a), job_.beam.eye.point_back(side.b)};
        }
        sweeper_.jobs_.push_back({beam, first, end, top + slot(from), bottom + slot(from), 0, cell,
                                  false, job_.returns});
        return true;
    }

    Sweeper& sweeper_;
    const Job& job_;
    const World& world_;
    const Fan& fan_;
    PieceSink& sink_;
    SweepStatistics& statistics_;
    const Sector& sector_;
    std::optional<Job> pending_; ///< Its rows are held, until rows can be taken.
};

std::size_t Sweeper::take_rows(int count) {
    const std::size_t start = rows_in_use_;
    rows_in_use_ += slot(count + max_lanes);
    if (rows_.size() < rows_in_use_) {
        rows_.resize(2 * rows_in_use_);
    }
    return start;
}

SweepStatistics Sweeper::sweep(const World& world, SectorIndex sector, const Transform& eye,
                               const Fan& fan, int first_column, int end_column, PieceSink& sink,
                               const Cutaway* cutaway) {
    rows_in_use_ = 0;
    const int count = end_column - first_column;
    Job root{.beam = {sector,
                      SideIndex::none,
                      eye,
                      {fan.borders[slot(first_column)], fan.borders[slot(end_column)]}},
             .first_column = first_column,
             .end_column = end_column,
             .top = take_rows(count),
             .bottom = take_rows(count),
             .rows_in_use = rows_in_use_};
    root.beam.eye.x_axis = fan.backward ? -eye.x_axis : eye.x_axis;
    cutaway_ = cutaway;
    first_eye_ = root.beam.eye;
    if (cutaway != nullptr) {
        root.cell = cutaway->cell_at(world, eye.offset.xy());
        root.is_outside = root.cell < 0;
        const Cutaway::Cell& cell = cutaway->cell(std::max(root.cell, 0));
        root.beam = {cell.sector, SideIndex::none, then(first_eye_, cell.transform),
                     root.beam.wedge, cell.portal_path};
    }
    std::copy_n(&fan.top[slot(first_column)], count, &rows_[root.top]);
    std::copy_n(&fan.bottom[slot(first_column)], count, &rows_[root.bottom]);

    clips_to_water_ = sees_water && world.has_water();
    intervals_in_use_ = 0;
    return drain(root, world, fan, sink);
}

SweepStatistics Sweeper::sweep_on(const World& world, const Beam& beam, const Fan& fan,
                                  const Window& window, PieceSink& sink) {
    rows_in_use_ = 0;
    const Job root{beam,
                   window.first_column,
                   window.first_column + window.count,
                   take_rows(window.count),
                   take_rows(window.count),
                   rows_in_use_};
    std::copy_n(window.top, window.count, &rows_[root.top]);
    std::copy_n(window.bottom, window.count, &rows_[root.bottom]);
    cutaway_ = nullptr;
    clips_to_water_ = false;
    return drain(root, world, fan, sink);
}

const UnderwaterInterval* Sweeper::keep(const UnderwaterInterval& underwater) {
    underwater_intervals_.resize(std::max(underwater_intervals_.size(), intervals_in_use_ + 1));
    return &(underwater_intervals_[intervals_in_use_++] = underwater);
}

SweepStatistics Sweeper::drain(const Job& root, const World& world, const Fan& fan,
                               PieceSink& sink) {
    SweepStatistics statistics;
    jobs_.assign(1, root);
    while (!jobs_.empty()) {
        const Job job = jobs_.back();
        jobs_.pop_back();
        rows_in_use_ = job.rows_in_use;
        const std::size_t waiting = jobs_.size();
        Visit(*this, job, world, fan, sink, statistics).run();

        const std::span<Job> added = std::span(jobs_).subspan(waiting);
        std::ranges::reverse(added); // So that they are taken from left to right.
        for (Job& child : added) {
            child.rows_in_use = rows_in_use_;
        }
    }
    return statistics;
}

} // namespace lintel
