// The tables that bind the game API to Lua. Each api_*.cpp file lists some of its functions and
// properties, and maps/scripts/annotations/lintel.lua describes them all.
#pragma once

#include "script/values.hpp"

namespace lintel {

/// A script's call of one of the engine's functions.
struct Call {
    lua_State* lua;
    ScriptHost& host;
    int count; ///< Of its arguments.

    /// From 1. One that was not given is nil.
    [[nodiscard]] LuaValue argument(int position, std::string_view name) const {
        return {lua, position, name};
    }
    [[nodiscard]] GameState& play() const { return host.play(); }
    [[nodiscard]] World& world() const { return host.play().world; }
};

struct Function {
    /// "trace" is lintel.trace, "draw.text" is lintel.draw.text, and "Actor:chase" is a method. One
    /// that starts with "engine." is for the prelude alone.
    const char* name;
    int (*run)(const Call&); ///< Gives the count of its results.
    int cost = 20;           ///< In instructions.
};

struct Property {
    /// As "Door.locked". One of "Player." is the player's alone.
    std::string name;
    std::function<int(const Call&, int id)> get;
    std::function<void(const Call&, int id, const LuaValue&)> set; ///< Empty if it is read-only.
};

std::span<const Function> definition_functions();
std::span<const Function> game_functions();
std::span<const Function> query_functions();
std::span<const Function> actor_functions();
std::span<const Function> world_functions();
std::span<const Function> effect_functions();
std::span<const Function> portal_functions();
std::span<const Function> drawing_functions();
std::span<const Function> wad_functions();

void add_actor_properties(std::vector<Property>& properties);
void add_world_properties(std::vector<Property>& properties);
void add_effect_properties(std::vector<Property>& properties);

/// Makes `lintel` and the metatables, and sets the host's references to them.
void bind_api(ScriptHost& host);

/// Makes the metatable of one kind of actor, whose definition is on top of the stack, and pops
/// that.
void bind_kind(const ScriptHost& host, const std::string& name);

/// Whether every actor has a method of this name.
bool is_actor_method(std::string_view name);

/// Whether every actor has a property of this name.
bool is_actor_property(std::string_view name);

/// Reads the definitions that the scripts have left in `lintel.kinds`.
void read_kinds(ScriptHost& host);

/// Notes which callbacks the actor has. Its table is on top of the stack.
void note_callbacks(lua_State* lua, Actor& actor);

/// One that the level has loaded, under the name that the value gives.
MaterialIndex material_named(const Call& call, const LuaValue& value);
ModelIndex model_named(const Call& call, const LuaValue& value);

/// Reads a sound's options, and starts it.
int start_sound_for(const Call& call, const LuaValue& name, const LuaValue& options,
                    const LuaValue& at);

} // namespace lintel
