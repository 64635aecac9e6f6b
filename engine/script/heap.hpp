// Saves and restores the scripts' tables and variables, with no help from the scripts.
//
// Once the scripts have been loaded, everything that they have made gets a name: the path by which
// it is reached, such as "game.lua:score" or "lintel.kinds.rat.tick". A save is what has changed in
// those since, and the tables that play has made. It is restored into scripts that have been loaded
// afresh, so code and constants are always the newest, and functions need no saving.
#pragma once

#include "script/sandbox.hpp"

#include <lintel/data.hpp>

#include <unordered_map>

namespace lintel {

class Heap {
public:
    /// Names all that can be reached from the table on top of the stack, and pops that. Its keys
    /// start the names; what is under "_G" is named as a script would write it.
    explicit Heap(Sandbox& sandbox);

    /// Whether the table or function was made as the scripts were loaded.
    [[nodiscard]] bool is_named(int index) const;

    Data save_changes(const Report& report);
    void restore_changes(const Data& saved, bool is_lenient);

    /// The whole contents of the tables in the list on top of the stack, for other scripts to take.
    /// Handles are left out.
    Data pack(const Report& report);
    void unpack(const Data& packed);

private:
    class Namer;
    class Writer;
    class Reader;

    /// A local variable that functions share, as an upvalue of one of them.
    struct Variable {
        int function = 0;
        int upvalue = 0;
    };

    /// Pushes one of the lists that it keeps in the registry: the named objects, or the copies of
    /// their first contents.
    void push_list(int reference) const { lua_rawgeti(lua_, LUA_REGISTRYINDEX, reference); }
    void push_object(int number) const;

    Sandbox& sandbox_;
    lua_State* lua_;
    int objects_ = 0;
    int originals_ = 0;
    int first_values_ = 0;           ///< Of the variables, in the order of their names.
    std::vector<std::string> names_; ///< By an object's number, less 1.
    std::unordered_map<const void*, int> numbers_;
    std::unordered_map<std::string, int> by_name_;
    std::map<std::string, Variable> variables_;
};

} // namespace lintel
