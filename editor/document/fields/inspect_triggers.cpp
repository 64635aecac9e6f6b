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
    case TargetKind::thing:
        return "A thing's tag";
    case TargetKind::none:
        break;
    }
    return "The end";
}

void add_action_fields(FieldList<MapTrigger>& list, TriggerAction action) {
    const bool has_goal = moves_flats(action) || action == TriggerAction::light;
    const bool moves = moves_flats(action) || moves_things(action);
    list.add_if(has_goal, {"to"});
    list.add_if(has_goal || action == TriggerAction::turn || action == TriggerAction::hurt, {"by"});
    list.add_if(action == TriggerAction::move || action == TriggerAction::launch,
                {"vector", "vector.z"});
    list.add_if(moves, {"speed", "wait"});
    list.add_if(moves_flats(action), {"back"});
    list.add_if(moves, {"repeat", "crush"});
    list.add_if(moves_flats(action), {"change"});
    list.add_if(action == TriggerAction::light, {"seconds"});
    list.add_if(action == TriggerAction::teleport, {"silent"});
    if (action == TriggerAction::teleport) {
        list.add("crush");
    }
}

/// The keys that few triggers need.
std::vector<Field> detail_fields(FieldList<MapTrigger>& list, const MapTrigger& trigger) {
    const TriggerAction action = trigger.action;
    const bool has_goal = moves_flats(action) || action == TriggerAction::light;
    list.leave_out({"from"});
    if (has_goal || action == TriggerAction::teleport) {
        list.add("from").names = has_goal ? NameList::sectors : NameList::markers;
    }
    list.add_if(action == TriggerAction::teleport, {"spread"});
    list.add_if(has_goal, {"with_own"});
    list.add_if(moves_flats(action),
                {"direction", "stays_if_level", "change_damage", "crush_pace"});
    list.add_if(moves_flats(action) || moves_things(action),
                {"back_speed", "reverses", "crush_damage"});
    list.add_all({"keys", "health", "turns", "exclusive"});
    return list.take();
}

std::vector<FieldGroup> inspect_trigger(const Map& map, std::size_t position) {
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
    list.add("action");
    list.leave_out({"name", "target"});
    const bool acts_on_body = trigger.action == TriggerAction::launch ||
                              trigger.action == TriggerAction::hurt ||
                              trigger.action == TriggerAction::secret;
    if ((trigger.action != TriggerAction::none && !acts_on_body) || !trigger.target.empty()) {
        constexpr std::array lists{NameList::maps,    NameList::sectors, NameList::devices,
                                   NameList::markers, NameList::cameras, NameList::things};
        const TargetKind kind = target_kind_of(trigger.action);
        Field& target = list.add("target");
        target.hint = default_target(kind);
        target.names = lists.at(slot(kind));
        target.aims = kind == TargetKind::none ? std::nullopt : std::optional(position);
    }
    add_action_fields(list, trigger.action);
    std::vector<Field> fields = list.take();
    if (trigger.action == TriggerAction::flicker) {
        append(fields, list.within("flicker", &MapTrigger::flicker).add_rest().take());
    }
    std::vector<Field> details = detail_fields(list, trigger);
    Field& name = list.add_rest().add("name");
    name.cells[0].set = [old = trigger.name](Map& edited, const std::string& text) {
        rename_triggers(edited, old, lowercase(trimmed(text)));
    };
    append(fields, list.take());
    const auto remove = [position](Map& edited, const std::string&) {
        remove_trigger(edited, position);
    };
    fields.push_back({.label = "",
                      .key = key + "delete",
                      .kind = FieldKind::button,
                      .cells = {{"Delete this trigger", remove}}});
    return {
        {"Trigger " + trigger.name, std::move(fields)},
        {fmt::format("More about {} ({})", trigger.name, position + 1), std::move(details), true}};
}

/// The things that fire it are the ones that it moves.
void aim_at_its_own_things(Map& map, MapTrigger& trigger) {
    for (MapThing& thing : map.things) {
        if (thing.fires == trigger.name) {
            thing.tag = thing.tag.empty() ? trigger.name : thing.tag;
            trigger.target = thing.tag;
        }
    }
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
        if (moves_things(trigger.action)) {
            aim_at_its_own_things(edited, trigger);
        }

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
            std::ranges::move(inspect_trigger(map, i), std::back_inserter(groups));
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
            std::ranges::move(inspect_trigger(map, i), std::back_inserter(groups));
        }
    }
    return groups;
}

} // namespace lintel::edit
