// A lamp is reached by a flood, so one just through a portal is as near as it looks.
#include "sim/switches.hpp"

#include "core/angle.hpp"
#include "sim/doors.hpp"
#include "world/flood.hpp"
#include "world/locate.hpp"

namespace lintel {

LightIndex switch_ahead(const World& world, const Body& body) {
    constexpr double least_facing = 0.6;
    const Vec2 from = body.feet.position.xy();
    LightIndex nearest = LightIndex::none;
    double least = use_reach * body.size;
    const auto try_lights_in = [&](SectorIndex sector, const Transform& transform) {
        for (int i = 0; i < count_of(world.lights); ++i) {
            const Light& light = world.lights[slot(i)];
            const Vec2 apart = transform.point_back(light.emitter.place.position.xy()) - from;
            const double distance = length(apart);
            if (!light.has_switch || light.emitter.place.sector != sector || distance >= least ||
                (distance > body.radius * body.size &&
                 dot(apart, direction_of(body.yaw)) < least_facing * distance)) {
                continue;
            }
            const Vec3 waist = body.feet.position + Vec3{0, 0, body.height * body.size / 2};
            const double rise = transform.height_back(light.emitter.place.position.z) - waist.z;
            const Trace line = trace(world, {body.feet.sector, waist}, with_z(apart, rise) * 0.99,
                                     {.meets_objects = false});
            if (!line.hit) {
                nearest = LightIndex{i};
                least = distance;
            }
        }
    };
    try_lights_in(body.feet.sector, {});
    flood(world, body.feet.sector, from, least, [&](const Sighting& seen) {
        const Side& side = world.side(seen.side);
        if (is_shut(world, side)) {
            return Flow::stop;
        }
        try_lights_in(world.beyond(side), then(seen.transform, world.portal_of(side).transform));
        return Flow::pass;
    });
    return nearest;
}

void trigger_lights(World& world, std::span<const Body> bodies) {
    for (Light& light : world.lights) {
        if (light.trigger != SectorIndex::none) {
            light.is_on = std::ranges::any_of(
                bodies, [&](const Body& body) { return body.feet.sector == light.trigger; });
        }
    }
}

} // namespace lintel
