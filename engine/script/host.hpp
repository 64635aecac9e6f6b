// A sandbox together with what the game API needs: the game, the definitions, and the tables that
// stand for the engine's objects.
#pragma once

#include "game/game_state.hpp"
#include "script/heap.hpp"

namespace lintel {

/// An event that a script handles, or a key of one of its kinds.
struct OwnName {
    std::string name;
    std::string kind; ///< Empty for an event.
    SourceLine where;
};

class ScriptHost : public Sandbox {
public:
    using Sandbox::Sandbox;

    static ScriptHost& of(lua_State* lua) { return static_cast<ScriptHost&>(Sandbox::of(lua)); }

    /// Throws a ScriptFault while the scripts are loading.
    [[nodiscard]] GameState& play() const {
        if (is_loading) {
            throw ScriptFault(
                R"(the level has not started yet; do this in lintel.on("start", function() ... end))");
        }
        return *game;
    }

    /// Pushes a value that the registry has under a reference.
    void push(int reference) const { lua_rawgeti(lua(), LUA_REGISTRYINDEX, reference); }

    /// Pushes the one table that stands for an object, which is made the first time. A sound or a
    /// portal gets a new table each time.
    void push_handle(HandleType type, int id) const;
    void push_actor(ActorId id) const;

    /// Lets go of the table, which scripts may still hold.
    void forget_handle(HandleType type, int id) const;

    /// Adds to this tick's log, or to the first tick's.
    void log(const std::string& name, Data value) const;

    GameState* game = nullptr; ///< Null where only the definitions are wanted.
    Definitions declared;
    std::map<std::string, SourceLine> kind_lines;
    std::vector<OwnName> own_names;
    std::optional<Heap> heap; ///< Once the scripts have been loaded.
    bool is_drawing = false;

    // References in the registry.
    int api = 0;       ///< `lintel`.
    int internals = 0; ///< What the engine and the prelude share.
    int vec_metatable = 0;
    int pose_metatable = 0;
    int raise = 0;
    std::array<int, handle_type_names.size()> handles{};    ///< By type: the tables, by id.
    std::array<int, handle_type_names.size()> metatables{}; ///< By type. For actors, by kind too.
    std::array<int, 2> actor_members{};                     ///< Any actor's, and the player's.
};

} // namespace lintel
