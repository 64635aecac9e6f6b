// What the parts of the sector file's writer share.
#pragma once

#include "core/toml_writer.hpp"
#include "map/map.hpp"

namespace lintel {

std::string toml(Wall wall);

/// The keys "sector" and "at".
template <class Point>
void set_place(Table& table, const Point& point) {
    table.set("sector", point.sector);
    point.z ? table.set("at", std::vector{point.at.x, point.at.y, *point.z})
            : table.set("at", point.at);
}

/// For objects with nothing to sort them by. An object is anything that section() takes.
template <class Object>
std::string sections(const std::vector<Object>& objects) {
    std::string text;
    for (const Object& object : objects) {
        text += section(object);
    }
    return text;
}

template <class Object, class Key>
std::string sections(const std::vector<Object>& objects, Key Object::* key) {
    std::multimap<Key, const Object*> sorted;
    for (const Object& object : objects) {
        sorted.emplace(object.*key, &object);
    }
    std::string text;
    for (const auto& entry : sorted) {
        text += section(*entry.second);
    }
    return text;
}

/// Shaped portals, doors, things and lights.
std::string format_objects(const Map& map);

/// Decals and emitters.
std::string format_effects(const Map& map);

/// Cameras, markers and triggers.
std::string format_script(const Map& map);

} // namespace lintel
