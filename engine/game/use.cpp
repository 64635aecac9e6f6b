// An actor that the player looks straight at comes first. One that is only ahead, such as a crate
// at the player's feet, comes after switches, doors and lamps.
#include "game/use.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/neighbours.hpp"
#include "game/triggers.hpp"
#include "sim/doors.hpp"
#include "sim/switches.hpp"

namespace lintel {
namespace {

/// How many degrees the view misses an actor by.
struct AimedActor {
    Actor* actor = nullptr;
    double across = 0;
    double down = 0;
};

AimedActor actor_ahead(const GameState& play) {
    constexpr double widest_miss = 20;
    const Viewpoint eye = viewpoint_of(play.player);
    const double reach = play.player.gait.reach * eye.size;
    const std::vector<SectorImage> images = sectors_near(play.world, eye.eye, 2 * reach);
    AimedActor best;
    for (Actor* const actor : actors_among(play, images, eye.eye, reach * 0.75)) {
        const std::optional<Bearing> bearing =
            (actor->has(Callback::use) || is_usable_thing(play, *actor)) && !actor->is_player() &&
                    actor->carrier == ActorId::none
                ? bearing_of(play.world, eye.eye, images, middle_of(play, *actor), 2 * reach)
                : std::nullopt;
        if (!bearing) {
            continue;
        }
        const double size = actor->body.size / bearing->transform.scale;
        const double distance = length(bearing->offset.xy());
        const auto miss = [&](double turn, double half) {
            return std::max(std::abs(turn) - angle_of({distance, half * size}), 0.0);
        };
        const AimedActor aimed{
            actor, miss(turn_between(eye.yaw, angle_of(bearing->offset.xy())), actor->body.radius),
            miss(angle_of({distance, bearing->offset.z}) - eye.pitch, actor->body.height / 2)};
        if (aimed.across < widest_miss &&
            (best.actor == nullptr ||
             3 * aimed.across + aimed.down < 3 * best.across + best.down - 1e-6)) {
            best = aimed;
        }
    }
    return best;
}

/// Scenery may be as large as a wall, so it is found by a ray, as a side is.
Actor* switch_thing_ahead(const GameState& play) {
    const Body& body = play.player.body;
    const std::optional<Hit> hit =
        trace(play.world, body.middle(),
              direction_of(body.yaw, 0) * (play.player.gait.reach * body.size), {.self = body.self})
            .hit;
    Actor* const thing = hit ? actor_of(play, hit->object) : nullptr;
    return thing != nullptr && is_usable_thing(play, *thing) ? thing : nullptr;
}

} // namespace

UseTarget find_use_target(const GameState& play) {
    constexpr double straight_at = 5;
    const World& world = play.world;
    if (Actor* const thing = switch_thing_ahead(play)) {
        return {thing};
    }
    const AimedActor aimed = actor_ahead(play);
    if (aimed.actor != nullptr && aimed.across + aimed.down < straight_at) {
        return {aimed.actor};
    }
    if (std::vector<Activator> sides = usable_sides_ahead(play); !sides.empty()) {
        return {.sides = std::move(sides)};
    }
    const DoorIndex door =
        world.doors().empty() ? DoorIndex::none : door_ahead(world, play.player.body);
    if (door != DoorIndex::none && world.door_definition(door).opens != DoorActivation::trigger) {
        return {.door = door};
    }
    const bool has_switches = std::ranges::any_of(world.lights(), &Light::has_switch);
    if (const LightIndex lamp =
            has_switches ? switch_ahead(world, play.player.body) : LightIndex::none;
        lamp != LightIndex::none) {
        return {.lamp = lamp};
    }
    return {aimed.actor};
}

void use(GameState& play) {
    if (play.script->raise("use").is_true) {
        return;
    }
    World& world = play.world;
    const UseTarget target = find_use_target(play);
    if (target.actor != nullptr) {
        fire_thing(play, *target.actor, Activation::use, ActorId::player);
        play.script->call(*target.actor, Callback::use, {ActorId::player});
    } else if (!target.sides.empty()) {
        for (const Activator& side : target.sides) {
            fire_side(play, Activation::use, side);
        }
    } else if (target.lamp != LightIndex::none) {
        Light& light = world.lights()[slot(target.lamp)];
        light.is_on = !light.is_on;
        play.sound("switch", light.emitter.place);
    } else if (target.door != DoorIndex::none && world.door(target.door).is_locked) {
        play.sound("refusal");
    } else if (target.door != DoorIndex::none &&
               has_key(play, world.door_definition(target.door).key)) {
        toggle_door(world, target.door);
    }
}

} // namespace lintel
