// A plane moves first, and moves back if that has squeezed a body.
#include "sim/movers.hpp"

#include <utility>

namespace lintel {
namespace {

/// Heights nearer than this are the same.
constexpr double same_height = 1e-6;

/// Of its speed, while it has a body in its grip.
constexpr double crushing_pace = 0.25;

double level_of(const Sector& sector, Deed what) {
    if (what == Deed::light) {
        return sector.light;
    }
    return (what == Deed::floor ? sector.floor : sector.ceiling).z;
}

/// Visits how far each neighbour's `theirs` is over the group's `own`.
template <class Visit>
void for_each_neighbour(const World& world, SectorIndex sector, Deed own, Deed theirs,
                        const Visit& visit) {
    world.for_each_in_group(sector, [&](SectorIndex member) {
        for (const Side& side : world.sides_of(member)) {
            if (side.is_open() && world.leader_of(world.beyond(side)) != world.leader_of(sector)) {
                const double level = level_of(world.sector(world.beyond(side)), theirs);
                const double seen = theirs == Deed::light
                                        ? level
                                        : world.portal_of(side).transform.height_back(level);
                visit(Survey{seen - level_of(world.sector(member), own), world.beyond(side)});
            }
        }
    });
}

void raise(World& world, SectorIndex sector, Deed plane, double rise) {
    world.move(sector, plane == Deed::floor ? rise : 0, plane == Deed::ceiling ? rise : 0);
}

/// No floor passes its ceiling.
double within_reason(const World& world, SectorIndex sector, Deed plane, double rise) {
    const double gap = std::max(world.sector(sector).ceiling.z - world.sector(sector).floor.z, 0.0);
    return plane == Deed::floor ? std::min(rise, gap) : std::max(rise, -gap);
}

/// Raises the plane, and gives the bodies that this has left with too little room, and less.
std::vector<Body*> raise_among(World& world, SectorIndex sector, Deed plane, double rise,
                               std::span<Body* const> bodies, std::span<const Gauge> gauges) {
    std::vector<double> least(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        least[i] = std::min(gauges[i].room().height(), bodies[i]->height * bodies[i]->size);
    }
    raise(world, sector, plane, rise);
    std::vector<Body*> squeezed;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (gauges[i].room().height() < least[i] - same_height) {
            squeezed.push_back(bodies[i]);
        }
    }
    return squeezed;
}

} // namespace

Survey survey(const World& world, SectorIndex sector, Deed action, const Goal& goal) {
    const Sector& own = world.sector(sector);
    if (goal.number) {
        return {*goal.number - level_of(own, action)};
    }
    const Datum datum = goal.datum;
    if (datum == Datum::start || (action == Deed::light) != (datum >= Datum::darkest)) {
        return {};
    }
    if (datum == Datum::floor || datum == Datum::ceiling) {
        return {(datum == Datum::floor ? own.floor : own.ceiling).z - level_of(own, action)};
    }
    const Deed plane = datum <= Datum::next_floor ? Deed::floor : Deed::ceiling;
    const bool wants_most = datum == Datum::highest_floor || datum == Datum::highest_ceiling ||
                            datum == Datum::brightest;
    const bool counts_own =
        datum == Datum::darkest || (action == Deed::floor && datum == Datum::lowest_floor);
    std::optional<Survey> best = counts_own ? std::optional(Survey{}) : std::nullopt;
    for_each_neighbour(
        world, sector, action, action == Deed::light ? action : plane, [&](const Survey& other) {
            if ((datum != Datum::next_floor || other.change > same_height) &&
                (!best ||
                 (wants_most ? other.change > best->change : other.change < best->change))) {
                best = other;
            }
        });
    return best.value_or(Survey{});
}

double Movers::Mover::step() const {
    const double pace = trigger->speed * tick_seconds * (is_crushing ? crushing_pace : 1);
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
                   bool may_reverse) {
    const Key key{world.leader_of(sector), trigger.action};
    if (const auto busy = movers_.find(key); busy != movers_.end()) {
        Mover& mover = busy->second;
        const bool reverses = may_reverse && mover.trigger->wait && !mover.is_stopped;
        if (reverses) {
            mover.turn_round();
        }
        return std::exchange(mover.is_stopped, false) || reverses;
    }
    const Survey goal = survey(world, sector, trigger.action, trigger.to);
    const Mover mover{&trigger,
                      within_reason(world, sector, trigger.action, goal.change + trigger.by),
                      within_reason(world, sector, trigger.action,
                                    survey(world, sector, trigger.action, trigger.back).change),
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
    for (const Deed plane : {Deed::floor, Deed::ceiling}) {
        if (const auto found = movers_.find({world.leader_of(sector), plane});
            found != movers_.end()) {
            was_moving = !std::exchange(found->second.is_stopped, true) || was_moving;
        }
    }
    return was_moving;
}

std::vector<Body*> Movers::advance(World& world, std::span<Body* const> bodies,
                                   std::vector<MoverEvent>& events) {
    std::vector<Body*> crushed;
    std::vector<Gauge> gauges;
    for (const Body* const body : movers_.empty() ? bodies.first(0) : bodies) {
        gauges.emplace_back(world, *body);
    }
    for (auto& [key, mover] : movers_) {
        const auto [sector, plane] = key;
        if (mover.is_stopped || (mover.ticks_to_wait > 0 && --mover.ticks_to_wait > 0)) {
            continue;
        }
        const double wanted = mover.step();
        const double rise = within_reason(world, sector, plane, wanted);
        const std::vector<Body*> squeezed = raise_among(world, sector, plane, rise, bodies, gauges);
        mover.is_crushing = !squeezed.empty() && mover.trigger->crush;
        if (!squeezed.empty() && !mover.is_crushing) {
            raise(world, sector, plane, -rise);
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
    for (std::size_t i = 0; i < gauges.size(); ++i) {
        fit_in(*bodies[i], gauges[i]);
    }
    return crushed;
}

} // namespace lintel
