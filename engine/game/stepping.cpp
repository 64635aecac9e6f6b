// A stride is tried on a copy of the body. A walker also feels for the floor at the front of its
// rim.
#include "game/stepping.hpp"

#include "game/motion.hpp"
#include "game/triggers.hpp"
#include "sim/doors.hpp"
#include "world/passage.hpp"

namespace lintel {
namespace {

bool is_at_a_ledge(const World& world, const Body& body, Vec2 way, double drop) {
    const Hull ray{.meets_objects = false};
    const double rise = (body.step + 1) * body.size;
    const Trace out = trace(world, {body.feet.sector, body.feet.position + Vec3{0, 0, rise}},
                            with_z(way * (0.99 * body.radius * body.size), 0), ray);
    const double depth = (rise + drop * body.size * 1.001) * out.transform.scale;
    return !out.hit && !trace(world, out.end, {0, 0, -depth}, ray).hit;
}

bool work_side(GameState& play, const Actor& actor, const Hit& hit) {
    World& world = play.world;
    if (const Aperture* const doorway = world.doorway_in(world.side(hit.side))) {
        const DoorDefinition& definition = world.door_definition(doorway->door);
        const Door& door = world.door(doorway->door);
        const bool may_open = definition.opens != DoorActivation::trigger &&
                              definition.key.empty() && !door.is_locked && door.open < 1;
        if (may_open && door.heading <= 0) {
            toggle_door(world, doorway->door);
        }
        return may_open;
    }
    return fire_side(play, Activation::use, {actor.id, hit.side, world.side(hit.side).sector});
}

/// Takes a flier up or down toward the opening in the side that has stopped it.
bool seek_opening(GameState& play, Actor& actor, const Hit& hit, double distance) {
    const World& world = play.world;
    Body& body = actor.body;
    const Side& side = world.side(hit.side);
    if (!admits(world, side, hull_of(body, 0))) {
        return false;
    }
    const Vec3 at = hit.place.position;
    const Clearance gap = clearance_beyond(world, side, at.xy());
    const double height = body.height * body.size * world.sector(side.sector).scale /
                          world.sector(body.feet.sector).scale;
    if (gap.height() < height || (at.z >= gap.floor && at.z + height <= gap.ceiling)) {
        return false;
    }
    const Trace move =
        trace(world, body.feet, {0, 0, at.z < gap.floor ? distance : -distance}, hull_of(body, 0));
    const Body from = body;
    MoveResult stride;
    carry(body, move, stride);
    finish_move(play, actor, from, stride);
    return move.fraction > 1e-3;
}

/// If the body has met the rim of a doorway or a shaped portal that it fits, the stride that takes
/// it toward the middle of that, or from there straight in.
std::optional<Vec2> stride_into_aperture(const World& world, const Body& body, const Trace& move,
                                         double distance) {
    std::optional<Vec2> motion;
    if (!move.hit || move.hit->side == SideIndex::none || move.hit->object != ObjectId::none) {
        return motion;
    }
    const Hull hull = hull_of(body, body.step).scaled(move.transform.scale);
    const Vec3 feet = move.transform.point(body.feet.position);
    const double reach = distance * hull.size;
    world.for_each_aperture(world.side(move.hit->side), [&](const Aperture& aperture) {
        const Box& bounds = aperture.whole().bounds();
        const double across = aperture.local(move.hit->place.position).x;
        const std::optional<Passage> passage =
            across >= bounds.low.x - 1e-3 && across <= bounds.high.x + 1e-3
                ? passage_of(world, aperture, hull, feet.z)
                : std::nullopt;
        if (passage) {
            const Segment& gap = passage->between_jambs;
            const Vec2 along = normalized(gap.b - gap.a);
            const double aside = dot(lerp(gap.a, gap.b, 0.5) - feet.xy(), along);
            motion = move.transform.vector_back(std::abs(aside) > 1e-3 * hull.size
                                                    ? along * std::clamp(aside, -reach, reach)
                                                    : left_of(along) * -reach) /
                     body.size;
        }
    });
    return motion;
}

} // namespace

StrideOutcome try_stride(GameState& play, Actor& actor, Vec2 motion) {
    const World& world = play.world;
    Body body = actor.body;
    const bool walks =
        body.weight > 0 && (body.on_ground || immersion_of(world, body) <= swimming_fraction);
    if (walks && !body.on_ground) {
        return StrideOutcome::waits;
    }
    const auto sweep = [&] {
        return trace(world, body.feet, with_z(motion * body.size, 0), hull_of(body, body.step));
    };
    Trace move = sweep();
    if (const std::optional<Vec2> other = stride_into_aperture(world, body, move, length(motion))) {
        motion = *other;
        move = sweep();
    }
    if (const std::optional<Hit>& hit = move.hit) {
        const bool waits =
            hit->side != SideIndex::none &&
            ((body.weight == 0 && seek_opening(play, actor, *hit, length(motion) * body.size)) ||
             (actor.traits.opens_doors && !actor.is_removed && work_side(play, actor, *hit)));
        return waits ? StrideOutcome::waits : StrideOutcome::blocked;
    }
    MoveResult stride;
    carry(body, move, stride);
    if (walks) {
        const double drop = actor.traits.drop;
        const Trace down =
            trace(world, body.feet, {0, 0, -(drop * 1.001 + 1e-3) * body.size}, hull_of(body, 0));
        if (!down.hit) {
            return StrideOutcome::blocked;
        }
        const bool is_on_a_thing = down.hit->object != ObjectId::none;
        carry(body, down, stride);
        if (!is_on_a_thing &&
            is_at_a_ledge(world, body, normalized(stride.transform.vector(motion)), drop)) {
            return StrideOutcome::blocked;
        }
    }
    finish_move(play, actor, std::exchange(actor.body, body), stride);
    return StrideOutcome::made;
}

} // namespace lintel
