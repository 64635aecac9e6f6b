// Copies and merges definitions of materials, models, sprites and sounds. The four kinds differ
// only in where they are defined, and in what uses them.
#include "document/edits/definitions.hpp"

#include "asset/builtin.hpp"
#include "asset/load_parameters.hpp"
#include "asset/models/builtin_models.hpp"
#include "core/text.hpp"
#include "document/edits/triggers.hpp"
#include "map/uses.hpp"

#include <set>

namespace lintel::edit {
namespace {

using NameVisitor = FunctionRef<void(std::string&)>;

template <class Definition>
struct DefinitionKind {
    std::map<std::string, Definition> MapSettings::* table;
    void (*for_each_use)(Map&, NameVisitor);
};

template <class User>
void visit_names(std::vector<User>& users, std::string User::* name, NameVisitor visit) {
    for (User& user : users) {
        visit(user.*name);
    }
}

constexpr DefinitionKind<MapMaterial> material_definitions{
    &MapSettings::materials, [](Map& map, NameVisitor visit) { for_each_material(map, visit); }};

constexpr DefinitionKind<MapModel> model_definitions{
    &MapSettings::models, [](Map& map, NameVisitor visit) {
        visit_names(map.things, &MapThing::mesh, visit);
        visit_names(map.doors, &MapDoor::mesh, visit);
    }};

constexpr DefinitionKind<MapSprite> sprite_definitions{
    &MapSettings::sprites,
    [](Map& map, NameVisitor visit) { visit_names(map.things, &MapThing::sprite, visit); }};

constexpr DefinitionKind<MapSound> sound_definitions{
    &MapSettings::sounds, [](Map& map, NameVisitor visit) {
        visit_names(map.emitters, &MapEmitter::sound, visit);
        visit_names(map.triggers, &MapTrigger::sound, visit);
    }};

template <class Definition>
std::set<std::string> names_used(DefinitionKind<Definition> kind, Map& map) {
    std::set<std::string> names;
    kind.for_each_use(map, [&](const std::string& name) { names.insert(lowercase(name)); });
    return names;
}

template <class Definition>
void copy_used(DefinitionKind<Definition> kind, const Map& map, Map& clip) {
    // A material's animation frames name other materials.
    for (std::optional<std::size_t> known; known != (clip.*kind.table).size();) {
        known = (clip.*kind.table).size();
        for (const std::string& name : names_used(kind, clip)) {
            if (const auto own = (map.*kind.table).find(name); own != (map.*kind.table).end()) {
                (clip.*kind.table).insert(*own);
            }
        }
    }
}

/// Adds a number to each of `map`'s definitions whose name means something else in `other`.
/// Renaming one changes the definitions that refer to it, so those are checked again.
template <class Definition>
void give_way(DefinitionKind<Definition> kind, Map& map, Map& other) {
    const std::set<std::string> used_there = names_used(kind, other);
    const std::map<std::string, Definition>& theirs = other.*kind.table;
    std::map<std::string, int> numbers;
    const auto rename = [&](std::string& name) {
        if (const auto number = numbers.find(lowercase(name)); number != numbers.end()) {
            name = fmt::format("{}_{}", number->first, number->second);
        }
    };
    for (;;) {
        Map trial = map;
        kind.for_each_use(trial, rename);
        std::map<std::string, Definition> table;
        std::vector<std::string> clashes;
        for (const auto& [old_name, definition] : trial.*kind.table) {
            std::string name = old_name;
            rename(name);
            const bool clashes_there =
                theirs.contains(name) ? theirs.at(name) != definition : used_there.contains(name);
            if (clashes_there || !table.emplace(name, definition).second) {
                clashes.push_back(old_name);
            }
        }
        if (clashes.empty()) {
            trial.*kind.table = std::move(table);
            map = std::move(trial);
            return;
        }
        for (const std::string& name : clashes) {
            ++numbers.try_emplace(name, 1).first->second;
        }
    }
}

} // namespace

std::string add_model(Map& map, const std::string& wanted, const std::string& file) {
    std::string name = unused_name(lowercase(wanted), [&](const std::string& other) {
        return map.models.contains(other) ? map.models.at(other).file != file
                                          : std::ranges::count(builtin_model_names(), other) > 0;
    });
    map.models[name].file = file;
    return name;
}

std::string add_sound(Map& map, const std::string& wanted, const std::string& file) {
    std::string name = unused_name(lowercase(wanted), [&](const std::string& other) {
        return map.sounds.contains(other) && map.sounds.at(other).file != file;
    });
    map.sounds[name].file = file;
    return name;
}

void copy_definitions(const Map& map, Map& clip) {
    copy_used(model_definitions, map, clip);
    copy_used(sound_definitions, map, clip);
    copy_used(sprite_definitions, map, clip);
    copy_used(material_definitions, map, clip);
}

void keep_definitions_apart(Map& map, Map& clip) {
    // A built-in material that the map overrides is still available as a base.
    for (const std::string& name : names_used(material_definitions, clip)) {
        if (map.materials.contains(name) && std::ranges::count(builtin_names(), name) > 0) {
            clip.materials.try_emplace(name, stock_definition(name));
        }
    }
    give_way(material_definitions, clip, map);
    give_way(sound_definitions, clip, map);
    give_way(sprite_definitions, clip, map);
    give_way(model_definitions, clip, map);

    // Other built-ins can be reached only by name, so the map's own definitions are renamed.
    give_way(sound_definitions, map, clip);
    give_way(sprite_definitions, map, clip);
    give_way(model_definitions, map, clip);
}

void merge_definitions(Map& map, Map& clip) {
    map.materials.merge(clip.materials);
    map.models.merge(clip.models);
    map.sprites.merge(clip.sprites);
    map.sounds.merge(clip.sounds);
}

} // namespace lintel::edit
