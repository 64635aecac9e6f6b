// Traces rays and hulls. A trace is split into legs no longer than the hull's radius. In each,
// Surroundings finds what the hull's rim hits, and a Walk moves its centre that far between flats.
#include "world/trace.hpp"

#include "world/passage.hpp"
#include "world/surroundings.hpp"
#include "world/tiers.hpp"
#include "world/walk.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr int max_portals = 65536;

Vec3 upward_normal(const Plane& plane) {
    return normalized(with_z(-plane.slope, 1));
}

/// A trace in the making. Until it is settled, its end may be in any sector of a shaft.
struct Progress : Trace {
    int laps = 0; ///< Flat portals passed: upward, less downward.
};

/// A hull that has gone up a shaft for a side and then down again has crossed no portal.
Trace settled(const World& world, Progress progress, const Hull& hull) {
    if (!world.has_open_flats()) {
        return progress;
    }
    const double rise =
        hull.radius > 0 ? height_tolerance * hull.size * progress.transform.scale : 0;
    const Settled end = hull.radius > 0 ? settle(world, progress.end, rise) : Settled{progress.end};
    progress.end = end.place;
    progress.transform = then(progress.transform, end.transform);
    progress.portals += std::abs(progress.laps + end.laps);
    progress.portals =
        progress.portals == 0 && !is_alike(progress.transform, {}) ? 1 : progress.portals;
    if (progress.hit && end.transform != Transform{}) {
        progress.hit->normal = normalized(end.transform.vector(progress.hit->normal));
    }
    return progress;
}

/// The centre's part of one leg. Its members are in the coordinates of the walk's sector.
class CentreLine {
public:
    CentreLine(const World& world, const Place& from, Vec3 motion, const Hull& hull)
        : world_(world),
          walk_(world, from.sector, from.position.xy(), from.position.xy() + motion.xy()),
          hull_(hull), first_z_(from.position.z), rise_(motion.z), ridden_(all_heights.low) {}

    Progress follow() {
        Progress result;
        for (int flats = 0; flats < max_portals;) {
            meet_obstacles();
            if (const std::optional<FlatSide> which = flat_to_cross()) {
                result.laps -= sector().flat(*which).portal == PortalIndex::none
                                   ? 0
                                   : static_cast<int>(facing_of(*which));
                cross(*which);
                ++flats;
                continue;
            }
            if (hit_ || walk_.exit() == nullptr || result.portals == max_portals || !fits_exit()) {
                break;
            }
            result.portals += walk_.exit()->portal == PortalIndex::none ? 0 : 1;
            cross();
        }
        result.end = {walk_.sector(), with_z(walk_.point_at(fraction_), feet_at(fraction_))};
        result.transform = walk_.transform();
        result.fraction = fraction_;
        result.hit = hit_;
        if (hit_) {
            settle_on_hit(result.end, *result.hit);
        }
        return result;
    }

private:
    [[nodiscard]] const Sector& sector() const { return world_.sector(walk_.sector()); }

    [[nodiscard]] double feet_at(double fraction) const {
        return std::max(first_z_ + rise_ * fraction, ridden_);
    }

    /// A ray stops at every flat of its own sector, and a hull only at the ends of its shaft.
    [[nodiscard]] Plane plane_of(FlatSide which) const {
        const Flat& flat = sector().flat(which);
        return hull_.radius == 0 || flat.leads_to == SectorIndex::none
                   ? flat.height
                   : end_of_shaft(world_, walk_.sector(), walk_.point_at(walk_.enters()), which,
                                  occupant());
    }

    [[nodiscard]] Occupant occupant() const {
        const auto [low, high] = std::minmax({feet_at(walk_.enters()), feet_at(1)});
        return {hull_, {low, high}};
    }

    void meet_obstacles() {
        fraction_ = walk_.leaves();
        floor_ = plane_of(FlatSide::floor);
        meet_flats();
        if (hull_.radius == 0 && hull_.meets_objects) {
            meet_solids();
        }
        if (hull_.step > 0) {
            ridden_ = std::max(ridden_, floor_.at(walk_.point_at(fraction_)));
        }
    }

    /// A ray crosses a flat where it meets it. A hull goes to the sector whose side it will pass.
    [[nodiscard]] std::optional<FlatSide> flat_to_cross() const {
        if (!world_.has_open_flats()) {
            return std::nullopt;
        }
        if (hull_.radius > 0) {
            const Vec3 probe =
                with_z(walk_.point_at(fraction_), feet_at(fraction_) + probe_height(hull_));
            return hit_ || walk_.exit() == nullptr ? std::nullopt
                                                   : flat_passed(world_, walk_.sector(), probe);
        }
        if (!hit_ || hit_->obstacle == Obstacle::wall) {
            return std::nullopt;
        }
        const FlatSide which =
            hit_->obstacle == Obstacle::floor ? FlatSide::floor : FlatSide::ceiling;
        return admits(world_, sector().flat(which), hull_) ? std::optional(which) : std::nullopt;
    }

    /// Stops where `room`, which is linear along the line, would shrink below zero.
    template <class Room>
    void keep(const Room& room, Obstacle obstacle, Vec3 normal) {
        constexpr double rounding = 1e-9;
        const double before = room(walk_.enters());
        const double after = room(fraction_);
        if (after < std::min(before, 0.0) - rounding * hull_.size) {
            const double part = std::max(before, 0.0) / (std::max(before, 0.0) - after);
            fraction_ = walk_.enters() + part * (fraction_ - walk_.enters());
            hit_ = Hit{obstacle, {}, SideIndex::none, normal};
        }
    }

    /// A slope that stops a walker turns it aside as a wall does.
    template <class Room>
    void keep_on_foot(const Room& room, Vec2 toward_room) {
        if (toward_room != Vec2{}) {
            keep(room, Obstacle::wall, with_z(normalized(toward_room), 0));
        }
    }

    void meet_flats() {
        const Plane& floor = floor_;
        const Plane ceiling = plane_of(FlatSide::ceiling);
        const auto under_feet = [&](double t) { return feet_at(t) - floor.at(walk_.point_at(t)); };
        const auto over_head = [&](double t) {
            return ceiling.at(walk_.point_at(t)) - feet_at(t) - hull_.height;
        };
        const bool climbs = hull_.step > 0;
        if (climbs) {
            const bool is_steep = length(floor.slope) > max_walkable_slope;
            keep_on_foot(under_feet, is_steep ? -floor.slope : Vec2{});
            keep_on_foot(over_head, ceiling.slope);
            keep_on_foot([&](double t) { return under_feet(t) + over_head(t); },
                         ceiling.slope - floor.slope);
        }
        if (!climbs || rise_ < 0) {
            keep(under_feet, Obstacle::floor, upward_normal(floor));
        }
        if (!climbs || rise_ > 0) {
            keep(over_head, Obstacle::ceiling, upward_normal(ceiling) * -1);
        }
    }

    /// Only for a ray. A hull's rim hits solids long before its centre could.
    void meet_solids() {
        const Vec3 from = with_z(walk_.point_at(0), first_z_);
        const Vec3 motion = with_z(walk_.point_at(1) - from.xy(), rise_);
        const ColliderGrid& colliders = world_.objects().colliders_in(walk_.sector());
        const double reach = length(motion.xy());
        const double stretch = std::min(colliders.stretch() / reach, 1.0);
        const auto meet_solid = [&](const Collider& collider) {
            const std::optional<Entering> in =
                hull_.meets(collider) ? ray_into(solid_of(world_, collider), from, motion)
                                      : std::nullopt;
            if (in && in->fraction >= walk_.enters() - 1e-9 && in->fraction <= fraction_) {
                fraction_ = in->fraction;
                hit_ = Hit{Obstacle::wall, {}, SideIndex::none, in->normal, collider.object};
            }
        };
        for (double done = walk_.enters(); colliders.size() > 0 && done <= fraction_;
             done += stretch) {
            const double half = std::min(stretch, fraction_ - done) / 2;
            for_each_collider(world_, walk_.sector(), walk_.point_at(done + half),
                              half * reach + 1e-3, meet_solid);
        }
    }

    /// This is all that stops a ray at a wall. A hull's rim has been stopped long before.
    bool fits_exit() {
        const Vec3 at = with_z(walk_.point_at(fraction_), feet_at(fraction_));
        const Side& host = tier_at(world_, *walk_.exit(), at + Vec3{0, 0, probe_height(hull_)});
        const Side* const through = side_through_tier(world_, host, at, hull_);
        const Side& side = through != nullptr ? *through : host;
        if (through != nullptr && admits(world_, side, hull_)) {
            const Clearance beyond = hull_.radius > 0
                                         ? clearance_beyond(world_, side, at.xy(), occupant())
                                         : clearance_beyond(world_, side, at.xy());
            const double tolerance = hull_.radius > 0 ? height_tolerance * hull_.size : 0;
            const double feet = feet_at(fraction_);
            if (beyond.floor <= feet + hull_.step + tolerance &&
                std::max(feet, beyond.floor) + hull_.height <= beyond.ceiling + tolerance) {
                walk_.divert(side);
                return true;
            }
        }
        const Vec2 normal = left_of(normalized(side.b - side.a));
        hit_ = Hit{Obstacle::wall, {}, world_.index_of(host), with_z(normal, 0)};
        return false;
    }

    void carry(const Transform& through) {
        hull_ = hull_.scaled(through.scale);
        first_z_ = through.height(first_z_);
        rise_ *= through.scale;
    }

    void cross() {
        const Transform& through = world_.portal_of(*walk_.exit()).transform;
        const double feet = through.height(feet_at(fraction_));
        carry(through);
        walk_.cross();
        if (hull_.step > 0) {
            ridden_ = rise_ < 0 ? all_heights.low : feet;
            ridden_ = std::max(ridden_, plane_of(FlatSide::floor).at(walk_.point_at(fraction_)));
        }
    }

    void cross(FlatSide which) {
        const Transform& through = world_.portal_of(sector().flat(which)).transform;
        carry(through);
        ridden_ = through.height(ridden_);
        hit_.reset();
        walk_.cross(which, fraction_);
    }

    /// Puts the end exactly on what was hit.
    void settle_on_hit(Place& end, Hit& hit) const {
        Vec3& at = end.position;
        if (hit.side != SideIndex::none) {
            at = with_z(nearest_point(world_.side(hit.side), at.xy()), at.z);
        } else if (hit.obstacle == Obstacle::floor) {
            at.z = floor_.at(at.xy());
        }
        hit.place = end;
        hit.place.position.z += hit.obstacle == Obstacle::ceiling ? hull_.height : 0;
    }

    const World& world_;
    Walk walk_;
    Hull hull_;
    double first_z_;
    double rise_;
    double ridden_; ///< The highest floor that has carried the hull.
    Plane floor_;
    double fraction_ = 0;
    std::optional<Hit> hit_;
};

Progress follow_ray(const World& world, const Place& from, Vec3 motion, const Hull& hull) {
    if (!world.has_open_flats()) {
        return CentreLine(world, from, motion, hull).follow();
    }
    const Settled start = settle(world, from);
    Progress ray = CentreLine(world, start.place, start.transform.vector(motion),
                              hull.scaled(start.transform.scale))
                       .follow();
    ray.transform = then(start.transform, ray.transform);
    ray.laps += start.laps;
    return ray;
}

double ceiling_over(const World& world, const Place& feet, const Hull& hull) {
    const Vec3 at = feet.position;
    return clearance_at(world, feet.sector, at.xy(), {hull, {at.z, at.z}}).ceiling;
}

Progress trace_leg(const World& world, const Place& from, Vec3 motion, Hull hull) {
    // A hull in a place too low for it is as tall as the place, so that it can still get out.
    hull.height = std::clamp(ceiling_over(world, from, hull) - from.position.z, 0.0, hull.height);

    const Surroundings around(world, from, motion, hull);
    const std::optional<Contact> contact = around.first_contact();
    const double allowed = contact ? contact->fraction : 1;
    Progress leg = CentreLine(world, from, motion * allowed, hull).follow();
    const bool was_followed = !leg.hit && leg.fraction == 1;
    leg.fraction *= allowed;
    if (contact && was_followed) {
        leg.hit = contact->hit;
        leg.hit->normal = normalized(leg.transform.vector(contact->hit.normal));
    }
    if (hull.step == 0) {
        return leg;
    }

    // Steps lift the hull. Each was judged when first touched, but a slope may have raised it
    // since.
    const Clearance gap = around.gap_at(leg.fraction);
    const double feet = std::max(leg.transform.height_back(leg.end.position.z), gap.floor);
    const double centre_ceiling = ceiling_over(world, leg.end, hull.scaled(leg.transform.scale));
    const double ceiling = std::min(gap.ceiling, leg.transform.height_back(centre_ceiling));
    if (ceiling < feet + hull.height - 2 * height_tolerance * hull.size) {
        const Vec2 back = motion.xy() == Vec2{} ? Vec2{1, 0} : normalized(-motion.xy());
        return {{from, {}, 0, 0, Hit{Obstacle::wall, from, SideIndex::none, with_z(back, 0)}}};
    }
    leg.end.position.z =
        std::max(leg.end.position.z, gap.floor * leg.transform.scale + leg.transform.offset.z);
    return leg;
}

} // namespace

Trace trace(const World& world, const Place& from, Vec3 motion, const Hull& hull) {
    if (hull.radius == 0) {
        return settled(world, follow_ray(world, from, motion, hull), hull);
    }
    // A leg's tiers are chosen where it starts, so one that goes sideways must not climb far.
    const double needed = motion.xy() == Vec2{} ? 1 : std::ceil(length(motion) / hull.radius);
    const int legs = static_cast<int>(std::clamp(needed, 1.0, 1e9));
    Progress total{{.end = from, .fraction = 0}};
    for (int done = 0; done < legs && total.portals < max_portals; ++done) {
        const Progress leg =
            trace_leg(world, total.end, total.transform.vector(motion * (1.0 / legs)),
                      hull.scaled(total.transform.scale));
        total = {{leg.end, then(total.transform, leg.transform), (done + leg.fraction) / legs,
                  total.portals + leg.portals, leg.hit},
                 total.laps + leg.laps};
        if (leg.hit || leg.fraction < 1) {
            break;
        }
    }
    return settled(world, total, hull);
}

bool is_on_sky(const World& world, const Hit& hit) {
    const Sector& sector = world.sector(hit.place.sector);
    if (hit.obstacle != Obstacle::wall) {
        return (hit.obstacle == Obstacle::floor ? sector.floor : sector.ceiling).is_sky;
    }
    if (hit.side == SideIndex::none) {
        return false;
    }
    const Side& side = world.side(hit.side);
    WallPart part = WallPart::middle;
    if (side.is_open()) {
        const Vec3 at = hit.place.position;
        const Clearance gap = clearance_beyond(world, side, at.xy());
        if (at.z >= gap.ceiling && is_between_skies(world, side)) {
            return true;
        }
        part = at.z <= gap.floor ? WallPart::lower : part;
        part = at.z >= gap.ceiling ? WallPart::upper : part;
    }
    return world.texture_of(hit.side, part).is_sky;
}

} // namespace lintel
