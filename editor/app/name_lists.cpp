// Gathers names from the map, its scripts, the built-in assets and the map's folder.
#include "app/name_lists.hpp"

#include "asset/builtin_sounds.hpp"
#include "asset/models/builtin_models.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "document/edits/replace.hpp"
#include "doom/resources/resources.hpp"
#include "map/names.hpp"
#include "storage/prefab.hpp"

#include <ranges>

namespace lintel::edit {
namespace {

using Names = std::set<std::string>;

Names targets_in(const Map& map, TargetKind wanted) {
    Names names;
    for_each_target(map, [&](TargetKind kind, const std::string& name) {
        if (kind == wanted) {
            names.insert(name);
        }
    });
    return names;
}

Names maps_beside(const MapFile& file) {
    if (file.is_in_wad()) {
        const std::vector<std::string> maps =
            maps_in(file.source).value_or(std::vector<std::string>{});
        return {maps.begin(), maps.end()};
    }
    Names names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(file.images->folder, ignored)) {
        const std::filesystem::path& path = entry.path();
        if (lowercase(path.extension().string()) == ".sectors" && !is_prefab_path(path) &&
            is_utf8(path.stem().string())) {
            names.insert(path.stem().string());
        }
    }
    return names;
}

template <class... Tables>
Names keys_with(const std::vector<std::string_view>& builtins, const Tables&... tables) {
    Names names(builtins.begin(), builtins.end());
    (std::ranges::copy(std::views::keys(tables), std::inserter(names, names.end())), ...);
    return names;
}

Names gather(NameList list, const Editor& editor) {
    const Map& map = editor.context.plan().map();
    const MapSettings& scripted = editor.context.analysis->materials->definitions->assets;
    switch (list) {
    case NameList::keys:
        return keys_with({"red", "blue", "green", "yellow"}, names_in_use(map, NameKind::key));
    case NameList::tags:
        return keys_with({}, names_in_use(map, NameKind::tag));
    case NameList::triggers:
        return keys_with({}, names_in_use(map, NameKind::trigger));
    case NameList::sounds:
        return keys_with(builtin_sound_names(), map.sounds, scripted.sounds);
    case NameList::meshes:
        return keys_with(builtin_model_names(), map.models, scripted.models);
    case NameList::sprites:
        return keys_with({"fern", "flame"}, map.sprites, scripted.sprites);
    case NameList::maps:
        return maps_beside(editor.files.file());
    case NameList::sectors:
        return targets_in(map, TargetKind::sector);
    case NameList::devices:
        return targets_in(map, TargetKind::device);
    case NameList::markers:
        return targets_in(map, TargetKind::marker);
    case NameList::cameras:
        return targets_in(map, TargetKind::camera);
    case NameList::things:
        return targets_in(map, TargetKind::thing);
    case NameList::groups:
    case NameList::none:
        break;
    }
    Names groups;
    std::ranges::transform(map.editor_groups, std::inserter(groups, groups.end()),
                           &MapEditorGroup::name);
    return groups;
}

} // namespace

std::vector<std::string> names_for(NameList list, const Editor& editor) {
    const Names names = gather(list, editor);
    return {names.begin(), names.end()};
}

} // namespace lintel::edit
