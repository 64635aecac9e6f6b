// Converts between Lua's values and the engine's.
#include "script/values.hpp"

#include "core/angle.hpp"
#include "core/data_text.hpp"
#include "core/text.hpp"
#include "game/actors.hpp"
#include "game/senses.hpp"
#include "script/library.hpp"

#include <fmt/ranges.h>

namespace lintel {
namespace {

void set_number(lua_State* lua, const char* key, double value) {
    lua_pushnumber(lua, value + 0.0); // Adding 0 drops a "-0".
    lua_setfield(lua, -2, key);
}

void push_coordinates(lua_State* lua, Vec3 v, int fields, int metatable) {
    lua_createtable(lua, 0, fields);
    set_number(lua, "x", v.x);
    set_number(lua, "y", v.y);
    set_number(lua, "z", v.z);
    ScriptHost::of(lua).push(metatable);
    lua_setmetatable(lua, -2);
}

Data data_at(const LuaValue& value, lua_State* lua, int depth) {
    constexpr int deepest = 16;
    const int index = value.index();
    Sandbox::of(lua).charge(value.is_text() ? 50 + static_cast<std::int64_t>(lua_rawlen(lua, index))
                                            : 50);
    if (value.type() == LUA_TNUMBER) {
        return lua_isinteger(lua, index) != 0 ? Data(std::int64_t{lua_tointeger(lua, index)})
                                              : Data(lua_tonumber(lua, index));
    }
    if (value.type() != LUA_TTABLE) {
        const Data if_not_text = value.type() == LUA_TBOOLEAN ? Data(value.flag()) : Data();
        return value.is_text() ? Data(value.text()) : if_not_text;
    }
    if (const BlockHeader& header = header_of(lua, index); header.type != HandleType::none) {
        return header.type == HandleType::actor
                   ? Data(static_cast<ThingHandle>(header.id + 1))
                   : Data::table(
                         {{"handle", handle_type_names[slot(header.type)]}, {"id", header.id}});
    }
    if (depth == deepest) {
        throw ScriptFault(
            fmt::format("a table holds itself, or tables are nested more than {} deep", deepest));
    }
    Data data = Data::table();
    bool is_list = true;
    value.for_each_entry([&](const LuaValue& key, const LuaValue& item) {
        is_list = is_list && lua_isinteger(lua, key.index()) != 0 &&
                  lua_tointeger(lua, key.index()) == count_of(data.items) + 1;
        data.add(key.shown(), data_at(item, lua, depth + 1));
    });
    return is_list && !data.items.empty() ? Data::list(std::move(data.items)) : data;
}

std::string_view surface_of(const World& world, const Hit& hit) {
    constexpr std::array names{"wall", "floor", "ceiling"};
    if (hit.object != ObjectId::none) {
        return "thing";
    }
    return is_on_sky(world, hit) ? "sky" : names[slot(hit.obstacle)];
}

} // namespace

void LuaValue::reject(std::string_view complaint) const {
    throw ScriptFault(fmt::format("{} {}", quote(name_), complaint));
}

void LuaValue::reject_unknown(std::string_view what, std::span<const std::string_view> known,
                              std::string_view advice) const {
    const std::string given = shown();
    std::string hint = suggestion(given, known);
    if (hint.empty()) {
        hint =
            advice.empty()
                ? fmt::format("; there are: {}",
                              fmt::join(known.first(std::min<std::size_t>(known.size(), 24)), ", "))
                : fmt::format("; {}", advice);
    }
    throw ScriptFault(fmt::format("there is no {} {}{}", what, quote(given),
                                  advice.empty() && known.empty() ? "" : hint));
}

void LuaValue::expect(int wanted, std::string_view description) const {
    if (type() != wanted) {
        reject(exists()
                   ? fmt::format("must be {}, not a {}", description, luaL_typename(lua_, index_))
                   : fmt::format("is missing; it must be {}", description));
    }
}

LuaValue LuaValue::operator[](const char* key) const {
    luaL_checkstack(lua_, 8, nullptr);
    if (exists()) {
        expect(LUA_TTABLE, "a table");
        lua_getfield(lua_, index_, key);
    } else {
        lua_pushnil(lua_);
    }
    return {lua_, lua_gettop(lua_), key};
}

LuaValue LuaValue::item(int position) const {
    expect(LUA_TTABLE, "a list");
    luaL_checkstack(lua_, 8, nullptr);
    lua_rawgeti(lua_, index_, position);
    return {lua_, lua_gettop(lua_), name_};
}

int LuaValue::count() const {
    constexpr std::size_t longest = 100'000;
    expect(LUA_TTABLE, "a list");
    if (lua_rawlen(lua_, index_) > longest) {
        reject(fmt::format("has more than the limit of {} items", longest));
    }
    Sandbox::of(lua_).charge(static_cast<std::int64_t>(lua_rawlen(lua_, index_)));
    return static_cast<int>(lua_rawlen(lua_, index_));
}

void LuaValue::allow_only(std::initializer_list<std::string_view> keys) const {
    if (!exists()) {
        return;
    }
    expect(LUA_TTABLE, "a table");
    for (lua_pushnil(lua_); lua_next(lua_, index_) != 0; lua_pop(lua_, 1)) {
        if (lua_type(lua_, -2) != LUA_TSTRING ||
            std::ranges::find(keys, lua_tostring(lua_, -2)) == keys.end()) {
            LuaValue(lua_, lua_gettop(lua_) - 1, name_).reject_unknown("option", keys);
        }
    }
}

void LuaValue::for_each_entry(FunctionRef<void(const LuaValue&, const LuaValue&)> visit) const {
    if (!exists()) {
        return;
    }
    expect(LUA_TTABLE, "a table");
    push_sorted_keys(lua_, index_);
    const int keys = lua_gettop(lua_);
    for (lua_Integer i = 1; lua_rawgeti(lua_, keys, i) != LUA_TNIL; ++i) {
        lua_pushvalue(lua_, -1);
        lua_rawget(lua_, index_);
        visit({lua_, keys + 1, name_},
              {lua_, keys + 2, lua_type(lua_, -2) == LUA_TSTRING ? lua_tostring(lua_, -2) : name_});
        lua_settop(lua_, keys);
    }
    lua_settop(lua_, keys - 1);
}

double LuaValue::number(Range range) const {
    expect(LUA_TNUMBER, "a number");
    const double value = lua_tonumber(lua_, index_);
    if (!(value >= range.low && value <= range.high)) {
        reject(std::isnan(value)
                   ? "is not a number (NaN)"
                   : fmt::format("must be from {} to {}, not {}", range.low, range.high, value));
    }
    return value;
}

int LuaValue::integer(Range range) const {
    const double value = number(range);
    if (value != std::floor(value)) {
        reject(fmt::format("must be a whole number, not {}", value));
    }
    return static_cast<int>(value);
}

bool LuaValue::flag() const {
    expect(LUA_TBOOLEAN, "true or false");
    return lua_toboolean(lua_, index_) != 0;
}

std::string LuaValue::text() const {
    expect(LUA_TSTRING, "text");
    const std::size_t length = slot(lua_rawlen(lua_, index_));
    Sandbox::of(lua_).charge(static_cast<std::int64_t>(length / 4));
    return {lua_tostring(lua_, index_), length};
}

std::string LuaValue::name() const {
    constexpr std::size_t longest = 1024;
    if (is_text() && lua_rawlen(lua_, index_) > longest) {
        reject(fmt::format("is longer than the limit of {} bytes", longest));
    }
    return lowercase(text_or(""));
}

std::string LuaValue::shown() const {
    constexpr std::size_t longest = 16384;
    const std::string_view text = push_as_text(lua_, index_);
    if (text.size() > longest) {
        reject(fmt::format("is longer than the limit of {} bytes", longest));
    }
    Sandbox::of(lua_).charge(std::ssize(text));
    std::string copy(text);
    lua_pop(lua_, 1);
    return copy;
}

std::size_t LuaValue::position_among(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, name());
    if (found == names.end()) {
        reject(fmt::format("must be one of {}, not {}", fmt::join(names, ", "), quote(name())));
    }
    return slot(found - names.begin());
}

Pixel LuaValue::color_or(Pixel otherwise) const {
    const std::optional<Pixel> color = exists() ? parse_color(name()) : otherwise;
    if (!color) {
        reject(fmt::format("must be written as \"#rrggbb\", not {}", quote(name())));
    }
    return *color;
}

Vec3 LuaValue::vector(Range range) const {
    expect(LUA_TTABLE, "a vector, such as lintel.vec(1, 0, 0)");
    const int top = lua_gettop(lua_);
    const LuaValue x = (*this)["x"];
    const Vec3 v =
        x.exists()
            ? Vec3{x.number(range), (*this)["y"].number(range), (*this)["z"].number_or(0, range)}
            : Vec3{item(1).number(range), item(2).number(range), item(3).number_or(0, range)};
    lua_settop(lua_, top);
    return v;
}

SectorIndex LuaValue::sector() const {
    const World& world = ScriptHost::of(lua_).play().world;
    const int id = is_handle(HandleType::sector) ? handle(HandleType::sector) : integer(id_range);
    const SectorIndex found = world.find(SectorId{id});
    if (found == SectorIndex::none) {
        throw ScriptFault(fmt::format("the map has no sector {}", id));
    }
    return found;
}

Viewpoint LuaValue::pose(Heights heights) const {
    ScriptHost& host = ScriptHost::of(lua_);
    const World& world = host.play().world;
    if (is_handle(HandleType::actor)) {
        if (actor() == nullptr) {
            reject("is an actor that has been removed; test its `exists` first");
        }
        return pose_of(host.play(), *actor());
    }
    expect(LUA_TTABLE, "a pose, such as an actor's pos or a marker");
    const int top = lua_gettop(lua_);
    const LuaValue x = (*this)["x"];
    if (!x.exists()) {
        reject("must be a place: an actor, a pose, or a table such as { x = 200, y = 300 }");
    }
    const Vec2 at{x.number(), (*this)["y"].number()};
    const LuaValue named = (*this)["sector"];
    host.charge(named.exists() ? 20 : std::ssize(world.sides()));
    const std::vector<SectorIndex> homes =
        named.exists() ? std::vector<SectorIndex>{} : sectors_at(world, at);
    if (!named.exists() && (homes.empty() || (homes.size() > 1 && contains(world, homes[0], at) &&
                                              contains(world, homes[1], at)))) {
        reject(fmt::format("is at ({}, {}), {}", at.x, at.y,
                           homes.empty() ? "which is outside every sector"
                                         : "where sectors overlap; give it a sector"));
    }
    const SectorIndex home = named.exists() ? named.sector() : homes.front();
    if (!nudged_inside(world, home, at, {1, 0})) {
        reject(fmt::format(
            "is at ({}, {}), which is outside sector {}; to move a pose, add a vector to it", at.x,
            at.y, number_of(world.sector(home).id)));
    }
    const LuaValue height = (*this)["z"];
    const std::optional<double> given =
        height.exists() ? std::optional(height.number({-1e7, 1e7})) : std::nullopt;
    const SectorIndex storey = storey_at(world, home, at, given);
    const Clearance room = clearance_at(world, storey, at);
    double z = given.value_or(room.floor);
    if (heights == Heights::within_room && !flat_passed(world, storey, with_z(at, z))) {
        z = std::max(world.sector(storey).ceiling.is_sky ? z : std::min(z, room.ceiling),
                     room.floor);
    }
    const Viewpoint pose{{storey, with_z(at, z)},
                         (*this)["yaw"].number_or(0, {-1e12, 1e12}),
                         std::clamp((*this)["pitch"].number_or(0), -90.0, 90.0),
                         (*this)["size"].number_or(1, {0x1p-16, 0x1p16})};
    lua_settop(lua_, top);
    return pose;
}

Viewpoint LuaValue::eye() const {
    const Actor* const own = is_handle(HandleType::actor) ? actor() : nullptr;
    return own != nullptr ? eye_of(ScriptHost::of(lua_).play(), *own) : pose();
}

int LuaValue::handle(HandleType handle) const {
    if (!is_handle(handle)) {
        const std::string type = lowercase(handle_type_names[slot(handle)]);
        reject(name_ == "self"
                   ? fmt::format("must be the {0}; call it with a colon, as in {0}:name()", type)
                   : fmt::format("must be {} {}, not {}", handle == HandleType::actor ? "an" : "a",
                                 type, luaL_typename(lua_, index_)));
    }
    return header_of(lua_, index_).id;
}

Actor* LuaValue::actor() const {
    return exists() ? ScriptHost::of(lua_).play().actors.find(ActorId{handle(HandleType::actor)})
                    : nullptr;
}

ActorId LuaValue::actor_id() const {
    const Actor* const found = actor();
    return found != nullptr ? found->id : ActorId::none;
}

Data LuaValue::data() const {
    return data_at(*this, lua_, 0);
}

int push_flag(lua_State* lua, bool flag) {
    lua_pushboolean(lua, flag ? 1 : 0);
    return 1;
}

int push_number(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

int push_tidy(lua_State* lua, double number) {
    const Data tidy = tidy_number(number);
    tidy.type == Data::Type::integer ? lua_pushinteger(lua, tidy.integer)
                                     : lua_pushnumber(lua, number);
    return 1;
}

int push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
    return 1;
}

int push_name(lua_State* lua, std::string_view name) {
    name.empty() ? lua_pushnil(lua) : static_cast<void>(push_text(lua, name));
    return 1;
}

int push_vector(lua_State* lua, Vec3 vector) {
    push_coordinates(lua, vector, 3, ScriptHost::of(lua).vec_metatable);
    return 1;
}

int push_pose(lua_State* lua, const Viewpoint& pose) {
    const ScriptHost& host = ScriptHost::of(lua);
    push_coordinates(lua, pose.eye.position, 7, host.pose_metatable);
    lua_pushinteger(lua, number_of(host.play().world.sector(pose.eye.sector).id));
    lua_setfield(lua, -2, "sector");
    set_number(lua, "yaw", pose.yaw);
    set_number(lua, "pitch", pose.pitch);
    set_number(lua, "size", pose.size);
    return 1;
}

int push_impact(lua_State* lua, const Impact& impact) {
    const ScriptHost& host = ScriptHost::of(lua);
    push_pose(lua, impact.end);
    set_number(lua, "distance", impact.distance);
    lua_pushinteger(lua, impact.portals);
    lua_setfield(lua, -2, "portals");
    if (const std::optional<Hit>& hit = impact.hit) {
        push_text(lua, surface_of(host.play().world, *hit));
        lua_setfield(lua, -2, "surface");
        push_vector(lua, hit->normal);
        lua_setfield(lua, -2, "normal");
        const Actor* const actor = actor_of(host.play(), hit->object);
        host.push_actor(actor != nullptr ? actor->id : ActorId::none);
        lua_setfield(lua, -2, "actor");
    }
    return 1;
}

int push_bearing(lua_State* lua, const Bearing& bearing, double size) {
    const Vec3 offset = bearing.offset;
    push_coordinates(lua, offset, 9, ScriptHost::of(lua).vec_metatable);
    set_number(lua, "distance", length(offset) / size);
    set_number(lua, "yaw", wrap_degrees(angle_of(offset.xy())));
    set_number(lua, "pitch", angle_of({length(offset.xy()), offset.z}));
    set_number(lua, "turn", angle_of(bearing.transform.x_axis));
    set_number(lua, "scale", bearing.transform.scale);
    return 1;
}

int push_data(lua_State* lua, const Data& data) {
    const ScriptHost& host = ScriptHost::of(lua);
    luaL_checkstack(lua, 8, nullptr);
    switch (data.type) {
    case Data::Type::nil:
        lua_pushnil(lua);
        return 1;
    case Data::Type::flag:
        return push_flag(lua, data.is_true());
    case Data::Type::integer:
        lua_pushinteger(lua, data.integer);
        return 1;
    case Data::Type::number:
        return push_number(lua, data.number);
    case Data::Type::text:
        return push_text(lua, data.text);
    case Data::Type::thing:
        host.push_actor(static_cast<ActorId>(data.integer - 1));
        return 1;
    case Data::Type::list:
    case Data::Type::table:
        break;
    }
    for (std::size_t type = slot(HandleType::sector);
         type < handle_type_names.size() && data.items.size() == 2; ++type) {
        if (data["handle"].text == handle_type_names[type]) {
            host.push_handle(static_cast<HandleType>(type), static_cast<int>(data["id"].integer));
            return 1;
        }
    }
    lua_newtable(lua);
    for (std::size_t i = 0; i < data.items.size(); ++i) {
        i < data.names.size() ? static_cast<void>(push_text(lua, data.names[i]))
                              : lua_pushinteger(lua, static_cast<lua_Integer>(i) + 1);
        push_data(lua, data.items[i]);
        lua_rawset(lua, -3);
    }
    if (data["x"].is_number() && data["y"].is_number()) {
        host.push(data["sector"].is_nil() ? host.vec_metatable : host.pose_metatable);
        lua_setmetatable(lua, -2);
    }
    return 1;
}

int push_actors(lua_State* lua, std::span<Actor* const> actors) {
    lua_createtable(lua, count_of(actors), 0);
    for (int i = 0; i < count_of(actors); ++i) {
        ScriptHost::of(lua).push_actor(actors[slot(i)]->id);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

} // namespace lintel
