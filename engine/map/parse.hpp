// What the parts of the sector file's reader share.
#pragma once

#include "core/text.hpp"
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

/// The keys "sector", "at" and "yaw".
template <class Point>
void read_point(TableReader& table, Point& point) {
    point.line = table.line();
    point.sector = read_id<SectorId>(table.optional("sector"));
    read_position(table.required("at"), point.at, point.z);
    set_if(point.yaw, table.optional("yaw").number(coordinate_range));
}

/// In lower case; empty if it is missing.
std::string read_name(const Value& value);

/// Leaves `target` as it is if the name is missing.
void set_name(std::string& target, const Value& value);

/// One, or a list.
std::vector<std::string> read_names(const Value& value);

/// A table whose keys are the user's own.
template <class Object>
void read_named(const Value& definitions, std::map<std::string, Object>& objects,
                Object (*read)(const Value&)) {
    definitions.table([&](TableReader& table) {
        table.each_entry([&](std::string_view name, const Value& value) {
            if (name.empty() || !objects.emplace(lowercase(name), read(value)).second) {
                value.reject("needs a name of its own (letter case does not count)");
            }
        });
    });
}

std::optional<Pixel> read_color(const Value& value);
std::optional<Wall> read_wall(const Value& value);
std::optional<SideRef> read_side_ref(TableReader& table);

/// From among a material's keys.
MapMaterialParameters read_parameters(TableReader& table, MapMaterialParameters parameters);
std::optional<WaterSettings> read_water(const Value& value);

/// Models, sprites, things, doors and shaped portals.
void read_objects(TableReader& file, Map& map);

void read_lights(TableReader& file, Map& map);

/// Decals, emitters and sounds.
void read_effects(TableReader& file, Map& map);

/// Triggers, markers and cameras.
void read_script(TableReader& file, Map& map);

} // namespace lintel
