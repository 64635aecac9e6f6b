// Implements the TOML reader over toml++, which no other file includes.
#include "core/toml_reader.hpp"

#include "core/file.hpp"
#include "core/text.hpp"
#include "core/toml_limits.hpp"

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

std::optional<toml::table> parse_document(std::string_view text, const Report& report) {
    if (!fits_toml_limits(text, report)) {
        return std::nullopt;
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const bool is_an_escape = error.description().find("escape") != std::string_view::npos;
        report.error(line_of(error.source()), "not valid TOML (UTF-8): {}{}", error.description(),
                     is_an_escape ? "; write a path with / or in 'single quotes'" : "");
        return std::nullopt;
    }
}

} // namespace

bool Value::is_text() const {
    return exists() && as_node(node_).is_string();
}

bool Value::is_number() const {
    return exists() && as_node(node_).is_number();
}

bool Value::is_flag() const {
    return exists() && as_node(node_).is_boolean();
}

bool Value::is_list() const {
    return exists() && as_node(node_).is_array();
}

bool Value::has(std::string_view key) const {
    return exists() && as_node(node_).is_table() && as_node(node_).as_table()->contains(key);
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
        items.reserve(as_node(node_).as_array()->size());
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
        if (owner_->report_->is_full() && owner_->report_->has_errors()) {
            return;
        }
        item.table(read);
    }
}

bool can_be_read_again(std::string_view text, std::size_t max_bytes, const Report& report) {
    if (text.size() > max_bytes) {
        report.error(0, "it would be larger than the limit of {} MiB", max_bytes / mebibyte);
        return false;
    }
    return parse_document(text, report).has_value();
}

bool TableReader::read_document(std::string_view text, int newest_format, const Report& report,
                                TableVisitor read) {
    const std::optional<toml::table> document = parse_document(text, report);
    if (!document) {
        return false;
    }
    TableReader reader(&*document, "", report);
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
    return find(key);
}

Value TableReader::find(std::string_view key) const {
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
        if (!report_->is_full() && std::ranges::find(known_, key.str()) == known_.end()) {
            report_->warn(line_of(key.source()), "{}unknown key {}{}", prefix(), quote(key.str()),
                          suggestion(key.str(), known_));
        }
    }
}

} // namespace lintel
