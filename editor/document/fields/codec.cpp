// Formats values for the inspector, and parses what is typed into it.
#include "document/fields/codec.hpp"

#include "asset/builtin.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace lintel::edit {
namespace {

double number_in(std::string_view text) {
    const std::string word = trimmed(std::string(text.substr(text.starts_with('+') ? 1 : 0)));
    const std::optional<double> number = parse_number(word);
    if (!number) {
        throw Refusal(fmt::format("{} is not a number.", quote(word)));
    }
    return *number;
}

std::vector<std::string> split(const std::string& text, std::string_view separators) {
    std::vector<std::string> words;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (std::string word = trimmed(text.substr(start, end - start)); !word.empty()) {
            words.push_back(std::move(word));
        }
        start = end + 1;
    }
    return words;
}

template <class Item>
std::string joined(const std::vector<Item>& items, std::string_view separator) {
    std::string text;
    for (const Item& item : items) {
        text.append(text.empty() ? "" : separator).append(to_text(item));
    }
    return text;
}

} // namespace

std::string trimmed(const std::string& text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string::npos
               ? ""
               : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

bool is_relative(const std::string& text) {
    const std::string word = trimmed(text);
    return word.starts_with("++") || word.starts_with("--") || word.starts_with('*');
}

void require_number_for(const std::string& text, bool has_number) {
    if (is_relative(text) && !has_number) {
        throw Refusal(fmt::format("There is no number here for {} to change. Type one first.",
                                  quote(trimmed(text))));
    }
}

std::string to_text(double value) {
    return fmt::format("{}", value == 0 ? 0 : value);
}

std::string to_text(int value) {
    return std::to_string(value);
}

std::string to_text(bool value) {
    return value ? "true" : "false";
}

std::string to_text(Pixel value) {
    return format_color(value);
}

std::string to_text(const std::string& value) {
    return value;
}

std::string to_text(const Loop& loop) {
    return joined(loop, ", ");
}

std::string to_text(const std::vector<Loop>& loops) {
    return joined(loops, "; ");
}

std::string to_text(const std::vector<Wall>& walls) {
    std::vector<Loop> pairs;
    pairs.reserve(walls.size());
    for (const Wall wall : walls) {
        pairs.push_back({wall.from, wall.to});
    }
    return to_text(pairs);
}

void read_text(const std::string& text, double& value, Range range) {
    const std::string word = trimmed(text);
    if (word.starts_with("++") || word.starts_with("--")) {
        const double change = (word[0] == '+' ? 1 : -1) * number_in(word.substr(2));
        value = std::clamp(tidy(value + change), range.low, range.high);
    } else {
        value = word.starts_with('*') ? tidy(value * number_in(word.substr(1))) : number_in(word);
    }
    if (!(value >= range.low && value <= range.high)) {
        throw Refusal(
            fmt::format("It must be from {} to {}, not {}.", range.low, range.high, value));
    }
}

void read_text(const std::string& text, int& value, Range range) {
    double number = value;
    read_text(text, number, range);
    if (number != std::floor(number) && !trimmed(text).starts_with('*')) {
        throw Refusal(fmt::format("It must be a whole number, not {}.", number));
    }
    value = static_cast<int>(std::lround(number));
}

void read_text(const std::string& text, bool& value, Range /*range*/) {
    value = text == "true";
}

void read_text(const std::string& text, Pixel& value, Range /*range*/) {
    const std::optional<Pixel> color = parse_color(trimmed(text));
    if (!color) {
        throw Refusal(fmt::format("A colour is written as #rrggbb, not {}.", quote(text)));
    }
    value = *color;
}

void read_text(const std::string& text, std::string& value, Range /*range*/) {
    value = text;
}

void read_text(const std::string& text, Loop& loop, Range /*range*/) {
    loop.clear();
    for (const std::string& word : split(text, ", []")) {
        read_text(word, loop.emplace_back(), id_range);
    }
}

void read_text(const std::string& text, std::vector<Loop>& loops, Range range) {
    loops.clear();
    for (const std::string& part : split(text, ";")) {
        read_text(part, loops.emplace_back(), range);
    }
}

void read_text(const std::string& text, std::vector<Wall>& walls, Range range) {
    std::vector<Loop> pairs;
    read_text(text, pairs, range);
    walls.clear();
    for (const Loop& pair : pairs) {
        if (pair.size() != 2) {
            throw Refusal("Walls are pairs of vertex ids, as in: 5, 6; 7, 8");
        }
        walls.push_back({pair[0], pair[1]});
    }
}

std::string to_text(const std::vector<std::string>& names) {
    return joined(names, ", ");
}

void read_text(const std::string& text, std::vector<std::string>& names, Range /*range*/) {
    names = split(lowercase(text), ",");
}

std::string to_text(const Goal& goal) {
    return goal.number ? to_text(*goal.number)
                       : std::string(goal_reference_names[slot(goal.reference)]);
}

void read_text(const std::string& text, Goal& goal, Range range) {
    const std::string word = lowercase(trimmed(text));
    const auto name = std::ranges::find(goal_reference_names, word);
    if (word.empty() || name != goal_reference_names.end()) {
        goal = {word.empty() ? GoalReference::start
                             : static_cast<GoalReference>(name - goal_reference_names.begin())};
    } else if (word[0] >= 'a' && word[0] <= 'z') {
        throw Refusal(fmt::format("It must be a number, or one of {}.",
                                  fmt::join(goal_reference_names, ", ")));
    } else {
        goal.reference = GoalReference::start;
        read_text(text, goal.number, range);
    }
}

std::string read_material(const Map& map, const std::string& text, MaterialUse use) {
    std::string name = lowercase(trimmed(text));
    std::vector<std::string_view> known = builtin_names();
    if (use != MaterialUse::base) {
        for (const auto& entry : map.materials) {
            known.emplace_back(entry.first);
        }
    }
    if (use != MaterialUse::base && use != MaterialUse::sky && use != MaterialUse::picture) {
        known.push_back(sky_material);
    }
    if (use == MaterialUse::wall || use == MaterialUse::override) {
        known.push_back(no_material);
    }
    if (std::ranges::count(known, name) == 0 && !parse_color(name) &&
        !(name.empty() && (use == MaterialUse::override || use == MaterialUse::picture))) {
        throw Refusal(fmt::format("There is no material {} that can be used there{}", quote(name),
                                  suggestion(name, known)));
    }
    return name;
}

} // namespace lintel::edit
