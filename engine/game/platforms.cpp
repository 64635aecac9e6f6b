// A platform's motion is expressed in its own frame, so it applies alike to riders on either side
// of a portal. It moves first, and everything moves back if that has left a body inside it.
#include "game/platforms.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/motion.hpp"
#include "game/neighbours.hpp"

namespace lintel {
namespace {

/// Heights and overlaps under this, for a body of size 1, are none.
constexpr double contact_slack = 1.0 / 64;

bool is_movable(const Actor& actor) {
    return actor.traits.physics == Physics::dynamic && actor.carrier == ActorId::none;
}

/// The body's size, in the coordinates of the meeting.
double size_in(const Neighbour& neighbour) {
    return neighbour.frame.scale / neighbour.actor->traits.scale;
}

/// The body's own cylinder, which its object's collider need not be.
Neighbour with_body(const GameState& play, Neighbour neighbour) {
    const Body& body = play.body_of(*neighbour.actor);
    const Transform back = inverse(neighbour.to_body(play.world));
    const Vec3 feet = back.point(body.feet.position);
    const double size = body.size * back.scale;
    neighbour.solid = {neighbour.solid.object,
                       {feet.xy()},
                       1,
                       body.radius * size,
                       {feet.z, feet.z + body.height * size}};
    return neighbour;
}

void shove(GameState& play, const Actor& by, Actor& actor, Vec3 motion, double turn) {
    Body& body = play.body_of(actor);
    const Body from = body;
    body.ignored = by.object;
    const MoveResult stride = displace(play.world, body, motion);
    body.ignored = from.ignored;
    body.yaw = turn != 0 ? wrap_degrees(body.yaw + turn) : body.yaw;
    actor.is_resting = false;
    if (actor.is_player()) {
        MoveResult& whole = play.last_tick.stride;
        whole.transform = then(whole.transform, stride.transform);
        whole.portals += stride.portals;
    }
    finish_move(play, actor, from, {stride.transform, stride.portals});
}

/// The bodies that are inside the platform.
std::vector<Neighbour> bodies_inside(const GameState& play, const Actor& platform) {
    std::vector<Neighbour> inside;
    for (const Neighbour& found : neighbours_of(play, platform.object, &is_movable)) {
        const Neighbour neighbour = with_body(play, found);
        const double slack = contact_slack * size_in(neighbour);
        if (common(neighbour.own.heights, neighbour.solid.heights).size() > slack &&
            neighbour.gap() < -slack / 64 && play.body_of(*neighbour.actor).meets_objects) {
            inside.push_back(neighbour);
        }
    }
    return inside;
}

/// Moves a body out by the shortest way: sideways, up onto the platform, or down from under it.
void push_out(GameState& play, const Actor& platform, const Neighbour& neighbour) {
    const double up = neighbour.own.heights.high - neighbour.solid.heights.low;
    const double down = neighbour.solid.heights.high - neighbour.own.heights.low;
    const double aside = -neighbour.gap();
    const double step = play.body_of(*neighbour.actor).step * size_in(neighbour);
    Vec3 way = with_z(neighbour.away() * aside, 0);
    if (up <= step || std::min(up, down) < aside) {
        way = {0, 0, up <= step || up < down ? up : -down};
    }
    shove(play, platform, *neighbour.actor, neighbour.to_body(play.world).vector(way), 0);
}

/// Its middle stops at a wall, but no floor or ceiling stops it.
MoveResult glide_on(const World& world, Body& body, Vec3 motion, double turn) {
    MoveResult stride;
    const Glide line = glide(world, body.middle(), motion);
    const double z = line.transform.height(body.feet.position.z + motion.z);
    const double size = body.size * line.transform.scale;
    if (line.is_whole && std::abs(z) < max_coordinate && size <= max_resize &&
        size >= 1 / max_resize) {
        carry(body,
              {{line.end.sector, with_z(line.end.position.xy(), z)},
               line.transform,
               1,
               line.transform == Transform{} ? 0 : 1},
              stride);
    }
    body.yaw = wrap_degrees(body.yaw + turn);
    return stride;
}

} // namespace

std::vector<Rider> riders_of(const GameState& play, const Actor& actor) {
    std::vector<Rider> riders;
    const auto may_ride = [&](const Actor& other) {
        return is_movable(other) && play.body_of(other).on_ground;
    };
    for (const Neighbour& found : actor.traits.is_solid&& actor.carrier == ActorId::none
                                      ? neighbours_of(play, actor.object, may_ride)
                                      : std::vector<Neighbour>{}) {
        const Neighbour neighbour = with_body(play, found);
        const Body& body = play.body_of(*neighbour.actor);
        const double slack = contact_slack * size_in(neighbour);
        const bool is_on_floor =
            body.feet.position.z < clearance_at(play.world, body).floor + contact_slack * body.size;
        if (std::abs(neighbour.solid.heights.low - neighbour.own.heights.high) < slack &&
            neighbour.gap() < 0 && !is_on_floor) {
            riders.push_back(
                {neighbour.actor, then(neighbour.own_frame, neighbour.to_body(play.world))});
        }
    }
    return riders;
}

Transform motion_of(const GameState& play, const Actor& actor, const Transform& old_frame,
                    const Transform& portals) {
    return then(then(play.world.object(actor.object).frame(), inverse(portals)),
                inverse(old_frame));
}

void carry_rider(GameState& play, const Actor& carrier, const Rider& rider,
                 const Transform& motion) {
    if (rider.actor->is_removed || carrier.is_removed) {
        return;
    }
    const Body& body = play.body_of(*rider.actor);
    const Vec3 from = body.feet.position;
    const Vec3 to = rider.frame.point(motion.point(inverse(rider.frame).point(from)));
    const double turn = angle_of(motion.x_axis);
    shove(play, carrier, *rider.actor, to - from, std::abs(turn) > 1e-9 ? turn : 0);
}

void move_platform(GameState& play, Actor& actor) {
    Body& body = actor.body;
    if (actor.traits.physics == Physics::fixed) {
        body.velocity = {};
    }
    if (body.velocity == Vec3{} && actor.spin == 0) {
        actor.is_resting = true;
        return;
    }
    if (const std::optional<ActorId> obstacle =
            shift_platform(play, actor, body.velocity * tick_seconds, actor.spin * tick_seconds)) {
        play.script->call(actor, Callback::blocked, {*obstacle});
    }
}

std::optional<ActorId> shift_platform(GameState& play, Actor& actor, Vec3 step, double turn) {
    Body& body = actor.body;
    const Body from = body;
    const Transform travel = actor.travel;
    const std::vector<Rider> riders = riders_of(play, actor);
    const Transform old_frame = play.world.object(actor.object).frame();
    const MoveResult stride = glide_on(play.world, body, step, turn);
    record_move(play, actor, from, stride);
    const Transform motion = motion_of(play, actor, old_frame, stride.transform);
    for (const Rider& rider : riders) {
        carry_rider(play, actor, rider, motion);
    }
    const auto inside = [&] {
        return !actor.is_removed && actor.traits.is_solid ? bodies_inside(play, actor)
                                                          : std::vector<Neighbour>{};
    };
    for (const Neighbour& neighbour : inside()) {
        if (!neighbour.actor->is_removed && !actor.is_removed) {
            push_out(play, actor, neighbour);
        }
    }
    if (const std::vector<Neighbour> crushed = inside(); !crushed.empty()) {
        body = from;
        actor.travel = travel;
        actor.motion = {};
        actor.turn = 0;
        show_actor(play, actor);
        for (const Rider& rider : riders) {
            carry_rider(play, actor, rider, inverse(motion));
        }
        return crushed.front().actor->id;
    }
    const bool is_stuck = !actor.is_removed && body.feet == from.feet && step != Vec3{};
    return is_stuck ? std::optional(ActorId::none) : std::nullopt;
}

} // namespace lintel
