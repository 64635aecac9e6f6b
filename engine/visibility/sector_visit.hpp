// One step of the sweep: a job crosses one sector. Also the hooks by which an extension changes
// that.
#pragma once

#include "visibility/sweep.hpp"
#include "visibility/wall_edges.hpp"

namespace lintel {

class SectorVisit {
public:
    SectorVisit(Sweeper& sweeper, const SweepJob& job, const World& world, const Fan& fan,
                PieceSink& sink, SweepStatistics& statistics)
        : sweeper_(sweeper), job_(job), world_(world), fan_(fan), sink_(sink),
          statistics_(statistics), sector_(world.sector(job.beam.sector)) {}

    /// Gives the sink the sector's pieces, and queues a job for each opening that columns pass.
    void run();

    // The rest is for extensions.

    [[nodiscard]] const SweepJob& job() const { return job_; }

    /// Emits some of the job's rows as Part::fog, which shows only fog.
    void add_fog(const Window& window) {
        sink_.add({Part::fog, &job_.beam, SideIndex::none, window});
    }

    void queue(const SweepJob& job) { sweeper_.jobs_.push_back(job); }

    /// Allocates one value for each of `count` columns on the row stack, and returns the offset.
    std::size_t take_rows(int count) { return sweeper_.take_rows(count); }
    int* rows_at(std::size_t start, int skipped = 0) {
        return &sweeper_.rows_[start + slot(skipped)];
    }

    /// The job's window, for columns [first, end).
    Window window(int first, int end) {
        const int skipped = first - job_.first_column;
        return {first, end - first, rows_at(job_.top, skipped), rows_at(job_.bottom, skipped)};
    }

    /// Divides the windows of `count` columns at the clip's four edges, whose rows go where `inner`
    /// says. Gives a bit for each part that has any pixels.
    unsigned divide(ClipJob& clip, int first, int count, std::span<const std::size_t, 4> inner);

    /// Sets the opening's edges from the floor and the ceiling beyond an open side, and gives those
    /// two in this sector's coordinates.
    std::pair<Plane, Plane> set_opening(ClipJob& clip, const Side& side,
                                        const WallEdges& edges) const;

    /// Whether the side is a portal that the columns have no budget left to pass.
    [[nodiscard]] bool ends_at_horizon(const Side& side) const {
        return sweeper_.ends_at_horizon(job_.beam, side);
    }

private:
    /// Null unless the job is tagged.
    [[nodiscard]] SweepExtension* extension() const {
        return job_.tag >= 0 ? sweeper_.extension_ : nullptr;
    }

    [[nodiscard]] ShownFlat shown(const Sector& sector, FlatSide which) const {
        return shown_flat(world_, sector, which, job_.beam.layer);
    }

    [[nodiscard]] bool is_left_out(SideIndex side, WallPart part) const {
        return world_.detail(side).parts[slot(part)].is_left_out &&
               world_.texture_of(side, part).is_left_out;
    }

    [[nodiscard]] ClipJob edges_of(const Side& side) const;
    void cross(const SideRun& run, int first, int end);
    void cross_to(const SideRun& run, int first, int end);
    void fork(const SideRun& run, const Side& host, const Piece& wall);
    void add_step(const Piece& piece);
    bool look_through(const SideRun& run, const Window& opening, std::size_t top,
                      std::size_t bottom, SideIndex through);
    [[nodiscard]] bool shares_columns_with_portal(const Side& listed, const Side& through) const;
    bool is_affordable(const Beam& beam, SideIndex side, const Window& window);
    [[nodiscard]] Wedge wedge_within(const SideRun& run, const Window& window) const;
    std::pair<std::size_t, std::size_t> copy_to_stack(const Window& window);

    /// Without the columns at its ends that have no rows. Some column must have one.
    static Window trimmed(const Window& window);

    // These are in stacked_crossing.cpp.

    /// By Part, as the world has them. One with no pixels has no columns.
    using Division = std::array<Window, 5>;

    /// The rows go in a bank of scratch memory.
    Division divide(const Window& window, ClipJob clip, std::size_t bank);
    void cross_stacked(const SideRun& run, int first, int end);
    void take_flat(const SideRun& run, const Side& tier, FlatSide which, const Window& rows);
    void take_tiers(const SideRun& run, Window wall);
    void take_wall(const SideRun& run, const Side& tier, const Division& parts);

    Sweeper& sweeper_;
    const SweepJob& job_;
    const World& world_;
    const Fan& fan_;
    PieceSink& sink_;
    SweepStatistics& statistics_;
    const Sector& sector_;
};

/// Changes how tagged jobs cross their sectors. The cutaway is one.
class SweepExtension {
public:
    /// True if it has done the whole job itself.
    virtual bool take_over(SectorVisit& visit) = 0;

    /// The one tier of a side that the job sees.
    [[nodiscard]] virtual const Side& tier_of(const SectorVisit& visit,
                                              const Side& listed) const = 0;

    /// The edges that divide the window at a tier.
    [[nodiscard]] virtual ClipJob edges_of(const SectorVisit& visit, const Side& side) const = 0;

    /// Takes the rows that would have shown the ceiling. No rows may be taken until finish_side().
    virtual void take_ceiling(const SectorVisit& visit, SideIndex side, const Window& window) = 0;
    virtual void finish_side(SectorVisit& visit) = 0;

    /// Amends and tags a job that goes on past `side`. `through` is that side, or its shaped
    /// portal's own.
    virtual void amend(const SectorVisit& visit, SideIndex side, SideIndex through,
                       SweepJob& next) = 0;

protected:
    ~SweepExtension() = default;
};

} // namespace lintel
