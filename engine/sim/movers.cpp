// Moves floors and ceilings, and the bodies on them. A plane moves first, and moves back if that
// has squeezed a body.
#include "sim/movers.hpp"

#include <numeric>
#include <utility>

namespace lintel {
namespace {

/// Heights nearer than this are the same.
constexpr double same_height = 1e-6;

/// The fraction of its speed that a mover keeps while crushing a body.
constexpr double crushing_pace = 0.25;

double level_of(const Sector& sector, TriggerAction what) {
    if (what == TriggerAction::light) {
        return sector.light;
    }
    return (what == TriggerAction::floor ? sector.floor : sector.ceiling).z;
}

/// Visits how far each neighbour's `theirs` is over the group's `own`.
template <class Visit>
void for_each_neighbour(const World& world, SectorIndex sector, TriggerAction own,
                        TriggerAction theirs, const Visit& visit) {
    world.for_each_in_group(sector, [&](SectorIndex member) {
        for (const Side& side : world.sides_of(member)) {
            if (side.is_open() && world.leader_of(world.beyond(side)) != world.leader_of(sector)) {
                const double level = level_of(world.sector(world.beyond(side)), theirs);
                const double seen = theirs == TriggerAction::light
                                        ? level
                                        : world.portal_of(side).transform.height_back(level);
                const double scale =
                    theirs == TriggerAction::light
                        ? 1
                        : world.scale_in_group(sector) / world.scale_in_group(member);
                visit(GoalDistance{(seen - level_of(world.sector(member), own)) * scale,
                                   world.beyond(side)});
            }
        }
    });
}

/// Clamps a rise so that floor and ceiling do not pass each other.
double clamped_rise(const World& world, SectorIndex sector, TriggerAction plane, double rise) {
    const double gap = std::max(world.sector(sector).ceiling.z - world.sector(sector).floor.z, 0.0);
    return plane == TriggerAction::floor ? std::min(rise, gap) : std::max(rise, -gap);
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

    /// Raises the plane, and gives the bodies that this has left with too little room, and less
    /// than before.
    std::vector<Crushed> raise(SectorIndex sector, TriggerAction plane, double rise) {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            least_[i] = std::min(gauges_[i].free_height(), bodies_[i]->height * bodies_[i]->size);
        }
        world_.move(sector, plane == TriggerAction::floor ? rise : 0,
                    plane == TriggerAction::ceiling ? rise : 0);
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
                              const Goal& goal) {
    const Sector& own = world.sector(sector);
    if (goal.number) {
        return {*goal.number - level_of(own, action)};
    }
    const GoalReference reference = goal.reference;
    if (reference == GoalReference::start ||
        (action == TriggerAction::light) != (quantity_of(reference) == TriggerAction::light)) {
        return {};
    }
    if (reference == GoalReference::floor || reference == GoalReference::ceiling) {
        return {(reference == GoalReference::floor ? own.floor : own.ceiling).z -
                level_of(own, action)};
    }
    const bool wants_most = reference == GoalReference::highest_floor ||
                            reference == GoalReference::highest_ceiling ||
                            reference == GoalReference::brightest;
    const bool counts_own =
        reference == GoalReference::darkest ||
        (action == TriggerAction::floor && reference == GoalReference::lowest_floor);
    std::optional<GoalDistance> best = counts_own ? std::optional(GoalDistance{}) : std::nullopt;
    for_each_neighbour(
        world, sector, action, quantity_of(reference), [&](const GoalDistance& other) {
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
    is_done = !trigger->repeat && (is_returning || !trigger->wait);
    ticks_to_wait = ticks_in(trigger->wait.value_or(0));
    is_returning = !is_returning;
    is_under_way = false;
}

bool Movers::start(const World& world, SectorIndex sector, const MapTrigger& trigger,
                   const Transform& frame, bool may_reverse) {
    const Key key{world.leader_of(sector), trigger.action};
    if (const auto busy = movers_.find(key); busy != movers_.end()) {
        Mover& mover = busy->second;
        const bool reverses = may_reverse && mover.trigger->wait && !mover.is_stopped;
        if (reverses) {
            mover.turn_round();
        }
        return std::exchange(mover.is_stopped, false) || reverses;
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
    const Mover mover{&trigger, trigger.speed * frame.scale / scale,
                      rise_of(goal.change + trigger.by * frame.scale),
                      rise_of(distance_for(trigger.back).change),
                      trigger.change == Change::from_goal ? goal.model : SectorIndex::none};
    const bool goes_back = trigger.wait || trigger.repeat;
    if (std::abs(mover.to) < same_height && (!goes_back || std::abs(mover.back) < same_height)) {
        return false;
    }
    movers_[key] = mover;
    return true;
}

bool Movers::stop(const World& world, SectorIndex sector) {
    bool was_moving = false;
    for (const TriggerAction plane : {TriggerAction::floor, TriggerAction::ceiling}) {
        if (const auto found = movers_.find({world.leader_of(sector), plane});
            found != movers_.end()) {
            was_moving = !std::exchange(found->second.is_stopped, true) || was_moving;
        }
    }
    return was_moving;
}

std::vector<Crushed> Movers::advance(World& world, std::span<Body* const> bodies,
                                     std::vector<MoverEvent>& events) {
    std::vector<Crushed> crushed;
    Riders riders(world, movers_.empty() ? bodies.first(0) : bodies);
    for (auto& [key, mover] : movers_) {
        const auto [sector, plane] = key;
        if (mover.is_stopped || (mover.ticks_to_wait > 0 && --mover.ticks_to_wait > 0)) {
            continue;
        }
        const double wanted = mover.step();
        const double rise = clamped_rise(world, sector, plane, wanted);
        const std::vector<Crushed> squeezed = riders.raise(sector, plane, rise);
        mover.is_crushing = !squeezed.empty() && mover.trigger->crush;
        if (!squeezed.empty() && !mover.is_crushing) {
            riders.raise(sector, plane, -rise);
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
