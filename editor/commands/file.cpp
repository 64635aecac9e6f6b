// The File and Help menus.
#include "commands/command.hpp"

namespace lintel::edit {
namespace {

void play_from_cursor(Editor& editor) {
    editor.catch_up();
    const std::optional<Pose> cursor = editor.pose_at_cursor();
    editor.play(cursor ? cursor : editor.preview.pose());
}

} // namespace

Menu file_menu() {
    return {
        "File",
        {
            {"New", "Ctrl+N", [](Editor& editor) { editor.files.start_new(); }},
            {"Open...", "Ctrl+O", [](Editor& editor) { editor.files.choose_and_open(); }},
            {},
            {.label = "Save",
             .keys = "Ctrl+S",
             .run = [](Editor& editor) { editor.files.save(); },
             .keeps_gesture = true},
            {"Save as...", "Ctrl+Shift+S", [](Editor& editor) { editor.files.save_as(); }},
            {"Revert", "", [](Editor& editor) { editor.files.revert(); },
             [](const Editor& editor) { return editor.files.file().on_disk.has_value(); }},
            {},
            {.label = "Play from the cursor",
             .keys = hotkey::play,
             .run = play_from_cursor,
             .icon = "play"},
            {"Play from the start", "Shift+F5", [](Editor& editor) { editor.play(std::nullopt); }},
            {"Export...", "", [](Editor& editor) { editor.export_game(); }},
            {},
            {"Quit", "Ctrl+Q", [](Editor& editor) { editor.files.quit(); }},
        }};
}

Menu help_menu() {
    const auto toggle = [](Editor& editor) {
        editor.layout.shows_keys = !editor.layout.shows_keys;
    };
    return {"Help",
            {{.label = "Find a command...",
              .keys = hotkey::commands,
              .run = [](Editor& editor) { editor.layout.wants_commands = true; },
              .icon = "search",
              .help = "Searches every command, the tool's options and the inspector's fields.",
              .keeps_gesture = true},
             {.label = "Keys and mouse...",
              .keys = hotkey::help,
              .run = toggle,
              .keeps_gesture = true}}};
}

} // namespace lintel::edit
