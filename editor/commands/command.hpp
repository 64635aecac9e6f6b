// The command tables: everything that a menu, the toolbar or a key can do. All three, the command
// list and the list of keys are generated from them.
#pragma once

#include "app/editor.hpp"
#include "tools/hotkeys.hpp"

namespace lintel::edit {

struct Command {
    std::string_view label; ///< Empty for a line between groups.
    Hotkey keys;
    void (*run)(Editor&) = nullptr;
    bool (*can_run)(const Editor&) = nullptr; ///< Null for always.
    bool (*is_on)(const Editor&) = nullptr;
    std::optional<Focus> focus; ///< The only view in which the keys work.
    std::string_view icon;      ///< If it is on the toolbar.
    std::string_view help;
    bool repeats = false;       ///< While its key is held.
    bool keeps_gesture = false; ///< Otherwise a drag or a drawing is cancelled first.

    /// Its name in the preferences, as in "draw_lines".
    [[nodiscard]] std::string id() const;

    /// The user's keys, or else its own.
    [[nodiscard]] std::string_view keys_in(const Editor& editor) const;
    [[nodiscard]] std::string_view first_key(const Editor& editor) const {
        return first_key_of(keys_in(editor));
    }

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
Menu group_menu();
Menu tools_menu();
Menu build_menu();
Menu place_menu();
Menu view_menu();
Menu scene_menu();
Menu model_menu();
Menu help_menu();

/// All the menus above, in order.
std::span<const Menu> menus();

/// Null if there is none.
const Command* command_with_id(std::string_view id);

/// The menu's command for a chord such as "Ctrl+S", or null.
const Command* find_command(const Menu& menu, std::string_view chord, const Editor& editor);

/// Searches all menus, and prefers an enabled command.
const Command* find_command(std::string_view chord, const Editor& editor);

/// Does nothing if the command is not enabled.
void run(const Command& command, Editor& editor);

/// Makes the chord the command's only key, and takes it from any that it would clash with. An empty
/// chord leaves it with none.
void rebind(const Command& command, const std::string& chord, Editor& editor);

/// For the right-click menu: those that suit the selection and the view. Null is a line between
/// groups.
std::vector<const Command*> commands_in_context(const Editor& editor);

} // namespace lintel::edit
