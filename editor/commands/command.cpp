// Finding and running commands.
#include "commands/command.hpp"

namespace lintel::edit {

std::span<const Menu> menus() {
    static const std::array all{file_menu(),  edit_menu(),  tools_menu(), view_menu(),
                                scene_menu(), model_menu(), help_menu()};
    return all;
}

const Command* find_command(const Menu& menu, std::string_view chord, const Editor& editor) {
    const Focus focus = editor.focus;
    const std::string wanted = fmt::format("|{}|", chord);
    const auto found = std::ranges::find_if(menu.commands, [&](const Command& command) {
        return command.run != nullptr && command.focus.value_or(focus) == focus &&
               fmt::format("|{}|", command.keys).find(wanted) != std::string::npos;
    });
    return chord.empty() || found == menu.commands.end() ? nullptr : &*found;
}

const Command* find_command(std::string_view chord, const Editor& editor) {
    const Command* found = nullptr;
    for (const Menu& menu : menus()) {
        const Command* const command = find_command(menu, chord, editor);
        found = command != nullptr && (found == nullptr || !found->is_enabled(editor)) ? command
                                                                                       : found;
    }
    return found;
}

void run(const Command& command, Editor& editor) {
    if (!command.is_enabled(editor)) {
        return;
    }
    editor.context.notice = {};
    if (!command.keeps_gesture) {
        editor.cancel_gesture();
    }
    command.run(editor);
    editor.update();
}

} // namespace lintel::edit
