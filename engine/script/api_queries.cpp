// Traces, hit-scans and the other questions that a script can ask about space.
#include "script/binding.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/earshot.hpp"
#include "game/senses.hpp"
#include "game/triggers.hpp"
#include "game/use.hpp"
#include "world/waters.hpp"

namespace lintel {
namespace {

constexpr double default_trace_range = 65536;

struct Sweep {
    Viewpoint from;
    Vec3 motion;
    Hull hull;
    ActorId owner = ActorId::none;
};

/// Reads a call's first two arguments.
Sweep read_sweep(const Call& call) {
    const LuaValue from = call.argument(1, "from");
    const LuaValue options = call.argument(2, "options");
    Sweep sweep{from.eye()};
    Viewpoint& view = sweep.from;
    view.yaw = options["yaw"].number_or(view.yaw) + options["turn"].number_or(0);
    view.pitch = std::clamp(options["pitch"].number_or(view.pitch) + options["look"].number_or(0),
                            -90.0, 90.0);
    const LuaValue by = options["by"];
    sweep.motion =
        by.exists()
            ? by.vector({-1e9, 1e9})
            : direction_of(view.yaw, view.pitch) *
                  (options["range"].number_or(default_trace_range, script_lengths) * view.size);
    if (const LuaValue radius = options["radius"]; radius.exists()) {
        const double own = radius.number(number_traits[0].range);
        sweep.hull =
            Hull{own, options["height"].number_or(2 * own, script_lengths)}.scaled(view.size);
    }
    sweep.hull.meets_objects = options["things"].flag_or(true);
    sweep.hull.meets_player = options["player"].flag_or(true);
    const Actor* const owner = from.is_handle(HandleType::actor) ? from.actor() : nullptr;
    const Actor* const ignored = options["ignore"].actor();
    sweep.owner = owner != nullptr ? owner->id : ActorId::none;
    sweep.hull.self = owner != nullptr ? owner->object : ObjectId::none;
    sweep.hull.other = ignored != nullptr ? ignored->object : ObjectId::none;
    return sweep;
}

/// A hull goes in legs no longer than its radius, each of which is charged for.
Impact run_sweep(const Call& call, const Sweep& sweep) {
    constexpr double longest = 4096;
    if (sweep.hull.radius > 0 && length(sweep.motion) > longest * sweep.hull.radius) {
        throw ScriptFault(
            fmt::format("with a radius, its range may be at most {} times that", longest));
    }
    const Impact impact = cast(call.world(), sweep.from, sweep.motion, sweep.hull);
    const double legs =
        sweep.hull.radius > 0 ? impact.distance * sweep.from.size / sweep.hull.radius : 0;
    call.host.charge(std::int64_t{20} * impact.portals + static_cast<std::int64_t>(100 * legs));
    return impact;
}

int trace_line(const Call& call) {
    call.argument(2, "options")
        .allow_only({"range", "yaw", "pitch", "turn", "look", "by", "radius", "height", "things",
                     "player", "ignore"});
    return push_impact(call.lua, run_sweep(call, read_sweep(call)));
}

int hit_scan(const Call& call) {
    const LuaValue options = call.argument(2, "options");
    options.allow_only({"damage", "source", "range", "yaw", "pitch", "turn", "look", "by", "things",
                        "player", "ignore", "fires_crossed"});
    GameState& play = call.play();
    Sweep sweep = read_sweep(call);
    sweep.hull.traveller = Traveller::shot;
    const double amount = options["damage"].number_or(0, {0, all_heights.high});
    const ActorId source = options["source"].exists() ? options["source"].actor_id() : sweep.owner;
    const bool fires_crossed = options["fires_crossed"].flag_or(false);
    const Impact impact = run_sweep(call, sweep);
    push_impact(call.lua, impact);
    if (fires_crossed && impact.distance > 0) {
        fire_shot_through(play, sweep.from.eye,
                          normalized(sweep.motion) * (impact.distance * sweep.from.size), source);
    }
    if (const std::optional<Hit>& hit = impact.hit; hit && !is_on_sky(play.world, *hit)) {
        play.events.hit = source == ActorId::player ? hit->place : play.events.hit;
        if (Actor* const victim = actor_of(play, hit->object)) {
            fire_thing(play, *victim, Activation::shoot, source);
            damage(play, *victim, amount, source);
        }
        fire_side(play, Activation::shoot, {source, hit->side, hit->place.sector});
    }
    return 1;
}

int find_water(const Call& call) {
    call.argument(2, "options").allow_only({"range", "yaw", "pitch", "turn", "look", "by"});
    if (!call.world().has_water()) {
        return 0;
    }
    Sweep sweep = read_sweep(call);
    sweep.hull.meets_objects = false;
    const double fraction = trace(call.world(), sweep.from.eye, sweep.motion, sweep.hull).fraction;
    const std::optional<Waterline> met =
        find_waterline(call.world(), sweep.from.eye, sweep.motion * fraction);
    return met ? push_pose(call.lua, {met->place, met->transform.yaw(sweep.from.yaw), 0,
                                      sweep.from.size * met->transform.scale})
               : 0;
}

/// A pose, or an actor's middle.
Viewpoint centre_in(const Call& call, const LuaValue& value) {
    Viewpoint pose = value.pose();
    pose.eye =
        value.is_handle(HandleType::actor) ? middle_of(call.play(), *value.actor()) : pose.eye;
    return pose;
}

int find_bearing(const Call& call) {
    const Viewpoint from = centre_in(call, call.argument(1, "from"));
    const Place to = centre_in(call, call.argument(2, "to")).eye;
    const double range = call.argument(3, "range").number_or(4096, script_lengths) * from.size;
    const std::optional<Bearing> bearing =
        bearing_between(call.play(), from.eye, to, range, {.meets_objects = false});
    return bearing ? push_bearing(call.lua, *bearing, from.size) : 0;
}

/// True for an empty name. A field that is false counts as missing.
bool has_field(const Call& call, const Actor& actor, const std::string& name) {
    call.host.push_actor(actor.id);
    const bool has_it = name.empty() || (lua_getfield(call.lua, -1, name.c_str()) != LUA_TNIL &&
                                         lua_toboolean(call.lua, -1) != 0);
    lua_pop(call.lua, name.empty() ? 1 : 2);
    return has_it;
}

int find_nearby(const Call& call) {
    const LuaValue at = call.argument(1, "at");
    const Viewpoint centre = centre_in(call, at);
    const Actor* const own = at.is_handle(HandleType::actor) ? at.actor() : nullptr;
    const LuaValue name = call.argument(3, "with");
    const std::string wanted = name.text_or("");
    const auto is_wanted = [&](const Actor& actor) {
        call.host.charge(50);
        return has_field(call, actor, wanted) && &actor != own;
    };
    const std::vector<NearActor> near =
        actors_near(call.play(), centre.eye,
                    call.argument(2, "radius").number(script_lengths) * centre.size, is_wanted);
    lua_createtable(call.lua, count_of(near), 0);
    for (int i = 0; i < count_of(near); ++i) {
        push_bearing(call.lua, near[slot(i)].bearing, centre.size);
        call.host.push_actor(near[slot(i)].actor->id);
        lua_setfield(call.lua, -2, "actor");
        lua_rawseti(call.lua, -2, i + 1);
    }
    return 1;
}

int find_toward(const Call& call) {
    const Viewpoint from = centre_in(call, call.argument(1, "from"));
    const Place to = centre_in(call, call.argument(2, "to")).eye;
    call.host.charge(call.world().has_had_portals() ? 200 : 0);
    return push_bearing(call.lua, bearing_past_walls(call.play(), from.eye, to), from.size);
}

int find_in_earshot(const Call& call) {
    const SectorIndex sector = centre_in(call, call.argument(1, "at")).eye.sector;
    const std::string wanted = call.argument(2, "with").text_or("");
    call.host.charge(std::ssize(call.world().sides()) + 20 * std::ssize(call.play().actors));
    std::vector<Actor*> found = actors_in_earshot(call.play(), sector);
    std::erase_if(found, [&](const Actor* actor) { return !has_field(call, *actor, wanted); });
    return push_actors(call.lua, found);
}

int push_marker(const Call& call, const Marker& marker) {
    return push_pose(call.lua, {riding(call.world(), marker.place, marker.rides), marker.yaw});
}

int find_marker(const Call& call) {
    const LuaValue name = call.argument(1, "name");
    const auto named = call.play().logic.markers.find(name.name());
    if (named == call.play().logic.markers.end()) {
        name.reject_unknown("marker", names_in(call.play().logic.markers));
    }
    return push_marker(call, named->second.front());
}

int find_markers(const Call& call) {
    const auto named = call.play().logic.markers.find(call.argument(1, "name").name());
    lua_newtable(call.lua);
    for (int i = 0; named != call.play().logic.markers.end() && i < count_of(named->second); ++i) {
        call.host.charge(20);
        push_marker(call, named->second[slot(i)]);
        lua_rawseti(call.lua, -2, i + 1);
    }
    return 1;
}

int find_usable(const Call& call) {
    const UseTarget target = find_use_target(call.play());
    if (target.actor != nullptr) {
        push_text(call.lua, "actor");
        call.host.push_actor(target.actor->id);
    } else if (target.door != DoorIndex::none) {
        push_text(call.lua, "door");
        call.host.push_handle(HandleType::door, number_of(target.door));
    } else if (target.lamp != LightIndex::none) {
        push_text(call.lua, "lamp");
        call.host.push_handle(HandleType::light, number_of(target.lamp));
    } else {
        return !target.sides.empty() ? push_text(call.lua, "switch") : 0;
    }
    return 2;
}

int send_noise(const Call& call) {
    const LuaValue at = call.argument(1, "at");
    const LuaValue source = call.argument(3, "source");
    call.host.charge(std::ssize(call.play().actors));
    make_noise(call.play(), centre_in(call, at), call.argument(2, "range").number(script_lengths),
               (source.exists() || !at.is_handle(HandleType::actor) ? source : at).actor_id());
    return 0;
}

constexpr std::array functions_of_queries{
    Function{"trace", trace_line, 200},
    Function{"hitscan", hit_scan, 200},
    Function{"waterline", find_water, 200},
    Function{"bearing", find_bearing, 300},
    Function{"toward", find_toward, 100},
    Function{"earshot", find_in_earshot},
    Function{"nearby", find_nearby, 500},
    Function{"marker", find_marker},
    Function{"markers", find_markers},
    Function{"usable", find_usable, 1000},
    Function{"noise", send_noise, 2000},
    Function{"pose",
             [](const Call& call) { return push_pose(call.lua, call.argument(1, "at").pose()); }},
    Function{"direction",
             [](const Call& call) {
                 return push_vector(call.lua,
                                    direction_of(call.argument(1, "yaw").number({-1e12, 1e12}),
                                                 call.argument(2, "pitch").number_or(0)));
             },
             5},
    Function{"engine.angle",
             [](const Call& call) {
                 return push_number(call.lua, angle_of({call.argument(1, "x").number(any_finite),
                                                        call.argument(2, "y").number(any_finite)}));
             },
             5},
    Function{"turn_between",
             [](const Call& call) {
                 return push_number(call.lua,
                                    turn_between(call.argument(1, "from").number({-1e12, 1e12}),
                                                 call.argument(2, "to").number({-1e12, 1e12})));
             },
             5},
};

} // namespace

std::span<const Function> query_functions() {
    return functions_of_queries;
}

} // namespace lintel
