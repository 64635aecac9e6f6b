// Plain values, as scripts have them: what game modules pass to the game API, and get back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lintel {

/// An actor. It means nothing once the level has started again.
enum class ThingHandle : int { none = 0 };

/// Nothing, a flag, a number, text, an actor, a list, or a table with names for its items.
struct Data {
    enum class Type : std::uint8_t { nil, flag, integer, number, text, thing, list, table };

    Data() = default;
    Data(bool flag) : type(Type::flag), integer(flag ? 1 : 0) {}
    Data(int whole) : Data(std::int64_t{whole}) {}
    Data(std::int64_t whole)
        : type(Type::integer), integer(whole), number(static_cast<double>(whole)) {}
    Data(double real) : type(Type::number), number(real) {}
    Data(const char* letters) : Data(std::string(letters)) {}
    Data(std::string letters) : type(Type::text), text(std::move(letters)) {}
    Data(ThingHandle handle) : type(Type::thing), integer(static_cast<int>(handle)) {}

    static Data list(std::vector<Data> values = {}) {
        Data made;
        made.type = Type::list;
        made.items = std::move(values);
        return made;
    }

    static Data table(std::initializer_list<std::pair<std::string_view, Data>> fields = {});

    /// Adds an item to a table, which must not have that name yet.
    Data& add(std::string_view name, Data value) {
        names.emplace_back(name);
        return items.emplace_back(std::move(value));
    }

    /// A table's item; nil if it has none of that name.
    [[nodiscard]] const Data& operator[](std::string_view name) const {
        static const Data none;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (names[i] == name) {
                return items[i];
            }
        }
        return none;
    }

    [[nodiscard]] bool is_nil() const { return type == Type::nil; }
    [[nodiscard]] bool is_number() const { return type == Type::integer || type == Type::number; }

    /// As in Lua: all but nil and false.
    [[nodiscard]] bool is_true() const { return !is_nil() && (type != Type::flag || integer != 0); }

    [[nodiscard]] ThingHandle thing() const {
        return type == Type::thing ? static_cast<ThingHandle>(integer) : ThingHandle::none;
    }

    friend bool operator==(const Data&, const Data&) = default;

    Type type = Type::nil;
    std::int64_t integer = 0;
    double number = 0; ///< An integer has this too.
    std::string text;
    std::vector<Data> items;
    std::vector<std::string> names; ///< Of a table's items.
};

inline Data Data::table(std::initializer_list<std::pair<std::string_view, Data>> fields) {
    Data made;
    made.type = Type::table;
    for (const auto& [name, value] : fields) {
        made.add(name, value);
    }
    return made;
}

} // namespace lintel
