// The window's panels, and the state that they share. Each is redrawn in every frame.
#pragma once

#include "commands/command.hpp"
#include "document/fields/field.hpp"
#include "ui/thumbnails.hpp"
#include "ui/widgets.hpp"

namespace lintel::edit {

struct BrowseRequest {
    Browsing what{};
    std::string current;

    /// Without it, a material becomes the one to paste and a thing the one to place.
    std::function<void(const std::string& name)> take;
};

/// What the panels share.
struct Ui {
    Editor& editor;
    Thumbnails thumbnails;
    Draft draft;
    ImVec4 picked_color;
    int bars_height = 100; ///< In the last frame. The toolbar wraps.
    std::optional<BrowseRequest> browse_request;
    std::string wanted_field; ///< The key of a field of the inspector, to give the keyboard to.
    std::string
        typed_ahead; ///< A digit that was typed with no box in focus. It is for the tool's first.
    std::vector<std::string> listed_names; ///< Of the list that has dropped down.

    // For the Materials panel.
    std::string material_search;
    Catalog own_materials;
    PlanPtr catalog_plan;

    std::vector<Step> deferred;

    /// Changes wait until the panels are drawn, so that none sees its data change under it.
    void later(Step step) { deferred.push_back(std::move(step)); }

    void run_later(const Command& command) {
        later([this, &command] { run(command, editor); });
    }

    /// Defers an edit in the same way.
    void apply(std::string name, std::function<void(Map&)> edit) {
        later([this, name = std::move(name), edit = std::move(edit)] {
            editor.cancel_gesture();
            editor.context.apply(name, edit);
        });
    }

    /// Draws an icon in a square, by its top left corner.
    void icon(std::string_view name, ImVec2 corner, float side, Pixel color = text_color,
              unsigned alpha = 255) {
        corner = {std::round(corner.x), std::round(corner.y)};
        ImGui::GetWindowDrawList()->AddImage(
            texture_id(thumbnails.icon(name, static_cast<int>(side))), corner,
            {corner.x + side, corner.y + side}, {0, 0}, {1, 1}, to_imgui(color, alpha));
    }

    /// A square button, as high as a text box unless `side` is given.
    bool icon_button(std::string_view name, bool is_on = false, float side = 0) {
        side = side > 0 ? side : ImGui::GetFrameHeight();
        const bool is_pressed = blank_button(name, is_on, {side, side});
        const float inset = std::round(side / 7);
        icon(name, {ImGui::GetItemRectMin().x + inset, ImGui::GetItemRectMin().y + inset},
             side - 2 * inset);
        return is_pressed;
    }
};

/// The menus, the toolbar, the tool's options and the status line. Returns the room between them.
Rect draw_bars(Ui& ui);

/// A line of a menu.
void draw_menu_item(Ui& ui, const Command& command);

/// The right-click menu. True while it is open.
bool draw_context_menu(Ui& ui, bool opens);

/// The meshes and materials of the model that is being edited.
void draw_model(Ui& ui, ModelEditor& model);

/// The dialog of skipped mesh edits. It leaves the views free, for selecting new targets.
void draw_skips(Ui& ui);

void draw_fields(Ui& ui, std::span<const FieldGroup> groups);

/// What sets a cell of the field from text, as an action. It may outlive the field.
Draft::Take setter_for(Ui& ui, const Field& field, std::size_t cell);

/// A button that drops down a list of names. `take` gets the one that is clicked.
void draw_name_list(Ui& ui, FunctionRef<std::vector<std::string>()> names, const Draft::Take& take,
                    bool offers_sound_files = false);

/// Thumbnails that fill the rest of the window's width. Gives the one that is clicked.
const CatalogEntry* draw_tiles(Ui& ui, std::span<const CatalogEntry* const> entries, Browsing what,
                               const std::string& current);

void draw_materials(Ui& ui);
void draw_checks(Ui& ui);
void draw_layers(Ui& ui);
void draw_groups(Ui& ui);
void draw_history(Ui& ui);

} // namespace lintel::edit
