// Converts field values to text and back. Each read_text refuses what a map file could not hold.
#pragma once

#include "document/edits/basics.hpp"
#include "map/schema/schema.hpp"

namespace lintel::edit {

std::string to_text(double value);
std::string to_text(int value);
std::string to_text(bool value);
std::string to_text(Pixel value);
std::string to_text(const std::string& value);
std::string to_text(const Loop& loop);
std::string to_text(const std::vector<Loop>& loops);
std::string to_text(const std::vector<Wall>& walls);
std::string to_text(const Outline& outline);
std::string to_text(const std::vector<std::vector<std::string>>& frames);
std::string to_text(const std::vector<std::string>& names);
std::string to_text(const Goal& goal);
std::string to_text(const std::vector<double>& settings);
void read_text(const std::string& text, std::vector<double>& settings, Range range);

void read_text(const std::string& text, std::vector<std::string>& names, Range range);
void read_text(const std::string& text, Goal& goal, Range range);
void read_text(const std::string& text, Outline& outline, Range range);
void read_text(const std::string& text, std::vector<std::vector<std::string>>& frames, Range range);
void read_text(const std::string& text, double& value, Range range);
void read_text(const std::string& text, int& value, Range range);
void read_text(const std::string& text, bool& value, Range range);
void read_text(const std::string& text, Pixel& value, Range range);
void read_text(const std::string& text, std::string& value, Range range);
void read_text(const std::string& text, Loop& loop, Range range);
void read_text(const std::string& text, std::vector<Loop>& loops, Range range);
void read_text(const std::string& text, std::vector<Wall>& walls, Range range);

/// Without spaces at either end.
std::string trimmed(const std::string& text);

/// Whether the text changes a number rather than replacing it: "++8", "--8" or "*2".
bool is_relative(const std::string& text);

/// Refuses relative text if there is no number for it to change.
void require_number_for(const std::string& text, bool has_number);

template <class Id>
    requires std::is_enum_v<Id>
std::string to_text(Id id) {
    return to_text(number_of(id));
}

template <class Id>
    requires std::is_enum_v<Id>
void read_text(const std::string& text, Id& id, Range range) {
    int number = number_of(id);
    read_text(text, number, range);
    id = Id{number};
}

template <class Value>
std::string to_text(const std::optional<Value>& value) {
    return value ? to_text(*value) : "";
}

template <class Value>
void read_text(const std::string& text, std::optional<Value>& value, Range range) {
    if (trimmed(text).empty()) {
        value.reset();
    } else {
        require_number_for(text, value.has_value());
        read_text(text, value.emplace(value.value_or(Value{})), range);
    }
}

/// The name in lower case. Refuses one that the map does not know, or that cannot be used there.
std::string read_material(const Map& map, const std::string& text, MaterialUse use);

} // namespace lintel::edit
