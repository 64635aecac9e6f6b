// Makes the tables that stand for the engine's objects. Each has its object's id in its block
// header, where no script can change it, so all its fields are the script's own.
#include "script/host.hpp"

namespace lintel {

void ScriptHost::push_handle(HandleType type, int id) const {
    lua_State* const state = lua();
    push(handles[slot(type)]);
    if (lua_rawgeti(state, -1, id) != LUA_TTABLE) {
        lua_pop(state, 1);
        lua_newtable(state);
        header_of(state, -1).type = type;
        header_of(state, -1).id = id;
        push(metatables[slot(type)]);
        if (type == HandleType::actor) {
            const Actor* const actor = game != nullptr ? game->actors.find(ActorId{id}) : nullptr;
            lua_getfield(state, -1, actor != nullptr ? actor->kind->name.c_str() : "player");
            lua_remove(state, -2);
        }
        lua_istable(state, -1) ? static_cast<void>(lua_setmetatable(state, -2)) : lua_pop(state, 1);
        if (type != HandleType::sound && type != HandleType::portal) {
            lua_pushvalue(state, -1);
            lua_rawseti(state, -3, id);
        }
    }
    lua_remove(state, -2);
}

void ScriptHost::push_actor(ActorId id) const {
    if (game == nullptr || game->actors.find(id) == nullptr) {
        return lua_pushnil(lua());
    }
    push_handle(HandleType::actor, number_of(id));
}

void ScriptHost::forget_handle(HandleType type, int id) const {
    push(handles[slot(type)]);
    lua_pushnil(lua());
    lua_rawseti(lua(), -2, id);
    lua_pop(lua(), 1);
}

void ScriptHost::log(const std::string& name, Data value) const {
    constexpr std::size_t most_entries = 100'000;
    if (game == nullptr) {
        return;
    }
    if (game->events.log.size() >= most_entries) {
        throw ScriptFault(
            fmt::format("a tick's log has passed its limit of {} names", most_entries));
    }
    game->events.log[name] = std::move(value);
}

} // namespace lintel
