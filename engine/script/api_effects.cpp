// Lights, particles, decals, sounds and music.
#include "script/binding.hpp"

#include "asset/builtin_sounds.hpp"
#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/sounds.hpp"
#include "sim/particles.hpp"
#include "world/decals.hpp"

namespace lintel {
namespace {

/// A map's light has its index for an id. An added one has its handle, after all of those.
constexpr int first_added_light = max_lights;

/// Null if it has been removed.
Light* light_with_id(const Call& call, int id) {
    GameState& play = call.play();
    if (slot(id) < play.level.map->lights.size()) {
        return &play.world.lights()[slot(id)];
    }
    const auto added = play.added_lights.find(id - first_added_light);
    return added != play.added_lights.end() ? &play.world.lights()[slot(added->second)] : nullptr;
}

/// "#rrggbb", or red, green and blue where 1 shows a material as it is.
Vec3 light_color_in(const LuaValue& value) {
    if (value.type() == LUA_TTABLE) {
        return value.vector({0, brightness_range.high});
    }
    const Pixel color = value.color_or(0xffffff);
    return Vec3{1.0 * red_of(color), 1.0 * green_of(color), 1.0 * blue_of(color)} * (1.0 / 255);
}

void put_light(LightEmitter& emitter, const Viewpoint& pose) {
    std::tie(emitter.place, emitter.yaw, emitter.pitch) =
        std::tuple(pose.eye, wrap_degrees(pose.yaw), pose.pitch);
}

int add_light(const Call& call) {
    GameState& play = call.play();
    const Viewpoint pose = call.argument(1, "at").eye();
    const LuaValue options = call.argument(2, "options");
    options.allow_only({"radius", "color", "brightness", "softness", "cone", "shadows", "flicker"});
    Light light{
        .emitter = {.kind = options["cone"].exists() ? LightKind::spot : LightKind::point,
                    .radius = options["radius"].number_or(256, extent_range) * pose.size,
                    .size = options["softness"].number_or(default_lamp_size, light_size_range) *
                            pose.size,
                    .cone = options["cone"].number_or(90, cone_range)},
        .color =
            light_color_in(options["color"]) * options["brightness"].number_or(1, brightness_range),
        .casts_shadows = options["shadows"].flag_or(true),
        .flicker = options["flicker"].choice(flicker_names, Flicker::none)};
    put_light(light.emitter, pose);
    if (play.added_lights.size() >= max_added_lights) {
        throw ScriptFault(fmt::format(
            "the scripts have their limit of {} lights; remove those that are done with",
            max_added_lights));
    }
    std::vector<Light>& lights = play.world.lights();
    std::set<LightIndex> used;
    for (const auto& entry : play.added_lights) {
        used.insert(entry.second);
    }
    LightIndex index{count_of(play.level.map->lights)};
    while (used.contains(index)) {
        index = LightIndex{number_of(index) + 1};
    }
    (slot(index) < lights.size() ? lights[slot(index)] : lights.emplace_back()) = light;
    play.added_lights[play.next_handle] = index;
    call.host.push_handle(HandleType::light, first_added_light + play.next_handle++);
    return 1;
}

int remove_light(const Call& call) {
    const int id = call.argument(1, "self").handle(HandleType::light);
    if (Light* const light = light_with_id(call, id)) {
        light->is_on = false;
    }
    if (id >= first_added_light) {
        call.play().added_lights.erase(id - first_added_light);
        call.host.forget_handle(HandleType::light, id);
    }
    return 0;
}

/// A unit vector.
Vec3 direction_in(const LuaValue& value) {
    const Vec3 given = value.vector();
    if (length(given) < 1e-100) {
        value.reject("must not be zero");
    }
    return std::abs(length(given) - 1) < 1e-9 ? given : normalized(given);
}

int emit_particles(const Call& call) {
    const LuaValue name = call.argument(1, "effect");
    const LuaValue at = call.argument(2, "at");
    const LuaValue options = call.argument(4, "options");
    options.allow_only({"direction", "scale"});
    const auto& effects = call.world().level().effects;
    const auto effect = effects.find(name.name());
    if (effect == effects.end()) {
        name.reject_unknown("effect", names_in(effects));
    }
    const Viewpoint pose = at.eye();
    const int count = static_cast<int>(call.argument(3, "count").number_or(12, {0, max_particles}));
    const LuaValue direction = options["direction"].exists() ? options["direction"] : at["normal"];
    const Vec3 aim = direction.exists() ? direction_in(direction) : Vec3{0, 0, 1};
    call.host.charge(std::int64_t{30} * count);
    emit(call.world(),
         {pose.eye, aim, std::abs(aim.z) < 0.5 ? normalized(aim.xy()) : direction_of(pose.yaw),
          pose.size * options["scale"].number_or(1, resize_range)},
         effect->second, count);
    return 0;
}

int add_decal(const Call& call) {
    constexpr double golden_angle = 137.5;
    GameState& play = call.play();
    const MaterialIndex material = material_named(call, call.argument(1, "material"));
    const LuaValue at = call.argument(2, "hit");
    const Viewpoint pose = at.pose();
    const double width = call.argument(3, "width").number(decal_size_range) * pose.size;
    if (!at["normal"].exists() || at["surface"].name() == "thing") {
        return push_flag(call.lua, false);
    }

    // A short ray finds the surface again, so that a made-up hit can mark nothing else.
    const Vec3 normal = direction_in(at["normal"]);
    const Hull ray{.meets_objects = false};
    const Trace out = trace(play.world, pose.eye, normal * (pose.size / 64), ray);
    const std::optional<Hit> hit =
        trace(play.world, out.end, out.transform.vector(normal * (-pose.size / 16)), ray).hit;
    if (!hit || is_on_sky(play.world, *hit)) {
        return push_flag(call.lua, false);
    }
    const Vec2 size = play.level.materials[material].size;
    const double roll = call.argument(4, "roll").number_or(wrap_degrees(golden_angle * play.ticks));
    play.world.decals().add(
        project_decal(
            play.world,
            {hit->place, hit->normal, roll, {width, width * (size.y / size.x)}, material}),
        false);
    return push_flag(call.lua, true);
}

int play_sound(const Call& call) {
    return start_sound_for(call, call.argument(1, "name"), call.argument(3, "options"),
                           call.argument(2, "at"));
}

int play_music(const Call& call) {
    GameState& play = call.play();
    const LuaValue name = call.argument(1, "name");
    const LuaValue options = call.argument(2, "options");
    options.allow_only({"volume", "loop", "loop_start", "fade"});
    if (name.exists() && !play.level.materials.music.contains(name.name())) {
        name.reject_unknown("music", names_in(play.level.materials.music),
                            R"(declare it in lintel.assets{ music = { theme = "theme.ogg" } })");
    }
    play.music = {name.name(),
                  options["volume"].number_or(1, volume_range),
                  options["loop"].flag_or(true),
                  options["loop_start"].number_or(0, seconds_range),
                  options["fade"].number_or(1, seconds_range),
                  name.name() == play.music.name ? play.music.ticks : 0};
    return 0;
}

LiveSound* sound_with_id(const Call& call, int id) {
    const auto found = call.play().sounds.find(id);
    return found != call.play().sounds.end() ? &found->second : nullptr;
}

ParticleEmitter& emitter_with_id(const Call& call, int id) {
    std::vector<ParticleEmitter>& emitters = call.world().particles().emitters;
    if (slot(id) >= emitters.size()) {
        throw ScriptFault("the map has no such emitter");
    }
    return emitters[slot(id)];
}

/// A property of an object that may be gone, in which case it is nil and setting it does nothing.
template <class Owner>
Property property_of(std::string name, Owner* (*find)(const Call&, int),
                     std::type_identity_t<int (*)(const Call&, const Owner&)> get,
                     std::type_identity_t<void (*)(const Call&, Owner&, const LuaValue&)> set) {
    return {std::move(name),
            [=](const Call& call, int id) {
                return find(call, id) != nullptr ? get(call, *find(call, id)) : 0;
            },
            [=](const Call& call, int id, const LuaValue& value) {
                // Reading the value may run a script's code, so a copy takes it first.
                if (const Owner* const owner = find(call, id)) {
                    Owner changed = *owner;
                    set(call, changed, value);
                    if (Owner* const still = find(call, id)) {
                        *still = std::move(changed);
                    }
                }
            }};
}

LightEmitter& movable_emitter(Light& light, const LuaValue& value) {
    if (light.is_baked || light.emitter.kind == LightKind::sun) {
        value.reject(
            "cannot change for the sun, or for a baked light; give the light dynamic = true");
    }
    return light.emitter;
}

constexpr std::array functions_of_effects{
    Function{"add_light", add_light, 1000},
    Function{"Light:remove", remove_light},
    Function{"particles", emit_particles},
    Function{"decal", add_decal, 2000},
    Function{"play_sound", play_sound, 100},
    Function{"Sound:stop",
             [](const Call& call) {
                 stop_sound(call.play(), call.argument(1, "self").handle(HandleType::sound));
                 return 0;
             }},
    Function{"music", play_music},
};

} // namespace

int start_sound_for(const Call& call, const LuaValue& name, const LuaValue& options,
                    const LuaValue& at) {
    GameState& play = call.play();
    options.allow_only({"volume", "pitch", "loop"});
    LiveSound sound{.name = name.name(),
                    .volume = options["volume"].number_or(1, volume_range),
                    .pitch = options["pitch"].number_or(1, sound_pitch_range),
                    .loops = options["loop"].flag_or(false)};
    if (!seconds_of_sound(play, sound.name)) {
        std::vector<std::string_view> known = builtin_sound_names();
        std::ranges::copy(names_in(play.level.materials.sounds), std::back_inserter(known));
        name.reject_unknown("sound", known,
                            R"(declare it in lintel.assets{ sounds = { name = "file.wav" } })");
    }
    sound.actor = at.is_handle(HandleType::actor) ? at.actor_id() : ActorId::none;
    sound.place = at.exists() && sound.actor != ActorId::player ? at.eye().eye : Place{};
    call.host.push_handle(HandleType::sound, start_sound(play, std::move(sound)));
    return 1;
}

std::span<const Function> effect_functions() {
    return functions_of_effects;
}

void add_effect_properties(std::vector<Property>& properties) {
    properties.push_back(property_of(
        "Light.on", light_with_id,
        [](const Call& call, const Light& light) { return push_flag(call.lua, light.is_on); },
        [](const Call&, Light& light, const LuaValue& value) { light.is_on = value.flag(); }));
    properties.push_back(property_of(
        "Light.color", light_with_id,
        [](const Call& call, const Light& light) { return push_vector(call.lua, light.color); },
        [](const Call&, Light& light, const LuaValue& value) {
            light.color = light_color_in(value);
        }));
    properties.push_back(property_of(
        "Light.radius", light_with_id,
        [](const Call& call, const Light& light) {
            return push_tidy(call.lua, light.emitter.radius);
        },
        [](const Call&, Light& light, const LuaValue& value) {
            movable_emitter(light, value).radius = value.number(extent_range);
        }));
    properties.push_back(property_of(
        "Light.pos", light_with_id,
        [](const Call& call, const Light& light) {
            const LightEmitter& emitter = light.emitter;
            return emitter.kind == LightKind::sun
                       ? 0
                       : push_pose(call.lua, {emitter.place, emitter.yaw, emitter.pitch});
        },
        [](const Call&, Light& light, const LuaValue& value) {
            put_light(movable_emitter(light, value), value.eye());
        }));
    properties.push_back({"Emitter.on",
                          [](const Call& call, int id) {
                              return push_flag(call.lua, emitter_with_id(call, id).is_on);
                          },
                          [](const Call& call, int id, const LuaValue& value) {
                              emitter_with_id(call, id).is_on = value.flag();
                          }});
    properties.push_back({"Sound.playing", [](const Call& call, int id) {
                              return push_flag(call.lua, sound_with_id(call, id) != nullptr);
                          }});
    properties.push_back(property_of(
        "Sound.volume", sound_with_id,
        [](const Call& call, const LiveSound& sound) {
            return push_number(call.lua, sound.volume);
        },
        [](const Call&, LiveSound& sound, const LuaValue& value) {
            sound.volume = value.number(volume_range);
        }));
    properties.push_back(property_of(
        "Sound.pitch", sound_with_id,
        [](const Call& call, const LiveSound& sound) { return push_number(call.lua, sound.pitch); },
        [](const Call&, LiveSound& sound, const LuaValue& value) {
            sound.pitch = value.number(sound_pitch_range);
        }));
    properties.push_back(property_of(
        "Sound.pos", sound_with_id,
        [](const Call& call, const LiveSound& sound) {
            return sound.place.sector == SectorIndex::none ? 0 : push_pose(call.lua, {sound.place});
        },
        [](const Call&, LiveSound& sound, const LuaValue& value) {
            sound.place = value.exists() ? value.eye().eye : Place{};
            sound.actor = ActorId::none;
        }));
}

} // namespace lintel
