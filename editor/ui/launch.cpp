// Opens the map and then the window, and remembers the window's size.
#include "ui/launch.hpp"

#include "storage/recent.hpp"
#include "ui/interface.hpp"

namespace lintel::edit {

bool run_interface(const Launch& launch) {
    // The window outlives the editor, whose thread wakes it, but opens only once the map has.
    std::optional<Window> window;
    Editor editor(state_folder(), Window::wake, preferences_path());
    std::vector<Message> messages;
    const Report report(messages, launch.map);
    const bool is_open =
        (launch.game.empty() || editor.use_game(launch.game, report)) &&
        (launch.map.empty() || editor.files.open_now(launch.map, launch.wad, report));
    for (const Message& message : messages) {
        if (message.severity != Severity::note) {
            fmt::print(stderr, "{}\n", to_string(message));
        }
    }
    if (!is_open) {
        return false;
    }
    if (!editor.files.question) {
        editor.files.offer_recovery();
    }
    std::optional<Vec2>& remembered = editor.context.preferences.panels.window;
    window.emplace(launch.size ? *launch.size : Window::fitting_size(remembered), launch.scale);
    Interface(*window, editor, {launch.centre, launch.zoom}).run();
    remembered = launch.size ? remembered : window->size();
    editor.keep_preferences();
    return true;
}

} // namespace lintel::edit
