// The editor's groups: sectors and objects that are selected, locked and hidden as one.
#pragma once

#include "document/edits/move.hpp"
#include "document/selection.hpp"
#include "map/validate.hpp"

namespace lintel::edit {

/// Null if there is none.
const MapEditorGroup* find_group(const Map& map, const std::string& name);

/// Refuses if there is none.
MapEditorGroup& group_in(Map& map, const std::string& name);

/// From the group's own coordinates to the map's.
inline Motion frame_of(const MapEditorGroup& group) {
    return {group.x_axis, group.y_axis, group.origin};
}

/// Its sectors with all that they enclose, and those of its objects that stand outside them.
/// Whatever stands in its sectors belongs to it without being listed.
Selection members_of(const Plan& plan, const std::string& name);

/// The groups that have a member in the selection.
std::set<std::string> groups_touched_by(const Plan& plan, const Selection& selection);

/// Those that are wholly in it.
std::set<std::string> groups_within(const Plan& plan, const Selection& selection);

/// `wanted`, or that with a number after it.
std::string unused_group_name(const Map& map, const std::string& wanted);

/// Makes a group of the selected sectors and objects, which leave any others. Returns its name.
std::string make_group(Map& map, const Plan& plan, const Selection& selection,
                       const std::string& wanted);

void ungroup(Map& map, const std::string& name);

/// Refuses a name that is taken.
void rename_group(Map& map, const std::string& from, const std::string& to);

/// Moves the group's frame, as its members have moved.
void carry_group(MapEditorGroup& group, const Motion& motion);

/// Drops the groups that have no members, and defines those that members name.
void settle_groups(Map& map);

/// Visits the `editor_group` of each sector and object.
template <class AnyMap, class Visit>
void for_each_membership(AnyMap& map, const Visit& visit) {
    const auto visit_all = [&](auto list, auto...) {
        for (auto& member : map.*list) {
            visit(member.editor_group);
        }
    };
    visit_all(&Map::sectors);
    visit_all(&Map::lights);
    for_each_point_list(visit_all);
}

} // namespace lintel::edit
