// Player movement: turns input into a velocity, and the body's motion into a smooth view.
#include "sim/player.hpp"

#include "core/angle.hpp"
#include "world/passage.hpp"
#include "world/walk.hpp"

#include <algorithm>

namespace lintel {
namespace {

/// The fraction of its lag that the eye makes up each tick.
constexpr double eye_catch_up = 0.25;

/// The eye keeps this far from the top and bottom of the body.
constexpr double eye_margin = 4;

bool is_crouching(const Player& player) {
    return player.body.height < player.gait.height;
}

/// A swimmer moves in the view direction. Jump swims up, or leaps out at the surface; crouch dives.
void swim(Player& player, const Input& input, double immersion) {
    Body& body = player.body;
    const Gait& gait = player.gait;
    const double pitch = player.pitch;
    constexpr double grip = 0.12;
    constexpr double level_enough = 25;
    const bool is_at_surface = immersion < floating_fraction + 0.12;
    const Vec2 tilt = direction_of(is_at_surface && pitch > -level_enough ? 0 : pitch);
    const double speed = (input.run ? 1.5 : 1) * gait.swim_speed /
                         std::max(1.0, length(Vec2{input.forward, input.strafe}));
    const Vec2 wish = rotated({input.forward * tilt.x, -input.strafe}, direction_of(body.yaw)) *
                      (speed * body.size);
    const double straight = input.jump ? gait.swim_speed : -gait.swim_speed;
    body.stroke = input.jump == input.crouch ? input.forward * tilt.y * speed : straight;
    body.velocity =
        with_z(lerp(body.velocity.xy(), wish, grip),
               input.jump && is_at_surface ? 1.25 * gait.jump_speed * body.size : body.velocity.z);
}

/// From `velocity` toward `wish`, by no more than `limit`.
Vec2 change_toward(Vec2 velocity, Vec2 wish, double limit) {
    const Vec2 change = wish - velocity;
    return limit > 0 ? change * (limit / std::max(limit, length(change))) : Vec2{};
}

/// The velocity after one tick's effort to make it `wish`, on a floor of that friction.
Vec2 gripped(Vec2 velocity, Vec2 wish, double grip, double friction, double size) {
    constexpr double slowest = 2;
    if (grip == 1) {
        return friction < 1 ? lerp(velocity, wish, floor_drag * friction) : wish;
    }
    const bool stops = wish == Vec2{} && length(velocity) < slowest * size;
    return stops ? Vec2{} : lerp(velocity, wish, std::min(grip * friction, 1.0));
}

void steer(const World& world, Player& player, const Input& input, double immersion) {
    Body& body = player.body;
    const Gait& gait = player.gait;
    const double speed = input.run ? gait.run_speed : gait.walk_speed;
    const double sideways = input.run ? gait.run_strafe : gait.walk_strafe;
    const Vec2 ahead = direction_of(body.yaw);
    Vec2 wish = sideways > 0 ? rotated({input.forward * speed, -input.strafe * sideways}, ahead)
                             : rotated({input.forward, -input.strafe}, ahead) /
                                   std::max(1.0, length(Vec2{input.forward, input.strafe})) * speed;
    wish = wish * body.size;
    wish = wish * (is_crouching(player) ? gait.crouching : 1) *
           (1 - 0.75 * std::min(immersion, floating_fraction));
    body.stroke = input.crouch ? -gait.swim_speed : 0;
    const Vec2 now = body.velocity.xy();
    if (body.on_ground) {
        const Flat* const floor = floor_under(world, body);
        wish = gripped(now, floor != nullptr ? wish * floor->pace : wish, gait.grip,
                       floor != nullptr ? floor->friction : 1, body.size);
        if (gait.acceleration > 0) {
            wish = now + change_toward(now, wish, gait.acceleration / ticks_per_second * body.size);
        }
        body.velocity = with_z(wish, input.jump ? gait.jump_speed * body.size : 0);
    } else if (wish != Vec2{}) {
        body.velocity =
            body.velocity +
            with_z(change_toward(now, wish, gait.air_control / ticks_per_second * body.size), 0);
    }
}

void ease_eye(const World& world, Player& player, double stepped) {
    const Body& body = player.body;
    constexpr double fallen = 10;
    const double alive =
        player.gait.eye_height * (is_crouching(player) ? player.gait.crouching : 1);
    const double rest = player.is_alive() ? alive : fallen;
    const double lag = (player.eye_height - stepped - rest) * (1 - eye_catch_up);
    const double ceiling = clearance_at(world, body).ceiling;
    const double highest = (ceiling - body.feet.position.z) / body.size - eye_margin;
    const double eased = rest + (std::abs(lag) < 0.01 ? 0 : lag);
    player.eye_height = std::max(std::min(eased, highest), eye_margin);
}

} // namespace

Player spawn_player(const World& world, const Spawn& spawn) {
    const double floor = clearance_at(world, spawn.sector, spawn.at).floor;
    const bool is_open = admits(world, world.sector(spawn.sector).floor, {});
    const double z =
        spawn.eye_z ? std::max(*spawn.eye_z - player_eye_height, is_open ? all_heights.low : floor)
                    : floor;
    Player player;
    player.pitch = spawn.pitch;
    player.body = {.feet = {spawn.sector, with_z(spawn.at, z)},
                   .velocity = {},
                   .yaw = wrap_degrees(spawn.yaw),
                   .on_ground = z == floor && !is_open,
                   .radius = player_radius,
                   .height = player_height,
                   .step = player_step};
    if (spawn.eye_z) {
        player.eye_height = *spawn.eye_z - z;
    } else {
        ease_eye(world, player, 0);
    }
    return player;
}

Viewpoint viewpoint_of(const Player& player) {
    const Body& body = player.body;
    const Vec3 eye = body.feet.position + Vec3{0, 0, player.eye_height * body.size};
    return {{body.feet.sector, eye}, body.yaw, player.pitch, body.size};
}

Tick advance(const World& world, Player& player, const Input& input) {
    Tick tick;
    tick.before = viewpoint_of(player);
    Body& body = player.body;
    body.yaw = wrap_degrees(body.yaw + input.turn);
    player.pitch = std::clamp(player.pitch + input.look, -90.0, 90.0);
    const bool swims = !body.on_ground && immersion_of(world, body) > swimming_fraction;
    const Gait& gait = player.gait;
    if (input.crouch && !swims && gait.steers) {
        body.height = gait.height * gait.crouching;
    } else if (has_headroom(world, body, gait.height)) {
        body.height = gait.height;
    }
    if (gait.steers) {
        const double immersion = immersion_of(world, body);
        swims ? swim(player, input, immersion) : steer(world, player, input, immersion);
    }
    tick.stride = advance(world, body);
    ease_eye(world, player, tick.stride.stepped);
    const double moved = length(inverse(tick.stride.transform).point(body.feet.position).xy() -
                                tick.before.eye.position.xy());
    player.walked = moved > 1e-6 * body.size ? player.walked + moved / tick.before.size : 0;
    tick.after = viewpoint_of(player);
    return tick;
}

Viewpoint interpolate(const World& world, const Tick& tick, double fraction) {
    // The whole tick, as if its portals had been ordinary openings.
    const Transform back = inverse(tick.stride.transform);
    const Viewpoint& before = tick.before;
    const Vec3 motion = back.point(tick.after.eye.position) - before.eye.position;
    const Vec3 eye = before.eye.position + motion * fraction;
    const double yaw = before.yaw + turn_between(before.yaw, back.yaw(tick.after.yaw)) * fraction;

    // The body may have slid round a corner that this straight line cuts.
    Walk walk(world, before.eye.sector, before.eye.position.xy(), eye.xy());
    for (walk.settle(eye.z); walk.exit() != nullptr; walk.settle(eye.z)) {
        const Vec3 at = with_z(walk.point_at(walk.leaves()), walk.transform().point(eye).z);
        const Side* const side = side_through(world, *walk.exit(), at, {});
        if (side == nullptr || !side->is_open() || world.portal_of(*side).is_mirror) {
            return tick.after;
        }
        walk.divert(*side);
        walk.cross();
    }
    return {{walk.sector(), walk.transform().point(eye)},
            walk.transform().yaw(yaw),
            before.pitch + (tick.after.pitch - before.pitch) * fraction,
            before.size * walk.transform().scale};
}

} // namespace lintel
