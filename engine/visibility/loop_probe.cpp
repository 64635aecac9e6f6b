// Estimates the cost of portal loops from a few probe columns. Each probe stands for a fraction of
// the columns; a view N times narrower than that counts N times. Views count only once the probe
// has passed a portal twice.
#include "visibility/loop_probe.hpp"

#include <algorithm>
#include <numeric>

namespace lintel {
namespace {

constexpr int probes = 16;

/// A frame's budgets within portal loops: views of sectors, and objects in those views.
constexpr double view_budget = 1U << 15U;
constexpr double object_budget = 1U << 12U;

constexpr double columns_in_a_view = 32;

/// The probes themselves must not cost much, so they go deeper only while the budget lasts.
constexpr int first_depth = 16;
constexpr double most_deepening = 4;

/// The cost of one view, against that of an empty sector.
double weight_of_view(const World& world, SectorIndex index) {
    constexpr int most_sides_tried = 256;
    const Sector& sector = world.sector(index);
    return 1 + std::min(sector.side_count, most_sides_tried) / 16.0 +
           (sector.water != WaterIndex::none ? 4 : 0);
}

int objects_in(const World& world, const Beam& beam) {
    const bool has_grate = beam.entry != SideIndex::none && world.side(beam.entry).has_grate;
    return count_of(world.links_in(beam.sector)) + (has_grate ? 1 : 0) +
           (world.particles().has_any_in(beam.sector) ? 1 : 0);
}

} // namespace

void LoopProbe::enter(const Beam& beam, const Window& /*window*/) {
    if (beam.entry != SideIndex::none) {
        const Vec2 a = beam.eye.point_back(world_->side(beam.entry).a);
        const Vec2 b = beam.eye.point_back(world_->side(beam.entry).b);
        if (a.x > 0 && b.x > 0) {
            const auto [left, right] = std::minmax({-a.y / a.x, -b.y / b.x});
            wedge_ = {std::max(wedge_.left, left), std::min(wedge_.right, right)};
        }
    }
    // The sweep is depth first, so what is deeper than this belongs to a branch that is finished.
    if (beam.starts_view && beam.portals > 0 && (beam.entry_flat || beam.portal_segment)) {
        passed_.resize(slot(beam.portals) - 1);
        const std::int64_t portal =
            beam.entry_flat ? -1 - number_of(beam.sector) : number_of(beam.entry);
        const bool had_looped = !passed_.empty() && passed_.back().has_looped;
        passed_.push_back(
            {portal, had_looped || std::ranges::count(passed_, portal, &Passed::portal) > 0});
        deepest_unlooped_ =
            had_looped ? deepest_unlooped_ : std::max(deepest_unlooped_, beam.portals);
    }
    passed_.resize(slot(beam.portals));
    if (!passed_.empty() && passed_.back().has_looped) {
        const int columns = fan_->column_from(wedge_.right) - fan_->column_from(wedge_.left);
        const double like_it = 1.0 * fan_->columns() / probes / std::max(columns, 1);
        const std::size_t depth = slot(beam.portals);
        views_.resize(std::max(views_.size(), depth + 1));
        objects_.resize(views_.size());
        // Down a shaft, columns close in on one point and stay open, however small the view gets.
        const double for_columns = beam.entry_flat ? columns / columns_in_a_view : 0;
        views_[depth] += like_it * (weight_of_view(*world_, beam.sector) + for_columns);
        objects_[depth] += like_it * objects_in(*world_, beam);
    }
}

bool LoopProbe::probe(SectorIndex sector, const Transform& eye, std::span<const Fan* const> fans,
                      const Cutaway* cutaway) {
    views_.clear();
    objects_.clear();
    deepest_unlooped_ = 0;
    SweepStatistics statistics;
    for (const Fan* const fan : fans) {
        for (int i = 0; i < probes && !fan->is_empty(); ++i) {
            const int column = (2 * i + 1) * fan->columns() / (2 * probes);
            fan_ = fan;
            wedge_ = {fan->borders.front(), fan->borders.back()};
            passed_.clear();
            statistics += cutaway != nullptr ? cutaway_.sweep(sweeper_, *world_, *cutaway, eye,
                                                              *fan, column, column + 1, *this)
                                             : sweeper_.sweep(*world_, sector, eye, *fan, column,
                                                              column + 1, *this);
        }
    }
    return statistics.columns_over_budget > 0;
}

int LoopProbe::affordable_depth(std::span<const double> costs, double budget) const {
    double spent = 0;
    for (int depth = 0; depth < count_of(costs); ++depth) {
        spent += costs[slot(depth)];
        if (spent > budget && depth > deepest_unlooped_) {
            return depth - 1;
        }
    }
    return portal_budget;
}

PortalLimits LoopProbe::find_limits(const World& world, SectorIndex sector, const Transform& eye,
                                    std::span<const Fan* const> fans, const Cutaway* cutaway) {
    PortalLimits limits;
    if (!world.has_had_portals()) {
        return limits;
    }
    world_ = &world;
    for (int depth = first_depth;;) {
        sweeper_.portal_limit = depth;
        const bool goes_on = probe(sector, eye, fans, cutaway);
        limits.sectors = affordable_depth(views_, view_budget);
        if (!goes_on || limits.sectors < portal_budget || depth == portal_budget) {
            break;
        }
        const double share_spent = std::accumulate(views_.begin(), views_.end(), 1.0) / view_budget;
        const double deepening = std::clamp(1.5 / share_spent, 1.5, most_deepening);
        depth = std::min(static_cast<int>(depth * deepening), portal_budget);
    }
    const std::span<const double> in_sight =
        std::span(objects_).first(std::min(objects_.size(), slot(limits.sectors) + 1));
    limits.objects = affordable_depth(in_sight, object_budget);
    if (limits.objects < portal_budget) {
        const double beyond = std::reduce(in_sight.begin() + limits.objects + 1, in_sight.end());
        limits.objects_beyond = static_cast<int>(std::min(std::ceil(beyond), 1e9));
    }
    return limits;
}

} // namespace lintel
