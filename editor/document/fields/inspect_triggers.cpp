// A trigger shows only the keys that its action reads.
#include "document/fields/inspect_triggers.hpp"

#include "document/edits/triggers.hpp"
#include "map/names.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

void add_motion(FieldList<MapTrigger>& list, const std::string& key, const MapTrigger& trigger) {
    list.add("Speed", key + "speed", &MapTrigger::speed, mover_speed_range).step = 35;
    list.add("Wait", key + "wait", &MapTrigger::wait, seconds_range).hint = "it stays there";
    list.add("Back to", key + "back", &MapTrigger::back, coordinate_range);
    list.add("Repeat", key + "repeat", &MapTrigger::repeat);
    list.add("Crush", key + "crush", &MapTrigger::crush);
    if (trigger.action == TriggerAction::floor) {
        list.add_choice("Change", key + "change", &MapTrigger::change, change_names);
    }
}

FieldGroup inspect_trigger(const Map& map, std::size_t position) {
    constexpr std::array hints{"a sector file", "behind the side", "a door's or a lamp's tag",
                               "a marker", "the player's own"};
    const MapTrigger& trigger = map.triggers[position];
    const std::string key = fmt::format("trigger.{}.", position + 1);
    FieldList<MapTrigger> list =
        fields_at(map, &Map::triggers, {position}, [](const MapTrigger&, MapTrigger& changed) {
            changed.target = changed.action == TriggerAction::exit
                                 ? trimmed(changed.target)
                                 : lowercase(trimmed(changed.target));
        });
    list.add_choice("Action", key + "action", &MapTrigger::action, trigger_action_names);
    if (trigger.action != TriggerAction::none || !trigger.target.empty()) {
        list.add("Target", key + "target", &MapTrigger::target).hint =
            hints[slot(target_kind_of(trigger.action))];
    }
    const bool moves =
        trigger.action == TriggerAction::floor || trigger.action == TriggerAction::ceiling;
    if (moves || trigger.action == TriggerAction::light) {
        list.add("To", key + "to", &MapTrigger::to, coordinate_range);
        list.add("Plus", key + "by", &MapTrigger::by, coordinate_range).step = 8;
    }
    if (moves) {
        add_motion(list, key, trigger);
    }
    list.add_choice("On", key + "on", &MapTrigger::on, activation_names);
    list.add_choice("Who", key + "who", &MapTrigger::who, who_names);
    list.add("Once", key + "once", &MapTrigger::once);
    list.add_name("Key", key + "key", &MapTrigger::key).hint = "none";
    list.add("Delay", key + "delay", &MapTrigger::delay, seconds_range);
    list.add("Message", key + "message", &MapTrigger::message).hint = "none";
    list.add_name("Sound", key + "sound", &MapTrigger::sound).hint = "none";
    Field& name = list.add("Name", key + "name", &MapTrigger::name);
    name.cells[0].set = [old = trigger.name](Map& edited, const std::string& text) {
        rename_triggers(edited, old, lowercase(trimmed(text)));
    };
    std::vector<Field> fields = std::move(list).fields();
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
    field.cells = {{"a trigger...", set}};
    return field;
}

} // namespace

std::vector<FieldGroup> inspect_firing(const Map& map, const std::string& key,
                                       const std::optional<std::string>& name,
                                       const EachFiring& each) {
    const auto set_name = [each](Map& edited, const std::string& text) {
        each(edited, [&](std::string& fires) { fires = lowercase(trimmed(text)); });
    };
    const auto add = [=, own = name.value_or("")](Map& edited, MapTrigger trigger) {
        trigger.name = own.empty() ? unused_trigger_name(edited, trigger.name) : own;
        set_name(edited, trigger.name);
        edited.triggers.push_back(std::move(trigger));
    };
    std::vector<FieldGroup> groups{
        {"Triggers",
         {{.label = "Fires", .key = key, .cells = {{name, set_name}}, .hint = "nothing"},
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
