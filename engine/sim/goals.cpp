// Measures the heights and light levels that triggers name, among a sector's neighbours.
#include "sim/goals.hpp"

namespace lintel {
namespace {

/// A sector that is drawn as another is a part of that one, and no neighbour of it.
bool are_neighbours(const World& world, SectorIndex a, SectorIndex b) {
    const auto whole_of = [&](SectorIndex index) {
        const Sector& sector = world.sector(index);
        return world.leader_of(
            sector.takes_look && sector.drawn_as != SectorIndex::none ? sector.drawn_as : index);
    };
    return world.leader_of(a) != world.leader_of(b) && whole_of(a) != whole_of(b);
}

/// Visits how far each neighbour's `theirs` is over the group's `own`. With `by_storey`, the faces
/// of their slabs count too.
template <class Visit>
void for_each_neighbour(const World& world, SectorIndex sector, TriggerAction own,
                        TriggerAction theirs, bool by_storey, const Visit& visit) {
    const auto visit_level = [&](const Side& side, double level) {
        const bool is_light = theirs == TriggerAction::light;
        const double seen = is_light ? level : world.portal_of(side).transform.height_back(level);
        const double scale =
            is_light ? 1 : world.scale_in_group(sector) / world.scale_in_group(side.sector);
        visit(GoalDistance{(seen - level_of(world, side.sector, own)) * scale,
                           world.home_of(world.beyond(side))});
    };
    const auto look_past = [&](const Side& side) {
        if (side.is_open() && are_neighbours(world, side.sector, world.beyond(side))) {
            const Sector& storey = world.sector(world.beyond(side));
            visit_level(side, by_storey && !storey.is_solid
                                  ? storey.flat(flat_moved_by(theirs)).z
                                  : level_of(world, world.beyond(side), theirs));
        }
    };
    world.for_each_in_group(sector, [&](SectorIndex member) {
        world.for_each_storey(member,
                              [&](SectorIndex storey) { world.for_each_tier(storey, look_past); });
    });
}

/// 1 for the next one up, -1 for the next one down, and otherwise 0.
int side_wanted_by(GoalReference reference) {
    if (reference == GoalReference::next_floor || reference == GoalReference::next_ceiling) {
        return 1;
    }
    return reference == GoalReference::next_floor_down ||
                   reference == GoalReference::next_ceiling_down
               ? -1
               : 0;
}

} // namespace

double level_of(const World& world, SectorIndex sector, TriggerAction what) {
    return what == TriggerAction::light ? world.sector(world.sector(sector).top).light
                                        : world.outer_flat(sector, flat_moved_by(what)).z;
}

GoalDistance distance_to_goal(const World& world, SectorIndex sector, TriggerAction action,
                              const Goal& goal, SlabIndex slab, bool with_own) {
    const double level = level_of(world, sector, action);
    const double own = slab == SlabIndex::none
                           ? level
                           : (flat_moved_by(action) == FlatSide::floor ? world.slab(slab).top
                                                                       : world.slab(slab).bottom)
                                 .z;
    if (goal.number) {
        return {*goal.number - own};
    }
    const GoalReference reference = goal.reference;
    const TriggerAction quantity = quantity_of(reference);
    if (reference == GoalReference::start || reference == GoalReference::trigger_floor ||
        (action == TriggerAction::light) != (quantity == TriggerAction::light)) {
        return {};
    }
    if (reference == GoalReference::floor || reference == GoalReference::ceiling) {
        return {level_of(world, sector, quantity) - own};
    }
    const int side = side_wanted_by(reference);
    const bool wants_most = reference == GoalReference::highest_floor ||
                            reference == GoalReference::highest_ceiling ||
                            reference == GoalReference::brightest || side < 0;
    const bool counts_own =
        (with_own && side == 0) || reference == GoalReference::darkest ||
        (action != TriggerAction::ceiling && reference == GoalReference::lowest_floor);
    std::optional<GoalDistance> best =
        counts_own ? std::optional(GoalDistance{level_of(world, sector, quantity) - own})
                   : std::nullopt;
    for_each_neighbour(
        world, sector, action, quantity, slab != SlabIndex::none, [&](GoalDistance other) {
            other.change += level - own;
            if ((side == 0 || other.change * side > same_height) &&
                (!best ||
                 (wants_most ? other.change > best->change : other.change < best->change))) {
                best = other;
            }
        });
    return best.value_or(GoalDistance{});
}

SectorIndex neighbour_at(const World& world, SectorIndex sector, TriggerAction plane,
                         double change) {
    SectorIndex found = SectorIndex::none;
    for_each_neighbour(world, sector, plane, plane, false, [&](GoalDistance other) {
        if (found == SectorIndex::none && std::abs(other.change - change) < same_height) {
            found = other.model;
        }
    });
    return found;
}

} // namespace lintel
