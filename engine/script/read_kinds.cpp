// Reads each kind's definition once all the scripts have run, so that a later script may change an
// earlier one's.
#include "script/binding.hpp"

#include "core/text.hpp"

namespace lintel {
namespace {

/// As a thing's: a file's name keeps its letter case.
std::string mesh_name_of(const LuaValue& value) {
    return value.is_text() && value.text().find('.') != std::string::npos ? value.text()
                                                                          : value.name();
}

std::string box_mesh_of(const LuaValue& box) {
    constexpr Range within{-extent_range.high, extent_range.high};
    if (box.count() == 3) {
        const Vec3 size = box.vector(extent_range);
        return box_mesh({-size.x / 2, -size.y / 2, 0}, {size.x / 2, size.y / 2, size.z});
    }
    if (box.count() != 2 || box.item(1).type() != LUA_TTABLE) {
        box.reject("must be a size, as in { 128, 64, 16 }, or two corners, as in { { 0, -4, 0 }, { "
                   "96, 4, 112 } }");
    }
    const Vec3 low = box.item(1).vector(within);
    const Vec3 high = box.item(2).vector(within);
    if (std::min({high.x - low.x, high.y - low.y, high.z - low.z}) < extent_range.low) {
        box.reject("must have its lower corner first, and some size each way");
    }
    return box_mesh(low, high);
}

void read_look(const LuaValue& definition, ActorKind& kind) {
    if (const LuaValue mesh = definition["mesh"]; mesh.type() == LUA_TTABLE) {
        mesh.for_each_entry([&](const LuaValue& key, const LuaValue& value) {
            kind.meshes[key.text()] = mesh_name_of(value);
        });
        kind.mesh_field = mesh["by"].text();
        kind.mesh = mesh_name_of(mesh["default"]);
        kind.meshes.erase("by");
    } else {
        kind.mesh = mesh_name_of(mesh);
    }
    kind.material = definition["material"].name();
    if (const LuaValue box = definition["box"]; box.exists()) {
        kind.mesh = box_mesh_of(box);
        kind.material = kind.material.empty() ? "metal" : kind.material;
    }
    definition["states"].for_each_entry([&](const LuaValue& key, const LuaValue& value) {
        kind.states[key.text()] = value.name();
    });
    kind.sprite = definition["sprite"].name();
    if (kind.sprite.empty() && !kind.states.empty()) {
        kind.sprite =
            (kind.states.contains("idle") ? kind.states.find("idle") : kind.states.begin())->second;
    }
    if (!kind.mesh.empty() && !kind.sprite.empty()) {
        throw ScriptFault("it has both a mesh and a sprite");
    }
    kind.glows = definition["glows"].flag_or(false);
    kind.casts_shadow = definition["shadow"].flag_or(true);
}

void read_traits(const LuaValue& definition, ActorKind& kind) {
    constexpr std::array<std::string_view, 2> shape_names{"mesh", "cylinder"};
    ActorTraits& traits = kind.traits;
    traits.opens_doors = !definition["pushable"].flag_or(false);
    traits.step = traits.opens_doors ? traits.step : 4;
    for (const NumberTrait& trait : number_traits) {
        traits.*trait.member =
            definition[trait.name.data()].number_or(traits.*trait.member, trait.range);
    }
    for (const FlagTrait& trait : flag_traits) {
        traits.*trait.member = definition[trait.name.data()].flag_or(traits.*trait.member);
    }
    traits.physics = definition["physics"].choice(physics_names, traits.physics);
    traits.touches = definition["touches"].choice(touches_names, traits.touches);
    kind.has_altitude = definition["altitude"].exists();
    kind.is_round = definition["shape"].choice(shape_names, traits.physics == Physics::dynamic ||
                                                                traits.radius > 0);
    if (const LuaValue health = definition["health"]; health.exists()) {
        kind.health = health.number({0, actor_health_range.high});
    }
}

void read_player(const LuaValue& definition, ActorKind& kind) {
    kind.traits.radius = kind.traits.radius > 0 ? kind.traits.radius : player_radius;
    kind.traits.height = kind.traits.height > 0 ? kind.traits.height : player_height;
    kind.traits.physics = Physics::dynamic;
    kind.is_round = true;
    kind.is_placeable = false;
    for (const GaitNumber& number : gait_numbers) {
        if (const LuaValue value = definition[number.name.data()]; value.exists()) {
            kind.gait[std::string(number.name)] = value.number(number.range);
        }
    }
    kind.gait["steers"] = definition["steers"].flag_or(true) ? 1 : 0;
}

KindField read_field(const LuaValue& key, const LuaValue& value) {
    KindField field{key.text()};
    if (is_actor_method(field.name) || is_actor_property(field.name)) {
        value.reject("is a name that every actor has; call the field something else");
    }
    const bool is_table = value.type() == LUA_TTABLE;
    if (is_table && value.count() > 0) {
        value.reject("is a list, and a field must be a number, text, true or false");
    }
    if (is_table) {
        value.allow_only({"default", "min", "max", "choices", "help"});
        field.range = {value["min"].number_or(all_heights.low, any_finite),
                       value["max"].number_or(all_heights.high, any_finite)};
        field.help = value["help"].text_or("");
        value["choices"].for_each_entry([&](const LuaValue&, const LuaValue& choice) {
            field.choices.push_back(choice.text());
        });
    }
    field.initial = (is_table ? value["default"] : value).data();
    field.initial = field.initial.is_nil() && !field.choices.empty() ? Data(field.choices.front())
                                                                     : field.initial;
    if (!field.initial.is_number() && field.initial.type != Data::Type::text &&
        field.initial.type != Data::Type::flag) {
        value.reject("needs a default that is a number, text, true or false");
    }
    if (const std::string complaint = field.complaint_about(field.initial); !complaint.empty()) {
        value.reject("has a default that " + complaint);
    }
    return field;
}

void check_keys(const LuaValue& definition) {
    constexpr std::array<std::string_view, 11> initial_properties{
        "health",  "mesh",    "sprite", "material", "glows",  "shadow",
        "physics", "touches", "spin",   "asleep",   "visible"};
    definition.for_each_entry([&](const LuaValue& key, const LuaValue& value) {
        const std::string name = key.is_text() ? key.text() : "";
        if (is_actor_method(name)) {
            value.reject(
                "is the name of a method that every actor has; call the field something else");
        }
        if (is_actor_property(name) && std::ranges::count(initial_properties, name) == 0 &&
            std::ranges::count(number_traits, name, &NumberTrait::name) +
                    std::ranges::count(flag_traits, name, &FlagTrait::name) ==
                0) {
            value.reject(
                name == "size"
                    ? "comes from each thing's `scale`; a kind has a radius, a height and a scale"
                    : "belongs to each actor, and not to its kind; set it in `start`");
        }
        if (std::ranges::count(callback_names, name) > 0 && value.type() != LUA_TFUNCTION) {
            value.reject("is a callback, so it must be a function");
        }
    });
}

DoomRole read_doom_role(const LuaValue& value) {
    constexpr Range numbers{0, 65535};
    value.allow_only({"type", "class", "specials"});
    DoomRole role{value["type"].exists() ? value["type"].integer(numbers) : 0,
                  value["class"].name()};
    value["specials"].for_each_entry([&](const LuaValue& map, const LuaValue& special) {
        role.specials[map.name()] = {special.item(1).integer(numbers),
                                     special.item(2).integer(numbers)};
    });
    return role;
}

ActorKind read_kind(lua_State* lua, const std::string& name, const LuaValue& definition) {
    ActorKind kind{name, definition["help"].text_or(""), definition["placeable"].flag_or(true)};
    check_keys(definition);
    read_look(definition, kind);
    read_traits(definition, kind);
    kind.category = definition["category"].text_or("");
    kind.key = definition["key"].is_text() ? definition["key"].name() : "";
    kind.doom = read_doom_role(definition["doom"]);
    kind.hangs = definition["hangs"].flag_or(false);
    kind.spin = definition["spin"].number_or(0);
    kind.is_asleep = definition["asleep"].flag_or(false);
    kind.is_hidden = !definition["visible"].flag_or(true);
    if (name == player_kind) {
        read_player(definition, kind);
    }

    // An actor finds a field's default in its definition, as it does any other key.
    definition["fields"].for_each_entry([&](const LuaValue& key, const LuaValue& value) {
        KindField& field = kind.fields.emplace_back(read_field(key, value));
        if (const LuaValue own = definition[field.name.c_str()]; own.exists()) {
            field.initial = own.data();
        }
        push_data(lua, field.initial);
        lua_setfield(lua, definition.index(), field.name.c_str());
    });
    return kind;
}

void add_needs(Definitions& declared, const ActorKind& kind, const SourceLine& where) {
    const auto need = [&](AssetNeed::Type type, const std::string& name) {
        if (!name.empty()) {
            declared.needs.push_back({type, name, where.file, where.line});
        }
    };
    need(AssetNeed::Type::model, kind.mesh);
    need(AssetNeed::Type::sprite, kind.sprite);
    need(AssetNeed::Type::material, kind.material);
    for (const auto& entry : kind.meshes) {
        need(AssetNeed::Type::model, entry.second);
    }
    for (const auto& entry : kind.states) {
        need(AssetNeed::Type::sprite, entry.second);
    }
}

} // namespace

void read_kinds(ScriptHost& host) {
    lua_State* const lua = host.lua();
    host.push(host.api);
    const LuaValue kinds = LuaValue(lua, lua_gettop(lua), "lintel")["kinds"];
    for (const auto& [name, where] : host.kind_lines) {
        const int top = lua_gettop(lua);
        try {
            if (const LuaValue definition = kinds[name.c_str()]; definition.exists()) {
                add_needs(host.declared,
                          host.declared.kinds[name] = read_kind(lua, name, definition), where);
                lua_pushvalue(lua, definition.index());
                bind_kind(host, name);
            } else if (name == player_kind || name == scenery_kind) {
                throw ScriptFault("every game has it, so it may be replaced but not removed");
            }
        } catch (const ScriptFault& fault) {
            host.fail(where, fmt::format("actor {}: {}", quote(name), fault.what()));
        }
        lua_settop(lua, top);
    }
}

} // namespace lintel
