// Moves a body. A tick is a horizontal move, which slides and climbs steps, and then a vertical
// one.
#include "sim/body.hpp"
#include "world/waters.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr int max_slides = 4;

/// Portals that are not meant to scale may still differ in width by a hair.
constexpr double least_resize = 1e-4;

Vec2 along_wall(Vec2 motion, Vec2 normal) {
    return motion - normal * std::min(dot(motion, normal), 0.0);
}

void slide(const World& world, Body& body, Vec2 motion, MoveResult& stride) {
    Vec2 intended = motion;
    for (int i = 0; i < max_slides; ++i) {
        const Trace move = trace(world, body.feet, with_z(motion, 0), hull_of(body, body.step));
        const double level = move.transform.point(body.feet.position).z;
        carry(body, move, stride);
        stride.stepped += (body.feet.position.z - level) / body.size;
        if (!move.hit) {
            return;
        }
        stride.bump = stride.bump ? stride.bump : move.hit;
        const Vec2 normal = move.hit->normal.xy();
        intended = move.transform.vector(intended);
        motion = along_wall(move.transform.vector(motion * (1 - move.fraction)), normal);
        body.velocity = with_z(along_wall(body.velocity.xy(), normal), body.velocity.z);
        body.drift = along_wall(body.drift, normal);

        // In a corner, the next wall would turn the body back on itself and make it jitter.
        if (dot(motion, intended) <= 1e-9 * dot(intended, intended)) {
            return;
        }
    }
}

/// Keeps a walker on the ground down stairs and slopes.
bool step_down(const World& world, Body& body, MoveResult& stride) {
    const Trace move =
        trace(world, body.feet, {0, 0, -body.step * body.size * 1.001}, hull_of(body, 0));
    if (move.hit) {
        stride.stepped +=
            (move.transform.height_back(move.end.position.z) - body.feet.position.z) / body.size;
        carry(body, move, stride);
        body.velocity.z = 0;
        stride.stop = move.hit;
    }
    return move.hit.has_value();
}

/// The next vertical velocity. In deep water it tends toward the body's stroke, or else the body
/// drifts up until it floats.
double next_rise(const Body& body, double immersion) {
    constexpr double drift = 45;
    constexpr double drag = 0.14;

    const double now = body.velocity.z / body.size;
    if (body.weight == 0) {
        return body.velocity.z;
    }
    if (immersion <= swimming_fraction) {
        return std::max(body.velocity.z - gravity * body.weight * body.size * tick_seconds,
                        -terminal_speed * body.size);
    }
    const double to_surface = (immersion - floating_fraction) * body.height * 5;
    const double wanted = std::min(body.stroke != 0 ? body.stroke : drift, to_surface);
    return (now + (wanted - now) * drag) * body.size;
}

void fall(const World& world, Body& body, double immersion, MoveResult& stride) {
    const double before = body.velocity.z;
    body.velocity.z = next_rise(body, immersion);
    const double rise = (before + body.velocity.z) / 2 * tick_seconds;

    // A fall that ends exactly on a floor must land, whichever way the rounding goes.
    const double feeler = rise < 0 ? 1e-6 * body.size : 0;
    Trace move = trace(world, body.feet, {0, 0, rise - feeler}, hull_of(body, 0));
    move.end.position.z =
        move.hit ? move.end.position.z : move.transform.height(body.feet.position.z + rise);
    carry(body, move, stride);
    body.on_ground = move.hit && move.hit->obstacle == Obstacle::floor;
    if (move.hit) {
        body.velocity.z = 0;
        stride.stop = move.hit;
    }
}

} // namespace

Hull hull_of(const Body& body, double step) {
    Hull hull{body.radius, body.height, step, 1, body.meets_objects, body.self};
    hull.meets_player = body.meets_player;
    hull.other = body.ignored;
    hull.traveller = body.traveller;
    return hull.scaled(body.size);
}

void carry(Body& body, const Trace& move, MoveResult& stride) {
    body.feet = move.end;
    if (move.portals == 0) {
        return;
    }
    body.velocity = move.transform.vector(body.velocity);
    body.drift = move.transform.vector(body.drift);
    body.yaw = move.transform.yaw(body.yaw);
    if (std::abs(move.transform.scale - 1) > least_resize) {
        body.size *= move.transform.scale;
    }
    stride.transform = then(stride.transform, move.transform);
    stride.portals += move.portals;
    if (stride.bump) {
        stride.bump->normal = normalized(move.transform.vector(stride.bump->normal));
    }
}

MoveResult displace(const World& world, Body& body, Vec3 motion) {
    MoveResult stride;
    const Vec3 velocity = body.velocity;
    const Vec2 drift = body.drift;
    const auto rise = [&] {
        carry(body,
              trace(world, body.feet, {0, 0, motion.z * stride.transform.scale}, hull_of(body, 0)),
              stride);
    };
    if (motion.z > 0) {
        rise();
    }
    if (motion.xy() != Vec2{}) {
        slide(world, body, stride.transform.vector(motion.xy()), stride);
    }
    if (motion.z < 0) {
        rise();
    }
    body.velocity = stride.transform.vector(velocity);
    body.drift = stride.transform.vector(drift);
    return stride;
}

Clearance clearance_at(const World& world, const Body& body) {
    const Vec3 feet = body.feet.position;
    return clearance_at(world, body.feet.sector, feet.xy(),
                        {hull_of(body, body.step), {feet.z, feet.z}});
}

const Flat* floor_under(const World& world, const Body& body) {
    const Flat& floor = world.sector(body.feet.sector).floor;
    const bool is_on_it =
        !admits(world, floor, {}) &&
        body.feet.position.z < floor.height.at(body.feet.position.xy()) + body.size;
    return is_on_it ? &floor : nullptr;
}

double immersion_of(const World& world, const Body& body) {
    return std::max(depth_in_water(world, body.feet), 0.0) / (body.height * body.size);
}

MoveResult advance(const World& world, Body& body) {
    MoveResult stride{.velocity = body.velocity};
    slide(world, body, (body.velocity.xy() + body.drift) * tick_seconds, stride);
    const double immersion = immersion_of(world, body);
    const bool is_walking = body.on_ground && body.velocity.z <= 0 && body.weight > 0 &&
                            (immersion <= floating_fraction || body.stroke < 0);
    if (!is_walking || !step_down(world, body, stride)) {
        fall(world, body, immersion, stride);
    }
    if (body.drift != Vec2{} &&
        (body.on_ground || immersion > swimming_fraction || body.weight == 0)) {
        constexpr double slowest = 1.0 / 64;
        const Flat* const floor = floor_under(world, body);
        body.drift =
            body.drift * std::max(1 - floor_drag * (floor != nullptr ? floor->friction : 1), 0.0);
        body.drift = length(body.drift) < slowest * body.size ? Vec2{} : body.drift;
    }
    return stride;
}

bool has_headroom(const World& world, const Body& body, double height) {
    constexpr double just_short = 0.9999;
    const double growth = (height - body.height) * body.size * just_short;
    return growth <= 0 || !trace(world, body.feet, {0, 0, growth}, hull_of(body, 0)).hit;
}

ClearanceProbe::ClearanceProbe(const World& world, const Body& body)
    : world_(world), body_(body), around_(world, body.feet, {}, hull_of(body, body.step)) {}

Clearance ClearanceProbe::room() const {
    const Clearance rim = around_.gap_at(0);
    const Clearance centre = clearance_at(world_, body_);
    return {std::max(rim.floor, centre.floor), std::min(rim.ceiling, centre.ceiling)};
}

double ClearanceProbe::free_height() const {
    const Clearance free = room();
    return std::min(free.ceiling, around_.lowest_thing_now()) - free.floor;
}

double ClearanceProbe::fitting_height() const {
    return clearance_at(world_, body_)
        .fit(room().fit(body_.feet.position.z, body_.height * body_.size));
}

std::optional<Body> fitted(const World& world, Body body) {
    constexpr int most_pushes = 32;
    double free_distance = 2.001 * body.radius;
    for (int pushes = 0; pushes < most_pushes && free_distance >= 0; ++pushes) {
        Vec3& feet = body.feet.position;
        const double height = body.height * body.size;
        feet.z = clearance_at(world, body).fit(feet.z, height);
        const std::optional<Vec2> push =
            Surroundings(world, body.feet, {}, hull_of(body, body.step)).depenetration();
        if (!push) {
            const ClearanceProbe probe(world, body);
            feet.z = probe.fitting_height();
            const bool fits = probe.room().height() >= height - 2 * height_tolerance * body.size;
            return fits ? std::optional(body) : std::nullopt;
        }
        Trace move = trace(world, body.middle(), with_z(*push, 0), {.meets_objects = false});
        if (move.hit) {
            break;
        }
        free_distance -= length(*push) / body.size;
        move.end.position.z = move.transform.point(feet).z;
        MoveResult stride;
        carry(body, move, stride);
    }
    return std::nullopt;
}

} // namespace lintel
