// Moves floors, ceilings and slabs, and the bodies on them. A plane moves first, and moves back if
// that has squeezed a body.
#include "sim/movers.hpp"

#include <numeric>
#include <utility>

namespace lintel {
namespace {

/// Clamps a rise so that floor and ceiling do not pass each other.
double clamped_rise(const World& world, SectorIndex sector, TriggerAction plane, double rise) {
    if (!world.can_move(sector, flat_moved_by(plane))) {
        return 0;
    }
    if (plane == TriggerAction::elevator) {
        return world.can_move(sector, FlatSide::ceiling) ? rise : 0;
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
        world.move(sector, plane != TriggerAction::ceiling ? rise : 0,
                   plane != TriggerAction::floor ? rise : 0);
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

bool Movers::start(const World& world, SectorIndex sector, const MapTrigger& trigger,
                   const Order& order) {
    const SectorIndex leader = world.leader_of(sector);
    const Key key{leader, trigger.action, SlabIndex::none};
    if (const auto busy = movers_.find(key); busy != movers_.end()) {
        return busy->second.restart(order.reversal);
    }
    const auto is_busy = [&](TriggerAction plane) {
        return movers_.contains({leader, plane, SlabIndex::none});
    };
    if (trigger.action == TriggerAction::elevator
            ? is_busy(TriggerAction::floor) || is_busy(TriggerAction::ceiling)
            : is_busy(TriggerAction::elevator)) {
        return false;
    }
    const auto distance_for = [&](Goal goal) {
        if (goal.number) {
            goal.number = order.frame.point(Vec3{0, 0, *goal.number}).z;
        }
        return distance_to_goal(world, sector, trigger.action, goal, SlabIndex::none,
                                trigger.with_own);
    };
    const double scale = world.scale_in_group(sector);
    const auto rise_of = [&](double change) {
        return clamped_rise(world, sector, trigger.action, change) / scale;
    };
    const GoalDistance goal = distance_for(trigger.to);
    const bool stays = trigger.stays_if_level && std::abs(goal.change) < same_height;
    const double change = goal.change + (stays ? 0 : trigger.by * order.frame.scale);
    Mover mover = mover_for(trigger, rise_of(change), rise_of(distance_for(trigger.back).change),
                            order.frame.scale / scale);
    mover.model = order.model;
    if (trigger.change == Change::from_goal && mover.model == SectorIndex::none) {
        mover.model = goal.model != SectorIndex::none
                          ? goal.model
                          : neighbour_at(world, sector, trigger.action, change);
    }
    return add(key, std::move(mover));
}

bool Movers::start(const World& world, Slabs slabs, const MapTrigger& trigger) {
    const SlabIndex first = slabs.front().first;
    const SectorIndex sector = world.level().slabs[slot(first)].sector;
    const Key key{sector, TriggerAction::floor, first};
    if (const auto busy = movers_.find(key); busy != movers_.end()) {
        return busy->second.restart(Reversal::none);
    }
    const auto rise_to = [&](const Goal& goal, double more) {
        return clamped_rise(
            world, slabs,
            distance_to_goal(world, sector, trigger.action, goal, first, trigger.with_own).change +
                more);
    };
    Mover mover = mover_for(trigger, rise_to(trigger.to, trigger.by), rise_to(trigger.back, 0), 1);
    mover.slabs = std::move(slabs);
    return add(key, std::move(mover));
}

bool Movers::add(const Key& key, Mover mover) {
    if (!mover.has_work()) {
        return false;
    }
    movers_[key] = std::move(mover);
    return true;
}

bool Movers::pause(const Key& key) {
    const auto found = movers_.find(key);
    return found != movers_.end() && !std::exchange(found->second.is_stopped, true);
}

bool Movers::stop(const World& world, SectorIndex sector, TriggerAction how) {
    const auto halt = [&](TriggerAction plane, TriggerAction spared_by) {
        return how != spared_by && pause({world.leader_of(sector), plane, SlabIndex::none});
    };
    const bool floor_moved = halt(TriggerAction::floor, TriggerAction::stop_ceiling);
    const bool ceiling_moved = halt(TriggerAction::ceiling, TriggerAction::stop_floor);
    return halt(TriggerAction::elevator, TriggerAction::stop_ceiling) || floor_moved ||
           ceiling_moved;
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
        if (!mover.takes_turn()) {
            continue;
        }
        const double wanted = mover.step();
        const double rise = slabs.empty() ? clamped_rise(world, sector, plane, wanted)
                                          : clamped_rise(world, slabs, wanted);
        const std::vector<Crushed> squeezed =
            riders.raise([&] { raise_plane(world, sector, plane, slabs, rise); });
        const bool gives_way = !squeezed.empty() && (!mover.crushes || mover.crush_pace == 0);
        mover.is_crushing = !squeezed.empty() && !gives_way;
        for (const Crushed& body : mover.crushes ? squeezed : std::vector<Crushed>{}) {
            crushed.push_back({body.body, body.has_no_room && !gives_way, mover.crush_damage});
        }
        if (gives_way) {
            riders.raise([&] { raise_plane(world, sector, plane, slabs, -rise); });
            mover.meet_body();
            continue;
        }
        const bool is_last = wanted == mover.left();
        mover.at += rise;
        events.push_back({std::exchange(mover.is_under_way, true) ? MoverEvent::Kind::moving
                                                                  : MoverEvent::Kind::set_off,
                          sector, plane, mover.sounds, rise > 0});
        if (is_last || rise != wanted) {
            events.push_back({MoverEvent::Kind::arrived, sector, plane, mover.sounds, rise > 0,
                              mover.model, mover.change_damage});
            mover.arrive();
        }
    }
    std::erase_if(movers_, [](const auto& entry) { return entry.second.is_done; });
    return crushed;
}

} // namespace lintel
