// An actor's body is the truth about where it is. Its object follows, and holds its look.
#include "game/actors.hpp"

#include "core/adjustment.hpp"
#include "core/angle.hpp"
#include "game/carrying.hpp"
#include "game/triggers.hpp"

#include <utility>

namespace lintel {
namespace {

double lift_of(const Actor& actor) {
    return actor.traits.altitude + actor.sag;
}

Place origin_of(const Body& body, const Actor& actor) {
    return {body.feet.sector, body.feet.position + Vec3{0, 0, lift_of(actor) * body.size}};
}

bool is_on_floor(const World& world, const Body& body) {
    const Vec3 feet = body.feet.position;
    return std::abs(feet.z - clearance_at(world, body).floor) < height_tolerance * body.size;
}

void add_thing(GameState& play, const ActorKind& kind, int index) {
    const PlacedThing& placed = play.world.level().things[slot(index)];
    Object object = play.world.object(placed.object);
    Actor& actor = play.actors.add(blank_actor(play, kind, index).first);
    ++play.next_actor;
    Body& body = actor.body;
    body.feet = placed.stands
                    ? riding(play.world, object.place, true)
                    : Place{object.place.sector,
                            object.place.position - Vec3{0, 0, lift_of(actor) * body.size}};
    body.yaw = object.yaw;
    body.on_ground = placed.stands;
    actor.object = placed.object;
    play.touching.insert(actor.id);
    reshape_actor(play, actor, std::move(object));
}

void add_player(GameState& play) {
    auto [blank, object] = blank_actor(play, play.definitions.kinds.find(player_kind)->second, -1);
    Actor& actor = play.actors.add(std::move(blank));
    ++play.next_actor;
    Player& player = play.player;
    const Gait gait = gait_of(*actor.kind);
    player.eye_height *= gait.eye_height / player.gait.eye_height;
    player.body.height *= gait.height / player.gait.height;
    player.gait = gait;
    player.health = actor.health.value_or(full_health);
    actor.object = play.world.add_object(object);
    reshape_actor(play, actor);
}

void kill(GameState& play, Actor& actor, ActorId source) {
    actor.is_dead = true;
    let_go(play, actor);
    const bool stays = play.script->call(actor, Callback::die, {source}).is_true;
    fire(play, std::string(actor.fires), std::nullopt);
    play.script->raise("death", {actor.id, source});
    if (!stays) {
        remove_actor(play, actor);
    }
}

} // namespace

void add_first_actors(GameState& play) {
    add_player(play);
    const std::vector<MapThing>& things = play.level.map->things;
    for (int i = 0; i < count_of(things); ++i) {
        if (is_actor(things[slot(i)])) {
            add_thing(play, *play.definitions.kind_of(things[slot(i)]), i);
        }
    }
    play.first_spawned = play.next_actor;
}

Gait gait_of(const ActorKind& kind) {
    Gait gait{.height = kind.traits.height, .steers = kind.gait.at("steers") != 0};
    for (const GaitNumber& number : gait_numbers) {
        if (const auto found = kind.gait.find(std::string(number.name)); found != kind.gait.end()) {
            gait.*number.member = found->second;
        }
    }
    return gait;
}

MapThing thing_of_kind(const ActorKind& kind) {
    return {.kind = kind.name};
}

std::pair<Actor, Object> blank_actor(const GameState& play, const ActorKind& kind, int thing) {
    const LevelData& level = play.world.level();
    const MapThing plain = thing_of_kind(kind);
    const MapThing& source = thing >= 0 ? play.level.map->things[slot(thing)] : plain;
    ThingForm form = form_of(level, play.level.materials, source, &kind,
                             thing >= 0 ? level.things[slot(thing)].model
                                        : level.find_model(mesh_of(source, &kind)));
    Actor actor{.id = ActorId{play.next_actor},
                .is_asleep = kind.is_asleep,
                .kind = &kind,
                .body = {.size = source.scale},
                .traits = form.traits,
                .shape = form.shape,
                .spin = kind.spin,
                .health = source.health ? source.health : kind.health,
                .thing = thing,
                .fires = source.fires,
                .tag = source.tag};
    return {std::move(actor), std::move(form.object)};
}

Actor& add_actor(GameState& play, const ActorKind& kind, const Viewpoint& pose, int thing) {
    auto [blank, object] = blank_actor(play, kind, thing);
    Actor& actor = play.actors.add(std::move(blank));
    ++play.next_actor;
    actor.body.feet = pose.eye;
    actor.body.yaw = wrap_degrees(pose.yaw);
    actor.body.size *= pose.size;
    actor.body.on_ground = is_on_floor(play.world, actor.body);
    actor.object = play.world.add_object(object);
    object.rides = actor.body.on_ground;
    play.touching.insert(actor.id);
    reshape_actor(play, actor, std::move(object));
    return actor;
}

void remove_actor(GameState& play, Actor& actor) {
    if (actor.is_player() || actor.is_removed) {
        return;
    }
    let_go(play, actor);
    if (Actor* const carrier = play.actors.find(actor.carrier)) {
        carrier->load = ActorId::none;
    }
    play.world.remove_object(actor.object);
    play.actors.remove(actor);
    play.script->forget(actor.id);
}

void reshape_actor(GameState& play, Actor& actor, Object look) {
    ActorTraits traits = actor.traits;
    Body& body = play.body_of(actor);
    const Actor* const ignored = play.actors.find(actor.ignored);
    body.radius = traits.radius;
    body.step = traits.step;
    body.weight = traits.gravity;
    body.traveller =
        actor.is_player() || traits.acts_as_player ? Traveller::player : Traveller::drone;
    body.traveller = traits.is_missile ? Traveller::shot : body.traveller;
    body.self = actor.object;
    body.ignored = ignored != nullptr ? ignored->object : ObjectId::none;
    body.meets_objects = traits.is_solid || !actor.is_player();
    body.meets_player =
        (traits.is_solid || traits.is_missile) && !traits.passes_player && !actor.is_player();
    if (actor.is_player()) {
        // It may be crouching, and grows only where there is room.
        play.player.gait.height = traits.height;
        traits.height = body.height = std::min(body.height, traits.height);
        look.is_hidden = true;
    } else {
        body.height = traits.height;
    }
    traits.is_solid = traits.is_solid && actor.carrier == ActorId::none;
    fit_collider(play.world.level(), look, traits, actor.shape, lift_of(actor));
    look.solidity = actor.is_player() && traits.is_solid ? Solidity::player : look.solidity;
    look.actor = actor.id;
    look.place = origin_of(body, actor);
    look.yaw = body.yaw;
    look.scale = body.size * traits.scale;
    look.rides = look.rides && traits.physics == Physics::fixed && actor.carrier == ActorId::none;
    look.is_displaced = is_displaced(play.world.level(), play.level.materials, look);
    look.local_transform = actor.pitch != 0 || actor.roll != 0
                               ? std::optional(Attitude{0, actor.pitch, actor.roll}.affine())
                               : std::nullopt;
    play.world.set_object(actor.object, look);
    actor.is_resting = false;
}

void reshape_actor(GameState& play, Actor& actor) {
    reshape_actor(play, actor, play.world.object(actor.object));
}

void show_actor(GameState& play, const Actor& actor) {
    const Body& body = play.body_of(actor);
    play.world.move_object(actor.object, origin_of(body, actor), body.yaw,
                           body.size * actor.traits.scale);
}

void put_actor(GameState& play, Actor& actor, const Viewpoint& pose) {
    Body& body = play.body_of(actor);
    actor.travel = then(actor.travel, {.offset = pose.eye.position - body.feet.position});
    ++actor.jumps;
    actor.course = {};
    actor.beacon_expires = 0;
    actor.moved_at = -1;
    play.touching.insert(actor.id);
    body.feet = pose.eye;
    body.yaw = wrap_degrees(pose.yaw);
    body.size = pose.size;
    body.on_ground = false;
    Object look = play.world.object(actor.object);
    look.rides = is_on_floor(play.world, body);
    reshape_actor(play, actor, std::move(look));
    if (actor.is_player()) {
        play.was_teleported = true;
        play.last_tick = {viewpoint_of(play.player), viewpoint_of(play.player), {}};
    }
}

bool teleport_actor(GameState& play, Actor& actor, const Place& to, double yaw) {
    Body moved = play.body_of(actor);
    moved.feet = to;
    moved.yaw = wrap_degrees(yaw);
    const std::optional<Body> arrived = fitted(play.world, moved);
    if (arrived) {
        play.body_of(actor).velocity = {};
        play.body_of(actor).drift = {};
        put_actor(play, actor, {arrived->feet, arrived->yaw, 0, arrived->size});
    }
    return arrived.has_value();
}

Viewpoint pose_of(const GameState& play, const Actor& actor) {
    const Body& body = play.body_of(actor);
    return {body.feet, body.yaw, 0, body.size};
}

Place middle_of(const GameState& play, const Actor& actor) {
    const Object& object = play.world.object(actor.object);
    if (actor.shape.is_round || !object.has_look()) {
        return play.body_of(actor).middle();
    }
    const Range heights = play.world.level().heights_of(object);
    return {object.place.sector,
            object.place.position + Vec3{0, 0, (heights.low + heights.high) / 2 * object.scale}};
}

Actor* actor_of(const GameState& play, ObjectId object) {
    return play.world.objects().contains(object) ? play.actors.find(play.world.object(object).actor)
                                                 : nullptr;
}

std::optional<double> health_of(const GameState& play, const Actor& actor) {
    return actor.is_player() ? play.player.health : actor.health;
}

void set_health(GameState& play, Actor& actor, double health, ActorId source) {
    health = std::clamp(health, actor_health_range.low, actor_health_range.high);
    if (actor.is_player()) {
        play.player.health = std::max(health, 0.0);
    } else {
        actor.health = health;
    }
    if (health > 0) {
        actor.is_dead = false;
    } else if (!actor.is_dead) {
        kill(play, actor, source);
    }
}

void damage(GameState& play, Actor& actor, double amount, ActorId source, std::string_view cause) {
    if (amount <= 0 || actor.is_removed || actor.is_dead || actor.traits.is_invulnerable) {
        return;
    }
    actor.is_asleep = false;
    amount =
        play.script->call(actor, Callback::hurt, {amount, source, cause}).number.value_or(amount);
    const std::optional<double> health = health_of(play, actor);
    if (health && amount > 0 && !actor.is_removed && !actor.is_dead) {
        set_health(play, actor, *health - amount, source);
    }
}

} // namespace lintel
