// The command tables: everything that a menu, the toolbar or a key can do. All three, and the list
// of keys, are generated from them.
#pragma once

#include "app/editor.hpp"

namespace lintel::edit {

struct Command {
    std::string_view label; ///< Empty for a line between groups.
    std::string_view keys;  ///< "Ctrl+Y|Ctrl+Shift+Z". A menu shows the first.
    void (*run)(Editor&) = nullptr;
    bool (*can_run)(const Editor&) = nullptr; ///< Null for always.
    bool (*is_on)(const Editor&) = nullptr;
    std::optional<Focus> focus; ///< The only view in which the keys work.
    std::string_view button;    ///< Its name on the toolbar, if it is there.
    bool repeats = false;       ///< While its key is held.
    bool keeps_gesture = false; ///< Otherwise a drag or a drawing is cancelled first.
    bool is_minor = false;      ///< Its button shows only in a wide window.

    [[nodiscard]] std::string_view first_key() const { return hotkey::name(keys); }
    [[nodiscard]] bool is_enabled(const Editor& editor) const {
        return can_run == nullptr || can_run(editor);
    }
    [[nodiscard]] bool is_ticked(const Editor& editor) const {
        return is_on != nullptr && is_on(editor);
    }
};

struct Menu {
    std::string_view title;
    std::vector<Command> commands;
};

Menu file_menu();
Menu edit_menu();
Menu tools_menu();
Menu view_menu();
Menu scene_menu();
Menu model_menu();
Menu help_menu();

/// All the menus above, in order.
std::span<const Menu> menus();

/// The menu's command for a chord such as "Ctrl+S", or null.
const Command* find_command(const Menu& menu, std::string_view chord, const Editor& editor);

/// Searches all menus, and prefers an enabled command.
const Command* find_command(std::string_view chord, const Editor& editor);

/// Does nothing if the command is not enabled.
void run(const Command& command, Editor& editor);

} // namespace lintel::edit
