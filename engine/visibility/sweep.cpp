// Runs a sweep's jobs, depth first. There are no visited flags: a column may cross the same sector
// many times.
#include "visibility/sweep.hpp"

#include "visibility/sector_visit.hpp"

#include <algorithm>
#include <utility>

namespace lintel {

SweepStatistics& SweepStatistics::operator+=(const SweepStatistics& other) {
    visits += other.visits;
    deepest = std::max(deepest, other.deepest);
    columns_over_budget += other.columns_over_budget;
    columns_lost += other.columns_lost;
    return *this;
}

void Sweeper::reserve_rows(std::size_t more) {
    if (rows_.size() < rows_in_use_ + more) {
        rows_.resize(2 * (rows_in_use_ + more));
    }
}

std::size_t Sweeper::take_rows(int count) {
    reserve_rows(slot(count + max_lanes));
    return std::exchange(rows_in_use_, rows_in_use_ + slot(count + max_lanes));
}

SweepStatistics Sweeper::sweep(const World& world, SectorIndex sector, const Transform& eye,
                               const Fan& fan, int first_column, int end_column, PieceSink& sink) {
    return sweep_from(first_job(sector, eye, fan, first_column, end_column), world, fan, sink,
                      nullptr);
}

SweepJob Sweeper::first_job(SectorIndex sector, const Transform& eye, const Fan& fan,
                            int first_column, int end_column) {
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
    std::copy_n(&fan.top[slot(first_column)], count, &rows_[root.top]);
    std::copy_n(&fan.bottom[slot(first_column)], count, &rows_[root.bottom]);
    return root;
}

SweepStatistics Sweeper::sweep_from(const SweepJob& first, const World& world, const Fan& fan,
                                    PieceSink& sink, SweepExtension* extension) {
    extension_ = extension;
    clips_to_water_ = sees_water && world.has_water();
    intervals_in_use_ = 0;
    Job root = first;
    root.beam.layer = layer_of(world, {root.beam.sector, root.beam.eye.offset});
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
        SectorVisit(*this, job, world, fan, sink, statistics).run();

        const std::span<Job> added = std::span(jobs_).subspan(waiting);
        std::ranges::reverse(added); // So that they are taken from left to right.
        for (Job& child : added) {
            child.rows_in_use = rows_in_use_;
        }
    }
    return statistics;
}

} // namespace lintel
