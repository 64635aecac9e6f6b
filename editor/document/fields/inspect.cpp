// The inspector's fields for vertices, things and the map itself.
#include "document/fields/inspect.hpp"

#include "core/text.hpp"
#include "document/edits/definitions.hpp"
#include "document/edits/groups.hpp"
#include "document/edits/move.hpp"
#include "document/edits/triggers.hpp"
#include "document/fields/inspect_triggers.hpp"
#include "map/schema/builder.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace lintel::edit {
namespace {

const Schema& vertex_schema() {
    static const Schema schema = make_schema<MapVertex>(
        "vertex", {key<&MapVertex::at>("vertices", "At", "Its position on the plan.")});
    return schema;
}

FieldGroup inspect_vertices(const Map& map, const std::set<VertexId>& ids) {
    std::vector<const MapVertex*> vertices;
    vertices.reserve(ids.size());
    for (const VertexId id : ids) {
        vertices.push_back(&map.vertices.at(id));
    }
    // Vertices with the same offset move together, or each would collide with the next.
    const auto each = [ids](Map& edited, FunctionRef<void(MapVertex&)> visit) {
        std::map<std::pair<double, double>, std::set<VertexId>> by_shift;
        for (const VertexId id : ids) {
            MapVertex vertex = edited.vertices.at(id);
            visit(vertex);
            const Vec2 shift = vertex.at - position_of(edited, id);
            by_shift[{tidy(shift.x), tidy(shift.y)}].insert(id);
        }
        for (const auto& [shift, moved] : by_shift) {
            move_vertices(edited, moved, Motion::shift({shift.first, shift.second}));
        }
    };
    return {ids.size() == 1 ? fmt::format("Vertex {}", number_of(*ids.begin()))
                            : counted(ids.size(), "vertex", "vertices"),
            FieldList<MapVertex>(vertices, each, "", vertex_schema()).add_rest().take()};
}

FieldGroup inspect_model(const Map& map, const std::string& name) {
    FieldList<MapModel> list(
        {&map.models.at(name)},
        [name](Map& edited, FunctionRef<void(MapModel&)> visit) { visit(edited.models[name]); },
        fmt::format("models.{}.", name));
    return {"Model " + name, list.add_rest().take()};
}

/// A sprite that is left without frames is removed.
FieldGroup inspect_sprite(const Map& map, const std::string& name) {
    FieldList<MapSprite> list(
        {&map.sprites.at(name)},
        [name](Map& edited, FunctionRef<void(MapSprite&)> visit) {
            visit(edited.sprites[name]);
            std::erase_if(edited.sprites,
                          [](const auto& entry) { return entry.second.frames.empty(); });
        },
        fmt::format("sprites.{}.", name));
    return {"Sprite " + name, list.add_rest().take(), true};
}

/// A new sound is named after its file. A sound that is left without a file is removed.
FieldGroup inspect_sounds(const Map& map) {
    const auto set_file = [](Map& edited, const std::string& name, const std::string& text) {
        edited.sounds[name].file = trimmed(text);
        std::erase_if(edited.sounds, [](const auto& entry) { return entry.second.file.empty(); });
    };
    const auto add = [](Map& edited, const std::string& text) {
        if (!trimmed(text).empty()) {
            add_sound(edited, std::filesystem::path(trimmed(text)).stem().string(), trimmed(text));
        }
    };
    std::vector<Field> fields{{.label = "Add",
                               .key = "sounds",
                               .cells = {{"", add}},
                               .hint = "A sound file",
                               .help = "Type the path of a sound file, relative to the map."}};
    for (const auto& entry : map.sounds) {
        const auto set = [=, name = entry.first](Map& edited, const std::string& text) {
            set_file(edited, name, text);
        };
        fields.push_back({.label = entry.first,
                          .key = "sounds." + entry.first,
                          .cells = {{entry.second.file, set}}});
    }
    return {"Sounds", std::move(fields), true};
}

FieldGroup inspect_group(const Map& map, const std::string& name) {
    const auto position = slot(find_group(map, name) - map.editor_groups.data());
    FieldList<MapEditorGroup> list = fields_at(map, &Map::editor_groups, {position},
                                               [](const MapEditorGroup&, MapEditorGroup&) {});
    list.add("name").cells[0].set = [name](Map& edited, const std::string& text) {
        rename_group(edited, name, lowercase(trimmed(text)));
    };
    list.leave_out({"link", "origin", "x_axis", "y_axis"});
    const std::string& link = map.editor_groups[position].link;
    const auto copies = slot(std::ranges::count(map.editor_groups, link, &MapEditorGroup::link));
    return {link.empty() ? "Group"
                         : fmt::format("Group: {} of {}",
                                       counted(copies, "linked copy", "linked copies"), link),
            list.add_rest().take()};
}

std::vector<FieldGroup> inspect_members(const Plan& plan, const Selection& selection,
                                        const Definitions& definitions) {
    if (!selection.sectors.empty()) {
        return inspect_sectors(plan, selection.sectors);
    }
    if (!selection.sides.empty()) {
        return inspect_sides(plan, selection.sides);
    }
    if (!selection.vertices.empty()) {
        return {inspect_vertices(plan.map(), selection.vertices)};
    }
    std::vector<FieldGroup> groups;
    for (const ObjectKind* const kind : object_kinds()) {
        std::vector<std::size_t> indices;
        for (const ObjectRef thing : selection.things) {
            if (thing.kind == kind) {
                indices.push_back(thing.index);
            }
        }
        if (!indices.empty() && kind != &thing_kind()) {
            groups.push_back({std::string(kind->name()), kind->fields(plan.map(), indices)});
        } else if (!indices.empty()) {
            if (std::vector<Field> own = declared_fields(plan.map(), indices, definitions);
                !own.empty()) {
                groups.push_back(
                    {"Fields of the " + plan.map().things[indices.front()].kind, std::move(own)});
            }
            groups.push_back(
                {std::string(kind->name()), fields_of_things(plan.map(), indices, definitions)});
            const auto as_it_is = [](const MapThing&, MapThing&) {};
            std::ranges::move(
                inspect_firing(plan.map(), "thing.fires",
                               fields_at(plan.map(), &Map::things, indices, as_it_is)),
                std::back_inserter(groups));
        }
    }
    return groups;
}

} // namespace

std::vector<FieldGroup> inspect(const Plan& plan, const Selection& selection,
                                const Definitions& definitions) {
    std::vector<FieldGroup> groups = inspect_members(plan, selection, definitions);
    if (const std::set<std::string> names = groups_touched_by(plan, selection); names.size() == 1) {
        groups.insert(groups.begin(), inspect_group(plan.map(), *names.begin()));
    }
    return groups;
}

std::vector<FieldGroup> inspect_map(const Map& map) {
    FieldList<MapSettings> settings(
        {&map}, [](Map& edited, FunctionRef<void(MapSettings&)> visit) { visit(edited); }, "");
    std::vector<FieldGroup> groups{
        {"Map", settings.add_rest().take()},
        {"Sky", settings.within("sky", &MapSettings::sky).add_rest().take()},
        {"Baked light", settings.within("bake", &MapSettings::bake).add_rest().take()}};
    for (const auto& entry : map.models) {
        groups.push_back(inspect_model(map, entry.first));
    }
    for (const auto& entry : map.sprites) {
        groups.push_back(inspect_sprite(map, entry.first));
    }
    const auto add_sprite = [](Map& edited, const std::string& name) {
        if (!trimmed(name).empty()) {
            edited.sprites.try_emplace(lowercase(trimmed(name)), MapSprite{{{"fern"}}});
        }
    };
    groups.push_back(
        {"New sprite", {{.label = "Name", .key = "sprites", .cells = {{"", add_sprite}}}}, true});
    groups.push_back(inspect_sounds(map));
    std::ranges::move(inspect_loose_triggers(map), std::back_inserter(groups));
    return groups;
}

} // namespace lintel::edit
