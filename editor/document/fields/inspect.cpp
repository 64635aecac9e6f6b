// The fields of vertices, things and the map itself.
#include "document/fields/inspect.hpp"

#include "core/text.hpp"
#include "document/edits/move.hpp"
#include "document/edits/triggers.hpp"
#include "document/fields/inspect_triggers.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace lintel::edit {
namespace {

FieldGroup inspect_vertices(const Map& map, const std::set<VertexId>& ids) {
    std::vector<const MapVertex*> vertices;
    vertices.reserve(ids.size());
    for (const VertexId id : ids) {
        vertices.push_back(&map.vertices.at(id));
    }
    // Those that go equally far move together, or each would trip over the next.
    FieldList<MapVertex> list(vertices, [ids](Map& edited, FunctionRef<void(MapVertex&)> visit) {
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
    });
    list.add("At", "vertices", &MapVertex::at, coordinate_range);
    return {ids.size() == 1 ? fmt::format("Vertex {}", number_of(*ids.begin()))
                            : counted(ids.size(), "vertex", "vertices"),
            std::move(list).fields()};
}

FieldGroup inspect_model(const Map& map, const std::string& name) {
    FieldList<MapModel> list(
        {&map.models.at(name)},
        [name](Map& edited, FunctionRef<void(MapModel&)> visit) { visit(edited.models[name]); });
    const std::string key = fmt::format("models.{}.", name);
    list.add("File", key + "file", &MapModel::file);
    list.add("Scale", key + "scale", &MapModel::scale, scale_range);
    list.add_choice("Up is", key + "up", &MapModel::up, up_axis_names);
    list.add("Edits", key + "edits", &MapModel::edits).hint = "beside its file";
    return {"Model " + name, std::move(list).fields()};
}

/// A sprite that is left without frames goes.
FieldGroup inspect_sprite(const Map& map, const std::string& name) {
    FieldList<MapSprite> list(
        {&map.sprites.at(name)}, [name](Map& edited, FunctionRef<void(MapSprite&)> visit) {
            visit(edited.sprites[name]);
            std::erase_if(edited.sprites,
                          [](const auto& entry) { return entry.second.frames.empty(); });
        });
    list.add("Frames", fmt::format("sprites.{}.frames", name), &MapSprite::frames);
    list.add("Rate", fmt::format("sprites.{}.rate", name), &MapSprite::rate, rate_range);
    return {"Sprite " + name, std::move(list).fields(), true};
}

/// A new one is named after its file. One that is left without a file goes.
FieldGroup inspect_sounds(const Map& map) {
    const auto set_file = [](Map& edited, const std::string& name, const std::string& text) {
        edited.sounds[name].file = trimmed(text);
        std::erase_if(edited.sounds, [](const auto& entry) { return entry.second.file.empty(); });
    };
    const auto add = [=](Map& edited, const std::string& text) {
        const auto is_another = [&](const std::string& name) {
            return edited.sounds.contains(name) && edited.sounds.at(name).file != trimmed(text);
        };
        const std::string stem = lowercase(std::filesystem::path(trimmed(text)).stem().string());
        set_file(edited, unused_name(stem, is_another), text);
    };
    std::vector<Field> fields{
        {.label = "Add", .key = "sounds", .cells = {{"", add}}, .hint = "a WAV file"}};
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

} // namespace

void check_scale(Vec2 scale) {
    if (std::min(std::abs(scale.x), std::abs(scale.y)) < scale_range.low) {
        throw Refusal("A scale must not be nearer to 0 than 1/1024.");
    }
}

std::vector<FieldGroup> inspect(const Plan& plan, const Selection& selection) {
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
        if (!indices.empty()) {
            groups.push_back({std::string(kind->name()), kind->fields(plan.map(), indices)});
        }
        if (!indices.empty() && kind == &thing_kind()) {
            const auto as_it_is = [](const MapThing&, MapThing&) {};
            std::ranges::move(
                inspect_firing(plan.map(), "thing.fires",
                               fields_at(plan.map(), &Map::things, indices, as_it_is)),
                std::back_inserter(groups));
        }
    }
    return groups;
}

std::vector<FieldGroup> inspect_map(const Map& map) {
    FieldList<MapSettings> settings(
        {&map}, [](Map& edited, FunctionRef<void(MapSettings&)> visit) { visit(edited); });
    FieldList<MapSky> sky = settings.within(&MapSettings::sky);
    FieldList<BakeSettings> bake = settings.within(&MapSettings::bake);
    bake.add("Luxel", "bake.luxel", &BakeSettings::luxel, luxel_range);
    bake.add("Bounce", "bake.bounce", &BakeSettings::bounce, bounce_range).step = 0.25;
    settings.add("Name", "name", &MapSettings::name).hint = "the file's";
    settings.add_choice("Falloff", "falloff", &MapSettings::falloff, falloff_names);
    settings.add_choice("Filter", "filter", &MapSettings::filter, filter_names);
    settings.add("Contrast", "contrast", &MapSettings::contrast, light_range).step = 8;
    sky.add_material("Material", "sky.material", &MapSky::material, MaterialUse::sky);
    sky.add("Repeat", "sky.repeat", &MapSky::repeat, sky_repeat_range).step = 1;
    sky.add("Horizon", "sky.horizon", &MapSky::horizon, sky_row_range).hint = "its bottom";
    std::vector<FieldGroup> groups{{"Map", std::move(settings).fields()},
                                   {"Sky", std::move(sky).fields()},
                                   {"Baked light", std::move(bake).fields()}};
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
