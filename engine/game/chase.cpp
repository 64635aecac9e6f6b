// An actor plans one straight leg at a time, and plans again at its end and every third of a
// second. A leg that ends at its target follows the target in between.
#include "game/chase.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/triggers.hpp"
#include "sim/doors.hpp"

#include <utility>

namespace lintel {
namespace {

constexpr int ticks_between_plans = 20;
constexpr int ticks_between_beacons = 15;
constexpr int ticks_of_waiting = 4;
constexpr int ticks_of_a_sidestep = 12;

/// The most sizes of walker whose meshes are kept.
constexpr std::size_t most_pathfinders = 32;

Pathfinder& pathfinder_for(GameState& play, const Actor& actor) {
    const ActorTraits& traits = actor.traits;
    const bool flies = traits.gravity == 0;
    const Walker walker{traits.radius, traits.height, flies ? max_coordinate : traits.step,
                        flies ? max_coordinate : traits.drop, traits.opens_doors};
    auto& pathfinders = play.scratch.pathfinders;
    if (pathfinders.size() == most_pathfinders && !pathfinders.contains(walker)) {
        pathfinders.clear();
    }
    auto& [updated, pathfinder] = pathfinders[walker];
    if (!pathfinder) {
        pathfinder = std::make_unique<Pathfinder>(play.world, play.logic.lifts, walker);
        updated = -1;
    }
    if (std::exchange(updated, play.ticks) != play.ticks) {
        pathfinder->update();
    }
    return *pathfinder;
}

const Place& beacon_of(const GameState& play, Actor& target) {
    if (play.ticks >= target.beacon_expires) {
        target.beacon = play.body_of(target).feet;
        target.beacon_expires = play.ticks + ticks_between_beacons;
    }
    return target.beacon;
}

/// Opens the door, or calls the lift, unless that is on its way already.
void operate(GameState& play, const Actor& actor, const Halt& halt) {
    if (halt.door != DoorIndex::none) {
        const Door& door = play.world.door(halt.door);
        if (door.heading <= 0 && door.open < 1) {
            toggle_door(play.world, halt.door);
        }
    } else if (halt.lift != nullptr && !halt.lift->trigger.empty() &&
               !is_running(play, *halt.lift)) {
        fire(play, halt.lift->trigger, std::nullopt,
             {actor.id, halt.lift->side, halt.lift->sector});
    }
}

void plan(GameState& play, Actor& actor, Actor* target, const Place& goal) {
    const Body& body = actor.body;
    const std::optional<Route> route =
        pathfinder_for(play, actor)
            .route({body, goal, target != nullptr ? beacon_of(play, *target) : goal,
                    actor.is_blocked || actor.course.sidesteps > 0});
    Course& course =
        actor.course = {.target = target != nullptr ? target->id : ActorId::none,
                        .target_jumps = target != nullptr ? target->jumps : 0,
                        .goal = target != nullptr ? Place{} : goal,
                        .expires = play.ticks + ticks_between_plans -
                                   (play.ticks + number_of(actor.id)) % ticks_between_plans,
                        .has_way = route.has_value(),
                        .sidesteps = actor.course.sidesteps};
    if (!route) {
        return;
    }
    Vec2 offset = route->offset;
    const double standoff = 1.3 * body.radius * body.size;
    if (route->halt) {
        offset = offset * (std::max(route->halt->distance - standoff, 0.0) /
                           std::max(length(offset), standoff));
    } else if (route->to_goal) {
        course.to_target = then(then(actor.travel, *route->to_goal),
                                target != nullptr ? inverse(target->travel) : Transform{});
    }
    course.end = actor.travel.point_back(body.feet.position.xy() + offset);
    course.rest =
        course.to_target ? 0 : std::max(route->distance - length(offset) / body.size, 0.0);
    if (route->halt && route->halt->distance < standoff + use_reach / 2 * body.size) {
        course.expires = play.ticks + ticks_of_waiting;
        operate(play, actor, *route->halt);
    }
}

/// From the actor's feet to the end of its leg.
Vec3 leg_of(const GameState& play, const Actor& actor, const Actor* target) {
    const Course& course = actor.course;
    const Vec3 feet = actor.body.feet.position;
    if (!course.to_target) {
        return with_z(actor.travel.point(course.end) - feet.xy(), 0);
    }
    const auto back = [](const Transform& transform, Vec3 p) {
        return transform.vector_back(p - transform.offset);
    };
    const Vec3 goal = target != nullptr ? back(target->travel, play.body_of(*target).feet.position)
                                        : course.goal.position;
    return actor.travel.point(back(*course.to_target, goal)) - feet;
}

/// Gives the turn that is left.
double turn_body(const Actor& actor, Body& body, double yaw) {
    const double turn = turn_between(body.yaw, yaw);
    const double most = actor.traits.turn_speed * tick_seconds;
    body.yaw = wrap_degrees(body.yaw + std::clamp(turn, -most, most));
    return turn - std::clamp(turn, -most, most);
}

/// One that flies goes up over whatever stops it, and otherwise toward its target's height.
double climb_of(const Actor& actor, Vec3 leg, double speed) {
    const bool was_stopped = length(actor.motion.xy()) < speed * tick_seconds / 4 &&
                             length(leg.xy()) > 4 * actor.body.radius * actor.body.size;
    return was_stopped ? speed : std::clamp(leg.z / tick_seconds / 8, -speed / 2, speed / 2);
}

/// One that others hold up steps aside for a while.
Vec2 round_others(Actor& actor, Vec2 way) {
    int& sidesteps = actor.course.sidesteps;
    sidesteps =
        actor.is_blocked && sidesteps == 0 ? ticks_of_a_sidestep : std::max(sidesteps - 1, 0);
    return sidesteps > 0 ? rotated(way, direction_of(number_of(actor.id) % 2 == 0 ? 80 : -80))
                         : way;
}

} // namespace

std::optional<double> chase(GameState& play, Actor& actor, Actor* target, const Place& goal,
                            double speed) {
    Course& course = actor.course;
    Body& body = actor.body;
    const bool is_same_goal =
        target != nullptr ? course.target == target->id && course.target_jumps == target->jumps
                          : course.target == ActorId::none && course.goal == goal;
    if (!is_same_goal || play.ticks >= course.expires) {
        plan(play, actor, target, target != nullptr ? play.body_of(*target).feet : goal);
    }
    if (!course.has_way || actor.is_removed || (target != nullptr && target->is_removed)) {
        return std::nullopt;
    }
    const Vec3 leg = leg_of(play, actor, target);
    const double distance = length(leg.xy());
    const double stride = speed * body.size * tick_seconds;

    // It stops against its target, even one that is not solid.
    const double contact = target != nullptr && course.to_target
                               ? (body.radius + 0.98 * target->traits.radius) * body.size
                               : 0;
    const double step = std::clamp(distance - contact, 0.0, stride);
    const bool flies = body.weight == 0;
    if ((body.on_ground || flies || immersion_of(play.world, body) > swimming_fraction) &&
        step > 1e-6 * body.size) {
        Vec2 way = leg.xy() / distance;
        turn_body(actor, body, angle_of(way));
        way = round_others(actor, way);
        body.velocity = with_z(way * (step / tick_seconds),
                               flies ? climb_of(actor, leg, speed * body.size) : body.velocity.z);
        actor.is_walking = true;
        actor.is_resting = false;
        course.expires = step < stride && !course.to_target ? play.ticks : course.expires;
    }
    return distance / body.size + course.rest;
}

double turn_toward(GameState& play, Actor& actor, double yaw) {
    const double left = turn_body(actor, play.body_of(actor), yaw);
    show_actor(play, actor);
    return left;
}

} // namespace lintel
