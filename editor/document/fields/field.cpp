// Names a change to a field, for the history.
#include "document/fields/field.hpp"

#include "core/text.hpp"

namespace lintel::edit {

std::string Field::title() const {
    std::string words = lowercase(label);
    std::string owner = key.substr(0, key.rfind('.') == std::string::npos ? 0 : key.rfind('.'));
    while (!owner.empty()) {
        const std::size_t dot = owner.rfind('.');
        std::string last = owner.substr(dot + 1);
        std::ranges::replace(last, '_', ' ');
        if (!parse_number(last) && last.size() > 2 && last != "fields") {
            return words.find(last) == std::string::npos ? last + " " + words : words;
        }
        owner.resize(dot == std::string::npos ? 0 : dot);
    }
    return words;
}

std::string Field::name_of_change(std::size_t cell, const std::string& text) const {
    constexpr std::array axes{" x", " y"};
    const std::string what = title() + (cells.size() == axes.size() ? axes.at(cell) : "");
    if (kind == FieldKind::flag) {
        return fmt::format("Turn {} {}", text == "true" ? "on" : "off", what);
    }
    if (text.starts_with("++") || text.starts_with("--")) {
        return fmt::format("{} {} by {}", text[0] == '+' ? "Increase" : "Decrease", what,
                           text.substr(2));
    }
    if (text.starts_with('*')) {
        return fmt::format("Multiply {} by {}", what, text.substr(1));
    }
    if (label == "Add") {
        return fmt::format("Add {}", text);
    }
    return text.empty() ? "Clear " + what : fmt::format("Set {} to {}", what, text);
}

} // namespace lintel::edit
