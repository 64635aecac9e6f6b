// The window's panels, and the state that they share. Each is redrawn in every frame.
#pragma once

#include "app/editor.hpp"
#include "document/fields/field.hpp"
#include "ui/thumbnails.hpp"
#include "ui/widgets.hpp"

namespace lintel::edit {

/// What the panels share.
struct Ui {
    Editor& editor;
    Thumbnails thumbnails;
    Draft draft;
    std::string material_search;
    ImVec4 picked_color;
    int bars_height = 100; ///< In the last frame. The toolbar wraps.
    std::vector<Step> deferred;

    /// Changes wait until the panels are drawn, so that none sees its data change under it.
    void later(Step step) { deferred.push_back(std::move(step)); }

    /// Defers an edit in the same way.
    void apply(std::string name, std::function<void(Map&)> edit) {
        later([this, name = std::move(name), edit = std::move(edit)] {
            editor.cancel_gesture();
            editor.context.apply(name, edit);
        });
    }
};

/// The menus, the toolbar, the tool's options and the status line. Returns the room between them.
Rect draw_bars(Ui& ui);

void draw_keys(Ui& ui);

/// The meshes and materials of the model that is being edited.
void draw_model(Ui& ui, ModelEditor& model);

/// The dialog of skipped mesh edits. It leaves the views free, for selecting new targets.
void draw_skips(Ui& ui);

void draw_fields(Ui& ui, std::span<const FieldGroup> groups);

/// Thumbnails under a search box. Gives the one that is clicked.
std::optional<std::string> browse_materials(Ui& ui, const std::string& current, float height);

void draw_materials(Ui& ui);
void draw_checks(Ui& ui);
void draw_layers(Ui& ui);
void draw_history(Ui& ui);

} // namespace lintel::edit
