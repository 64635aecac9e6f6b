// Writing Lintel's TOML files. fmt prints the shortest digits that read back exactly.
#pragma once

#include "core/ids.hpp"
#include "core/text.hpp"
#include "core/vec.hpp"

#include <fmt/format.h>

#include <optional>
#include <vector>

namespace lintel {

inline std::string toml(bool flag) {
    return flag ? "true" : "false";
}

inline std::string toml(double number) {
    return fmt::format("{}", number == 0 ? 0 : number); // Never "-0".
}

inline std::string toml(int number) {
    return std::to_string(number);
}

template <class Id>
    requires std::is_enum_v<Id>
std::string toml(Id id) {
    return toml(number_of(id));
}

inline std::string toml(const std::string& text) {
    return quote(text);
}

inline std::string toml(Vec2 v) {
    return fmt::format("[{}, {}]", toml(v.x), toml(v.y));
}

template <class Item>
std::string toml(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) {
        text.append(text.empty() ? "" : ", ");
        text.append(toml(item));
    }
    return fmt::format("[{}]", text);
}

/// The keys of one table, in the order given. A value is anything that toml() takes.
class Table {
public:
    template <class T>
    void set(std::string_view key, const T& value) {
        entries_.push_back(fmt::format("{} = {}", key, toml(value)));
    }

    template <class T>
    void set(std::string_view key, const std::optional<T>& value) {
        if (value) {
            set(key, *value);
        }
    }

    /// For a value that is TOML already.
    void set_written(std::string_view key, const std::optional<std::string>& value) {
        if (value) {
            entries_.push_back(fmt::format("{} = {}", key, *value));
        }
    }

    template <class T>
    void set_unless(std::string_view key, const T& value,
                    const std::type_identity_t<T>& default_value) {
        if (value != default_value) {
            set(key, value);
        }
    }

    /// Writes an enumerator by its name in `names`, unless it is `default_value`.
    template <class Enum>
    void choose(std::string_view key, Enum value, std::span<const std::string_view> names,
                std::optional<std::type_identity_t<Enum>> default_value = Enum{}) {
        if (value != default_value) {
            set(key, std::string(names[slot(value)]));
        }
    }

    [[nodiscard]] std::string in_line() const { return fmt::format("{{ {} }}", joined(", ")); }
    [[nodiscard]] std::string as_lines() const { return joined("\n") + "\n"; }
    [[nodiscard]] std::string under(std::string_view header) const {
        return fmt::format("\n{}\n{}", header, as_lines());
    }

private:
    [[nodiscard]] std::string joined(std::string_view separator) const {
        std::string text;
        for (const std::string& entry : entries_) {
            text.append(text.empty() ? "" : separator).append(entry);
        }
        return text;
    }

    std::vector<std::string> entries_;
};

inline std::string toml(const Table& table) {
    return table.in_line();
}

} // namespace lintel
