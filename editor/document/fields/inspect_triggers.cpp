// The inspector's fields for [[trigger]]. A trigger shows only the keys that its action reads.
#include "document/fields/inspect_triggers.hpp"

#include "core/text.hpp"
#include "document/edits/triggers.hpp"
#include "map/names.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

std::string default_target(TargetKind kind) {
    switch (kind) {
    case TargetKind::sector:
        return "Behind the side";
    case TargetKind::device:
        return "A door or lamp";
    case TargetKind::marker:
        return "A marker";
    case TargetKind::camera:
        return "The player's";
    case TargetKind::none:
        break;
    }
    return "The end";
}

FieldGroup inspect_trigger(const Map& map, std::size_t position) {
    const MapTrigger& trigger = map.triggers[position];
    const std::string key = fmt::format("trigger.{}.", position + 1);
    FieldList<MapTrigger> list = fields_at(
        map, &Map::triggers, {position},
        [](const MapTrigger&, MapTrigger& changed) {
            changed.target = changed.action == TriggerAction::exit
                                 ? trimmed(changed.target)
                                 : lowercase(trimmed(changed.target));
        },
        key);
    const bool moves =
        trigger.action == TriggerAction::floor || trigger.action == TriggerAction::ceiling;
    list.add("action");
    list.leave_out({"name", "target"});
    if (trigger.action != TriggerAction::none || !trigger.target.empty()) {
        constexpr std::array lists{NameList::maps, NameList::sectors, NameList::devices,
                                   NameList::markers, NameList::cameras};
        const TargetKind kind = target_kind_of(trigger.action);
        Field& target = list.add("target");
        target.hint = default_target(kind);
        target.names = lists.at(slot(kind));
        target.aims = kind == TargetKind::none ? std::nullopt : std::optional(position);
    }
    list.add_if(moves || trigger.action == TriggerAction::light, {"to", "by"});
    list.add_if(moves, {"speed", "wait", "back", "repeat", "crush"});
    list.add_if(trigger.action == TriggerAction::floor, {"change"});
    Field& name = list.add_rest().add("name");
    name.cells[0].set = [old = trigger.name](Map& edited, const std::string& text) {
        rename_triggers(edited, old, lowercase(trimmed(text)));
    };
    std::vector<Field> fields = list.take();
    const auto remove = [position](Map& edited, const std::string&) {
        remove_trigger(edited, position);
    };
    fields.push_back({.label = "",
                      .key = key + "delete",
                      .kind = FieldKind::button,
                      .cells = {{"Delete this trigger", remove}}});
    return {"Trigger " + trigger.name, std::move(fields)};
}

Field recipe_field(const std::string& key, std::function<void(Map&, const MapTrigger&)> add) {
    Field field{.label = "Add", .key = key, .kind = FieldKind::choice};
    for (const TriggerRecipe& recipe : trigger_recipes()) {
        field.choices.emplace_back(recipe.label);
    }
    const auto set = [add = std::move(add)](Map& edited, const std::string& label) {
        for (const TriggerRecipe& recipe : trigger_recipes()) {
            if (recipe.label == label) {
                add(edited, recipe.trigger);
            }
        }
    };
    field.cells = {{"A trigger...", set}};
    return field;
}

} // namespace

std::vector<FieldGroup> inspect_firing(const Map& map, const std::string& key,
                                       const std::optional<std::string>& name,
                                       const EachFiring& each, std::string_view help) {
    const auto set_name = [each](Map& edited, const std::string& text) {
        each(edited, [&](std::string& fires) { fires = lowercase(trimmed(text)); });
    };
    const auto add = [=, own = name.value_or("")](Map& edited, MapTrigger trigger) {
        trigger.name = own.empty() ? unused_trigger_name(edited, trigger.name) : own;
        set_name(edited, trigger.name);
        edited.triggers.push_back(std::move(trigger));
    };
    std::vector<FieldGroup> groups{{"Triggers",
                                    {{.label = "Fires",
                                      .key = key,
                                      .cells = {{name, set_name}},
                                      .hint = "Nothing",
                                      .help = plain_text(help),
                                      .names = NameList::triggers},
                                     recipe_field("trigger", add)}}};
    for (std::size_t i = 0; i < map.triggers.size(); ++i) {
        if (map.triggers[i].name == name) {
            groups.push_back(inspect_trigger(map, i));
        }
    }
    return groups;
}

std::vector<FieldGroup> inspect_loose_triggers(const Map& map) {
    std::set<std::string_view> fired;
    for_each_firing(map, [&](const std::string& name) { fired.insert(name); });
    const auto add = [](Map& edited, MapTrigger trigger) {
        trigger.name = unused_trigger_name(edited, trigger.name);
        trigger.on = Activation::start;
        edited.triggers.push_back(std::move(trigger));
    };
    std::vector<FieldGroup> groups{{"When the level starts", {recipe_field("trigger", add)}, true}};
    for (std::size_t i = 0; i < map.triggers.size(); ++i) {
        if (!fired.contains(map.triggers[i].name)) {
            groups.push_back(inspect_trigger(map, i));
        }
    }
    return groups;
}

} // namespace lintel::edit
