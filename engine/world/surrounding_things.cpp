// Collides a hull with solid objects. A hull that starts inside a prism is free to leave it by any
// way, and one inside a cylinder by any that does not go deeper.
#include "world/surroundings.hpp"

#include "world/impact.hpp"

namespace lintel {

void Surroundings::add_things(SectorIndex sector, std::uint64_t portal_path,
                              const Transform& transform) {
    const double reach = hull_.radius + length(motion_.xy());
    const auto add = [&](const Collider& collider) {
        if (!hull_.meets(collider)) {
            return;
        }
        const Object& object = world_.object(collider.object);
        const double scale =
            world_.objects().links_of(collider.object)[slot(collider.link)].second.frame.scale;
        things_.push_back({solid_of(world_, collider, transform), sector, portal_path, transform,
                           object.place.position.z, scale / (object.scale * transform.scale)});
    };
    for_each_collider(world_, sector, transform.point(from_.xy()),
                      reach * transform.scale * (1 + 1e-6), add);
}

void Surroundings::add_things_in_shaft(SectorIndex sector, std::uint64_t portal_path,
                                       const Transform& transform) {
    add_things(sector, portal_path, transform);
    for_each_in_shaft(world_, sector, transform.point(from_.xy()), occupant_.carried(transform),
                      [&](SectorIndex other, const Transform& to_other) {
                          add_things(other, portal_path, then(transform, to_other));
                      });
}

double Surroundings::rise_of(const Thing& thing) const {
    return (world_.object(thing.object).place.position.z - thing.z) * thing.scale;
}

double Surroundings::lowest_thing_now() const {
    double lowest = std::numeric_limits<double>::infinity();
    for (const Thing& thing : things_) {
        if (thing.heights.low > from_.z + tolerance_ &&
            thing.heights.high > from_.z + hull_.step + tolerance_ && overlaps(thing, 0)) {
            lowest = std::min(lowest, thing.heights.low + rise_of(thing));
        }
    }
    return lowest;
}

/// Behind a wall, or behind a portal that the hull would go into instead.
bool Surroundings::is_hidden(const Thing& thing) const {
    const Segment sight{from_.xy(), thing.nearest_to(from_.xy())};
    return sight.a != sight.b && std::ranges::any_of(edges_, [&](const Edge& edge) {
               const bool diverts =
                   edge.is_solid || world_.side(edge.side).portal != PortalIndex::none;
               return edge.portal_path == thing.portal_path && diverts &&
                      edge.window.a != edge.window.b &&
                      meeting_of(sight, edge.window) == Meeting::crossing;
           });
}

bool Surroundings::overlaps(const Thing& thing, double fraction) const {
    return length(thing.nearest_to(centre_at(fraction)) - centre_at(fraction)) <
           hull_.radius * (1 - least_overlap);
}

std::optional<Contact> Surroundings::wall_contact(const Thing& thing) const {
    if (thing.radius > 0 ? from_.xy() == thing.corners[0] : overlaps(thing, 0)) {
        return std::nullopt;
    }
    double time = 2;
    for (int i = 0; i < thing.count; ++i) {
        time = std::min(time, time_of_impact({from_.xy(), centre_at(1)},
                                             hull_.radius + thing.radius, thing.edge(i))
                                  .value_or(time));
    }
    const double feet = feet_at(time);
    if (time > 1 || thing.heights.high <= feet + step_onto(thing) + tolerance_ ||
        thing.heights.low >= feet + hull_.height - tolerance_) {
        return std::nullopt;
    }
    const Vec2 touched = thing.nearest_to(centre_at(time));
    const Vec2 away = centre_at(time) - (thing.radius > 0 ? thing.corners[0] : touched);
    const Place place{thing.sector, thing.transform.point(with_z(touched, feet))};
    return Contact{
        time,
        length(centre_at(time) - touched),
        {Obstacle::wall, place, SideIndex::none, with_z(normalized(away), 0), thing.object}};
}

std::optional<Contact> Surroundings::flat_contact(const Thing& thing) const {
    if (motion_.z == 0) {
        return std::nullopt;
    }
    const bool falls = motion_.z < 0;
    const double z = falls ? thing.heights.high : thing.heights.low;
    const double room = falls ? from_.z - z : z - hull_.height - from_.z;
    const double time = std::max(room, 0.0) / std::abs(motion_.z);
    if (time > 1 || room < -hull_.step - tolerance_ || !overlaps(thing, time)) {
        return std::nullopt;
    }
    const Vec2 touched = thing.nearest_to(centre_at(time));
    const Place place{thing.sector, thing.transform.point(with_z(touched, z))};
    return Contact{time,
                   length(touched - centre_at(time)),
                   {falls ? Obstacle::floor : Obstacle::ceiling,
                    place,
                    SideIndex::none,
                    {0, 0, falls ? 1.0 : -1.0},
                    thing.object}};
}

} // namespace lintel
