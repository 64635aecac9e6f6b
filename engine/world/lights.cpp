// Animates lights. Motion and flicker are functions of the clock alone, so they need no state and
// replay exactly.
#include "world/lights.hpp"

#include "asset/noise.hpp"
#include "core/angle.hpp"
#include "world/trace.hpp"

namespace lintel {
namespace {

/// Value noise between 0 and 1, with `rate` new values a second.
double wander(double seconds, double rate, int seed) {
    const double time = std::fmod(seconds * rate, 1e6);
    const int step = static_cast<int>(time);
    const double from = hash_noise(step, 0, seed);
    return from + (hash_noise(step + 1, 0, seed) - from) * smoothstep(0, 1, time - step);
}

} // namespace

Vec3 LightEmitter::aim() const {
    const Vec2 tilt = direction_of(pitch);
    return {tilt.x, 0, tilt.y};
}

Trace LightEmitter::path_along(const World& world, Vec3 motion) const {
    constexpr double short_of_it = 0.9;
    constexpr Hull ray{.meets_objects = false, .is_sight = true};
    const Trace path = trace(world, place, motion, ray);
    return path.hit ? trace(world, place, motion * (path.fraction * short_of_it), ray) : path;
}

LightEmitter LightEmitter::moved(const World& world, Vec3 motion) const {
    const Trace path = path_along(world, motion);
    LightEmitter there = *this;
    there.place = path.end;
    there.yaw = path.transform.yaw(yaw);
    there.radius *= path.transform.scale;
    there.size *= path.transform.scale;
    return there;
}

LightEmitter emitter_now(const World& world, const Light& light) {
    LightEmitter emitter = light.emitter;
    emitter.yaw += light.spin * world.seconds();
    return light.orbit > 0
               ? emitter.moved(world, with_z(direction_of(emitter.yaw) * light.orbit, 0))
               : emitter;
}

double level_now(const World& world, const Light& light, LightIndex index) {
    return light.is_on ? flicker_at(light.flicker, world.seconds(), 2 * number_of(index)) : 0;
}

double least_of(Flicker flicker) {
    constexpr std::array least{0.0, 0.68, 0.1, 0.2, 0.0};
    return least[slot(flicker)];
}

double flicker_at(Flicker flicker, double seconds, int seed, double duty) {
    switch (flicker) {
    case Flicker::flame:
        return 0.68 + 0.2 * wander(seconds, 4, seed) + 0.12 * wander(seconds, 13, seed + 1);
    case Flicker::faulty:
        return wander(seconds, 0.9, seed) > 0.62 && wander(seconds, 17, seed + 1) > 0.45 ? 0.1 : 1;
    case Flicker::pulse:
        return 0.6 + 0.4 * direction_of(180 * seconds).x;
    case Flicker::strobe:
        return fraction_of(seconds) < duty ? 1 : 0;
    case Flicker::none:
        break;
    }
    return 1;
}

void show_bulbs(World& world) {
    std::vector<Halo>& halos = world.particles().halos;
    halos.clear();
    for (int i = 0; i < count_of(world.lights()); ++i) {
        const Light& light = world.lights()[slot(i)];
        if (light.bulb == ObjectId::none && light.halo == 0) {
            continue;
        }
        const LightEmitter now = emitter_now(world, light);
        const double scale = now.radius / light.emitter.radius;
        const double level = level_now(world, light, LightIndex{i});
        if (light.bulb != ObjectId::none) {
            Object bulb = world.object(light.bulb);
            bulb.place = now.place;
            bulb.scale = scale;
            bulb.glows = level > 0.15;
            world.set_object(light.bulb, bulb);
        }
        const double brightest = std::max({light.color.x, light.color.y, light.color.z});
        if (light.halo > 0 && level * brightest > 0) {
            const Vec3 hue = light.color * (255 / brightest);
            halos.push_back({now.place, light.halo * scale,
                             rgb(static_cast<unsigned>(hue.x), static_cast<unsigned>(hue.y),
                                 static_cast<unsigned>(hue.z)),
                             level * std::min(0.5 + brightest / 2, 1.0), i});
        }
    }
    std::ranges::sort(halos, {},
                      [](const Halo& halo) { return std::pair(halo.place.sector, halo.light); });
}

} // namespace lintel
