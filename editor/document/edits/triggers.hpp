// Making, naming and copying triggers.
#pragma once

#include "document/edits/basics.hpp"

namespace lintel::edit {

struct TriggerRecipe {
    std::string_view label;
    MapTrigger trigger;
};

std::span<const TriggerRecipe> trigger_recipes();

/// `wanted`, or that with a number after it.
std::string unused_name(const std::string& wanted, FunctionRef<bool(const std::string&)> is_used);
std::string unused_trigger_name(const Map& map, const std::string& wanted);

/// Renames the triggers, and updates everything that fires them.
void rename_triggers(Map& map, const std::string& from, const std::string& to);

/// Removing the last trigger of a name also clears that name from everything that fires it.
void remove_trigger(Map& map, std::size_t position);

/// Copies to the clip the triggers that it fires, and those that act on it when the level starts.
void copy_triggers(const Map& map, Map& clip);

/// After a paste: adds the clip's triggers that the map now fires, or that start with the level.
void add_fired_triggers(Map& map, const Map& clip);

/// For a clip that was cut from the map, which still has its triggers.
void drop_triggers_left_in(const Map& map, Map& clip);

/// Renames the clip's triggers, and their targets in it, where the map uses those names. So a
/// pasted lift moves its own floor.
void keep_triggers_apart(const Map& map, Map& clip);

} // namespace lintel::edit
