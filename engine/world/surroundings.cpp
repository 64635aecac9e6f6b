// Collides a hull with walls, steps and lintels. A swept disc's first contact is always visible
// from its start, so one flood from there finds every edge that matters, and none that a portal
// hides.
#include "world/surroundings.hpp"

#include "common/limits.hpp"
#include "world/billboards.hpp"
#include "world/impact.hpp"
#include "world/passage.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Clearance open_air{-infinity, infinity};

/// Of two things touched at once, the nearer counts.
bool is_before(const Contact& a, const Contact& b) {
    constexpr double rounding = 1e-9;
    if (std::abs(a.fraction - b.fraction) > rounding) {
        return a.fraction < b.fraction;
    }
    if (std::abs(a.distance - b.distance) > rounding) {
        return a.distance < b.distance;
    }
    return a.hit.place.sector < b.hit.place.sector; // A corner that several sectors share.
}

} // namespace

bool admits(const Portal& portal, const Sector& beyond, const Hull& hull) {
    const double limit = hull.radius == 0 ? 0x1p30 : max_resize * (1 + 1e-6);
    const double size = hull.size * portal.transform.scale;
    return !portal.is_mirror && (hull.is_sight || !beyond.is_solid) && size <= limit &&
           size >= 1 / limit;
}

bool admits(const World& world, const Side& side, const Hull& hull) {
    const bool is_sight = hull.radius == 0 && hull.traveller != Traveller::shot;
    return side.is_open() && (is_sight || (side.blocks & bit_of(hull.traveller)) == 0) &&
           admits(world.portal_of(side), world.sector(world.beyond(side)), hull);
}

Surroundings::Surroundings(const World& world, const Place& from, Vec3 motion, const Hull& hull)
    : world_(world), from_(from.position), motion_(motion), hull_(hull),
      occupant_{hull, {from_.z + std::min(motion.z, 0.0), from_.z + std::max(motion.z, 0.0)}},
      tolerance_(height_tolerance * hull.size) {
    if (hull.radius == 0) {
        return;
    }
    const double reach = hull.radius + length(motion.xy());
    flood(
        world, {from.sector, from_ + Vec3{0, 0, probe_height(hull)}}, {reach},
        [this](const Sighting& seen) { return visit(seen); },
        [this](SectorIndex sector, const Transform& transform, std::uint64_t portal_path) {
            add_things_in_shaft(sector, portal_path, transform);
        });
    join_edges();
    std::erase_if(things_, [this](const Thing& thing) { return is_hidden(thing); });

    double nearest = hull.radius * (1 - least_overlap);
    for (const Edge& edge : edges_) {
        if (edge.is_solid && distance_to(edge.window, from_.xy()) < nearest) {
            nearest = distance_to(edge.window, from_.xy());
            intrusion_ = nearest_point(edge.window, from_.xy());
        }
    }
}

Flow Surroundings::visit(const Sighting& seen) {
    const Side& side = world_.side(seen.side);
    const bool is_plain = side.aperture == ApertureIndex::none && seen.aperture == nullptr;
    const Flow flow = is_plain
                          ? add_edge(seen, side.has_solid_grate ? way_past_grate(seen) : open_air)
                          : add_framed(seen);
    if (flow == Flow::pass) {
        add_things_in_shaft(world_.beyond(side), portal_path_past(world_, seen.portal_path, side),
                            then(seen.transform, world_.portal_of(side).transform));
    }
    return flow;
}

/// The hull goes over a solid grate if it can step onto it, and otherwise under it.
Clearance Surroundings::way_past_grate(const Sighting& seen) const {
    const Range own = heights_of_grate(world_, seen.side);
    const Range heights{seen.transform.height_back(own.low), seen.transform.height_back(own.high)};
    const double highest = from_.z + std::max(hull_.step, hull_.height / 4) + tolerance_;
    return heights.high <= highest ? Clearance{heights.high, infinity}
                                   : Clearance{-infinity, heights.low};
}

/// A host is solid but for the passages through its apertures.
Flow Surroundings::add_framed(const Sighting& seen) {
    const Transform& there = seen.transform;
    const double feet = there.point(from_).z;
    const auto stretch = [&](Range part) {
        return Segment{lerp(seen.window.a, seen.window.b, part.low),
                       lerp(seen.window.a, seen.window.b, part.high)};
    };
    std::vector<Range> open;
    Flow flow = Flow::stop;
    const auto try_passage = [&](const Aperture& aperture) {
        const Hull hull = hull_.scaled(there.scale);
        const bool may_pass = admits(world_, world_.side(aperture.through), hull);
        const std::optional<Passage> passage =
            may_pass ? passage_of(world_, aperture, hull, feet) : std::nullopt;
        if (!passage) {
            return;
        }
        const Range part{nearest_fraction(seen.window, there.point_back(passage->between_jambs.a)),
                         nearest_fraction(seen.window, there.point_back(passage->between_jambs.b))};
        open.push_back(part);
        if (aperture.through == seen.side && part.size() > 0) {
            Sighting narrowed = seen;
            narrowed.window = stretch(part);
            flow = add_edge(narrowed, {there.height_back(passage->heights.floor),
                                       there.height_back(passage->heights.ceiling)});
        }
    };
    if (seen.aperture != nullptr) {
        try_passage(*seen.aperture);
        return flow;
    }
    world_.for_each_aperture(world_.side(seen.side), try_passage);
    open.push_back({1, 1});
    std::ranges::sort(open, {}, &Range::low);
    double from = 0;
    for (const Range part : open) {
        if (part.low > from) {
            edges_.push_back({stretch({from, part.low}), seen.portal_path, seen.side, there, true});
        }
        from = std::max(from, part.high);
    }
    return flow;
}

Flow Surroundings::add_edge(const Sighting& seen, Clearance frame) {
    const Side& side = world_.side(seen.side);
    const Segment whole{seen.transform.point_back(side.a), seen.transform.point_back(side.b)};
    Edge edge{whole, seen.portal_path, seen.side, seen.transform, false, frame};
    edge.is_solid = !admits(world_, side, hull_.scaled(seen.transform.scale)) ||
                    (overlaps(whole, 0) && blocks_hull(edge, 0, open_air));
    edge.window = seen.window;
    edges_.push_back(edge);
    if (edge.is_solid) {
        return Flow::stop;
    }

    // A free-standing portal has no jambs, but its ends are the ends of a wall.
    if (side.portal != PortalIndex::none && seen.aperture == nullptr &&
        (world_.is_free_standing(side) || world_.is_free_standing(world_.side(side.leads_to)))) {
        for (const Vec2 post : {whole.a, whole.b}) {
            edges_.push_back({{post, post}, seen.portal_path, seen.side, seen.transform, true});
        }
    }
    return Flow::pass;
}

/// The flood cuts sides along the map's diagonals, and nothing may depend on the map's axes.
void Surroundings::join_edges() {
    std::ranges::sort(edges_, {}, [&](const Edge& edge) {
        const double along = nearest_fraction(
            world_.side(edge.side), edge.transform.point(lerp(edge.window.a, edge.window.b, 0.5)));
        return std::tuple(edge.portal_path, edge.side, edge.is_solid, along);
    });
    std::size_t kept = 0;
    for (const Edge& edge : edges_) {
        Edge& last = edges_[kept > 0 ? kept - 1 : 0];
        if (kept > 0 && last.portal_path == edge.portal_path && last.side == edge.side &&
            last.is_solid == edge.is_solid &&
            length(edge.window.a - last.window.b) < 100 * nudge_length) {
            last.window.b = edge.window.b;
        } else {
            edges_[kept++] = edge;
        }
    }
    edges_.resize(kept);
}

bool Surroundings::overlaps(Segment wall, double fraction) const {
    return distance_to(wall, centre_at(fraction)) < hull_.radius * (1 - least_overlap);
}

Surroundings::Heights Surroundings::heights_at(const Edge& edge, double fraction) const {
    const Side& side = world_.side(edge.side);
    const Vec2 p = edge.transform.point(nearest_point(edge.window, centre_at(fraction)));
    const auto back = [&](Clearance there) {
        return Clearance{edge.transform.height_back(there.floor),
                         edge.transform.height_back(there.ceiling)};
    };
    const Occupant occupant = occupant_.carried(edge.transform);
    const Clearance far = back(clearance_beyond(world_, side, p, occupant));
    return {back(clearance_at(world_, side.sector, p, occupant)),
            {std::max(far.floor, edge.frame.floor), std::min(far.ceiling, edge.frame.ceiling)}};
}

Clearance Surroundings::gap_of(const Edge& edge, double fraction) const {
    const auto [near, far] = heights_at(edge, fraction);
    const bool has_passed = side_of(edge.window.a, edge.window.b, centre_at(fraction)) < 0;
    Clearance gap = open_air;
    if (far.floor > near.floor + tolerance_ ||
        (has_passed && near.floor > far.floor + tolerance_)) {
        gap.floor = std::max(near.floor, far.floor);
    }
    if (far.ceiling > near.ceiling + tolerance_ || far.ceiling < near.ceiling - tolerance_) {
        gap.ceiling = std::min(near.ceiling, far.ceiling);
    }
    return gap;
}

Clearance Surroundings::gap_at(double fraction) const {
    Clearance gap = open_air;
    for (const Edge& edge : edges_) {
        if (!edge.is_solid && overlaps(edge.window, fraction)) {
            const Clearance here = gap_of(edge, fraction);
            gap = {std::max(gap.floor, here.floor), std::min(gap.ceiling, here.ceiling)};
        }
    }
    for (const Thing& thing : things_) {
        if (!overlaps(thing, fraction)) {
            continue;
        }
        if (thing.heights.high <= feet_at(fraction) + step_onto(thing) + tolerance_) {
            gap.floor = std::max(gap.floor, thing.heights.high + rise_of(thing));
        } else if (thing.heights.low >= feet_at(fraction) + hull_.height - tolerance_) {
            gap.ceiling = std::min(gap.ceiling, thing.heights.low + rise_of(thing));
        }
    }
    return gap;
}

std::optional<Vec2> Surroundings::depenetration() const {
    if (!intrusion_) {
        return std::nullopt;
    }
    Vec2 outward = from_.xy() - *intrusion_;
    const double distance = length(outward);
    for (const Edge& edge : edges_) {
        if (distance < nudge_length && edge.is_solid && edge.window.a != edge.window.b &&
            distance_to(edge.window, from_.xy()) < nudge_length) {
            outward = left_of(edge.window.b - edge.window.a);
        }
    }
    return (outward == Vec2{} ? Vec2{1, 0} : normalized(outward)) * (hull_.radius - distance);
}

/// `gap` is what the hull already overlaps.
bool Surroundings::blocks_hull(const Edge& edge, double fraction, Clearance gap) const {
    const auto [near, far] = heights_at(edge, fraction);
    const bool rises = far.floor > near.floor + tolerance_;
    const bool drops = far.ceiling < near.ceiling - tolerance_;
    if (!rises && !drops) {
        return false;
    }
    const bool climbs = hull_.step > 0;
    const double feet = climbs ? std::max(feet_at(fraction), gap.floor) : feet_at(fraction);
    if (rises &&
        far.floor > (climbs ? std::max(feet, near.floor) : feet) + hull_.step + tolerance_) {
        return true;
    }
    const double lifted = rises ? std::max(feet, far.floor) : feet;
    const double ceiling =
        lifted > feet ? std::min({gap.ceiling, near.ceiling, far.ceiling}) : far.ceiling;
    return (drops || lifted > feet) && ceiling < lifted + hull_.height - tolerance_;
}

/// A hull that starts inside a wall, as after a one-way portal, may slide along it at that depth.
double Surroundings::radius_against(const Edge& edge) const {
    if (!intrusion_) {
        return hull_.radius;
    }
    const Vec2 outward = from_.xy() - *intrusion_;
    const double slack = least_overlap * hull_.radius * length(outward);
    const bool is_in_line = dot(edge.window.a - *intrusion_, outward) <= slack &&
                            dot(edge.window.b - *intrusion_, outward) <= slack;
    return is_in_line ? length(outward) : hull_.radius;
}

std::optional<Contact> Surroundings::wall_contact(const Edge& edge) const {
    if (!edge.is_solid && overlaps(edge.window, 0)) {
        return std::nullopt;
    }
    const std::optional<double> time =
        time_of_impact({from_.xy(), centre_at(1)}, radius_against(edge), edge.window);
    if (!time || (!edge.is_solid && !blocks_hull(edge, *time, gap_at(*time)))) {
        return std::nullopt;
    }
    const Vec2 touched = nearest_point(edge.window, centre_at(*time));
    const Vec2 away = centre_at(*time) - touched;
    const Vec2 normal = normalized(length(away) > nudge_length ? away : -motion_.xy());
    const Place place{world_.side(edge.side).sector,
                      edge.transform.point(with_z(touched, feet_at(*time)))};
    return Contact{*time, length(away), {Obstacle::wall, place, edge.side, with_z(normal, 0)}};
}

/// Landing on the rim of a step, or rising into the underside of a lintel.
std::optional<Contact> Surroundings::flat_contact(const Edge& edge) const {
    if (edge.is_solid || motion_.z == 0) {
        return std::nullopt;
    }
    const bool falls = motion_.z < 0;
    const Clearance gap = gap_of(edge, overlaps(edge.window, 1) ? 1 : 0);
    const double z = falls ? gap.floor : gap.ceiling;
    const double room = falls ? from_.z - z : z - hull_.height - from_.z;
    const double time = std::max(room, 0.0) / std::abs(motion_.z);
    if (time > 1 || room < -hull_.step - tolerance_ || !overlaps(edge.window, time)) {
        return std::nullopt;
    }
    const Side& side = world_.side(edge.side);
    const Vec3 touched =
        edge.transform.point(with_z(nearest_point(edge.window, centre_at(time)), z));
    const Place place{world_.beyond(side), world_.portal_of(side).transform.point(touched)};
    return Contact{time,
                   distance_to(edge.window, centre_at(time)),
                   {falls ? Obstacle::floor : Obstacle::ceiling, place, SideIndex::none,
                    Vec3{0, 0, falls ? 1.0 : -1.0}}};
}

std::optional<Contact> Surroundings::first_contact() const {
    std::optional<Contact> first;
    const auto touch = [&](const auto& obstacle) {
        for (const std::optional<Contact>& contact :
             {wall_contact(obstacle), flat_contact(obstacle)}) {
            if (contact && (!first || is_before(*contact, *first))) {
                first = contact;
            }
        }
    };
    std::ranges::for_each(edges_, touch);
    std::ranges::for_each(things_, touch);
    return first;
}

} // namespace lintel
