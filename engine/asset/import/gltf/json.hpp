// Typed access to a JSON document. Errors name the path of the offending value.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace lintel {

/// A JSON value, which may be absent. Errors are thrown as ImportError.
class Json {
public:
    static Json parse(std::string_view text);

    explicit operator bool() const { return value_ != nullptr; }

    /// The value's path, such as "meshes[2].primitives[0]".
    [[nodiscard]] const std::string& place() const { return place_; }
    [[noreturn]] void fail(std::string_view cause) const;

    // An absent value has no members and no items.
    Json operator[](const std::string& key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Json item(std::size_t index) const;
    [[nodiscard]] std::vector<Json> items() const;

    /// The item of `list` that this value is the index of.
    [[nodiscard]] Json item_of(const Json& list) const;

    [[nodiscard]] Json extension(const std::string& name) const {
        return (*this)["extensions"][name];
    }

    /// The value as an unsigned integer. Throws if it is absent.
    [[nodiscard]] std::size_t whole() const;

    [[nodiscard]] std::size_t whole(std::size_t otherwise) const {
        return *this ? whole() : otherwise;
    }
    [[nodiscard]] double number(double otherwise) const;
    [[nodiscard]] bool is_true() const;

    /// Empty unless it is a string.
    [[nodiscard]] std::string text() const;

    template <std::size_t count>
    [[nodiscard]] std::array<double, count> numbers(std::array<double, count> otherwise) const {
        read_numbers(otherwise);
        return otherwise;
    }

private:
    Json(std::shared_ptr<const nlohmann::json> value, std::string place)
        : value_(std::move(value)), place_(std::move(place)) {}

    [[nodiscard]] Json child(const nlohmann::json* value, std::string place) const;
    void read_numbers(std::span<double> numbers) const;

    std::shared_ptr<const nlohmann::json> value_; ///< Keeps the whole document alive.
    std::string place_;
};

} // namespace lintel
