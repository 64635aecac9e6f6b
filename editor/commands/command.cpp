// Finding, running and rebinding commands.
#include "commands/command.hpp"

#include "core/text.hpp"

#include <fmt/ranges.h>

#include <cassert>
#include <sstream>

namespace lintel::edit {
namespace {

/// One spelling for a chord, however it was typed: "shift+ctrl+enter" is "Ctrl+Shift+Return".
std::string plain_chord(std::string_view chord) {
    std::string key = lowercase(chord);
    std::string modifiers;
    for (const std::string_view modifier : {"ctrl+", "alt+", "shift+"}) {
        if (const std::size_t place = key.find(modifier); place != std::string::npos) {
            key.erase(place, modifier.size());
            modifiers += modifier;
        }
    }
    key = key == "enter" ? "return" : key;
    return modifiers + (key == "esc" ? "escape" : key);
}

std::vector<std::string> chords_in(std::string_view keys) {
    std::vector<std::string> chords;
    std::istringstream stream{std::string(keys)};
    for (std::string chord; std::getline(stream, chord, '|');) {
        chords.push_back(chord);
    }
    return chords;
}

void set_keys(const Command& command, const std::string& keys, Preferences& preferences) {
    preferences.keys[command.id()] = keys;
    if (keys == command.keys.keys) {
        preferences.keys.erase(command.id());
    }
}

std::vector<std::string_view> ids_in_context(const Editor& editor) {
    const Selection& selection = editor.context.selection;
    if (editor.focus == Focus::scene) {
        return {"copy_in_3d",
                "copy_the_sector_or_wall",
                "paste_in_3d",
                "duplicate",
                "paste_properties",
                "delete",
                "",
                "browse_materials",
                "align_textures_along_the_walls",
                "put_the_texture_back",
                "add_a_slab",
                "",
                "edit_the_model",
                "frame_the_selection",
                "walk",
                "play"};
    }
    if (selection.is_empty()) {
        return {"paste",  "select_all",           "show_and_unlock_all",
                "",       "draw_a_rectangle",     "draw_lines",
                "stairs", "browse_things",        "place_lights",
                "",       "camera_to_the_cursor", "play"};
    }
    std::vector<std::string_view> ids{"cut",    "copy", "paste", "duplicate", "paste_properties",
                                      "delete", ""};
    if (!selection.sectors.empty()) {
        ids.insert(ids.end(), {"browse_materials", "inset_or_outset", "slope", "pitched_roof",
                               "gradient", "add_a_slab", "join"});
    } else if (!selection.sides.empty()) {
        ids.insert(ids.end(), {"browse_materials", "draw_an_arc_or_bend_walls",
                               "select_the_other_side", "disconnect"});
    } else {
        ids.insert(ids.end(), {"join", "move_up_a_storey", "move_down_a_storey"});
    }
    ids.insert(ids.end(),
               {"turn_and_scale", "", "group", "ungroup", "lock", "hide", "make_linked_copies",
                "unlink", "save_as_a_prefab", "", "camera_to_the_cursor", "play"});
    return ids;
}

} // namespace

std::string Command::id() const {
    std::string name(keys.id);
    for (const char letter : keys.id.empty() ? lowercase(label) : "") {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == ' ') {
            name += letter == ' ' ? '_' : letter;
        }
    }
    return name;
}

std::string_view Command::keys_in(const Editor& editor) const {
    const auto& bound = editor.context.preferences.keys;
    const auto own = bound.empty() ? bound.end() : bound.find(id());
    return own != bound.end() ? own->second : keys.keys;
}

std::span<const Menu> menus() {
    static const std::array all{file_menu(),  edit_menu(), group_menu(), tools_menu(), build_menu(),
                                place_menu(), view_menu(), scene_menu(), model_menu(), help_menu()};
    return all;
}

const Command* command_with_id(std::string_view id) {
    static const auto by_id = [] {
        std::map<std::string, const Command*, std::less<>> all;
        for (const Menu& menu : menus()) {
            for (const Command& command : menu.commands) {
                all.emplace(command.id(), command.run != nullptr ? &command : nullptr);
            }
        }
        return all;
    }();
    const auto found = by_id.find(id);
    return found == by_id.end() ? nullptr : found->second;
}

const Command* find_command(const Menu& menu, std::string_view chord, const Editor& editor) {
    const Focus focus = editor.focus;
    const std::string wanted = plain_chord(chord);
    const auto found = std::ranges::find_if(menu.commands, [&](const Command& command) {
        return command.run != nullptr && command.focus.value_or(focus) == focus &&
               std::ranges::count(chords_in(command.keys_in(editor)), wanted, plain_chord) > 0;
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

void rebind(const Command& command, const std::string& chord, Editor& editor) {
    editor.context.notice = {};
    for (const Menu& menu : menus()) {
        for (const Command& other : menu.commands) {
            std::vector<std::string> chords = chords_in(other.keys_in(editor));
            const bool may_clash = &other != &command &&
                                   (!other.focus || !command.focus || other.focus == command.focus);
            if (may_clash && std::erase_if(chords, [&](const std::string& own) {
                                 return plain_chord(own) == plain_chord(chord);
                             }) > 0) {
                set_keys(other, fmt::format("{}", fmt::join(chords, "|")),
                         editor.context.preferences);
                editor.context.say(
                    fmt::format("{} was the key of \"{}\".", key_cap(chord), other.label));
            }
        }
    }
    set_keys(command, chord, editor.context.preferences);
}

std::vector<const Command*> commands_in_context(const Editor& editor) {
    std::vector<const Command*> commands;
    for (const std::string_view id : ids_in_context(editor)) {
        const Command* const command = command_with_id(id);
        assert(id.empty() || command != nullptr);
        if (command != nullptr ? command->is_enabled(editor)
                               : !commands.empty() && commands.back() != nullptr) {
            commands.push_back(command);
        }
    }
    return commands;
}

} // namespace lintel::edit
