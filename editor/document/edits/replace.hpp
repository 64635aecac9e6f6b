// Finds and replaces the names that a map uses.
#pragma once

#include "document/edits/basics.hpp"
#include "document/selection.hpp"

namespace lintel::edit {

enum class NameKind : std::uint8_t { material, thing, tag, trigger, key, sound };
constexpr std::array<std::string_view, 6> name_kind_labels{"Material", "Thing", "Tag",
                                                           "Trigger",  "Key",   "Sound"};

/// What a thing is known by: its kind or, for scenery, its mesh or its sprite.
const std::string& name_of(const MapThing& thing);

/// Each name of that kind, with how often it is used.
std::map<std::string, int> names_in_use(const Map& map, NameKind kind);

/// All that uses the name. It may have sides, sectors and objects together.
Selection users_of(const Plan& plan, NameKind kind, const std::string& name);

/// Replaces each use in `within`, or everywhere if that is empty. A selected sector has its sides
/// and all that stands in it. Returns how many there were. Not for things.
int replace_name(Map& map, NameKind kind, const std::string& from, const std::string& to,
                 const Selection& within);

/// Gives each such thing the kind, the mesh and the sprite of `pattern`.
int replace_things(Map& map, const std::string& from, const MapThing& pattern,
                   const Selection& within);

} // namespace lintel::edit
