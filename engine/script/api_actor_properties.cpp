// The properties of actors, and those that only the player has. Of one that has been removed, all
// are nil but `id`, `kind`, `exists` and `alive`.
#include "script/binding.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/motion.hpp"
#include "game/senses.hpp"

namespace lintel {
namespace {

using ActorGetter = std::function<int(const Call&, const Actor&)>;
using ActorSetter = std::function<void(const Call&, Actor&, const LuaValue&)>;

class ActorProperties {
public:
    explicit ActorProperties(std::vector<Property>& list) : list_(list) {}

    void add(const std::string& name, const ActorGetter& get, const ActorSetter& set = {}) {
        Property& property = list_.emplace_back(Property{name});
        property.get = [get](const Call& call, int id) {
            const Actor* const actor = call.play().actors.find(ActorId{id});
            return actor != nullptr ? get(call, *actor) : 0;
        };
        if (set) {
            property.set = [set](const Call& call, int id, const LuaValue& value) {
                if (Actor* const actor = call.play().actors.find(ActorId{id})) {
                    set(call, *actor, value);
                }
            };
        }
    }

    /// After it is set, the actor's object and collider are made again.
    void add_reshaping(const std::string& name, const ActorGetter& get, const ActorSetter& set) {
        add(name, get, [set](const Call& call, Actor& actor, const LuaValue& value) {
            set(call, actor, value);
            reshape_actor(call.play(), actor);
        });
    }

    void add_look(const std::string& name, int (*get)(const Call&, const Object&),
                  void (*set)(const Call&, Object&, const LuaValue&)) {
        add(
            name,
            [get](const Call& call, const Actor& actor) {
                return get(call, call.world().object(actor.object));
            },
            [set](const Call& call, Actor& actor, const LuaValue& value) {
                const Object& old = call.world().object(actor.object);
                Object look = old;
                set(call, look, value);
                if (look.model != old.model || look.sprite != old.sprite) {
                    actor.animation.reset();
                    look.clip = look.model != ModelIndex::none
                                    ? call.world().level().first_clip(look.model)
                                    : ClipIndex::none;
                    look.clip_time.reset();
                    look.fading = {};
                }
                reshape_actor(call.play(), actor, std::move(look));
            });
    }

private:
    std::vector<Property>& list_;
};

template <class Index>
int push_name_of(lua_State* lua, const std::map<std::string, Index>& named, Index index) {
    const auto found =
        std::ranges::find(named, index, &std::map<std::string, Index>::value_type::second);
    return found != named.end() ? push_text(lua, found->first) : 0;
}

const Body& body_in(const Call& call, const Actor& actor) {
    return call.play().body_of(actor);
}

void add_identity(std::vector<Property>& list, ActorProperties& properties) {
    list.push_back({"Actor.id", [](const Call& call, int id) { return push_tidy(call.lua, id); }});
    list.push_back({"Actor.kind", [](const Call& call, int) {
                        return luaL_getmetafield(call.lua, 1, "kind") != LUA_TNIL ? 1 : 0;
                    }});
    list.push_back({"Actor.exists", [](const Call& call, int id) {
                        return push_flag(call.lua, call.play().actors.find(ActorId{id}) != nullptr);
                    }});
    list.push_back({"Actor.alive", [](const Call& call, int id) {
                        const Actor* const actor = call.play().actors.find(ActorId{id});
                        return push_flag(call.lua, actor != nullptr && !actor->is_dead);
                    }});
    properties.add("Actor.placed", [](const Call& call, const Actor& actor) {
        return push_flag(call.lua, number_of(actor.id) < call.play().first_spawned);
    });
    properties.add(
        "Actor.tag",
        [](const Call& call, const Actor& actor) { return push_name(call.lua, actor.tag); },
        [](const Call&, Actor& actor, const LuaValue& value) { actor.tag = value.name(); });
    properties.add(
        "Actor.fires",
        [](const Call& call, const Actor& actor) { return push_name(call.lua, actor.fires); },
        [](const Call&, Actor& actor, const LuaValue& value) { actor.fires = value.name(); });
    properties.add(
        "Actor.health",
        [](const Call& call, const Actor& actor) {
            const std::optional<double> health = health_of(call.play(), actor);
            return health ? push_tidy(call.lua, *health) : 0;
        },
        [](const Call& call, Actor& actor, const LuaValue& value) {
            set_health(call.play(), actor, value.number(all_heights));
        });
    properties.add(
        "Actor.asleep",
        [](const Call& call, const Actor& actor) { return push_flag(call.lua, actor.is_asleep); },
        [](const Call&, Actor& actor, const LuaValue& value) { actor.is_asleep = value.flag(); });
    for (const auto& [name, member] :
         {std::pair{"Actor.carrying", &Actor::load}, {"Actor.carrier", &Actor::carrier}}) {
        properties.add(name, [other = member](const Call& call, const Actor& actor) {
            call.host.push_actor(actor.*other);
            return 1;
        });
    }
    properties.add_reshaping(
        "Actor.ignores",
        [](const Call& call, const Actor& actor) {
            call.host.push_actor(actor.ignored);
            return 1;
        },
        [](const Call&, Actor& actor, const LuaValue& value) { actor.ignored = value.actor_id(); });
}

void add_places(ActorProperties& properties) {
    properties.add(
        "Actor.pos",
        [](const Call& call, const Actor& actor) {
            return push_pose(call.lua, pose_of(call.play(), actor));
        },
        [](const Call& call, Actor& actor, const LuaValue& value) {
            const Body& body = body_in(call, actor);
            put_actor(
                call.play(), actor,
                {value.pose().eye, value["yaw"].number_or(body.yaw, {-1e12, 1e12}), 0, body.size});
        });
    properties.add("Actor.middle", [](const Call& call, const Actor& actor) {
        return push_pose(call.lua, {middle_of(call.play(), actor), body_in(call, actor).yaw, 0,
                                    body_in(call, actor).size});
    });
    properties.add("Actor.eye", [](const Call& call, const Actor& actor) {
        return push_pose(call.lua, eye_of(call.play(), actor));
    });
    properties.add("Actor.sector", [](const Call& call, const Actor& actor) {
        return push_tidy(call.lua,
                         number_of(call.world().sector(body_in(call, actor).feet.sector).id));
    });
    properties.add(
        "Actor.yaw",
        [](const Call& call, const Actor& actor) {
            return push_number(call.lua, body_in(call, actor).yaw);
        },
        [](const Call& call, Actor& actor, const LuaValue& value) {
            call.play().body_of(actor).yaw = wrap_degrees(value.number({-1e12, 1e12}));
            show_actor(call.play(), actor);
        });
    properties.add_reshaping(
        "Actor.pitch",
        [](const Call& call, const Actor& actor) {
            return push_number(call.lua,
                               actor.is_player() ? call.play().player.pitch : actor.pitch);
        },
        [](const Call& call, Actor& actor, const LuaValue& value) {
            (actor.is_player() ? call.play().player.pitch : actor.pitch) =
                actor.is_player() ? std::clamp(value.number(), -90.0, 90.0) : value.number();
        });
    properties.add_reshaping(
        "Actor.roll",
        [](const Call& call, const Actor& actor) { return push_number(call.lua, actor.roll); },
        [](const Call&, Actor& actor, const LuaValue& value) { actor.roll = value.number(); });
    properties.add_reshaping(
        "Actor.size",
        [](const Call& call, const Actor& actor) {
            return push_number(call.lua, body_in(call, actor).size);
        },
        [](const Call& call, Actor& actor, const LuaValue& value) {
            Body& body = call.play().body_of(actor);
            body.size = value.number(scale_range);
            set_velocity(call.play(), actor, body.velocity);
        });
}

void add_motion(ActorProperties& properties) {
    properties.add(
        "Actor.velocity",
        [](const Call& call, const Actor& actor) {
            return push_vector(call.lua, body_in(call, actor).velocity);
        },
        [](const Call& call, Actor& actor, const LuaValue& value) {
            set_velocity(call.play(), actor, value.vector());
        });
    properties.add(
        "Actor.spin",
        [](const Call& call, const Actor& actor) { return push_number(call.lua, actor.spin); },
        [](const Call&, Actor& actor, const LuaValue& value) {
            actor.spin = value.number();
            actor.is_resting = false;
        });
    properties.add(
        "Actor.on_ground",
        [](const Call& call, const Actor& actor) {
            return push_flag(call.lua, body_in(call, actor).on_ground);
        },
        [](const Call& call, Actor& actor, const LuaValue& value) {
            call.play().body_of(actor).on_ground = value.flag();
            actor.is_resting = false;
        });
    properties.add("Actor.immersion", [](const Call& call, const Actor& actor) {
        return push_number(call.lua, immersion_of(call.world(), body_in(call, actor)));
    });
    for (const NumberTrait& trait : number_traits) {
        properties.add_reshaping(
            fmt::format("Actor.{}", trait.name),
            [trait](const Call& call, const Actor& actor) {
                return push_tidy(call.lua, actor.traits.*trait.member);
            },
            [trait](const Call&, Actor& actor, const LuaValue& value) {
                actor.traits.*trait.member = value.number(trait.range);
            });
    }
    for (const FlagTrait& trait : flag_traits) {
        properties.add_reshaping(
            fmt::format("Actor.{}", trait.name),
            [trait](const Call& call, const Actor& actor) {
                return push_flag(call.lua, actor.traits.*trait.member);
            },
            [trait](const Call&, Actor& actor, const LuaValue& value) {
                actor.traits.*trait.member = value.flag();
            });
    }
    properties.add_reshaping(
        "Actor.physics",
        [](const Call& call, const Actor& actor) {
            return push_text(call.lua, physics_names[slot(actor.traits.physics)]);
        },
        [](const Call&, Actor& actor, const LuaValue& value) {
            if (actor.is_player()) {
                value.reject("cannot be changed for the player");
            }
            actor.traits.physics = value.choice(physics_names, actor.kind->traits.physics);
        });
    properties.add(
        "Actor.touches",
        [](const Call& call, const Actor& actor) {
            return push_text(call.lua, touches_names[slot(actor.traits.touches)]);
        },
        [](const Call&, Actor& actor, const LuaValue& value) {
            actor.traits.touches = value.choice(touches_names, actor.kind->traits.touches);
        });
}

void add_looks(ActorProperties& properties) {
    properties.add_look(
        "Actor.mesh",
        [](const Call& call, const Object& look) {
            return push_name_of(call.lua, call.world().level().named_models, look.model);
        },
        [](const Call& call, Object& look, const LuaValue& value) {
            look.model = value.exists() ? model_named(call, value) : ModelIndex::none;
            look.sprite = value.exists() ? SpriteIndex::none : look.sprite;
        });
    properties.add_look(
        "Actor.sprite",
        [](const Call& call, const Object& look) {
            return push_name_of(call.lua, call.world().level().named_sprites, look.sprite);
        },
        [](const Call& call, Object& look, const LuaValue& value) {
            look.sprite = call.world().level().find_sprite(value.name());
            look.model = value.exists() ? ModelIndex::none : look.model;
            if (value.exists() && look.sprite == SpriteIndex::none) {
                value.reject_unknown("sprite", {}, "list it in lintel.assets{ sprites = { ... } }");
            }
        });
    properties.add_look(
        "Actor.material",
        [](const Call& call, const Object& look) {
            return look.material
                       ? push_text(call.lua, call.play().level.materials[*look.material].name)
                       : 0;
        },
        [](const Call& call, Object& look, const LuaValue& value) {
            look.material =
                value.exists() ? std::optional(material_named(call, value)) : std::nullopt;
        });
    properties.add_look(
        "Actor.visible",
        [](const Call& call, const Object& look) { return push_flag(call.lua, !look.is_hidden); },
        [](const Call&, Object& look, const LuaValue& value) { look.is_hidden = !value.flag(); });
    properties.add_look(
        "Actor.glows",
        [](const Call& call, const Object& look) { return push_flag(call.lua, look.glows); },
        [](const Call&, Object& look, const LuaValue& value) { look.glows = value.flag(); });
    properties.add_look(
        "Actor.shadow",
        [](const Call& call, const Object& look) { return push_flag(call.lua, look.casts_shadow); },
        [](const Call&, Object& look, const LuaValue& value) { look.casts_shadow = value.flag(); });
    properties.add("Actor.playing", [](const Call& call, const Actor& actor) {
        return actor.animation && !actor.animation->has_finished
                   ? push_text(call.lua, actor.animation->name)
                   : 0;
    });
}

void add_players(std::vector<Property>& list) {
    for (const GaitNumber& number : gait_numbers) {
        list.push_back({fmt::format("Player.{}", number.name),
                        [number](const Call& call, int) {
                            return push_tidy(call.lua, call.play().player.gait.*number.member);
                        },
                        [number](const Call& call, int, const LuaValue& value) {
                            call.play().player.gait.*number.member = value.number(number.range);
                        }});
    }
    list.push_back(
        {"Player.steers",
         [](const Call& call, int) { return push_flag(call.lua, call.play().player.gait.steers); },
         [](const Call& call, int, const LuaValue& value) {
             call.play().player.gait.steers = value.flag();
         }});
    list.push_back({"Player.flashlight",
                    [](const Call& call, int) {
                        return push_flag(call.lua, call.play().player.has_flashlight_on);
                    },
                    [](const Call& call, int, const LuaValue& value) {
                        call.play().player.has_flashlight_on = value.flag();
                    }});
    list.push_back({"Player.walked", [](const Call& call, int) {
                        return push_number(call.lua, call.play().player.walked);
                    }});
    list.push_back({"Player.height_now", [](const Call& call, int) {
                        return push_tidy(call.lua, call.play().player.body.height);
                    }});
}

} // namespace

void add_actor_properties(std::vector<Property>& properties) {
    ActorProperties of_actors(properties);
    add_identity(properties, of_actors);
    add_places(of_actors);
    add_motion(of_actors);
    add_looks(of_actors);
    add_players(properties);
}

} // namespace lintel
