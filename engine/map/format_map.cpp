// Writes a Map as a sector file. The keys of its tables are described in schema/.
#include "map/sector_file.hpp"

#include "core/data_text.hpp"
#include "map/schema/write.hpp"

#include <algorithm>

namespace lintel {
namespace {

std::string definition(const MapSound& sound) {
    return toml(sound.file);
}

std::string definition(const MapMaterial& material) {
    return write_table(schema_of<MapMaterial>(), &material);
}

/// Models and sprites are always written as tables.
template <class Object>
std::string definition(const Object& object) {
    return write_keys(schema_of<Object>(), &object).in_line();
}

template <class Object>
std::string definitions(std::string_view header, const std::map<std::string, Object>& objects) {
    Table table;
    for (const auto& [name, object] : objects) {
        table.set_written(toml_key(name), definition(object));
    }
    return objects.empty() ? "" : table.under(header);
}

template <class Object>
std::string section(std::string_view header, const Object& object) {
    return write_keys(schema_of<Object>(), &object).under(header);
}

template <class Object>
std::string optional_section(std::string_view header, const Object& object) {
    return is_blank(schema_of<Object>(), &object) ? "" : section(header, object);
}

/// Sectors are written by id, and what lies in one or on a side by that. The rest keep their order.
template <class Object>
auto sort_key(const Object& object) {
    if constexpr (std::is_same_v<Object, MapSector>) {
        return object.id;
    } else if constexpr (std::is_same_v<Object, MapSlab>) {
        return object.sector;
    } else if constexpr (std::is_same_v<Object, MapPortal> ||
                         std::is_same_v<Object, MapFlatPortal>) {
        return object.a;
    } else if constexpr (requires { object.where; }) {
        return object.where;
    } else {
        return 0;
    }
}

template <class Object>
void append_list(std::string& text, const std::vector<Object>& objects) {
    std::multimap<decltype(sort_key(objects.front())), const void*> sorted;
    for (const Object& object : objects) {
        sorted.emplace(sort_key(object), &object);
    }
    const Schema& schema = schema_of<Object>();
    const std::string header = fmt::format("[[{}]]", schema.header);
    for (const auto& entry : sorted) {
        text += write_keys(schema, entry.second).under(header);
    }
}

} // namespace

std::string format_map(const Map& map) {
    std::string text = fmt::format("format = {}\n", map_format);
    const MapSettings& settings = map;
    if (!is_blank(schema_of<MapSettings>(), &settings)) {
        text += write_keys(schema_of<MapSettings>(), &settings).as_lines();
    }
    text += section("[start]", map.start);
    text += optional_section("[sky]", map.sky);
    text += optional_section("[bake]", map.bake);
    text += definitions("[materials]", map.materials);
    text += definitions("[models]", map.models);
    text += definitions("[sprites]", map.sprites);
    text += definitions("[sounds]", map.sounds);

    Table vertices;
    for (const auto& [id, vertex] : map.vertices) {
        vertices.set(toml(id), vertex.at);
    }
    text += vertices.under("[vertices]");
    for_each_object_list(map, [&](const auto& objects) { append_list(text, objects); });
    return text;
}

} // namespace lintel
