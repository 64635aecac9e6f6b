// Renames all that is defined in a clip.
#include "document/edits/own_names.hpp"

#include "document/edits/triggers.hpp"
#include "map/names.hpp"

namespace lintel::edit {
namespace {

std::string base_of(const std::string& name) {
    return name.substr(0, name.find('@'));
}

} // namespace

std::set<std::string> own_names_in(const Map& map) {
    std::set<std::string> names;
    for_each_target(map, [&](TargetKind, const std::string& name) { names.insert(name); });
    for (const MapTrigger& trigger : map.triggers) {
        names.insert(trigger.name);
    }
    for (const MapThing& thing : map.things) {
        names.insert(thing.tag);
    }
    names.erase("");
    return names;
}

void give_own_names(Map& clip, const Map& map, const std::string& group,
                    const std::set<std::string>& earlier) {
    std::set<std::string> taken = own_names_in(map);
    std::set<std::string> spare = earlier;
    std::map<std::string, std::string> renamed;
    for (const std::string& name : own_names_in(clip)) {
        const auto same = std::ranges::find(spare, base_of(name), base_of);
        const std::string given =
            same != spare.end()
                ? spare.extract(same).value()
                : unused_name(base_of(name) + "@" + group,
                              [&](const std::string& other) { return taken.contains(other); });
        taken.insert(renamed[name] = given);
    }
    const auto rename = [&](std::string& name) {
        if (const auto found = renamed.find(name); found != renamed.end()) {
            name = found->second;
        }
    };
    // A trigger may have the name of a tag that is outside the clip, and be aimed at that.
    std::set<std::pair<TargetKind, std::string>> targets;
    for_each_target(clip, [&](TargetKind kind, std::string& name) {
        targets.emplace(kind, name);
        rename(name);
    });
    for_each_firing(clip, rename);
    for_each_reference(clip, [&](TargetKind kind, std::string& name, std::string_view, int) {
        if (targets.contains({kind, name})) {
            rename(name);
        }
    });
    for (MapTrigger& trigger : clip.triggers) {
        rename(trigger.name);
        if (targets.contains({target_kind_of(trigger.action), trigger.target})) {
            rename(trigger.target);
        }
    }
}

} // namespace lintel::edit
