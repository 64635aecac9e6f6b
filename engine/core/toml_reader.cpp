// The only file that includes toml++.
#include "core/toml_reader.hpp"

#include "core/text.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <limits>

namespace lintel {
namespace {

const toml::node& as_node(const void* node) {
    return *static_cast<const toml::node*>(node);
}

const toml::table& as_table(const void* table) {
    return *static_cast<const toml::table*>(table);
}

int line_of(const toml::source_region& source) {
    return static_cast<int>(source.begin.line);
}

/// The position of the last character of the string or comment that starts at `start`.
std::size_t end_of_quoted(std::string_view text, std::size_t start) {
    const char mark = text[start];
    if (mark == '#') {
        return std::min(text.find('\n', start), text.size()) - 1;
    }
    const std::string triple(3, mark);
    const std::size_t marks = text.substr(start).starts_with(triple) ? 3 : 1;
    std::size_t at = start + marks;
    while (at < text.size() && text.compare(at, marks, triple, 0, marks) != 0) {
        at += mark == '"' && text[at] == '\\' ? 2U : 1U;
    }
    // A long string may end with quotes of its own, just before the closing three.
    return marks == 1 ? at : std::min(text.find_first_not_of(mark, at), text.size()) - 1;
}

/// toml++ recurses once for each part of a dotted key, and has no limit of its own.
bool check_key_lengths(std::string_view text, const Report& report) {
    constexpr int max_key_parts = 16;
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'' || c == '#') {
            at = end_of_quoted(text, at);
        } else if (c == ',' || c == '=' || c == '\n') {
            dots = 0;
        } else if (c == '.' && ++dots == max_key_parts) {
            const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
            report.error(static_cast<int>(line), "a key has more than {} dotted parts",
                         max_key_parts);
            return false;
        }
    }
    return true;
}

} // namespace

bool Value::is_text() const {
    return exists() && as_node(node_).is_string();
}

bool Value::is_number() const {
    return exists() && as_node(node_).is_number();
}

bool Value::is_list() const {
    return exists() && as_node(node_).is_array();
}

int Value::line() const {
    return exists() ? line_of(as_node(node_).source()) : owner_->line();
}

void Value::reject(std::string_view complaint) const {
    owner_->report_->error(line(), "{}{} {}", owner_->prefix(), quote(key_), complaint);
}

std::optional<double> Value::number(Range range) const {
    if (!exists()) {
        return std::nullopt;
    }
    const toml::node& node = as_node(node_);
    if (!node.is_number()) {
        reject(is_text() ? "must be a number, written without quotes" : "must be a number");
        return std::nullopt;
    }
    const double value = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                           : node.as_floating_point()->get();
    if (!std::isfinite(value)) {
        reject(fmt::format("must be a finite number, not {}", value));
        return std::nullopt;
    }
    if (value < range.low || value > range.high) {
        reject(fmt::format("must be from {} to {}, not {}", range.low, range.high, value));
        return std::nullopt;
    }
    return value;
}

std::optional<int> Value::integer(Range range) const {
    const std::optional<double> value = number(range);
    if (value && *value != std::floor(*value)) {
        reject(fmt::format("must be a whole number, not {}", *value));
        return std::nullopt;
    }
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::optional<bool> Value::flag() const {
    if (exists() && !as_node(node_).is_boolean()) {
        reject("must be true or false, written without quotes");
    }
    return exists() ? as_node(node_).value_exact<bool>() : std::nullopt;
}

std::optional<std::string> Value::text() const {
    if (exists() && !is_text()) {
        reject("must be text in quotes");
    }
    return exists() ? as_node(node_).value_exact<std::string>() : std::nullopt;
}

std::optional<Vec2> Value::pair(Range range) const {
    if (!exists()) {
        return std::nullopt;
    }
    if (!is_list() || as_node(node_).as_array()->size() != 2) {
        reject("must be two numbers, as in [64, 128]");
        return std::nullopt;
    }
    const std::vector<Value> parts = list();
    const std::optional<double> x = parts[0].number(range);
    const std::optional<double> y = parts[1].number(range);
    return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

std::vector<Value> Value::list() const {
    std::vector<Value> items;
    if (is_list()) {
        for (const toml::node& item : *as_node(node_).as_array()) {
            items.push_back({&item, *owner_, key_});
        }
    } else if (exists()) {
        reject("must be a list in square brackets");
    }
    return items;
}

std::optional<int> Value::position_among(std::span<const std::string_view> names) const {
    const std::optional<std::string> name = text();
    if (!name) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(names, lowercase(*name));
    if (found != names.end()) {
        return static_cast<int>(found - names.begin());
    }
    std::string choices;
    for (const std::string_view known : names) {
        choices += (choices.empty() ? "" : ", ") + quote(known);
    }
    reject(fmt::format("must be one of {}, not {}", choices, quote(*name)));
    return std::nullopt;
}

void Value::table(TableVisitor read) const {
    if (!exists()) {
        return;
    }
    if (!as_node(node_).is_table()) {
        reject("must be a table, as in { key = value }");
        return;
    }
    TableReader reader(as_node(node_).as_table(), owner_->prefix().append(key_), *owner_->report_);
    read(reader);
    reader.warn_of_unknown_keys();
}

void Value::tables(TableVisitor read) const {
    if (exists() && !is_list()) {
        reject(fmt::format("must be written with double brackets, as [[{}]]", key_));
        return;
    }
    for (const Value& item : list()) {
        item.table(read);
    }
}

bool TableReader::read_document(std::string_view text, int newest_format, const Report& report,
                                TableVisitor read) {
    if (!check_key_lengths(text, report)) {
        return false;
    }
    toml::table document;
    try {
        document = toml::parse(text);
    } catch (const toml::parse_error& error) {
        report.error(line_of(error.source()), "not valid TOML (UTF-8): {}", error.description());
        return false;
    }
    TableReader reader(&document, "", report);
    const Value stated = reader.required("format");
    const std::optional<int> format = stated.integer({1, std::numeric_limits<int>::max()});
    if (format && *format > newest_format) {
        report.error(stated.line(),
                     "format {} is newer than this Lintel, which reads up to format {}", *format,
                     newest_format);
        return false;
    }
    read(reader);
    reader.warn_of_unknown_keys();
    return true;
}

Value TableReader::optional(std::string_view key) {
    known_.push_back(key);
    return {as_table(table_).get(key), *this, key};
}

Value TableReader::required(std::string_view key) {
    const Value value = optional(key);
    if (!value.exists()) {
        value.reject("is missing");
    }
    return value;
}

void TableReader::each_entry(FunctionRef<void(std::string_view, const Value&)> read) {
    takes_any_key_ = true;
    for (const auto& [key, node] : as_table(table_)) {
        read(key.str(), Value(&node, *this, key.str()));
    }
}

int TableReader::line() const {
    return line_of(as_table(table_).source());
}

std::string TableReader::prefix() const {
    return name_.empty() ? "" : name_ + ": ";
}

void TableReader::warn_of_unknown_keys() const {
    if (takes_any_key_) {
        return;
    }
    for (const auto& [key, node] : as_table(table_)) {
        if (std::ranges::find(known_, key.str()) == known_.end()) {
            report_->warn(line_of(key.source()), "{}unknown key {}{}", prefix(), quote(key.str()),
                          suggestion(key.str(), known_));
        }
    }
}

} // namespace lintel
