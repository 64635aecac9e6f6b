// Draws the lines of menus, and the right-click menu.
#include "ui/panels.hpp"

namespace lintel::edit {

void draw_menu_item(Ui& ui, const Command& command) {
    if (ImGui::MenuItem(std::string(command.label).c_str(),
                        std::string(command.first_key(ui.editor)).c_str(),
                        command.is_ticked(ui.editor), command.is_enabled(ui.editor))) {
        ui.run_later(command);
    }
    tooltip(command.help);
}

bool draw_context_menu(Ui& ui, bool opens) {
    if (opens) {
        ImGui::OpenPopup("context");
    }
    if (!ImGui::BeginPopup("context")) {
        return false;
    }
    for (const Command* const command : commands_in_context(ui.editor)) {
        command != nullptr ? draw_menu_item(ui, *command) : ImGui::Separator();
    }
    ImGui::EndPopup();
    return true;
}

} // namespace lintel::edit
