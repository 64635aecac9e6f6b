// Moves dynamic actors with the player's own physics, and adds friction, bounces and pushes. One
// that has come to rest on a floor costs nothing until its sector changes.
#include "game/motion.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/animation.hpp"
#include "game/neighbours.hpp"
#include "game/platforms.hpp"
#include "game/triggers.hpp"

#include <utility>

namespace lintel {
namespace {

/// A slower impact, in a body's own units a second, neither bounces nor counts as a hit.
constexpr double least_impact = 60;

double weight_of(const Actor& actor, const Body& body) {
    return actor.traits.mass * body.size * body.size * body.size;
}

/// Gives the prop that the actor has run into some of the actor's speed. `inward` is square to the
/// face that it met, in the actor's coordinates.
void push_prop(GameState& play, Actor& actor, Actor& prop, Vec2 inward, double speed) {
    constexpr double heaviest = 4;
    constexpr double fastest = 200;
    const auto is_it = [&](const Actor& other) { return &other == &prop; };
    for (const Neighbour& neighbour : neighbours_of(play, actor.object, is_it)) {
        const Body& body = play.body_of(actor);
        const Transform to_prop = neighbour.to_body(play.world);
        const double scale =
            neighbour.own_frame.scale / (body.size * actor.traits.scale) * to_prop.scale;
        const double own = weight_of(actor, body) * scale * scale * scale;
        const double other = weight_of(prop, prop.body);
        const Transform to_meeting =
            then(inverse(play.world.object(actor.object).frame()), neighbour.own_frame);
        const Vec2 way = normalized(to_prop.vector(to_meeting.vector(inward)));
        const double wanted = std::min(speed, fastest * body.size) * scale * own / (own + other);
        if (const double lack = wanted - dot(prop.body.velocity.xy(), way);
            lack > 0 && other <= heaviest * own) {
            set_velocity(play, prop, prop.body.velocity + with_z(way * lack, 0));
        }
    }
}

void report_hit(GameState& play, Actor& actor, const Hit& hit, double speed) {
    const Body& body = play.body_of(actor);
    const bool is_hard =
        speed > least_impact * body.size || (hit.obstacle == Obstacle::wall || body.weight == 0);
    if (is_hard && !actor.is_removed && actor.has(Callback::hit)) {
        play.script->call(actor, Callback::hit,
                          {Impact{{hit.place, body.yaw, 0, body.size}, hit}, speed / body.size});
    }
}

/// `velocity` is what the body had before it met anything.
void answer_impacts(GameState& play, Actor& actor, Vec3 velocity, const MoveResult& stride) {
    for (const std::optional<Hit>& hit : {stride.bump, stride.stop}) {
        const double speed = hit ? -dot(velocity, hit->normal) : 0;
        if (!hit || speed <= 1e-6 || actor.is_removed) {
            continue;
        }
        const Body& body = play.body_of(actor);
        if (actor.traits.bounce > 0 && speed > least_impact * body.size) {
            set_velocity(play, actor, body.velocity + hit->normal * (speed * actor.traits.bounce));
        }
        Actor* const other =
            hit->obstacle == Obstacle::wall ? actor_of(play, hit->object) : nullptr;
        if (other != nullptr && other->traits.is_pushable &&
            other->traits.physics == Physics::dynamic && actor.traits.is_solid &&
            hit->normal.xy() != Vec2{}) {
            push_prop(play, actor, *other, -hit->normal.xy(), speed);
        }
        report_hit(play, actor, *hit, speed);
    }
}

void slow_down(const World& world, const Actor& actor, Body& body) {
    const Flat* const floor = floor_under(world, body);
    const double friction = actor.traits.friction * (floor != nullptr ? floor->friction : 1);
    const double speed = length(body.velocity.xy());
    const double left = actor.is_walking ? 0 : speed - friction * body.size * tick_seconds;
    body.velocity =
        with_z(left > 0 ? body.velocity.xy() * (left / speed) : Vec2{}, body.velocity.z);
}

void ease_look(GameState& play, Actor& actor, double stepped) {
    const double sag = actor.sag - stepped;
    const double eased = std::abs(sag) < 0.01 ? 0 : std::clamp(sag * 0.9, -24.0, 4.0);
    if (std::exchange(actor.sag, eased) != eased && play.world.object(actor.object).cylinder) {
        reshape_actor(play, actor);
    }
}

void move_freely(GameState& play, Actor& actor) {
    Body& body = actor.body;
    const Body from = body;
    body.yaw = actor.spin != 0 ? wrap_degrees(body.yaw + actor.spin * tick_seconds) : body.yaw;
    const MoveResult stride = advance(play.world, body);
    if (body.on_ground || (actor.is_walking && body.weight == 0)) {
        slow_down(play.world, actor, body);
    }
    if (actor.is_walking) {
        const ObjectId met = stride.bump ? stride.bump->object : ObjectId::none;
        const Vec2 made =
            inverse(stride.transform).point(body.feet.position.xy()) - from.feet.position.xy();
        const Actor* const other = actor_of(play, met);
        actor.is_blocked = other != nullptr && other->id != actor.course.target &&
                           length(made) < length(from.velocity.xy()) * tick_seconds / 4;
        body.velocity.z = body.weight == 0 ? 0 : body.velocity.z;
    }
    ease_look(play, actor, stride.stepped);
    const bool is_held_up = body.weight == 0 || (body.on_ground && stride.stop &&
                                                 stride.stop->object == ObjectId::none);
    actor.is_resting = is_held_up && body.velocity == Vec3{} && body.drift == Vec2{} &&
                       actor.sag == 0 && actor.spin == 0;
    finish_move(play, actor, from, stride);
}

/// A missile does not slide or step. It stops where it meets something, unless it bounces.
void fly(GameState& play, Actor& actor) {
    Body& body = actor.body;
    body.velocity.z = std::max(body.velocity.z - gravity * body.weight * body.size * tick_seconds,
                               -max_actor_speed * body.size);
    const Body from = body;
    MoveResult stride{.velocity = body.velocity};
    const Trace move = trace(play.world, body.feet, body.velocity * tick_seconds, hull_of(body, 0));
    carry(body, move, stride);
    if ((stride.bump = move.hit)) {
        const Vec3 along = body.velocity - move.hit->normal * dot(body.velocity, move.hit->normal);
        body.velocity = actor.traits.bounce > 0 ? along : Vec3{};
    }
    actor.is_resting = body.weight == 0 && body.velocity == Vec3{};
    finish_move(play, actor, from, stride);
}

void take_turn(GameState& play, Actor& actor) {
    if (actor.has(Callback::tick) && !actor.is_asleep && !actor.is_dead) {
        play.script->call(actor, Callback::tick);
    }
    if (!actor.is_removed && !actor.is_resting && !actor.is_player() &&
        actor.carrier == ActorId::none) {
        if (actor.traits.physics == Physics::dynamic) {
            (actor.traits.is_missile ? fly : move_freely)(play, actor);
        } else {
            move_platform(play, actor);
        }
    }
    actor.is_walking = false;
    if (actor.animation && !actor.is_removed) {
        animate(play, actor);
    }
}

void note_sector(GameState& play, Actor& actor, SectorIndex from) {
    const int left = number_of(play.world.sector(from).id);
    const int entered = number_of(play.world.sector(play.body_of(actor).feet.sector).id);
    if (left != entered) {
        play.script->call(actor, Callback::leave, {left});
        play.script->raise("leave", {actor.id, left});
        play.script->call(actor, Callback::enter, {entered});
        play.script->raise("enter", {actor.id, entered});
    }
}

} // namespace

void advance_actors(GameState& play) {
    play.actors.for_each([&](Actor& actor) { take_turn(play, actor); });
}

void record_move(GameState& play, Actor& actor, const Body& from, const MoveResult& stride) {
    const Body& body = play.body_of(actor);
    if (std::exchange(actor.moved_at, play.ticks) != play.ticks) {
        actor.motion = {};
        actor.turn = 0;
        play.scratch.moved.push_back(actor.id);
    }
    if (stride.portals == 0) {
        actor.motion = actor.motion + body.feet.position - from.feet.position;
        actor.turn += body.yaw != from.yaw ? turn_between(from.yaw, body.yaw) : 0;
    } else {
        actor.travel = then(actor.travel, stride.transform);
        actor.motion =
            body.feet.position - stride.transform.point(from.feet.position - actor.motion);
        actor.turn += turn_between(stride.transform.yaw(from.yaw), body.yaw);
    }
    if (body.height != from.height) {
        reshape_actor(play, actor);
    }
    show_actor(play, actor);
}

void finish_move(GameState& play, Actor& actor, const Body& from, const MoveResult& stride) {
    const Body& body = play.body_of(actor);
    const bool has_moved = body.feet != from.feet;
    const std::vector<Rider> riders =
        has_moved && actor.traits.is_pushable ? riders_of(play, actor) : std::vector<Rider>{};
    const Transform old_frame =
        riders.empty() ? Transform{} : play.world.object(actor.object).frame();
    record_move(play, actor, from, stride);
    for (const Rider& rider : riders) {
        carry_rider(play, actor, rider, motion_of(play, actor, old_frame, stride.transform));
    }
    if (stride.bump || (stride.stop && stride.velocity.z != 0)) {
        answer_impacts(play, actor, stride.transform.vector(stride.velocity), stride);
    }
    if (stride.bump && !actor.is_removed && actor.traits.fires_triggers) {
        fire_touched(play, actor, *stride.bump);
    }
    if (has_moved && !actor.is_removed && actor.traits.fires_triggers &&
        actor.moved_at == play.ticks) {
        fire_crossed_triggers(play, actor, from.feet, stride);
    }
    if (!actor.is_removed && body.feet.sector != from.feet.sector) {
        note_sector(play, actor, from.feet.sector);
    }
}

void set_velocity(GameState& play, Actor& actor, Vec3 velocity) {
    Body& body = play.body_of(actor);
    const double most = max_actor_speed * body.size;
    body.velocity = length(velocity) > most ? normalized(velocity) * most : velocity;
    body.on_ground = body.on_ground && velocity.z <= 0;
    actor.is_resting = actor.is_resting && velocity == Vec3{};
    actor.is_walking = false;
}

void add_drift(GameState& play, Actor& actor, Vec2 velocity) {
    Body& body = play.body_of(actor);
    const double most = max_actor_speed * body.size;
    body.drift = body.drift + velocity;
    body.drift = length(body.drift) > most ? normalized(body.drift) * most : body.drift;
    actor.is_resting = actor.is_resting && velocity == Vec2{};
}

void wake_actors(GameState& play) {
    const World& world = play.world;
    const std::uint64_t seen = std::exchange(play.scratch.woken_revision, world.revision());
    for (int i = 0; seen != world.revision() && i < count_of(world.sectors()); ++i) {
        if (world.sector(SectorIndex{i}).revision <= seen) {
            continue;
        }
        for (const Collider& collider : world.objects().colliders_in(SectorIndex{i}).all()) {
            Actor* const actor = play.actors.find(collider.actor);
            if (actor != nullptr && world.object(actor->object).rides) {
                actor->body.feet = riding(world, actor->body.feet, true);
            } else if (actor != nullptr) {
                actor->is_resting = false;
            }
        }
    }
}

} // namespace lintel
