// Opens Lua's libraries, removes what reaches outside, and replaces what would print an address,
// catch a limit or run during garbage collection.
#include "script/library.hpp"

#include "core/text.hpp"

#include <lualib.h>

namespace lintel {
namespace {

/// Runs the function that is its upvalue. Lua's hook does not fire inside C functions, so this
/// charges for the text that goes in, and the values that come out.
int call_charged(lua_State* lua) {
    std::size_t bytes = 0;
    for (int i = 1; i <= lua_gettop(lua); ++i) {
        bytes += lua_type(lua, i) == LUA_TSTRING ? lua_rawlen(lua, i) : 0;
    }
    Sandbox::of(lua).charge(static_cast<std::int64_t>(2 + bytes / 4096));
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    Sandbox::of(lua).charge(results);
    return results;
}

/// For the table on top of the stack.
void charge_for_functions(lua_State* lua) {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
        const int value = lua_gettop(lua);
        if (lua_iscfunction(lua, value) != 0 && lua_getupvalue(lua, value, 1) == nullptr) {
            lua_pushcclosure(lua, call_charged, 1);
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, -4);
        }
        lua_settop(lua, value - 1);
    }
}

int call_original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// Puts `guard` in place of a function of the table on top of the stack. It has that as its
/// upvalue.
void guard_function(lua_State* lua, const char* name, lua_CFunction guard) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, guard, 1);
    lua_setfield(lua, -2, name);
}

int guarded_format(lua_State* lua) {
    const std::string_view format = luaL_checkstring(lua, 1);
    for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
        at = std::min(format.find_first_not_of("-+ #.0123456789", at + 1), format.size() - 1);
        luaL_argcheck(lua, format[at] != 'p', 1, "%p would differ from run to run");
    }
    for (int i = 2; i <= lua_gettop(lua); ++i) {
        if (lua_istable(lua, i) || lua_isfunction(lua, i)) {
            push_as_text(lua, i);
            lua_replace(lua, i);
        }
    }
    Sandbox::of(lua).charge(20 + static_cast<std::int64_t>(format.size() / 16));
    return call_original(lua);
}

int guarded_rep(lua_State* lua) {
    std::size_t own = 0;
    std::size_t separator = 0;
    luaL_checklstring(lua, 1, &own);
    luaL_optlstring(lua, 3, "", &separator);
    const lua_Integer times = luaL_checkinteger(lua, 2);
    if (own + separator == 0 || times <= 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    Sandbox& sandbox = Sandbox::of(lua);
    if (slot(times) > (max_script_string + separator) / (own + separator)) {
        sandbox.fail(sandbox.running_line(),
                     fmt::format("a string has passed the memory limit of {} MiB for one",
                                 max_script_string / mebibyte));
    }
    sandbox.charge(std::min<lua_Integer>(times, max_script_string) / 8);
    return call_original(lua);
}

int guarded_setmetatable(lua_State* lua) {
    for (const char* const name : {"__gc", "__mode"}) {
        lua_pushstring(lua, name);
        if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL) {
            return luaL_error(lua,
                              "a metatable may not have %s, since when garbage is collected "
                              "differs from run to run",
                              name);
        }
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

int guarded_pcall(lua_State* lua) {
    luaL_checkany(lua, 1);
    const bool is_fine = call_catching(lua, lua_gettop(lua) - 1) == LUA_OK;
    luaL_checkstack(lua, 1, nullptr);
    lua_pushboolean(lua, is_fine ? 1 : 0);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

/// Lua would run the handler with its hook off, so this runs it after the stack has unwound.
int guarded_xpcall(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_insert(lua, 1);
    const bool is_fine = call_catching(lua, lua_gettop(lua) - 2) == LUA_OK;
    if (is_fine) {
        lua_remove(lua, 1);
    } else {
        lua_call(lua, 1, 1);
    }
    lua_pushboolean(lua, is_fine ? 1 : 0);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

int plain_tostring(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_as_text(lua, 1);
    return 1;
}

/// Its upvalue is the table of what has been loaded. A module that is still loading is false there.
int require_module(lua_State* lua) {
    const std::string name = luaL_checkstring(lua, 1);
    return raising_faults(lua, "require", [&] {
        Sandbox& sandbox = Sandbox::of(lua);
        const std::optional<std::string> own = sandbox.find_own_module(module_path(name));
        const std::string path = own ? "./" + *own : module_path(name);
        const int type = lua_getfield(lua, lua_upvalueindex(1), path.c_str());
        if (lua_toboolean(lua, -1) != 0) {
            return 1;
        }
        if (type != LUA_TNIL || !sandbox.is_loading) {
            throw ScriptFault(fmt::format(
                fmt::runtime(type != LUA_TNIL ? "{} requires itself, by way of this script"
                                              : "{} must first be required at the top of a script, "
                                                "before the level starts"),
                quote(name)));
        }
        own ? sandbox.load_own(*own) : sandbox.load_shipped(path);
        lua_pushboolean(lua, 0);
        lua_setfield(lua, lua_upvalueindex(1), path.c_str());
        lua_pushstring(lua, name.c_str());
        lua_call(lua, 1, 1);
        if (lua_toboolean(lua, -1) == 0) {
            lua_pushboolean(lua, 1);
        }
        lua_pushvalue(lua, -1);
        lua_setfield(lua, lua_upvalueindex(1), path.c_str());
        return 1;
    });
}

void remove_fields(lua_State* lua, std::initializer_list<const char*> names) {
    for (const char* const name : names) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
}

} // namespace

int call_catching(lua_State* lua, int arguments) {
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.charge(20);
    const int status = lua_pcall(lua, arguments, LUA_MULTRET, 0);
    if (status != LUA_OK) {
        if (status != LUA_ERRRUN) {
            sandbox.note_failure(status);
        }
        sandbox.charge(2000); // Unwinding is slow.
    }
    sandbox.rethrow();
    return status;
}

std::string_view push_as_text(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    const bool has_address = lua_istable(lua, index) || lua_isfunction(lua, index);
    if (has_address && luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) {
        lua_pushstring(lua, luaL_typename(lua, index));
    } else {
        lua_pop(lua, has_address ? 1 : 0);
        luaL_tolstring(lua, index, nullptr);
    }
    std::size_t length = 0;
    const char* const text = lua_tolstring(lua, -1, &length);
    return {text, length};
}

void open_library(lua_State* lua, int modules) {
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    remove_fields(lua, {"collectgarbage", "dofile", "load", "loadfile", "print", "warn"});
    constexpr std::array<luaL_Reg, 6> replacements{{{"pcall", guarded_pcall},
                                                    {"xpcall", guarded_xpcall},
                                                    {"tostring", plain_tostring},
                                                    {"pairs", ordered_pairs},
                                                    {"next", ordered_next},
                                                    {}}};
    luaL_setfuncs(lua, replacements.data(), 0);
    guard_function(lua, "setmetatable", guarded_setmetatable);
    lua_pushvalue(lua, modules);
    lua_pushcclosure(lua, require_module, 1);
    lua_setfield(lua, -2, "require");

    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    remove_fields(lua, {"dump"});
    replace_pattern_functions(lua);
    guard_function(lua, "format", guarded_format);
    guard_function(lua, "rep", guarded_rep);
    charge_for_functions(lua);

    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    replace_table_functions(lua);
    charge_for_functions(lua);

    luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, 1);
    charge_for_functions(lua);

    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    replace_math_functions(lua);
    lua_pop(lua, 5);

    // Text's metatable is shared, and no saved game could reach it.
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}

} // namespace lintel
