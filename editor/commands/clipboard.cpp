// Copies, cuts, pastes and duplicates, in either view.
#include "commands/clipboard.hpp"

#include "document/edits/erase.hpp"
#include "document/edits/paste_loose.hpp"
#include "tools/pasting.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {

bool take_selection(Editor& editor) {
    EditorContext& context = editor.context;
    if (context.selection.is_empty() && editor.focus == Focus::scene) {
        if (!editor.scene.click()) {
            context.select_surfaces(editor.targets());
        }
    } else if (const std::optional<Vec2> cursor = editor.cursor();
               cursor && context.selection.is_empty()) {
        context.select(with_whole_groups(context, pick(context, *cursor)));
    }
    return !context.selection.is_empty() || context.accept("Select something first.");
}

bool copy(Editor& editor) {
    EditorContext& context = editor.context;
    if (!take_selection(editor)) {
        return false;
    }
    Clip clip = copy_selection(context.plan(), context.selection);
    if (clip.is_empty()) {
        return context.accept(context.selection.things.empty()
                                  ? "Select both ends of a wall to copy it."
                                  : "A map has only one start. Drag it instead.");
    }
    context.say(fmt::format("Copied {}.", clip.describe()));
    context.clipboard = {std::move(clip)};
    context.pastes_material = false;
    return true;
}

void cut(Editor& editor) {
    EditorContext& context = editor.context;
    if (!copy(editor)) {
        return;
    }
    const PlanPtr plan = context.document.settled();
    Selection doomed{.sectors = sectors_of(*plan, context.selection),
                     .things = context.selection.things};
    doomed.things.erase({&start_kind(), 0});
    doomed.sides =
        doomed.is_empty() ? converted(*plan, context.selection, Mode::wall).sides : doomed.sides;
    const std::string what = context.clipboard.clip.describe();
    const auto edit = [&](Map& map) {
        unhook_outer_faces(map, *plan, doomed.sectors);
        erase(map, *plan, doomed);
    };
    if (context.apply("Cut " + what, edit)) {
        context.clipboard.cut = context.document.revision();
        context.select({});
        context.say(fmt::format("Cut {}.", what));
    }
}

void paste(Editor& editor) {
    EditorContext& context = editor.context;
    if (editor.focus == Focus::plan) {
        return editor.use(make_paste_tool);
    }
    const std::optional<Pose> place = editor.place_pointed_in_scene();
    if (!place) {
        context.accept("Point at the floor where it should go.");
        return;
    }
    context.layers.active = find_sector(context.plan().map(), place->sector)->layer;
    const Clip& clip = context.clipboard.clip;
    paste_clipboard(
        context,
        motion_to(clip, {}, place->at, clip.map.vertices.empty() ? 2 : snap_step(context, false)),
        place->eye_z);
}

void duplicate(Editor& editor) {
    if (copy(editor)) {
        editor.context.notice = {};

        // In 3D a room would land on its original, with no chance to see what it covers.
        editor.context.clipboard.clip.map.sectors.empty() ? paste(editor)
                                                          : editor.use(make_paste_tool);
    }
}

void paste_properties(Editor& editor) {
    EditorContext& context = editor.context;
    if (take_selection(editor)) {
        const PlanPtr plan = context.document.settled();
        context.apply("Paste properties on " + describe(context.selection), [&](Map& map) {
            paste_properties(map, *plan, context.clipboard.clip, context.selection,
                             context.layers.level);
        });
    }
}

} // namespace lintel::edit
