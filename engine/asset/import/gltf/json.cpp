// Wraps nlohmann's parser, which no other file includes.
#include "asset/import/gltf/json.hpp"

#include "asset/import/model_import.hpp"

#include <nlohmann/json.hpp>

namespace lintel {
namespace {

constexpr std::ptrdiff_t max_json_values = 16'000'000;

// The parser refuses what is not UTF-8, but some exporters write names in a local encoding. So each
// non-ASCII byte is escaped as a private-use character: these two bytes, and two for its bits.
constexpr std::string_view byte_prefix = "\xf4\x8f";

std::string with_bytes_hidden(std::string_view text) {
    std::string hidden;
    hidden.reserve(text.size());
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x80) {
            hidden += c;
        } else {
            hidden += byte_prefix;
            hidden += static_cast<char>(0xb0U | byte >> 6U);
            hidden += static_cast<char>(0x80U | (byte & 0x3fU));
        }
    }
    return hidden;
}

std::string with_bytes_shown(std::string_view text) {
    std::string shown;
    for (std::size_t at = text.find(byte_prefix);
         at != std::string_view::npos && at + 4 <= text.size(); at = text.find(byte_prefix)) {
        const auto bits = [&](std::size_t i) { return static_cast<unsigned char>(text[at + i]); };
        shown += text.substr(0, at);
        shown += static_cast<char>((bits(2) & 3U) << 6U | (bits(3) & 0x3fU));
        text.remove_prefix(at + 4);
    }
    return shown += text;
}

} // namespace

Json Json::parse(std::string_view text) {
    if (std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; }) >
        max_json_values) {
        throw ImportError(fmt::format("its JSON is past the limit of {} values", max_json_values));
    }
    const std::string hidden = with_bytes_hidden(text);
    try {
        return {std::make_shared<nlohmann::json>(nlohmann::json::parse(hidden)), ""};
    } catch (const nlohmann::json::exception& error) {
        // The message starts with the library's error code, and may end by quoting a whole buffer.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find("] ") + 2);
        throw ImportError(
            fmt::format("it is not JSON: {}", cause.substr(0, cause.find("; last read"))));
    }
}

void Json::fail(std::string_view cause) const {
    throw ImportError(fmt::format("{} {}", place_.empty() ? "it" : place_, cause));
}

Json Json::child(const nlohmann::json* value, std::string place) const {
    return {value == nullptr || value->is_null()
                ? nullptr
                : std::shared_ptr<const nlohmann::json>(value_, value),
            std::move(place)};
}

Json Json::operator[](const std::string& key) const {
    const nlohmann::json* member = nullptr;
    if (value_ && !value_->is_object() && !value_->empty()) {
        fail("must be an object");
    }
    if (value_ && value_->contains(key)) {
        member = &value_->at(key);
    }
    return child(member, place_.empty() ? key : place_ + "." + key);
}

std::vector<std::string> Json::keys() const {
    std::vector<std::string> names;
    if (value_ && value_->is_object()) {
        for (const auto& member : value_->items()) {
            names.push_back(member.key());
        }
    }
    return names;
}

std::size_t Json::size() const {
    if (value_ && !value_->is_array()) {
        fail("must be a list");
    }
    return value_ ? value_->size() : 0;
}

Json Json::item(std::size_t index) const {
    return child(index < size() ? &value_->at(index) : nullptr,
                 fmt::format("{}[{}]", place_, index));
}

std::vector<Json> Json::items() const {
    std::vector<Json> all;
    all.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) {
        all.push_back(item(i));
    }
    return all;
}

Json Json::item_of(const Json& list) const {
    if (whole() >= list.size()) {
        fail(fmt::format("is {}, but there is no {}[{}]", whole(), list.place_, whole()));
    }
    return list.item(whole());
}

std::size_t Json::whole() const {
    const double value = number(-1);
    if (!(value >= 0 && value < 0x1p32 && value == std::floor(value))) {
        fail(value_ ? "must be a whole number, from 0 to 4294967295" : "is missing");
    }
    return static_cast<std::size_t>(value);
}

double Json::number(double otherwise) const {
    if (value_ && !value_->is_number()) {
        fail("must be a number");
    }
    return value_ ? value_->get<double>() : otherwise;
}

bool Json::is_true() const {
    return value_ && value_->is_boolean() && value_->get<bool>();
}

std::string Json::text() const {
    return value_ && value_->is_string() ? with_bytes_shown(value_->get_ref<const std::string&>())
                                         : "";
}

void Json::read_numbers(std::span<double> numbers) const {
    // glTF's numbers are floats.
    for (std::size_t i = 0; i < numbers.size() && size() == numbers.size(); ++i) {
        numbers[i] = static_cast<float>(std::clamp(item(i).number(numbers[i]), -1e30, 1e30));
    }
    if (size() != 0 && size() != numbers.size()) {
        fail(fmt::format("must have {} numbers", numbers.size()));
    }
}

} // namespace lintel
