// The Group menu: groups, linked copies and prefabs.
#include "document/edits/groups.hpp"
#include "app/resources.hpp"
#include "commands/clipboard.hpp"
#include "commands/command.hpp"
#include "document/edits/triggers.hpp"

namespace lintel::edit {
namespace {

bool can_group(const Editor& editor) {
    return !editor.context.selection.sectors.empty() || !editor.context.selection.things.empty();
}

bool has_groups(const Editor& editor) {
    return !groups_touched_by(editor.context.plan(), editor.context.selection).empty();
}

/// Changes the selected groups, or else a new one that is made of the selection.
bool change_groups(Editor& editor, const std::string& verb, bool merges,
                   FunctionRef<void(Map&, MapEditorGroup&)> change) {
    EditorContext& context = editor.context;
    const PlanPtr plan = context.document.settled();
    std::set<std::string> names = groups_within(*plan, context.selection);
    Selection members;
    for (const std::string& name : names) {
        members.add(members_of(*plan, name));
    }
    const bool is_grouped = members.includes(context.selection) && (!merges || names.size() == 1);
    return context.apply(fmt::format("{} {}", verb, describe(context.selection)), [&](Map& map) {
        names = is_grouped ? names : std::set{make_group(map, *plan, context.selection, "group")};
        for (const std::string& name : names) {
            change(map, group_in(map, name));
        }
    });
}

void group_selection(Editor& editor) {
    EditorContext& context = editor.context;
    std::string name;
    if (change_groups(editor, "Group", true,
                      [&](Map&, const MapEditorGroup& group) { name = group.name; })) {
        context.select(members_of(context.plan(), name));
        context.say(fmt::format("Made the group {}. The inspector renames it.", name));
    }
}

void ungroup_selection(Editor& editor) {
    const std::set<std::string> names =
        groups_touched_by(editor.context.plan(), editor.context.selection);
    editor.context.apply("Ungroup", [&](Map& map) {
        for (const std::string& name : names) {
            ungroup(map, name);
        }
    });
}

template <bool MapEditorGroup::* flag>
void guard(Editor& editor) {
    if (change_groups(editor, flag == &MapEditorGroup::locked ? "Lock" : "Hide", false,
                      [](Map&, MapEditorGroup& group) { group.*flag = true; })) {
        editor.context.say("The Groups panel brings it back.");
        editor.layout.show(Panel::groups);
    }
}

void release_all(Editor& editor) {
    editor.context.apply("Show and unlock all", [](Map& map) {
        for (MapEditorGroup& group : map.editor_groups) {
            group.locked = group.hidden = false;
        }
    });
}

void duplicate_linked(Editor& editor) {
    std::string link;
    const auto set_link = [&](const Map& map, MapEditorGroup& group) {
        const auto is_used = [&](const std::string& name) {
            return std::ranges::count(map.editor_groups, name, &MapEditorGroup::link) > 0;
        };
        link = group.link = group.link.empty() ? unused_name(group.name, is_used) : group.link;
    };
    if (change_groups(editor, "Link", true, set_link)) {
        choose_to_place(editor, {.name = link});
    }
}

void unlink(Editor& editor) {
    const std::set<std::string> names =
        groups_touched_by(editor.context.plan(), editor.context.selection);
    editor.context.apply("Unlink", [&](Map& map) {
        for (const std::string& name : names) {
            group_in(map, name).link.clear();
        }
    });
}

bool has_linked_groups(const Editor& editor) {
    const Plan& plan = editor.context.plan();
    return std::ranges::any_of(
        groups_touched_by(plan, editor.context.selection),
        [&](const std::string& name) { return !find_group(plan.map(), name)->link.empty(); });
}

bool has_guarded_groups(const Editor& editor) {
    return !editor.context.layers.hidden_groups.empty() ||
           !editor.context.layers.locked_groups.empty();
}

} // namespace

Menu group_menu() {
    return {"Group",
            {
                {"Group", hotkey::group, group_selection, can_group},
                {"Ungroup", "Ctrl+Shift+G", ungroup_selection, has_groups},
                {},
                {"Lock", "Ctrl+L", guard<&MapEditorGroup::locked>, can_group},
                {"Hide", "Ctrl+H", guard<&MapEditorGroup::hidden>, can_group},
                {"Show and unlock all", "Ctrl+Shift+H", release_all, has_guarded_groups},
                {},
                {"Make linked copies", "Ctrl+Shift+D", duplicate_linked, can_group},
                {"Unlink", "", unlink, has_linked_groups},
                {"Save as a prefab...", "Ctrl+Shift+P", choose_to_save_prefab, can_group},
                {"Place a prefab from a file...", "", choose_prefab_file},
            }};
}

} // namespace lintel::edit
