// Makes, finds and dissolves the editor's groups.
#include "document/edits/groups.hpp"

#include "core/text.hpp"
#include "document/edits/triggers.hpp"

namespace lintel::edit {

const MapEditorGroup* find_group(const Map& map, const std::string& name) {
    const auto found = std::ranges::find(map.editor_groups, name, &MapEditorGroup::name);
    return found == map.editor_groups.end() ? nullptr : &*found;
}

MapEditorGroup& group_in(Map& map, const std::string& name) {
    const auto found = std::ranges::find(map.editor_groups, name, &MapEditorGroup::name);
    if (found == map.editor_groups.end()) {
        throw Refusal(fmt::format("There is no group {}.", quote(name)));
    }
    return *found;
}

Selection members_of(const Plan& plan, const std::string& name) {
    Selection members;
    for (const MapSector& sector : plan.map().sectors) {
        if (sector.editor_group == name) {
            members.sectors.insert(sector.id);
        }
    }
    members.sectors = with_contents(plan, std::move(members.sectors));
    for (const ObjectRef object : objects_in(plan.map())) {
        if (object.kind->group(plan.map(), object.index) == name &&
            !stands_in(plan, object, members.sectors)) {
            members.things.insert(object);
        }
    }
    return members;
}

std::set<std::string> groups_touched_by(const Plan& plan, const Selection& selection) {
    std::set<std::string> names;
    for (const SectorId id : selection.sectors) {
        if (const MapSector* const sector = find_sector(plan.map(), id)) {
            names.insert(sector->editor_group);
        }
    }
    for (const ObjectRef object : selection.things) {
        names.emplace(object.kind->group(plan.map(), object.index));
    }
    std::erase_if(names,
                  [&](const std::string& name) { return find_group(plan.map(), name) == nullptr; });
    return names;
}

std::set<std::string> groups_within(const Plan& plan, const Selection& selection) {
    if (plan.map().editor_groups.empty()) {
        return {};
    }
    Selection whole{.sectors = sectors_of(plan, selection), .things = selection.things};
    for (const ObjectRef object : objects_in(plan.map())) {
        if (stands_in(plan, object, whole.sectors)) {
            whole.things.insert(object);
        }
    }
    std::set<std::string> names = groups_touched_by(plan, whole);
    std::erase_if(names,
                  [&](const std::string& name) { return !whole.includes(members_of(plan, name)); });
    return names;
}

std::string unused_group_name(const Map& map, const std::string& wanted) {
    std::string stem = wanted;
    if (const std::size_t mark = stem.find_last_not_of("0123456789");
        find_group(map, stem) != nullptr && mark != std::string::npos && mark > 0 &&
        stem[mark] == '_') {
        stem.resize(mark);
    }
    return unused_name(stem,
                       [&](const std::string& name) { return find_group(map, name) != nullptr; });
}

std::string make_group(Map& map, const Plan& plan, const Selection& selection,
                       const std::string& wanted) {
    const std::set<SectorId> sectors = sectors_of(plan, selection);
    std::string name = unused_group_name(map, wanted);
    bool has_members = !sectors.empty();
    for (const SectorId id : sectors) {
        sector_in(map, id).editor_group = name;
    }
    for (const ObjectRef object : objects_in(map)) {
        if (stands_in(plan, object, sectors)) {
            object.kind->set_group(map, object.index, "");
        } else if (selection.things.contains(object)) {
            object.kind->set_group(map, object.index, name);
            has_members = has_members || object.kind->group(map, object.index) == name;
        }
    }
    if (!has_members) {
        throw Refusal("Select whole sectors, or things, to make a group of.");
    }
    map.editor_groups.push_back({.name = name, .origin = tidy(bounds_of(plan, selection).low)});
    return name;
}

void ungroup(Map& map, const std::string& name) {
    for_each_membership(map, [&](std::string& group) { group = group == name ? "" : group; });
}

void rename_group(Map& map, const std::string& from, const std::string& to) {
    if (to.empty() || (to != from && find_group(map, to) != nullptr)) {
        throw Refusal("A group needs a name that no other has.");
    }
    for_each_membership(map, [&](std::string& group) { group = group == from ? to : group; });
    group_in(map, from).name = to;
}

void carry_group(MapEditorGroup& group, const Motion& motion) {
    group.origin = tidy(motion.point(group.origin));
    group.x_axis = motion.vector(group.x_axis) + Vec2{}; // Adding 0 turns -0 into 0.
    group.y_axis = motion.vector(group.y_axis) + Vec2{};
}

void settle_groups(Map& map) {
    std::set<std::string> named;
    for_each_membership(map, [&](const std::string& group) {
        if (!group.empty()) {
            named.insert(group);
        }
    });
    std::erase_if(map.editor_groups,
                  [&](const MapEditorGroup& group) { return named.erase(group.name) == 0; });
    for (const std::string& name : named) {
        map.editor_groups.push_back({.name = name});
    }
}

} // namespace lintel::edit
