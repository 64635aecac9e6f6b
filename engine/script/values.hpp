// Reads a script's values as the engine's types, with a clear error for each that will not do, and
// pushes the engine's values.
#pragma once

#include "script/host.hpp"

namespace lintel {

constexpr Range any_finite{-1e300, 1e300};
constexpr Range script_lengths{0, 2 * max_coordinate};

/// A value on Lua's stack, and what an error calls it. Each accessor throws a ScriptFault if the
/// value is of another type, or out of range.
class LuaValue {
public:
    LuaValue(lua_State* lua, int index, std::string_view name)
        : lua_(lua), index_(index), name_(name) {}

    [[nodiscard]] int index() const { return index_; }
    [[nodiscard]] int type() const { return lua_type(lua_, index_); }
    [[nodiscard]] bool exists() const { return type() > LUA_TNIL; }
    [[nodiscard]] bool is_text() const { return type() == LUA_TSTRING; }
    [[nodiscard]] bool is_handle(HandleType handle) const {
        return type() == LUA_TTABLE && header_of(lua_, index_).type == handle;
    }

    /// These push the item. That of nil is nil, so that a table of options may be left out.
    LuaValue operator[](const char* key) const;
    [[nodiscard]] LuaValue item(int position) const;
    [[nodiscard]] int count() const;

    /// For a table of options, or nil. It rejects any other key.
    void allow_only(std::initializer_list<std::string_view> keys) const;

    /// In the order of `pairs`. It does nothing for nil.
    void for_each_entry(FunctionRef<void(const LuaValue& key, const LuaValue& value)> visit) const;

    [[nodiscard]] double number(Range range = coordinate_range) const;
    [[nodiscard]] double number_or(double otherwise, Range range = coordinate_range) const {
        return exists() ? number(range) : otherwise;
    }
    [[nodiscard]] int integer(Range range) const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] bool flag_or(bool otherwise) const { return exists() ? flag() : otherwise; }
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string text_or(std::string otherwise) const {
        return exists() ? text() : std::move(otherwise);
    }

    /// In lower case, as a map's names are. Empty for nil.
    [[nodiscard]] std::string name() const;

    /// Any value, as `tostring` gives it. It is for the screen, so its length is limited.
    [[nodiscard]] std::string shown() const;

    template <class Enum>
    [[nodiscard]] Enum choice(std::span<const std::string_view> names, Enum otherwise) const {
        return exists() ? static_cast<Enum>(position_among(names)) : otherwise;
    }

    /// "#rrggbb".
    [[nodiscard]] Pixel color_or(Pixel otherwise) const;

    /// With x, y and perhaps z, or as a list.
    [[nodiscard]] Vec3 vector(Range range = {-1e12, 1e12}) const;

    enum class Heights { within_room, as_given };

    /// A table with a sector, x and y, and perhaps more; or an actor, for its feet.
    [[nodiscard]] Viewpoint pose(Heights heights = Heights::within_room) const;

    /// The same, but for an actor it is its eye.
    [[nodiscard]] Viewpoint eye() const;

    [[nodiscard]] int handle(HandleType handle) const;

    /// Null for nil, and for one that has been removed.
    [[nodiscard]] Actor* actor() const;
    [[nodiscard]] ActorId actor_id() const;

    [[nodiscard]] SectorIndex sector() const;

    [[nodiscard]] Data data() const;

    [[noreturn]] void reject(std::string_view complaint) const;

    /// Rejects a name that is not among those known, with a suggestion or else the advice.
    [[noreturn]] void reject_unknown(std::string_view what, std::span<const std::string_view> known,
                                     std::string_view advice = {}) const;

private:
    void expect(int wanted, std::string_view description) const;
    [[nodiscard]] std::size_t position_among(std::span<const std::string_view> names) const;

    lua_State* lua_;
    int index_;
    std::string_view name_;
};

/// The keys of a map with names for keys.
template <class Named>
std::vector<std::string_view> names_in(const Named& named) {
    std::vector<std::string_view> names;
    for (const auto& entry : named) {
        if (!entry.first.starts_with('#')) {
            names.emplace_back(entry.first);
        }
    }
    return names;
}

// Each of these gives 1, the count of values that it has pushed.
int push_flag(lua_State* lua, bool flag);
int push_number(lua_State* lua, double number);

/// As an integer if it is whole, so that it prints without a point.
int push_tidy(lua_State* lua, double number);
int push_text(lua_State* lua, std::string_view text);

/// Nil if it is empty.
int push_name(lua_State* lua, std::string_view name);
int push_vector(lua_State* lua, Vec3 vector);
int push_pose(lua_State* lua, const Viewpoint& pose);
int push_impact(lua_State* lua, const Impact& impact);

/// `size` is the viewer's.
int push_bearing(lua_State* lua, const Bearing& bearing, double size);
int push_data(lua_State* lua, const Data& data);
int push_actors(lua_State* lua, std::span<Actor* const> actors);

} // namespace lintel
