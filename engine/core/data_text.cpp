// JSON and inline TOML differ only in their keys, and in what they do with nil.
#include "core/data_text.hpp"

#include "core/text.hpp"
#include "core/utf8.hpp"

#include <fmt/format.h>

#include <cmath>

namespace lintel {
namespace {

enum class Notation { json, toml };

std::string written(const Data& data, Notation notation);

std::string items_of(const Data& data, Notation notation) {
    std::string text;
    for (std::size_t i = 0; i < data.items.size(); ++i) {
        if (notation == Notation::toml && data.items[i].is_nil()) {
            continue;
        }
        text += text.empty() ? "" : ", ";
        if (data.type == Data::Type::table) {
            const std::string name = as_utf8(data.names[i]);
            text += notation == Notation::json ? quote(name) + ": " : toml_key(name) + " = ";
        }
        text += written(data.items[i], notation);
    }
    return text;
}

std::string written(const Data& data, Notation notation) {
    const bool is_json = notation == Notation::json;
    switch (data.type) {
    case Data::Type::flag:
        return data.is_true() ? "true" : "false";
    case Data::Type::integer:
        return std::to_string(data.integer);
    case Data::Type::thing:
        return std::to_string(data.integer - 1);
    case Data::Type::number:
        // Adding 0 drops a "-0".
        return is_json && !std::isfinite(data.number) ? "null"
                                                      : fmt::format("{}", data.number + 0.0);
    case Data::Type::text:
        return quote(as_utf8(data.text));
    case Data::Type::list:
        return "[" + items_of(data, notation) + "]";
    case Data::Type::table:
        return (is_json ? "{" : "{ ") + items_of(data, notation) + (is_json ? "}" : " }");
    case Data::Type::nil:
        break;
    }
    return "null";
}

} // namespace

Data tidy_number(double number) {
    const bool is_whole = number == std::floor(number) && std::abs(number) < 0x1p53;
    return is_whole ? Data(static_cast<std::int64_t>(number)) : Data(number);
}

std::string json_of(const Data& data) {
    return written(data, Notation::json);
}

std::string toml_of(const Data& data) {
    return written(data, Notation::toml);
}

std::string toml_key(const std::string& name) {
    const bool is_bare =
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    return is_bare && !name.empty() ? name : quote(name);
}

} // namespace lintel
