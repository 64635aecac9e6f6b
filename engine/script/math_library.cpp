// Random numbers, trigonometry and logarithms that give the same bits on every machine, which the C
// library does not promise.
#include "script/library.hpp"

#include "core/angle.hpp"
#include "core/hash.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

namespace lintel {
namespace {

constexpr double degrees_in_a_radian = 180 / std::numbers::pi;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Vec2 unit_vector_at(double radians) {
    return std::isfinite(radians * degrees_in_a_radian)
               ? direction_of(radians * degrees_in_a_radian)
               : Vec2{not_a_number, not_a_number};
}

double radians_of(Vec2 v) {
    const auto finite = [](double value) { return std::clamp(value, -1e150, 1e150); };
    return std::isnan(v.x) || std::isnan(v.y)
               ? not_a_number
               : angle_of({finite(v.x), finite(v.y)}) / degrees_in_a_radian;
}

double exponential(double x) {
    if (!(std::abs(x) < 1000)) {
        return x < 0 ? 0 : x * all_heights.high;
    }
    // ln 2 is split in two, so that the remainder is exact.
    const double doublings = std::round(x / std::numbers::ln2);
    const double rest = x - doublings * 0x1.62e42feep-1 - doublings * 0x1.a39ef35793c76p-33;
    double sum = 1;
    for (int term = 16; term > 0; --term) {
        sum = 1 + sum * rest / term;
    }
    return std::ldexp(sum, static_cast<int>(doublings));
}

/// To base 2, from the series for artanh.
double binary_logarithm(double x) {
    if (!(x > 0) || std::isinf(x)) {
        const double if_not_zero = x > 0 ? x : not_a_number;
        return x == 0 ? all_heights.low : if_not_zero;
    }
    int exponent = 0;
    std::frexp(x * (x < 1e300 ? std::numbers::sqrt2 : 1), &exponent);
    const double fraction = std::ldexp(x, 1 - exponent);
    const double ratio = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int term = 39; term > 0; term -= 2) {
        sum = 1.0 / term + sum * ratio * ratio;
    }
    return exponent - 1 + 2 * ratio * sum / std::numbers::ln2;
}

int logarithm(lua_State* lua) {
    const double bits = binary_logarithm(luaL_checknumber(lua, 1));
    const double value = lua_isnoneornil(lua, 2)
                             ? bits * std::numbers::ln2
                             : bits / binary_logarithm(luaL_checknumber(lua, 2));

    // So that the logarithm of 1000 to base 10 is 3, and not a hair under.
    const double whole = std::round(value);
    lua_pushnumber(lua, std::abs(value - whole) < 1e-15 * std::abs(whole) ? whole : value);
    return 1;
}

int random_number(lua_State* lua) {
    const std::uint64_t bits = mix(0, Sandbox::of(lua).random_state++);
    const int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, unit_of(bits));
        return 1;
    }
    luaL_argcheck(lua, count <= 2, 3, "wrong number of arguments");
    const lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count);
    luaL_argcheck(lua, low <= high || (count == 1 && high == 0), count, "interval is empty");
    const std::uint64_t span =
        static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    const std::uint64_t chosen = static_cast<std::uint64_t>(low) + (span == 0 ? bits : bits % span);
    lua_pushinteger(lua, static_cast<lua_Integer>(chosen));
    return 1;
}

int seed_random(lua_State* lua) {
    Sandbox::of(lua).random_state = mix(0, std::bit_cast<std::uint64_t>(luaL_optnumber(lua, 1, 0)));
    return 0;
}

int push_real(lua_State* lua, double value) {
    lua_pushnumber(lua, value);
    return 1;
}

} // namespace

void replace_math_functions(lua_State* lua) {
    constexpr std::array<luaL_Reg, 11> replacements{{
        {"sin",
         [](lua_State* state) {
             return push_real(state, unit_vector_at(luaL_checknumber(state, 1)).y);
         }},
        {"cos",
         [](lua_State* state) {
             return push_real(state, unit_vector_at(luaL_checknumber(state, 1)).x);
         }},
        {"tan",
         [](lua_State* state) {
             const Vec2 way = unit_vector_at(luaL_checknumber(state, 1));
             return push_real(state, way.y / way.x);
         }},
        {"asin",
         [](lua_State* state) {
             const double y = luaL_checknumber(state, 1);
             return push_real(state, radians_of({std::sqrt((1 - y) * (1 + y)), y}));
         }},
        {"acos",
         [](lua_State* state) {
             const double x = luaL_checknumber(state, 1);
             return push_real(state, radians_of({x, std::sqrt((1 - x) * (1 + x))}));
         }},
        {"atan",
         [](lua_State* state) {
             return push_real(
                 state, radians_of({luaL_optnumber(state, 2, 1), luaL_checknumber(state, 1)}));
         }},
        {"exp",
         [](lua_State* state) {
             return push_real(state, exponential(luaL_checknumber(state, 1)));
         }},
        {"log", logarithm},
        {"random", random_number},
        {"randomseed", seed_random},
        {},
    }};
    luaL_setfuncs(lua, replacements.data(), 0);

    // Debian builds Lua with these functions of 5.3, which the manual of 5.4 does not have.
    for (const char* const name : {"cosh", "sinh", "tanh", "pow", "frexp", "ldexp", "log10"}) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
}

} // namespace lintel
