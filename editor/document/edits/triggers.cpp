// Creates, renames and copies triggers. They are tied to the rest of a map by names alone.
#include "document/edits/triggers.hpp"

#include "map/names.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

std::set<std::string> names_fired_in(const Map& map) {
    std::set<std::string> names;
    for_each_firing(map, [&](const std::string& name) { names.insert(name); });
    return names;
}

bool has_target(const Map& map, TargetKind kind, const std::string& name) {
    bool has_it = false;
    for_each_target(map, [&](TargetKind its_kind, const std::string& its_name) {
        has_it = has_it || (its_kind == kind && its_name == name);
    });
    return has_it;
}

bool is_targeted(const Map& map, TargetKind kind, const std::string& name) {
    return std::ranges::any_of(map.triggers, [&](const MapTrigger& trigger) {
        return target_kind_of(trigger.action) == kind && trigger.target == name;
    });
}

void rename_target(Map& map, TargetKind kind, const std::string& from, const std::string& to) {
    for_each_target(map, [&](TargetKind its_kind, std::string& name) {
        name = its_kind == kind && name == from ? to : name;
    });
    for_each_reference(map, [&](TargetKind its_kind, std::string& name, std::string_view, int) {
        name = its_kind == kind && name == from ? to : name;
    });
    for (MapTrigger& trigger : map.triggers) {
        if (target_kind_of(trigger.action) == kind && trigger.target == from) {
            trigger.target = to;
        }
    }
}

} // namespace

std::span<const TriggerRecipe> trigger_recipes() {
    static const std::array recipes{
        TriggerRecipe{"lift",
                      {.name = "lift",
                       .action = TriggerAction::floor,
                       .to = {GoalReference::lowest_floor},
                       .speed = 140,
                       .wait = 3}},
        TriggerRecipe{"rising ceiling",
                      {.name = "gate",
                       .action = TriggerAction::ceiling,
                       .to = {GoalReference::lowest_ceiling},
                       .by = -4,
                       .wait = 4,
                       .back = {GoalReference::floor}}},
        TriggerRecipe{"rising floor",
                      {.name = "floor",
                       .once = true,
                       .action = TriggerAction::floor,
                       .to = {GoalReference::next_floor}}},
        TriggerRecipe{"crusher",
                      {.name = "crusher",
                       .action = TriggerAction::ceiling,
                       .to = {GoalReference::floor},
                       .by = 8,
                       .repeat = true,
                       .crush = true}},
        TriggerRecipe{"elevator",
                      {.name = "elevator",
                       .action = TriggerAction::elevator,
                       .to = {GoalReference::next_floor},
                       .speed = 140}},
        TriggerRecipe{
            "sliding thing",
            {.name = "slide", .action = TriggerAction::move, .wait = 3, .vector = {64, 0}}},
        TriggerRecipe{
            "swinging thing",
            {.name = "swing", .action = TriggerAction::turn, .by = 90, .speed = 90, .wait = 3}},
        TriggerRecipe{"switch", {.name = "switch", .action = TriggerAction::toggle}},
        TriggerRecipe{"teleport",
                      {.name = "teleport",
                       .on = Activation::cross,
                       .action = TriggerAction::teleport,
                       .target = MapMarker{}.name}},
        TriggerRecipe{"camera",
                      {.name = "camera",
                       .on = Activation::cross,
                       .once = true,
                       .action = TriggerAction::camera,
                       .target = MapCamera{}.name}},
        TriggerRecipe{"explosion",
                      {.name = "explosion",
                       .once = true,
                       .action = TriggerAction::explode,
                       .target = MapMarker{}.name}},
        TriggerRecipe{"message", {.name = "message", .message = "Hello"}},
        TriggerRecipe{"exit", {.name = "exit", .action = TriggerAction::exit}},
    };
    return recipes;
}

std::string unused_name(const std::string& wanted, FunctionRef<bool(const std::string&)> is_used) {
    std::string name = wanted;
    for (int number = 2; is_used(name); ++number) {
        name = fmt::format("{}_{}", wanted, number);
    }
    return name;
}

std::string unused_trigger_name(const Map& map, const std::string& wanted) {
    return unused_name(wanted, [&](const std::string& name) {
        return std::ranges::count(map.triggers, name, &MapTrigger::name) > 0;
    });
}

void rename_triggers(Map& map, const std::string& from, const std::string& to) {
    if (to.empty()) {
        throw Refusal("A trigger needs a name.");
    }
    const auto rename = [&](std::string& name) { name = name == from ? to : name; };
    for_each_firing(map, rename);
    std::ranges::for_each(map.triggers, rename, &MapTrigger::name);
}

void remove_trigger(Map& map, std::size_t position) {
    if (position >= map.triggers.size()) {
        return;
    }
    const std::string name = map.triggers[position].name;
    map.triggers.erase(map.triggers.begin() + static_cast<std::ptrdiff_t>(position));
    if (std::ranges::count(map.triggers, name, &MapTrigger::name) == 0) {
        for_each_firing(map, [&](std::string& fires) { fires = fires == name ? "" : fires; });
    }
}

void copy_triggers(const Map& map, Map& clip) {
    const std::set<std::string> fired = names_fired_in(clip);
    std::ranges::copy_if(
        map.triggers, std::back_inserter(clip.triggers), [&](const MapTrigger& trigger) {
            return fired.contains(trigger.name) ||
                   (trigger.on == Activation::start &&
                    has_target(clip, target_kind_of(trigger.action), trigger.target));
        });
}

void add_fired_triggers(Map& map, const Map& clip) {
    const std::set<std::string> fired = names_fired_in(map);
    std::ranges::copy_if(clip.triggers, std::back_inserter(map.triggers),
                         [&](const MapTrigger& trigger) {
                             return trigger.on == Activation::start || fired.contains(trigger.name);
                         });
}

void drop_triggers_left_in(const Map& map, Map& clip) {
    std::erase_if(clip.triggers, [&](const MapTrigger& trigger) {
        return unused_trigger_name(map, trigger.name) != trigger.name;
    });
}

void keep_triggers_apart(const Map& map, Map& clip) {
    const auto set_apart = [&](TargetKind kind, const std::string& target) {
        if (has_target(clip, kind, target) && has_target(map, kind, target)) {
            rename_target(clip, kind, target, unused_name(target, [&](const std::string& other) {
                              return has_target(map, kind, other) || has_target(clip, kind, other);
                          }));
        }
    };
    for (const MapTrigger& trigger : clip.triggers) {
        set_apart(target_kind_of(trigger.action), std::string(trigger.target));
    }
    // Under the same names, copied camera points and markers would add to the original's path or
    // explosions.
    for (const MapCamera& camera : clip.cameras) {
        set_apart(TargetKind::camera, std::string(camera.name));
    }
    for (const MapMarker& marker : clip.markers) {
        if (is_targeted(map, TargetKind::marker, marker.name)) {
            set_apart(TargetKind::marker, std::string(marker.name));
        }
    }

    // The copy reuses the map's triggers of one name if they are identical and the map no longer
    // fires them.
    std::set<std::string> needed = names_fired_in(map);
    for (const MapTrigger& trigger : clip.triggers) {
        if (std::ranges::count(map.triggers, trigger) == 0) {
            needed.insert(trigger.name);
        }
    }
    std::erase_if(clip.triggers,
                  [&](const MapTrigger& trigger) { return !needed.contains(trigger.name); });
    for (const MapTrigger& trigger : clip.triggers) {
        if (const std::string name = trigger.name; unused_trigger_name(map, name) != name) {
            rename_triggers(clip, name, unused_name(name, [&](const std::string& other) {
                                return unused_trigger_name(map, other) != other ||
                                       unused_trigger_name(clip, other) != other;
                            }));
        }
    }
}

} // namespace lintel::edit
