// What the parts of the sector file's reader share.
#pragma once

#include "core/toml_reader.hpp"
#include "map/map.hpp"

namespace lintel {

template <class Id>
std::optional<Id> read_id(const Value& value) {
    const std::optional<int> number = value.integer(id_range);
    return number ? std::optional(Id{*number}) : std::nullopt;
}

template <class Target, class Read>
void set_if(Target& target, const std::optional<Read>& value) {
    if (value) {
        target = *value;
    }
}

/// [x, y] or [x, y, z].
void read_position(const Value& value, Vec2& at, std::optional<double>& z);

/// In lower case; empty if it is missing.
std::string read_material(const Value& value);

std::optional<Pixel> read_color(const Value& value);
std::optional<Wall> read_wall(const Value& value);
std::optional<SideRef> read_side_ref(TableReader& table);

/// Models, sprites, things, doors and shaped portals.
void read_objects(TableReader& file, Map& map);

void read_lights(TableReader& file, Map& map);

} // namespace lintel
