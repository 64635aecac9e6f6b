// A teleport puts a body on a marker, at rest. With a second marker to start from, it carries the
// body from the one to the other as it is.
#include "game/teleports.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/neighbours.hpp"
#include "game/triggers.hpp"
#include "sim/particles.hpp"
#include "world/bearings.hpp"
#include "world/joined_sectors.hpp"
#include "world/locate.hpp"

namespace lintel {
namespace {

const Marker* marker_named(const GameState& play, const std::string& name) {
    const auto named = play.logic.markers.find(name);
    return named == play.logic.markers.end() ? nullptr : &named->second.front();
}

void shimmer(GameState& play, const Body& body) {
    constexpr int sparkles = 60;
    emit(play.world, {body.middle(), {0, 0, 1}, direction_of(body.yaw), 2 * body.size},
         style_of(Effect::glitter), sparkles);
    play.sound("teleport", body.middle());
}

/// A place beside a marker. If a wall is between, it is in whichever sector has the point.
Glide beside(const World& world, const Place& marker, Vec2 offset, double waist) {
    Glide line =
        glide(world, {marker.sector, marker.position + Vec3{0, 0, waist}}, with_z(offset, 0));
    if (!line.is_whole) {
        const Vec2 at = marker.position.xy() + offset;
        const std::vector<SectorIndex> around = sectors_at(world, at);
        line = {around.empty() ? marker
                               : Place{storey_at(world, around.front(), at, marker.position.z),
                                       with_z(at, 0)}};
    }
    return line;
}

bool carry_between(GameState& play, Actor& actor, const Marker& from, const Marker& to,
                   double spread) {
    const World& world = play.world;
    const Body body = play.body_of(actor);
    const SectorIndex own = world.home_of(body.feet.sector);
    const Transform to_from =
        inverse(frames_among(world, std::array{world.home_of(from.place.sector), own}).at(own));
    const Vec2 local = rotated(to_from.point(body.feet.position).xy() - from.place.position.xy(),
                               direction_of(-from.yaw));
    const Vec2 offset =
        spread == 0 ? Vec2{} : rotated({local.x, local.y * spread}, direction_of(to.yaw));
    Glide line =
        beside(world, riding(world, to.place, to.rides), offset, body.height * body.size / 2);

    const double lift = body.on_ground ? 0 : body.feet.position.z - clearance_at(world, body).floor;
    line.end.position.z = clearance_at(world, line.end.sector, line.end.position.xy()).floor +
                          std::clamp(lift, 0.0, max_coordinate);
    const Transform turn =
        then(then(to_from, {.x_axis = direction_of(to.yaw - from.yaw)}), line.transform);
    if (!teleport_actor(play, actor, line.end, turn.yaw(body.yaw))) {
        return false;
    }
    Body& arrived = play.body_of(actor);
    arrived.velocity = turn.vector(body.velocity) * (1 / turn.scale);
    arrived.drift = turn.vector(body.drift) / turn.scale;
    arrived.on_ground = body.on_ground;
    return true;
}

/// The solid actors that can be hurt, and that it overlaps.
std::vector<Actor*> actors_in_the_way(const GameState& play, const Actor& actor) {
    const auto can_be_hurt = [&](const Actor& other) {
        return other.traits.is_solid &&
               (health_of(play, other).has_value() || other.traits.acts_as_player);
    };
    std::vector<Actor*> found;
    for (const Neighbour& near : neighbours_of(play, actor.object, can_be_hurt)) {
        const bool overlaps =
            near.gap() < 0 && common(near.own.heights, near.solid.heights).size() > 0;
        found.insert(found.end(), overlaps ? 1 : 0, near.actor);
    }
    return found;
}

/// Tries the actor's object there, and puts it back.
bool is_taken(GameState& play, const Actor& actor, const Place& place) {
    const Object object = play.world.object(actor.object);
    play.world.move_object(actor.object, place, object.yaw, object.scale);
    const bool is_in_the_way = !actors_in_the_way(play, actor).empty();
    play.world.move_object(actor.object, object.place, object.yaw, object.scale);
    return is_in_the_way;
}

} // namespace

bool teleport(GameState& play, const MapTrigger& trigger, ActorId id) {
    const Marker* const to = marker_named(play, trigger.target);
    const Marker* const from = marker_named(play, trigger.from);
    Actor* const actor = play.actors.find(id);
    if (to == nullptr || actor == nullptr) {
        return false;
    }
    const bool kills = trigger.crush && counts_as_player(play, id);
    if (trigger.crush && !kills && actor->traits.is_solid && from == nullptr &&
        is_taken(play, *actor, riding(play.world, to->place, to->rides))) {
        return false;
    }
    const Body before = play.body_of(*actor);
    if (from != nullptr
            ? !carry_between(play, *actor, *from, *to, trigger.spread)
            : !teleport_actor(play, *actor, riding(play.world, to->place, to->rides), to->yaw)) {
        return false;
    }
    for (Actor* const other : kills ? actors_in_the_way(play, *actor) : std::vector<Actor*>{}) {
        constexpr double deadly = 10'000;
        damage(play, *other, deadly, id, "telefrag");
    }
    if (!trigger.silent &&
        !play.script->raise("teleport", {id, Viewpoint{before.feet, before.yaw, 0, before.size}})
             .is_true) {
        shimmer(play, before);
        shimmer(play, play.body_of(*actor));
    }
    return true;
}

} // namespace lintel
