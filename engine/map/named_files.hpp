// Visits the name of each file that a map refers to, and lets it be changed unless the map is
// const.
#pragma once

#include "core/text.hpp"
#include "map/map.hpp"

namespace lintel {

enum class FileKind : std::uint8_t { image, model, edits, sound, map, script, music, wad };

/// The file that an exit leads to. Its target may leave out the extension.
inline std::string exit_file(const std::string& target) {
    return lowercase(target).ends_with(".sectors") ? target : target + ".sectors";
}

/// Whether a thing's or a door's mesh is a file, rather than one of the map's models or a built-in.
inline bool is_mesh_file(const MapSettings& map, const std::string& mesh) {
    return mesh.find('.') != std::string::npos && !map.models.contains(lowercase(mesh));
}

/// `visit(kind, name)`. Models come before mesh edits. Edits beside a model are not named, and a
/// next map is named by its exit's target.
template <class AnyMap, class Visit>
void for_each_file(AnyMap& map, const Visit& visit) {
    const auto visit_if_named = [&](FileKind kind, auto& name) {
        if (!name.empty()) {
            visit(kind, name);
        }
    };
    const auto visit_meshes = [&](auto& users) {
        for (auto& user : users) {
            if (is_mesh_file(map, user.mesh)) {
                visit(FileKind::model, user.mesh);
            }
        }
    };
    visit_if_named(FileKind::script, map.script);
    visit_if_named(FileKind::music, map.music);
    visit_if_named(FileKind::wad, map.wad);
    visit_meshes(map.things);
    visit_meshes(map.doors);
    for (auto& entry : map.models) {
        visit_if_named(FileKind::model, entry.second.file);
    }
    for (auto& entry : map.models) {
        visit_if_named(FileKind::edits, entry.second.edits);
    }
    for (auto& entry : map.materials) {
        visit_if_named(FileKind::image, entry.second.image);
    }
    for (auto& entry : map.sounds) {
        visit_if_named(FileKind::sound, entry.second.file);
    }
    for (auto& trigger : map.triggers) {
        if (trigger.action == TriggerAction::exit) {
            visit_if_named(FileKind::map, trigger.target);
        }
    }
}

/// The key of Map::mesh_edits for a model or for a file of edits.
inline std::string edits_key(FileKind kind, const std::string& name) {
    return (kind == FileKind::model ? MapModel{.file = name} : MapModel{.edits = name})
        .edits_file();
}

/// For a table with the keys of Map::mesh_edits.
template <class Value, class Rename>
void rename_edits_keys(std::map<std::string, Value>& table, const Rename& rename) {
    std::map<std::string, Value> renamed;
    for (auto& [name, value] : table) {
        renamed[edits_key(FileKind::edits, rename(FileKind::edits, name))] = std::move(value);
    }
    table = std::move(renamed);
}

/// Gives each file the name `rename(kind, name)`, and the map's own mesh edits too.
template <class Rename>
void rename_files(Map& map, const Rename& rename) {
    for_each_file(map, [&](FileKind kind, std::string& name) { name = rename(kind, name); });
    rename_edits_keys(map.mesh_edits, rename);
}

} // namespace lintel
