// The part of Lua's standard library that scripts have. All of it gives the same results in every
// run and on every machine, and none of it can run for long without being charged.
#pragma once

#include "script/sandbox.hpp"

namespace lintel {

/// Fills the globals. The table at `modules` is where `require` keeps what it has loaded.
void open_library(lua_State* lua, int modules);

// Each of these replaces some functions of the table on top of the stack.
void replace_table_functions(lua_State* lua);
void replace_math_functions(lua_State* lua);
void replace_pattern_functions(lua_State* lua);

/// Pushes a list of the table's keys in the order that `pairs` gives: numbers, text, false and
/// true, and then tables and functions from the oldest.
void push_sorted_keys(lua_State* lua, int table);

int ordered_pairs(lua_State* lua);
int ordered_next(lua_State* lua);

/// Forgets where each `next` has got to. Call it before each tick, so that a game which has been
/// loaded does not differ.
void forget_cursors(lua_State* lua);

/// As `tostring`, which shows no address. It pushes the text too.
std::string_view push_as_text(lua_State* lua, int index);

/// Calls the function that is under its arguments, as `pcall` does, except that a limit is not
/// caught.
int call_catching(lua_State* lua, int arguments);

} // namespace lintel
