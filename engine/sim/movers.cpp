// Moves floors, ceilings and slabs, and the bodies on them. A plane moves first, and moves back if
// that has squeezed a body.
#include "sim/movers.hpp"

#include <numeric>
#include <utility>

namespace lintel {
namespace {

/// Heights nearer than this are the same.
constexpr double same_height = 1e-6;

/// The fraction of its speed that a mover keeps while crushing a body.
constexpr double crushing_pace = 0.25;

FlatSide flat_moved_by(TriggerAction action) {
    return action == TriggerAction::floor ? FlatSide::floor : FlatSide::ceiling;
}

double level_of(const World& world, SectorIndex sector, TriggerAction what) {
    return what == TriggerAction::light ? world.sector(world.sector(sector).top).light
                                        : world.outer_flat(sector, flat_moved_by(what)).z;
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
        if (side.is_open() && world.leader_of(world.beyond(side)) != world.leader_of(sector)) {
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

/// Clamps a rise so that floor and ceiling do not pass each other.
double clamped_rise(const World& world, SectorIndex sector, TriggerAction plane, double rise) {
    if (!world.can_move(sector, flat_moved_by(plane))) {
        return 0;
    }
    const double gap = std::max(level_of(world, sector, TriggerAction::ceiling) -
                                    level_of(world, sector, TriggerAction::floor),
                                0.0);
    return plane == TriggerAction::floor ? std::min(rise, gap) : std::max(rise, -gap);
}

/// A slab may sink into the floor or the ceiling until it is flush, but stops at a portal or at
/// another solid slab.
double clamped_rise(const World& world, const Movers::Slabs& slabs, double rise) {
    const auto is_one_of_them = [&](SlabIndex index) {
        return std::ranges::count(slabs, index, &Movers::Slabs::value_type::first) > 0;
    };
    for (const auto& [index, scale] : slabs) {
        const SectorIndex sector = world.level().slabs[slot(index)].sector;
        const Slab& own = world.slab(index);
        const auto leeway = [&](FlatSide which, const Flat& leading, const Flat& trailing) {
            return world.outer_flat(sector, which).z -
                   (world.can_move(sector, which) ? trailing : leading).z;
        };
        Range free{leeway(FlatSide::floor, own.bottom, own.top),
                   leeway(FlatSide::ceiling, own.top, own.bottom)};
        if (const auto found = world.level().stacks.find(sector);
            found != world.level().stacks.end()) {
            const Stack& stack = found->second;
            const auto at = std::ranges::find(stack.slabs, index);
            const auto gap = [&](const Slab& lower, const Slab& upper) {
                return upper.bottom.height.at(stack.middle) - lower.top.height.at(stack.middle);
            };
            if (at != stack.slabs.end() && at != stack.slabs.begin() && !is_one_of_them(at[-1])) {
                free.low = std::max(free.low, -gap(world.slab(at[-1]), own));
            }
            if (stack.slabs.end() - at > 1 && !is_one_of_them(at[1])) {
                free.high = std::min(free.high, gap(own, world.slab(at[1])));
            }
        }
        rise = std::clamp(rise, std::min(free.low, 0.0) / scale, std::max(free.high, 0.0) / scale);
    }
    return rise;
}

/// Raises the slabs or, if there are none, the sector's plane.
void raise_plane(World& world, SectorIndex sector, TriggerAction plane, const Movers::Slabs& slabs,
                 double rise) {
    for (const auto& [index, scale] : slabs) {
        world.move(index, rise * scale, rise * scale);
    }
    if (slabs.empty()) {
        world.move(sector, plane == TriggerAction::floor ? rise : 0,
                   plane == TriggerAction::ceiling ? rise : 0);
    }
}

/// The bodies that floors and ceilings move among, during one tick.
class Riders {
public:
    Riders(World& world, std::span<Body* const> bodies)
        : world_(world), bodies_(bodies), upward_(bodies.size()), least_(bodies.size()) {
        for (const Body* const body : bodies) {
            gauges_.emplace_back(world, *body);
        }
        std::iota(upward_.begin(), upward_.end(), 0);
        std::ranges::stable_sort(upward_, {}, [&](std::size_t i) {
            const Place& feet = bodies[i]->feet;
            const double floor = clearance_at(world, feet.sector, feet.position.xy()).floor;
            return (feet.position.z - floor) / bodies[i]->size;
        });
    }

    /// Lets `move` raise a plane, and gives the bodies that this has left with too little room, and
    /// less than before.
    std::vector<Crushed> raise(FunctionRef<void()> move) {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            least_[i] = std::min(gauges_[i].free_height(), bodies_[i]->height * bodies_[i]->size);
        }
        move();
        carry();
        std::vector<Crushed> squeezed;
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            if (const double height = gauges_[i].free_height(); height < least_[i] - same_height) {
                squeezed.push_back({bodies_[i], height < same_height});
            }
        }
        return squeezed;
    }

private:
    /// A body takes its solid object along at once, since another may be standing on that.
    void carry() {
        for (const std::size_t i : upward_) {
            Body& body = *bodies_[i];
            const double z = gauges_[i].fitting_height();
            const double rise = z - std::exchange(body.feet.position.z, z);
            if (rise != 0 && body.self != ObjectId::none) {
                Object shown = world_.object(body.self);
                shown.place.position.z += rise;
                world_.set_object(body.self, shown);
            }
        }
    }

    World& world_;
    std::span<Body* const> bodies_;
    std::vector<ClearanceProbe> gauges_;
    std::vector<std::size_t> upward_; ///< The bodies, from the nearest to its floor.
    std::vector<double> least_;
};

} // namespace

GoalDistance distance_to_goal(const World& world, SectorIndex sector, TriggerAction action,
                              const Goal& goal, SlabIndex slab) {
    const double level = level_of(world, sector, action);
    const double own =
        slab == SlabIndex::none
            ? level
            : (action == TriggerAction::floor ? world.slab(slab).top : world.slab(slab).bottom).z;
    if (goal.number) {
        return {*goal.number - own};
    }
    const GoalReference reference = goal.reference;
    if (reference == GoalReference::start ||
        (action == TriggerAction::light) != (quantity_of(reference) == TriggerAction::light)) {
        return {};
    }
    if (reference == GoalReference::floor || reference == GoalReference::ceiling) {
        return {level_of(world, sector, quantity_of(reference)) - own};
    }
    const bool wants_most = reference == GoalReference::highest_floor ||
                            reference == GoalReference::highest_ceiling ||
                            reference == GoalReference::brightest;
    const bool counts_own =
        reference == GoalReference::darkest ||
        (action == TriggerAction::floor && reference == GoalReference::lowest_floor);
    std::optional<GoalDistance> best =
        counts_own ? std::optional(GoalDistance{level - own}) : std::nullopt;
    for_each_neighbour(
        world, sector, action, quantity_of(reference), slab != SlabIndex::none,
        [&](GoalDistance other) {
            other.change += level - own;
            if ((reference != GoalReference::next_floor || other.change > same_height) &&
                (!best ||
                 (wants_most ? other.change > best->change : other.change < best->change))) {
                best = other;
            }
        });
    return best.value_or(GoalDistance{});
}

double Movers::Mover::step() const {
    const double pace = speed * tick_seconds * (is_crushing ? crushing_pace : 1);
    return std::abs(left()) < pace + same_height ? left() : std::copysign(pace, left());
}

void Movers::Mover::turn_round() {
    is_returning = ticks_to_wait == 0 ? !is_returning : is_returning;
    ticks_to_wait = 0;
    is_under_way = false;
}

void Movers::Mover::arrive() {
    is_done = !repeats && (is_returning || !wait);
    ticks_to_wait = ticks_in(wait.value_or(0));
    is_returning = !is_returning;
    is_under_way = false;
}

bool Movers::start(const World& world, SectorIndex sector, const MapTrigger& trigger,
                   const Transform& frame, bool may_reverse) {
    const Key key{world.leader_of(sector), trigger.action, SlabIndex::none};
    if (const auto busy = movers_.find(key); busy != movers_.end()) {
        return restart(busy->second, may_reverse);
    }
    const auto distance_for = [&](Goal goal) {
        if (goal.number) {
            goal.number = frame.point(Vec3{0, 0, *goal.number}).z;
        }
        return distance_to_goal(world, sector, trigger.action, goal);
    };
    const double scale = world.scale_in_group(sector);
    const auto rise_of = [&](double change) {
        return clamped_rise(world, sector, trigger.action, change) / scale;
    };
    const GoalDistance goal = distance_for(trigger.to);
    return add(key,
               {trigger.wait, trigger.repeat, trigger.crush, trigger.speed * frame.scale / scale,
                rise_of(goal.change + trigger.by * frame.scale),
                rise_of(distance_for(trigger.back).change),
                trigger.change == Change::from_goal ? goal.model : SectorIndex::none});
}

bool Movers::start(const World& world, Slabs slabs, const MapTrigger& trigger) {
    const SlabIndex first = slabs.front().first;
    const SectorIndex sector = world.level().slabs[slot(first)].sector;
    const Key key{sector, TriggerAction::floor, first};
    if (const auto busy = movers_.find(key); busy != movers_.end()) {
        return restart(busy->second, false);
    }
    const auto rise_to = [&](const Goal& goal, double more) {
        return clamped_rise(world, slabs,
                            distance_to_goal(world, sector, trigger.action, goal, first).change +
                                more);
    };
    Mover mover{trigger.wait,
                trigger.repeat,
                trigger.crush,
                trigger.speed,
                rise_to(trigger.to, trigger.by),
                rise_to(trigger.back, 0)};
    mover.slabs = std::move(slabs);
    return add(key, std::move(mover));
}

bool Movers::restart(Mover& mover, bool may_reverse) {
    const bool reverses = may_reverse && mover.wait && !mover.is_stopped;
    if (reverses) {
        mover.turn_round();
    }
    return std::exchange(mover.is_stopped, false) || reverses;
}

bool Movers::add(const Key& key, Mover mover) {
    const bool goes_back = mover.wait || mover.repeats;
    if (std::abs(mover.to) < same_height && (!goes_back || std::abs(mover.back) < same_height)) {
        return false;
    }
    movers_[key] = std::move(mover);
    return true;
}

bool Movers::pause(const Key& key) {
    const auto found = movers_.find(key);
    return found != movers_.end() && !std::exchange(found->second.is_stopped, true);
}

bool Movers::stop(const World& world, SectorIndex sector) {
    const bool floor_moved =
        pause({world.leader_of(sector), TriggerAction::floor, SlabIndex::none});
    return pause({world.leader_of(sector), TriggerAction::ceiling, SlabIndex::none}) || floor_moved;
}

bool Movers::stop(const World& world, SlabIndex first) {
    return pause({world.level().slabs[slot(first)].sector, TriggerAction::floor, first});
}

std::vector<Crushed> Movers::advance(World& world, std::span<Body* const> bodies,
                                     std::vector<MoverEvent>& events) {
    std::vector<Crushed> crushed;
    Riders riders(world, movers_.empty() ? bodies.first(0) : bodies);
    for (auto& [key, mover] : movers_) {
        const SectorIndex sector = std::get<SectorIndex>(key);
        const TriggerAction plane = std::get<TriggerAction>(key);
        const Slabs& slabs = mover.slabs;
        if (mover.is_stopped || (mover.ticks_to_wait > 0 && --mover.ticks_to_wait > 0)) {
            continue;
        }
        const double wanted = mover.step();
        const double rise = slabs.empty() ? clamped_rise(world, sector, plane, wanted)
                                          : clamped_rise(world, slabs, wanted);
        const std::vector<Crushed> squeezed =
            riders.raise([&] { raise_plane(world, sector, plane, slabs, rise); });
        mover.is_crushing = !squeezed.empty() && mover.crushes;
        if (!squeezed.empty() && !mover.is_crushing) {
            riders.raise([&] { raise_plane(world, sector, plane, slabs, -rise); });
            if (mover.is_returning) {
                mover.turn_round();
            }
            continue;
        }
        crushed.insert(crushed.end(), squeezed.begin(), squeezed.end());
        const bool is_last = wanted == mover.left();
        mover.at += rise;
        events.push_back({std::exchange(mover.is_under_way, true) ? MoverEvent::Kind::moving
                                                                  : MoverEvent::Kind::set_off,
                          sector, plane});
        if (is_last || rise != wanted) {
            events.push_back({MoverEvent::Kind::arrived, sector, plane, mover.model});
            mover.arrive();
        }
    }
    std::erase_if(movers_, [](const auto& entry) { return entry.second.is_done; });
    return crushed;
}

} // namespace lintel
