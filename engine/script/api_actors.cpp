// Spawning and finding actors, and their methods. A method of one that has been removed does
// nothing.
#include "script/binding.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"
#include "game/actors.hpp"
#include "game/animation.hpp"
#include "game/carrying.hpp"
#include "game/chase.hpp"
#include "game/motion.hpp"
#include "game/senses.hpp"
#include "game/stepping.hpp"
#include "world/solids.hpp"

namespace lintel {
namespace {

/// Calls the method unless its actor has been removed.
template <int (*method)(const Call&, Actor&)>
int on_actor(const Call& call) {
    Actor* const actor =
        call.play().actors.find(ActorId{call.argument(1, "self").handle(HandleType::actor)});
    return actor != nullptr ? method(call, *actor) : 0;
}

int spawn_as(const Call& call, const ActorKind& kind, int thing) {
    GameState& play = call.play();
    if (play.actors.size() >= max_actors) {
        throw ScriptFault(fmt::format("the level has its limit of {} actors", max_actors));
    }
    const Viewpoint pose = call.argument(2, "at").pose();

    // Actors in one spot all meet one another in every tick, so a heap that doubles must be stopped
    // early.
    std::int64_t heaped = 0;
    for_each_collider(play.world, pose.eye.sector, pose.eye.position.xy(), pose.size,
                      [&](const Collider&) { ++heaped; });
    call.host.charge(20 * heaped);
    Actor& actor = add_actor(play, kind, pose, thing);
    actor.health = kind.health;
    actor.fires = actor.tag = "";
    play.script->adopt(actor, thing_of_kind(kind));
    call.host.push_actor(actor.id);
    const int table = lua_gettop(call.lua);
    call.argument(3, "fields").for_each_entry([&](const LuaValue&, const LuaValue&) {
        lua_settable(call.lua, table);
    });
    play.script->call(actor, Callback::start);
    return 1;
}

int spawn_actor(const Call& call) {
    const GameState& play = call.play();
    const LuaValue name = call.argument(1, "kind");
    const auto kind = play.definitions.kinds.find(lowercase(name.text()));
    if (kind == play.definitions.kinds.end() || kind->first == player_kind) {
        throw ScriptFault(play.definitions.complaint_about_kind(name.name()));
    }
    return spawn_as(call, kind->second, -1);
}

int spawn_scenery(const Call& call) {
    const GameState& play = call.play();
    const LuaValue look = call.argument(1, "look");
    for (const std::string& name : {look.text(), look.name()}) {
        if (const auto first = play.logic.first_things.find(name);
            first != play.logic.first_things.end()) {
            return spawn_as(call, play.definitions.kinds.find(scenery_kind)->second, first->second);
        }
    }
    look.reject_unknown("thing with the mesh or sprite", names_in(play.logic.first_things));
}

/// The method is the function of that name in the prelude.
int call_prelude(const Call& call, const char* name) {
    static_cast<void>(call.argument(1, "self").handle(HandleType::actor));
    lua_settop(call.lua, call.count);
    call.host.push(call.host.internals);
    lua_getfield(call.lua, -1, name);
    lua_insert(call.lua, 1);
    lua_pop(call.lua, 1);
    lua_call(call.lua, call.count, 0);
    return 0;
}

int find_actors(const Call& call) {
    const GameState& play = call.play();
    const LuaValue filter = call.argument(1, "filter");
    if (!filter.is_text()) {
        filter.allow_only({"kind", "tag"});
    }
    const std::string kind = (filter.is_text() ? filter : filter["kind"]).name();
    const std::string tag = filter.is_text() ? "" : filter["tag"].name();
    if (!kind.empty() && !play.definitions.kinds.contains(kind)) {
        throw ScriptFault(play.definitions.complaint_about_kind(kind));
    }
    call.host.charge(std::ssize(play.actors));
    std::vector<Actor*> found;
    play.actors.for_each([&](Actor& actor) {
        if ((kind.empty() ? !actor.is_player() : actor.kind->name == kind) &&
            (tag.empty() || actor.tag == tag)) {
            found.push_back(&actor);
        }
    });
    return push_actors(call.lua, found);
}

int chase_method(const Call& call, Actor& actor) {
    const LuaValue goal = call.argument(2, "target");
    if (goal.type() == LUA_TNUMBER) {
        throw ScriptFault(
            "it takes a target and a speed, and a colon: self:chase(lintel.player, 150)");
    }
    const double speed = call.argument(3, "speed").number({0, max_actor_speed});
    if (actor.is_player() || actor.traits.physics != Physics::dynamic) {
        throw ScriptFault(R"(only an actor with physics = "dynamic" walks, and not the player)");
    }
    const bool is_actor = goal.is_handle(HandleType::actor);
    Actor* const target = is_actor ? goal.actor() : nullptr;
    if (is_actor && (target == nullptr || target == &actor)) {
        return 0;
    }
    const std::optional<double> distance =
        chase(call.play(), actor, target, is_actor ? Place{} : goal.pose().eye, speed);
    return distance ? push_number(call.lua, *distance) : 0;
}

int walk_method(const Call& call, Actor& actor) {
    const Body& body = call.play().body_of(actor);
    const double speed = call.argument(2, "speed").number({-max_actor_speed, max_actor_speed});
    const Vec2 way = direction_of(call.argument(3, "yaw").number_or(body.yaw));
    if (body.on_ground || body.weight == 0 || actor.traits.physics != Physics::dynamic) {
        set_velocity(call.play(), actor,
                     with_z(way * (speed * body.size), body.on_ground ? 0 : body.velocity.z));
        actor.is_walking = actor.traits.physics == Physics::dynamic;
    }
    return 0;
}

int stride_method(const Call& call, Actor& actor) {
    constexpr double most_radii = 64;
    const double distance = call.argument(2, "distance").number({0, 4096});
    const Vec2 way = direction_of(call.argument(3, "yaw").number_or(actor.body.yaw));
    if (actor.is_player() || actor.traits.physics != Physics::dynamic) {
        throw ScriptFault(R"(only an actor with physics = "dynamic" walks, and not the player)");
    }
    call.host.charge(static_cast<std::int64_t>(100 * distance / actor.traits.radius));
    const StrideOutcome outcome =
        try_stride(call.play(), actor, way * std::min(distance, most_radii * actor.traits.radius));
    return push_flag(call.lua, outcome == StrideOutcome::made) +
           push_flag(call.lua, outcome == StrideOutcome::waits);
}

/// The place that a target is seen and aimed at.
std::optional<Place> target_of(const Call& call, const LuaValue& target) {
    if (!target.is_handle(HandleType::actor)) {
        return target.pose().eye;
    }
    return target.actor() != nullptr ? std::optional(middle_of(call.play(), *target.actor()))
                                     : std::nullopt;
}

int sees_method(const Call& call, Actor& actor) {
    const LuaValue target = call.argument(2, "target");
    const LuaValue options = call.argument(3, "options");
    options.allow_only({"range", "fov", "past_things", "rise", "any_part"});
    Viewpoint eye = eye_of(call.play(), actor);
    eye.eye.position.z += options["rise"].number_or(0) * eye.size;
    Hull ray{.meets_objects = !options["past_things"].flag_or(false),
             .self = actor.object,
             .is_sight = true};
    const std::optional<Place> place = target_of(call, target);
    const Actor* const other =
        place && target.is_handle(HandleType::actor) ? target.actor() : nullptr;
    ray.other = other != nullptr ? other->object : ObjectId::none;
    const Body* const body = other != nullptr && options["any_part"].flag_or(false)
                                 ? &call.play().body_of(*other)
                                 : nullptr;
    const double slack = body != nullptr ? 0.45 * body->height * body->size : 0;
    const double range = options["range"].number_or(2048, script_lengths) * eye.size;
    const double fov = options["fov"].number_or(360, {0, 360});
    const std::optional<Bearing> seen =
        place ? bearing_between(call.play(), eye.eye, *place, range, ray, slack) : std::nullopt;
    if (!seen || (fov < 360 && dot(seen->offset.xy(), direction_of(eye.yaw)) <=
                                   direction_of(fov / 2).x * length(seen->offset.xy()))) {
        return 0;
    }
    return push_bearing(call.lua, *seen, eye.size);
}

int face_method(const Call& call, Actor& actor) {
    const LuaValue target = call.argument(2, "target");
    if (target.type() == LUA_TNUMBER) {
        return push_number(call.lua, turn_toward(call.play(), actor, target.number()));
    }
    const Viewpoint eye = eye_of(call.play(), actor);
    const std::optional<Place> place = target_of(call, target);
    const std::optional<Bearing> seen =
        place ? bearing_between(call.play(), eye.eye, *place, 4096 * eye.size,
                                {.meets_objects = false, .is_sight = true})
              : std::nullopt;
    return seen
               ? push_number(call.lua, turn_toward(call.play(), actor, angle_of(seen->offset.xy())))
               : 0;
}

int play_method(const Call& call, Actor& actor) {
    const LuaValue name = call.argument(2, "name");
    const LuaValue options = call.argument(3, "options");
    options.allow_only({"loop", "speed", "blend", "restart"});
    const Animation animation{name.text(), 0, options["speed"].number_or(1, rate_range),
                              options["loop"].flag_or(true)};
    if (actor.animation && actor.animation->name == animation.name &&
        !options["restart"].flag_or(actor.animation->has_finished)) {
        actor.animation->speed = animation.speed;
        actor.animation->loops = animation.loops;
    } else if (!start_animation(call.play(), actor, animation,
                                options["blend"].number_or(0.15, seconds_range))) {
        name.reject_unknown(call.world().object(actor.object).model != ModelIndex::none ? "clip"
                                                                                        : "state",
                            animations_of(call.play(), actor));
    }
    return 0;
}

int damage_method(const Call& call, Actor& actor) {
    damage(call.play(), actor, call.argument(2, "amount").number({0, all_heights.high}),
           call.argument(3, "source").actor_id(), call.argument(4, "cause").text_or(""));
    return 0;
}

int push_method(const Call& call, Actor& actor) {
    set_velocity(call.play(), actor,
                 call.play().body_of(actor).velocity + call.argument(2, "velocity").vector());
    return 0;
}

int sweep_method(const Call& call, Actor& actor) {
    add_drift(call.play(), actor, call.argument(2, "velocity").vector().xy());
    return 0;
}

int teleport_method(const Call& call, Actor& actor) {
    const LuaValue to = call.argument(2, "to");
    const Viewpoint pose = to.pose();
    const double yaw = to["yaw"].exists() ? pose.yaw : call.play().body_of(actor).yaw;
    return push_flag(call.lua, teleport_actor(call.play(), actor, pose.eye, yaw));
}

int carry_method(const Call& call, Actor& actor) {
    Actor* const load = call.argument(2, "load").actor();
    return push_flag(call.lua, load != nullptr && pick_up(call.play(), actor, *load));
}

int drop_method(const Call& call, Actor& actor) {
    const Actor* const load =
        let_go(call.play(), actor, call.argument(2, "speed").number_or(0, {0, max_actor_speed}));
    call.host.push_actor(load != nullptr ? load->id : ActorId::none);
    return 1;
}

int remember_method(const Call& call, Actor& actor) {
    const Vec3 point =
        call.play().body_of(actor).feet.position + call.argument(2, "offset").vector();
    return push_vector(call.lua, actor.travel.vector_back(point - actor.travel.offset));
}

int recall_method(const Call& call, Actor& actor) {
    return push_vector(call.lua, actor.travel.point(call.argument(2, "memory").vector(any_finite)) -
                                     call.play().body_of(actor).feet.position);
}

int remove_method(const Call& call, Actor& actor) {
    if (actor.is_player()) {
        throw ScriptFault("the player cannot be removed");
    }
    remove_actor(call.play(), actor);
    return 0;
}

int sound_method(const Call& call, Actor& /*actor*/) {
    return start_sound_for(call, call.argument(2, "name"), call.argument(3, "options"),
                           call.argument(1, "self"));
}

constexpr std::array functions_of_actors{
    Function{"spawn", spawn_actor, 300},
    Function{"spawn_scenery", spawn_scenery, 300},
    Function{"find", find_actors},
    Function{"Actor:after", [](const Call& call) { return call_prelude(call, "after"); }},
    Function{"Actor:every", [](const Call& call) { return call_prelude(call, "every"); }},
    Function{"Actor:cancel", [](const Call& call) { return call_prelude(call, "cancel"); }},
    Function{"Actor:chase", on_actor<chase_method>, 100},
    Function{"Actor:walk", on_actor<walk_method>},
    Function{"Actor:stride", on_actor<stride_method>, 300},
    Function{"Actor:sees", on_actor<sees_method>, 300},
    Function{"Actor:face", on_actor<face_method>, 100},
    Function{"Actor:play", on_actor<play_method>},
    Function{"Actor:damage", on_actor<damage_method>},
    Function{"Actor:push", on_actor<push_method>},
    Function{"Actor:sweep", on_actor<sweep_method>},
    Function{"Actor:teleport", on_actor<teleport_method>, 1000},
    Function{"Actor:carry", on_actor<carry_method>, 500},
    Function{"Actor:let_go", on_actor<drop_method>, 500},
    Function{"Actor:remember", on_actor<remember_method>},
    Function{"Actor:recall", on_actor<recall_method>},
    Function{"Actor:remove", on_actor<remove_method>, 100},
    Function{"Actor:play_sound", on_actor<sound_method>, 100},
};

} // namespace

std::span<const Function> actor_functions() {
    return functions_of_actors;
}

} // namespace lintel
