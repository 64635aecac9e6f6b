// Visits a table in a fixed order, where Lua's own differs from run to run, and sorts stably. The
// functions that shift items are here too, so that they can be charged for each.
#include "script/library.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace lintel {
namespace {

struct SortKey {
    int rank = 0;
    double number = 0;
    std::int64_t integer = 0;
    std::string_view text;

    friend auto operator<=>(const SortKey&, const SortKey&) = default;
};

/// Its text lasts as long as the key does.
SortKey sort_key_of(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return {0, lua_tonumber(lua, index), lua_tointeger(lua, index)};
    case LUA_TSTRING:
        return {1, 0, 0, {lua_tostring(lua, index), slot(lua_rawlen(lua, index))}};
    case LUA_TBOOLEAN:
        return {2, 0, lua_toboolean(lua, index)};
    default:
        break;
    }
    const int top = lua_gettop(lua);
    const bool has_header =
        lua_iscfunction(lua, index) == 0 || lua_getupvalue(lua, index, 1) != nullptr;
    lua_settop(lua, top);
    return has_header ? SortKey{4, 0, static_cast<std::int64_t>(header_of(lua, index).serial)}
                      : SortKey{3, 0, reinterpret_cast<std::intptr_t>(lua_topointer(lua, index))};
}

/// Pushes the first key after position `after` of the list whose value is not nil, and that value.
/// Gives its position, or 0.
lua_Integer push_next_entry(lua_State* lua, int table, int keys, lua_Integer after) {
    while (lua_rawgeti(lua, keys, ++after) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) {
            return after;
        }
        lua_pop(lua, 2);
        Sandbox::of(lua).charge(1);
    }
    return 0;
}

/// Its upvalues are the table, its keys and the position among them.
int step_through_keys(lua_State* lua) {
    const lua_Integer position = push_next_entry(lua, lua_upvalueindex(1), lua_upvalueindex(2),
                                                 lua_tointeger(lua, lua_upvalueindex(3)));
    if (position == 0) {
        return 1;
    }
    lua_pushinteger(lua, position);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
}

/// The registry's key for the sorted keys of each table that `next` is going through.
constexpr const char* cursors_key = "cursors";

int first_entry(lua_State* lua) {
    lua_settop(lua, 1);
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; Sandbox::of(lua).charge(2)) {
        lua_pop(lua, 1);
        if (lua_isnil(lua, 2) || sort_key_of(lua, 3) < sort_key_of(lua, 2)) {
            lua_copy(lua, 3, 2);
        }
    }
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 1);
    return lua_isnil(lua, 2) ? 1 : 2;
}

void copy_item(lua_State* lua, int from_table, lua_Integer from, int to_table, lua_Integer to) {
    Sandbox::of(lua).charge(1);
    lua_geti(lua, from_table, from);
    lua_seti(lua, to_table, to);
}

lua_Integer length_of_list(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const lua_Integer length = luaL_len(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < std::numeric_limits<int>::max(), 1,
                  "list is too long");
    return length;
}

int insert_item(lua_State* lua) {
    const lua_Integer end = length_of_list(lua) + 1;
    luaL_argcheck(lua, lua_gettop(lua) == 2 || lua_gettop(lua) == 3, 2,
                  "wrong number of arguments");
    const lua_Integer position = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
    for (lua_Integer i = end; i > position; --i) {
        copy_item(lua, 1, i - 1, 1, i);
    }
    lua_seti(lua, 1, position);
    return 0;
}

int remove_item(lua_State* lua) {
    const lua_Integer last = length_of_list(lua);
    lua_Integer position = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, position == last || (position >= 1 && position <= last + 1), 2,
                  "position out of bounds");
    lua_geti(lua, 1, position);
    for (; position < last; ++position) {
        copy_item(lua, 1, position + 1, 1, position);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, position);
    return 1;
}

int move_items(lua_State* lua) {
    const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    const auto position = [&](int argument) {
        const lua_Integer value = luaL_checkinteger(lua, argument);
        luaL_argcheck(lua, value > -(1LL << 60U) && value < 1LL << 60U, argument,
                      "position out of bounds");
        return value;
    };
    const lua_Integer first = position(2);
    const lua_Integer count = position(3) - first + 1;
    const lua_Integer to = position(4);
    for (lua_Integer done = 0; done < count; ++done) {
        const lua_Integer i = to > first ? count - 1 - done : done;
        copy_item(lua, 1, first + i, target, to + i);
    }
    lua_pushvalue(lua, target);
    return 1;
}

/// A merge sort of its own, since std::stable_sort may run off the end if a script's order is not a
/// consistent one.
void merge_sort(std::vector<int>& order, FunctionRef<bool(int, int)> is_less) {
    std::vector<int> merged(order.size());
    for (std::size_t run = 1; run < order.size(); run *= 2) {
        for (std::size_t start = 0; start < order.size(); start += 2 * run) {
            const std::size_t middle = std::min(start + run, order.size());
            const std::size_t end = std::min(start + 2 * run, order.size());
            for (std::size_t left = start, right = middle, out = start; out < end; ++out) {
                const bool takes_right =
                    right < end && (left == middle || is_less(order[right], order[left]));
                merged[out] = order[takes_right ? right++ : left++];
            }
        }
        order.swap(merged);
    }
}

int sort_items(lua_State* lua) {
    constexpr int items = 3;
    const lua_Integer count = length_of_list(lua);
    const bool has_order = !lua_isnoneornil(lua, 2);
    luaL_argexpected(lua, !has_order || lua_isfunction(lua, 2), 2, "function");
    lua_settop(lua, 2);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= count; ++i) {
        copy_item(lua, 1, i, items, i);
    }
    std::vector<int> order(slot(count));
    std::iota(order.begin(), order.end(), 1);
    merge_sort(order, [&](int a, int b) {
        Sandbox::of(lua).charge(2);
        lua_pushvalue(lua, 2);
        lua_rawgeti(lua, items, a);
        lua_rawgeti(lua, items, b);
        if (has_order) {
            lua_call(lua, 2, 1);
        }
        const bool is_less =
            (has_order ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT)) != 0;
        lua_settop(lua, items);
        return is_less;
    });
    for (lua_Integer i = 1; i <= count; ++i) {
        copy_item(lua, items, order[slot(i - 1)], 1, i);
    }
    return 0;
}

} // namespace

void push_sorted_keys(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    luaL_checkstack(lua, 6, nullptr);
    std::vector<std::pair<SortKey, int>> keys;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        lua_copy(lua, -2, -1);
        keys.emplace_back(sort_key_of(lua, lua_gettop(lua)), count_of(keys) + 1);
        lua_rawseti(lua, -3, count_of(keys));
    }
    if (std::ranges::is_sorted(keys)) {
        return;
    }
    std::ranges::sort(keys);
    lua_createtable(lua, count_of(keys), 0);
    for (int i = 0; i < count_of(keys); ++i) {
        lua_rawgeti(lua, -2, keys[slot(i)].second);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_remove(lua, -2);
}

int ordered_pairs(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    lua_pushvalue(lua, 1);
    push_sorted_keys(lua, 1);
    Sandbox::of(lua).charge(8 * static_cast<std::int64_t>(lua_rawlen(lua, -1)));
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step_through_keys, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

int ordered_next(lua_State* lua) {
    constexpr int cursors = 3;
    constexpr int keys = 4;
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, cursors_key);
    lua_pushvalue(lua, 1);
    if (lua_isnil(lua, 2)) {
        lua_pushnil(lua);
        lua_rawset(lua, cursors);
        return first_entry(lua);
    }
    if (lua_rawget(lua, cursors) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_sorted_keys(lua, 1);
        Sandbox::of(lua).charge(8 * static_cast<std::int64_t>(lua_rawlen(lua, keys)));
        lua_pushvalue(lua, 1);
        lua_pushvalue(lua, keys);
        lua_rawset(lua, cursors);
    }
    const SortKey last = sort_key_of(lua, 2);
    lua_Integer low = 0;
    for (auto high = static_cast<lua_Integer>(lua_rawlen(lua, keys)); low < high; lua_pop(lua, 1)) {
        const lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(lua, keys, middle);
        const bool is_past = sort_key_of(lua, keys + 1) > last;
        (is_past ? high : low) = is_past ? middle - 1 : middle;
    }
    return push_next_entry(lua, 1, keys, low) == 0 ? 1 : 2;
}

void forget_cursors(lua_State* lua) {
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, cursors_key);
}

void replace_table_functions(lua_State* lua) {
    constexpr std::array<luaL_Reg, 5> replacements{{{"insert", insert_item},
                                                    {"remove", remove_item},
                                                    {"move", move_items},
                                                    {"sort", sort_items},
                                                    {}}};
    luaL_setfuncs(lua, replacements.data(), 0);
}

} // namespace lintel
