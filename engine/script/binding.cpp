// Turns the lists of functions and properties into Lua's tables and metatables.
#include "script/binding.hpp"

#include "core/text.hpp"
#include "script/lua_script.hpp"

namespace lintel {
namespace {

/// Arguments that were left out, up to this many, are made nil.
constexpr int most_arguments = 5;

const std::vector<Function>& all_functions() {
    static const std::vector<Function> all = [] {
        std::vector<Function> functions;
        for (const std::span<const Function> some :
             {definition_functions(), game_functions(), query_functions(), actor_functions(),
              world_functions(), effect_functions(), portal_functions(), drawing_functions(),
              wad_functions()}) {
            functions.insert(functions.end(), some.begin(), some.end());
        }
        return functions;
    }();
    return all;
}

const std::vector<Property>& all_properties() {
    static const std::vector<Property> all = [] {
        std::vector<Property> properties;
        add_actor_properties(properties);
        add_world_properties(properties);
        add_effect_properties(properties);
        return properties;
    }();
    return all;
}

/// Its upvalue is the Function.
int run_function(lua_State* lua) {
    const Function& function =
        *static_cast<const Function*>(lua_touserdata(lua, lua_upvalueindex(1)));
    ScriptHost& host = ScriptHost::of(lua);
    const Call call{lua, host, lua_gettop(lua)};
    lua_settop(lua, std::max(call.count, most_arguments));
    host.charge(function.cost);
    std::string fault;
    try {
        const int results = function.run(call);
        host.rethrow();
        return results;
    } catch (const ScriptFault& error) {
        const std::string_view name = function.name;
        const std::size_t start =
            name.starts_with("engine.") ? name.find('.') + 1 : name.find(':') + 1;
        fault = fmt::format("{}{}: {}", name.find(':') == std::string_view::npos ? "lintel." : "",
                            name.substr(start), error.what());
    }
    return luaL_error(lua, "%s", fault.c_str());
}

const Property& property_at(lua_State* lua, int index) {
    return *static_cast<const Property*>(lua_touserdata(lua, index));
}

int id_of_owner(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return header_of(lua, 1).id;
}

/// Its upvalues are the members by name and, for an actor, its kind's definition.
int read_member(lua_State* lua) {
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    const int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type == LUA_TLIGHTUSERDATA) {
        const Property& property = property_at(lua, 3);
        const int id = id_of_owner(lua);
        return raising_faults(lua, "",
                              [&] { return property.get({lua, ScriptHost::of(lua), 0}, id); });
    }
    if (type == LUA_TNIL && lua_istable(lua, lua_upvalueindex(2))) {
        lua_pushvalue(lua, 2);
        lua_gettable(lua, lua_upvalueindex(2));
    }
    return 1;
}

void note_new_callback(lua_State* lua) {
    const ScriptHost& host = ScriptHost::of(lua);
    Actor* const actor = host.game != nullptr && header_of(lua, 1).type == HandleType::actor
                             ? host.game->actors.find(ActorId{id_of_owner(lua)})
                             : nullptr;
    for (std::size_t i = 0;
         i < callback_names.size() && actor != nullptr && lua_type(lua, 2) == LUA_TSTRING; ++i) {
        actor->callbacks[i] =
            actor->callbacks[i] || std::string_view(lua_tostring(lua, 2)) == callback_names[i];
    }
}

/// Refuses a field that would seem to change the object, and would not.
int check_new_field(lua_State* lua) {
    const HandleType type = header_of(lua, 1).type;
    const std::string_view name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (type == HandleType::actor && (name == "x" || name == "y" || name == "z")) {
        throw ScriptFault(fmt::format(
            "an actor has no {0}; set its pos whole, as in self.pos = self.pos:with{{ {0} = 100 }}",
            name));
    }
    if (type != HandleType::actor && type != HandleType::sector && type != HandleType::door) {
        const std::string prefix = fmt::format("{}.", handle_type_names[slot(type)]);
        std::vector<std::string_view> known;
        for (const Property& property : all_properties()) {
            if (property.name.starts_with(prefix)) {
                known.push_back(std::string_view(property.name).substr(prefix.size()));
            }
        }
        LuaValue(lua, 2, "")
            .reject_unknown("property", known,
                            name == "brightness" ? "scale its color instead" : "");
    }
    return 0;
}

int write_member(lua_State* lua) {
    const int id = id_of_owner(lua);
    lua_settop(lua, 3);
    lua_pushvalue(lua, 2);
    const int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type == LUA_TNIL) {
        lua_settop(lua, 3);
        raising_faults(lua, "", [&] { return check_new_field(lua); });
        note_new_callback(lua);
        lua_rawset(lua, 1);
        return 0;
    }
    return raising_faults(lua, "", [&] {
        ScriptHost& host = ScriptHost::of(lua);
        const LuaValue value(lua, 3, lua_tostring(lua, 2));
        if (type != LUA_TLIGHTUSERDATA) {
            value.reject("is the name of a method; call the field something else");
        }
        const Property& property = property_at(lua, 4);
        if (!property.set) {
            value.reject("belongs to the engine, and cannot be set");
        }
        host.charge(50);
        property.set({lua, host, 0}, id, value);
        host.rethrow();
        return 0;
    });
}

/// Its upvalue is the name of the type, or of the actor's kind.
int describe_handle(lua_State* lua) {
    lua_pushfstring(lua, "%s %d", lua_tostring(lua, lua_upvalueindex(1)), id_of_owner(lua));
    return 1;
}

void push_function(lua_State* lua, const Function& function) {
    lua_pushlightuserdata(lua, const_cast<Function*>(&function));
    lua_pushcclosure(lua, run_function, 1);
}

/// Adds the methods and properties of a type to the table on top of the stack.
void add_members(lua_State* lua, const std::string& type) {
    for (const Function& function : all_functions()) {
        if (std::string_view(function.name).starts_with(type + ':')) {
            push_function(lua, function);
            lua_setfield(lua, -2, function.name + type.size() + 1);
        }
    }
    for (const Property& property : all_properties()) {
        if (property.name.starts_with(type + '.')) {
            lua_pushlightuserdata(lua, const_cast<Property*>(&property));
            lua_setfield(lua, -2, property.name.c_str() + type.size() + 1);
        }
    }
}

/// Takes the members, and then the definition or nil, from the top of the stack, and leaves a
/// metatable in their place.
void make_metatable(lua_State* lua, const std::string& name) {
    const int members = lua_gettop(lua) - 1;
    lua_newtable(lua);
    for (const auto& [event, handler] :
         {std::pair{"__index", &read_member}, {"__newindex", &write_member}}) {
        lua_pushvalue(lua, members);
        lua_pushvalue(lua, members + 1);
        lua_pushcclosure(lua, handler, 2);
        lua_setfield(lua, -2, event);
    }
    push_text(lua, name);
    lua_pushcclosure(lua, describe_handle, 1);
    lua_setfield(lua, -2, "__tostring");
    push_text(lua, name);
    lua_setfield(lua, -2, "kind");
    push_flag(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_replace(lua, members);
    lua_settop(lua, members);
}

/// Pops the value on top of the stack into a table of the internals, and gives a reference to it.
int keep_in(const ScriptHost& host, const char* table, const char* name) {
    lua_State* const lua = host.lua();
    host.push(host.internals);
    luaL_getsubtable(lua, -1, table);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 2);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

void bind_types(ScriptHost& host) {
    lua_State* const lua = host.lua();
    for (std::size_t type = slot(HandleType::actor); type < handle_type_names.size(); ++type) {
        const char* const name = handle_type_names[type];
        lua_newtable(lua);
        host.handles[type] = keep_in(host, "handles", name);
        lua_newtable(lua);
        if (type != slot(HandleType::actor)) {
            add_members(lua, name);
            lua_pushnil(lua);
            make_metatable(lua, lowercase(name));
        }
        host.metatables[type] = keep_in(host, "metatables", name);
    }
    for (int& members : host.actor_members) {
        lua_newtable(lua);
        add_members(lua, "Actor");
        add_members(lua, &members == &host.actor_members[1] ? "Player" : "");
        members = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
}

} // namespace

void bind_api(ScriptHost& host) {
    lua_State* const lua = host.lua();
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, "lintel");
    host.api = luaL_ref(lua, LUA_REGISTRYINDEX);
    for (const Function& function : all_functions()) {
        const std::string name = function.name;
        const std::size_t dot = name.find('.');
        if (name.find(':') != std::string::npos) {
            continue;
        }
        const int top = lua_gettop(lua);
        host.push(name.starts_with("engine.") ? host.internals : host.api);
        if (dot != std::string::npos && !name.starts_with("engine.")) {
            luaL_getsubtable(lua, -1, name.substr(0, dot).c_str());
        }
        push_function(lua, function);
        lua_setfield(lua, -2, name.substr(dot + 1).c_str());
        lua_settop(lua, top);
    }
    bind_types(host);
}

void bind_kind(const ScriptHost& host, const std::string& name) {
    lua_State* const lua = host.lua();
    host.push(host.actor_members[name == player_kind ? 1 : 0]);
    lua_insert(lua, -2);
    make_metatable(lua, name);
    if (host.pose_metatable != 0) {
        host.push(host.pose_metatable);
        lua_getfield(lua, -1, "__sub");
        lua_setfield(lua, -3, "__sub");
        lua_pop(lua, 1);
    }
    host.push(host.metatables[slot(HandleType::actor)]);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, name.c_str());
    lua_pop(lua, 1);
}

std::vector<std::string> api_names() {
    std::vector<std::string> names;
    std::ranges::transform(all_functions(), std::back_inserter(names), &Function::name);
    std::ranges::transform(all_properties(), std::back_inserter(names), &Property::name);
    std::erase_if(names, [](const std::string& name) { return name.starts_with("engine."); });
    return names;
}

bool is_actor_method(std::string_view name) {
    return std::ranges::count(all_functions(), fmt::format("Actor:{}", name), &Function::name) > 0;
}

bool is_actor_property(std::string_view name) {
    return std::ranges::count(all_properties(), fmt::format("Actor.{}", name), &Property::name) > 0;
}

void note_callbacks(lua_State* lua, Actor& actor) {
    for (std::size_t i = 0; i < callback_names.size(); ++i) {
        actor.callbacks[i] = lua_getfield(lua, -1, callback_names[i]) != LUA_TNIL;
        lua_pop(lua, 1);
    }
}

MaterialIndex material_named(const Call& call, const LuaValue& value) {
    const Materials& materials = call.play().level.materials;
    const std::string name = lowercase(value.text());
    std::optional<MaterialIndex> found = materials.find(name);
    found = found ? found : materials.find(stock_name(name));
    if (!found || materials.is_sky(*found)) {
        value.reject_unknown("loaded material", {},
                             "list it in lintel.assets{ materials = { ... } }");
    }
    return *found;
}

ModelIndex model_named(const Call& call, const LuaValue& value) {
    const LevelData& level = call.world().level();
    ModelIndex found = level.find_model(value.text());
    found = found != ModelIndex::none ? found : level.find_model(value.name());
    if (found == ModelIndex::none) {
        value.reject_unknown("loaded mesh", {}, "list it in lintel.assets{ models = { ... } }");
    }
    return found;
}

} // namespace lintel
