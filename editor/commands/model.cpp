// The Model menu: the gizmo, and edits to a model.
#include "commands/command.hpp"

namespace lintel::edit {
namespace {

bool has_active(const Editor& editor) {
    return editor.scene.active().has_value();
}

bool is_editing_model(const Editor& editor) {
    return editor.scene.model() != nullptr;
}

template <Adjustment::Kind kind>
Command gizmo_of(std::string_view label, Hotkey keys) {
    return {label,
            keys,
            [](Editor& editor) { editor.scene.settings.kind = kind; },
            nullptr,
            [](const Editor& editor) { return editor.scene.settings.kind == kind; },
            Focus::scene};
}

template <bool GizmoSettings::* flag>
Command gizmo_flag(std::string_view label, Hotkey keys) {
    return {label,
            keys,
            [](Editor& editor) { editor.scene.settings.*flag = !(editor.scene.settings.*flag); },
            nullptr,
            [](const Editor& editor) { return editor.scene.settings.*flag; },
            Focus::scene};
}

template <Granularity granularity>
Command selecting(std::string_view label, Hotkey keys) {
    return {label,
            keys,
            [](Editor& editor) { editor.scene.model()->set_granularity(granularity); },
            is_editing_model,
            [](const Editor& editor) {
                return is_editing_model(editor) &&
                       editor.scene.model()->choice().granularity == granularity;
            },
            Focus::scene};
}

template <void (ModelEditor::*operation)()>
Command on_model(std::string_view label, Hotkey keys) {
    return {label,
            keys,
            [](Editor& editor) { (editor.scene.model()->*operation)(); },
            is_editing_model,
            nullptr,
            Focus::scene};
}

void enter_or_leave_model(Editor& editor) {
    if (is_editing_model(editor)) {
        editor.scene.leave_model();
    } else if (const std::optional<ObjectRef> thing = editor.scene.active()) {
        editor.edit_model(*thing);
    }
}

} // namespace

Menu model_menu() {
    return {
        "Model",
        {
            gizmo_of<Adjustment::Kind::move>("Gizmo: move", hotkey::gizmo_move),
            gizmo_of<Adjustment::Kind::turn>("Gizmo: turn", hotkey::gizmo_turn),
            gizmo_of<Adjustment::Kind::scale>("Gizmo: scale", hotkey::gizmo_scale),
            gizmo_flag<&GizmoSettings::is_local>("Local axes", hotkey::local_axes),
            gizmo_flag<&GizmoSettings::snaps>("Snap", hotkey::gizmo_snap),
            {"Frame the selection", "F|End", [](Editor& editor) { editor.scene.frame_selection(); },
             has_active, nullptr, Focus::scene},
            {},
            {"Edit the model", hotkey::edit_model, enter_or_leave_model, has_active,
             is_editing_model, Focus::scene},
            selecting<Granularity::vertices>("Select its vertices", hotkey::model_vertices),
            selecting<Granularity::triangles>("Select its triangles", hotkey::model_triangles),
            selecting<Granularity::meshes>("Select its meshes", hotkey::model_meshes),
            on_model<&ModelEditor::choose_all>("Select the whole model", "Ctrl+A"),
            {},
            on_model<&ModelEditor::add_vertex>("Add a vertex", hotkey::add_vertex),
            on_model<&ModelEditor::add_triangle>("Add a triangle", hotkey::add_triangle),
            on_model<&ModelEditor::flip>("Flip triangles", hotkey::flip),
            {"Split off as a mesh", "Y", [](Editor& editor) { editor.scene.model()->split(""); },
             is_editing_model, nullptr, Focus::scene},
            on_model<&ModelEditor::merge>("Merge meshes", hotkey::merge),
            {},
            {"Skipped edits...", "", [](Editor& editor) { editor.layout.shows_skips = true; }},
        }};
}

} // namespace lintel::edit
