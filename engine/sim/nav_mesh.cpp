// Surveys each ground's sides: whether the walker can step, drop or ride a lift across each tier,
// doorway and shaped portal.
#include "sim/nav_mesh.hpp"

#include "world/passage.hpp"
#include "world/tiers.hpp"

#include <utility>

namespace lintel {
namespace {

/// A walker's size is rounded to one of these in each doubling, so that walkers share their
/// grounds.
constexpr std::array size_steps{1.0,
                                1.0905077326652577,
                                1.189207115002721,
                                1.2968395546510096,
                                1.4142135623730951,
                                1.5422108254079407,
                                1.681792830507429,
                                1.8340080864093424};

/// The most open flats that are followed up or down from a ground.
constexpr int deepest_shaft = 8;

/// Gives the step, and its size.
std::pair<int, double> nearest_size_step(double size) {
    constexpr double half_step = 1.0442737824274138;
    int exponent = 0;
    const double fraction = 2 * std::frexp(size * half_step, &exponent);
    const auto step = std::ranges::upper_bound(size_steps, fraction) - size_steps.begin() - 1;
    return {count_of(size_steps) * (exponent - 1) + static_cast<int>(step),
            std::ldexp(size_steps[slot(step)], exponent - 1)};
}

/// Goes through open flats to the end of the shaft. Nothing if it has none.
std::optional<SectorImage> end_storey(const World& world, SectorImage from, FlatSide which,
                                      const Hull& hull) {
    for (int laps = 0; laps < deepest_shaft; ++laps) {
        const Flat& flat = world.sector(from.sector).flat(which);
        if (!admits(world, flat, hull.scaled(from.transform.scale))) {
            return from;
        }
        from = {world.beyond(flat, which), then(from.transform, world.portal_of(flat).transform)};
    }
    return std::nullopt;
}

bool is_same_gate(const NavGate& a, const NavGate& b) {
    return Segment(a) == Segment(b) && a.to == b.to && a.transform == b.transform &&
           a.side == b.side && a.door == b.door && a.may_be_shut == b.may_be_shut;
}

} // namespace

const Lift* Lifts::find(const World& world, SectorIndex storey, FlatSide which) const {
    if (const SlabIndex slab = world.sector(storey).flat(which).slab; slab != SlabIndex::none) {
        const auto found = of_slabs.find(slab);
        return found != of_slabs.end() && which == FlatSide::floor ? &found->second : nullptr;
    }
    const auto found = of_sectors.find({world.home_of(storey), which});
    return found != of_sectors.end() ? &found->second : nullptr;
}

Hull NavMesh::hull_for(double size) const {
    Hull hull = Hull{walker_.radius, walker_.height, walker_.step}.scaled(size);
    hull.traveller = Traveller::drone;
    hull.opens_doors = true;
    return hull;
}

bool NavMesh::can_count_on(DoorIndex index) const {
    const DoorDefinition& definition = world_.door_definition(index);
    const Door& door = world_.door(index);
    return door.open == 1 || (walker_.opens_doors && !door.is_locked && definition.key.empty() &&
                              definition.opens != DoorActivation::trigger);
}

bool NavMesh::fits(const Ground& from, const NavGate& gate, SectorIndex far, Timing timing) const {
    const Hull hull = hull_for(from.size);
    const Vec2 p = lerp(gate.a, gate.b, 0.5);
    const auto heights_of = [&](const SectorImage& image, FlatSide which) {
        const Flat& flat = world_.sector(image.sector).flat(which);
        const double z = flat.height.at(image.transform.point(p));
        const Lift* const lift =
            timing == Timing::in_time ? lifts_.find(world_, image.sector, which) : nullptr;
        const Range rises =
            lift != nullptr ? Range{lift->z.low - flat.z, lift->z.high - flat.z} : Range{};
        return Range{image.transform.height_back(z + std::min(rises.low, 0.0)),
                     image.transform.height_back(z + std::max(rises.high, 0.0))};
    };
    const auto top_of = [&](const SectorImage& image) {
        const std::optional<SectorImage> top = end_storey(world_, image, FlatSide::ceiling, hull);
        return top ? heights_of(*top, FlatSide::ceiling).high : all_heights.high;
    };
    const Side& side = world_.side(gate.side);
    const Range limits = world_.limits_of(side);
    const Range opening =
        common({gate.to_side.height_back(limits.low), gate.to_side.height_back(limits.high)},
               {gate.frame.floor, gate.frame.ceiling});
    const SectorImage here{from.sector};
    const SectorImage beyond{world_.beyond(side),
                             then(gate.to_side, world_.portal_of(side).transform)};
    const Range own = heights_of(here, FlatSide::floor);
    const Range other = heights_of({far, gate.transform}, FlatSide::floor);

    // The lowest heights of the two floors at which they are nearest to level.
    const double start = std::clamp(std::max(other.low, opening.low), own.low, own.high);
    const double end = std::clamp(start, other.low, other.high);
    const double level = std::max({start, end, opening.low});
    const double slack = height_tolerance * from.size;
    return level - start <= hull.step + slack &&
           start - end <= std::max(walker_.drop * from.size, hull.step) + slack &&
           std::min({top_of(here), top_of(beyond), opening.high}) - level >= hull.height - slack;
}

bool NavMesh::is_open_now(const Ground& from, const NavGate& gate) const {
    return !gate.may_be_shut ||
           ((gate.door == DoorIndex::none || world_.door(gate.door).open == 1) &&
            fits(from, gate, ground(gate.to).sector, Timing::now));
}

const Lift* NavMesh::lift_for(const Ground& from, const NavGate& gate) const {
    for (const SectorIndex sector : {ground(gate.to).sector, from.sector}) {
        for (const FlatSide which : both_flats) {
            if (const Lift* const lift = lifts_.find(world_, sector, which)) {
                return lift;
            }
        }
    }
    return nullptr;
}

int NavMesh::ground_for(SectorIndex sector, double size) {
    // Sizes are relative to the sector's own, so that twins round alike.
    const double scale = world_.sector(sector).scale;
    const auto [step, rounded] = nearest_size_step(size / scale);
    const auto [entry, is_new] = by_sector_.try_emplace({sector, step}, count());
    if (is_new) {
        grounds_.push_back({sector, step, rounded * scale});
    }
    return entry->second;
}

void NavMesh::add_gate(Ground& ground, NavGate gate) {
    const Side& side = world_.side(gate.side);
    const Hull hull = hull_for(ground.size);
    if (!admits(world_, side, hull.scaled(gate.to_side.scale))) {
        return;
    }
    const std::optional<SectorImage> far = end_storey(
        world_, {world_.beyond(side), then(gate.to_side, world_.portal_of(side).transform)},
        FlatSide::floor, hull);
    if (!far || length(world_.sector(far->sector).floor.height.slope) > max_walkable_slope) {
        return;
    }
    gate.transform = far->transform;
    if (!fits(ground, gate, far->sector, Timing::in_time)) {
        return;
    }
    gate.to = ground_for(far->sector, ground.size * far->transform.scale);
    gate.may_be_shut = gate.door != DoorIndex::none || lift_for(ground, gate) != nullptr;
    if (std::ranges::none_of(ground.gates, [&](const NavGate& other) {
            return other.to == gate.to && Segment(other) == Segment(gate);
        })) {
        ground.gates.push_back(gate);
    }
}

/// `own` is the ground's side, and `tier` is a part of it or of its match further up the shaft.
void NavMesh::add_gates(Ground& ground, const Side& own, const Side& tier,
                        const Transform& to_side) {
    if (tier.is_open() && tier.aperture == ApertureIndex::none) {
        NavGate gate{
            own, 0, {}, world_.index_of(tier), to_side, {all_heights.low, all_heights.high}};
        gate.has_posts =
            tier.portal != PortalIndex::none &&
            (world_.is_free_standing(tier) || world_.is_free_standing(world_.side(tier.leads_to)));
        add_gate(ground, gate);
    }
    const Side* const backing = world_.backing_of(tier);
    world_.for_each_aperture(backing != nullptr ? *backing : tier, [&](const Aperture& aperture) {
        const double floor =
            world_.sector(ground.sector).floor.height.at(to_side.point_back(aperture.origin.xy()));
        const std::optional<Passage> passage =
            aperture.door == DoorIndex::none || can_count_on(aperture.door)
                ? passage_of(world_, aperture, hull_for(ground.size * to_side.scale),
                             to_side.height(floor))
                : std::nullopt;
        if (!passage) {
            return;
        }
        const auto along = [&](Segment part) {
            return Range{nearest_fraction(own, to_side.point_back(part.a)),
                         nearest_fraction(own, to_side.point_back(part.b))};
        };
        const Range part =
            common(along(passage->between_jambs), along(world_.side(aperture.through)));
        if (part.size() > 0) {
            add_gate(ground, {{lerp(own.a, own.b, part.low), lerp(own.a, own.b, part.high)},
                              0,
                              {},
                              aperture.through,
                              to_side,
                              {to_side.height_back(passage->heights.floor),
                               to_side.height_back(passage->heights.ceiling)},
                              aperture.door});
        }
    });
}

void NavMesh::add_side(Ground& ground, const Side& side) {
    const std::size_t first = ground.gates.size();
    const Vec2 middle = lerp(side.a, side.b, 0.5);
    const Hull hull = hull_for(ground.size);
    const double waist = world_.sector(ground.sector).floor.height.at(middle) + probe_height(hull);
    Transform up;
    const Side* listed = &side;
    for (int laps = 0; laps < deepest_shaft && listed != nullptr; ++laps) {
        world_.for_each_tier(*listed, [&](const Side& tier) { add_gates(ground, side, tier, up); });
        const Side& below = *std::exchange(listed, nullptr);
        const Flat& ceiling = world_.sector(below.sector).ceiling;
        if (admits(world_, ceiling, hull.scaled(up.scale)) &&
            ceiling.height.at(up.point(middle)) < up.height(waist)) {
            up = then(up, world_.portal_of(ceiling).transform);
            world_.for_each_match(below, FlatSide::ceiling, [&](const Side& match) {
                if (listed == nullptr ||
                    distance_to(match, up.point(middle)) < distance_to(*listed, up.point(middle))) {
                    listed = &match;
                }
            });
        }
    }

    // Whatever no gate covers is wall.
    std::vector<Range> open{{1, 1}};
    for (const NavGate& gate : std::span(ground.gates).subspan(first)) {
        open.push_back({nearest_fraction(side, gate.a), nearest_fraction(side, gate.b)});
        for (const Vec2 post : gate.has_posts ? std::vector{gate.a, gate.b} : std::vector<Vec2>{}) {
            ground.walls.push_back({{post, post}});
        }
    }
    std::ranges::sort(open, {}, &Range::low);
    double from = 0;
    for (const Range part : open) {
        if (part.low > from + 1e-9) {
            ground.walls.push_back({{lerp(side.a, side.b, from), lerp(side.a, side.b, part.low)}});
        }
        from = std::max(from, part.high);
    }
}

/// Only scenery counts. A walker feels its way round actors, which may move.
void NavMesh::add_things(Ground& ground) const {
    const Hull hull = hull_for(ground.size);
    std::vector<Collider> colliders = world_.objects().colliders_in(ground.sector).all();
    std::erase_if(colliders, [&](const Collider& collider) {
        const Object& object = world_.object(collider.object);
        return object.actor != ActorId::none || object.footprint.size() < 3;
    });
    std::ranges::sort(colliders,
                      [](const Collider& a, const Collider& b) { return a.comes_before(b); });
    for (const Collider& collider : colliders) {
        const Solid solid = solid_of(world_, collider);
        const double floor = world_.sector(ground.sector).floor.height.at(collider.centre);
        const double slack = height_tolerance * ground.size;
        if (solid.heights.high > floor + hull.step + slack &&
            solid.heights.low < floor + hull.height - slack) {
            for (int i = 0; i < solid.count; ++i) {
                ground.walls.push_back({{solid.edge(i).b, solid.edge(i).a}, solid.object});
            }
        }
    }
}

/// Returns whether the ground has changed.
bool NavMesh::survey(int index) {
    Ground fresh{ground(index).sector, ground(index).size_step, ground(index).size};
    for (const Side& side : world_.sides_of(fresh.sector)) {
        add_side(fresh, side);
    }
    add_things(fresh);
    Ground& own = grounds_[slot(index)];
    if (own.walls == fresh.walls && std::ranges::equal(own.gates, fresh.gates, is_same_gate)) {
        for (std::size_t i = 0; i < own.gates.size(); ++i) {
            own.gates[i].frame = fresh.gates[i].frame;
        }
        return false;
    }
    own = std::move(fresh);
    return true;
}

void NavMesh::survey_new_grounds() {
    for (; surveyed_ < count(); ++surveyed_) {
        survey(surveyed_);
    }
    link_grounds();
    ++revision_;
}

std::vector<int> NavMesh::in_order() const {
    std::vector<int> order(by_sector_.size());
    std::ranges::transform(by_sector_, order.begin(),
                           [](const auto& entry) { return entry.second; });
    return order;
}

void NavMesh::link_grounds() {
    for (Ground& each : grounds_) {
        each.entries.clear();
    }
    for (const int from : in_order()) {
        for (NavGate& gate : grounds_[slot(from)].gates) {
            Ground& far = grounds_[slot(gate.to)];
            const Segment turned{gate.transform.point(gate.b), gate.transform.point(gate.a)};
            far.entries.push_back({turned, from, inverse(gate.transform)});
            gate.is_one_way = std::ranges::none_of(far.gates, [&](const NavGate& back) {
                return back.to == from &&
                       distance_to(back, lerp(turned.a, turned.b, 0.5)) < far.size / 16;
            });
        }
    }
}

void NavMesh::update() {
    std::vector<bool> usable(world_.doors().size());
    for (int i = 0; i < count_of(usable); ++i) {
        usable[slot(i)] = can_count_on(DoorIndex{i});
    }
    const bool have_doors_changed = std::exchange(usable_doors_, usable) != usable;
    const std::uint64_t seen = std::exchange(world_revision_, world_.revision());
    if (!have_doors_changed && seen == world_revision_) {
        return;
    }
    bool has_changed = false;
    for (int i = 0; i < surveyed_; ++i) {
        // A change at the far end of a shaft revises neither this ground nor its neighbour.
        const SectorIndex sector = ground(i).sector;
        if (world_.sector(sector).revision > seen || world_.has_open_flats() ||
            have_doors_changed) {
            has_changed = survey(i) || has_changed;
        }
    }
    if (has_changed) {
        survey_new_grounds();
    }
}

std::optional<GroundPoint> NavMesh::enter(const Body& body) {
    const std::optional<SectorImage> under =
        end_storey(world_, {body.feet.sector}, FlatSide::floor, hull_for(body.size));
    if (!under) {
        return std::nullopt;
    }
    const int index = ground_for(under->sector, body.size * under->transform.scale);
    if (surveyed_ < count()) {
        survey_new_grounds();
    }
    return GroundPoint{index, under->transform.point(body.feet.position.xy()), under->transform};
}

std::vector<GroundPoint> NavMesh::grounds_under(const Place& place) const {
    std::vector<GroundPoint> found;
    if (const std::optional<SectorImage> under =
            end_storey(world_, {place.sector}, FlatSide::floor, {})) {
        for (auto entry = by_sector_.lower_bound({under->sector, std::numeric_limits<int>::min()});
             entry != by_sector_.end() && entry->first.first == under->sector; ++entry) {
            found.push_back(
                {entry->second, under->transform.point(place.position.xy()), under->transform});
        }
    }
    return found;
}

} // namespace lintel
