// Input actions, key names and key bindings.
#pragma once

#include "core/ids.hpp"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lintel {

enum class Action {
    forward,
    back,
    left,
    right,
    turn_left,
    turn_right,
    look_up,
    look_down,
    run,
    jump,
    crouch,
    use,
    fire,
    alt_fire,
    weapon,
    flashlight,
    camera,
    automap,
    zoom_in,
    zoom_out,
    quick_save,
    quick_load,
    help,
    slow_motion,
    statistics,
    vsync,
    fullscreen,
    screenshot,
    buffers,
    count
};

/// A key, a mouse button or a controller's, by its name: "W", "Mouse Left", "Pad A". A key is a
/// place on the keyboard, so WASD is the same shape in every layout.
using KeyName = std::string;

// These open and close the menu, and cannot be bound.
constexpr std::array<std::string_view, 2> menu_keys{"Escape", "Pad Start"};

struct ActionInfo {
    std::string_view key; ///< In the settings file.
    std::string_view label;
    std::array<std::string_view, 3> defaults;
};

/// By Action.
constexpr std::array<ActionInfo, slot(Action::count)> action_infos{{
    {"forward", "Forward", {"W", "Up"}},
    {"back", "Back", {"S", "Down"}},
    {"left", "Left", {"A"}},
    {"right", "Right", {"D"}},
    {"turn_left", "Turn left", {"Left"}},
    {"turn_right", "Turn right", {"Right"}},
    {"look_up", "Look up", {"PageUp"}},
    {"look_down", "Look down", {"PageDown"}},
    {"run", "Run", {"Left Shift", "Right Shift", "Pad Left Stick"}},
    {"jump", "Jump", {"Space", "Pad A"}},
    {"crouch", "Crouch", {"C", "Left Ctrl", "Pad B"}},
    {"use", "Use", {"E", "Pad X"}},
    {"fire", "Fire", {"Mouse Left", "Right Ctrl", "Pad Right Trigger"}},
    {"alt_fire", "Second fire", {"Mouse Right", "Pad Left Trigger"}},
    {"weapon", "Next weapon", {"Q", "Pad Y"}},
    {"flashlight", "Flashlight", {"F", "Pad Left Shoulder"}},
    {"camera", "Next camera", {"V", "Pad Right Shoulder"}},
    {"automap", "Automap", {"Tab", "Pad Back"}},
    {"zoom_in", "Automap: zoom in", {"=", "Wheel Up", "Pad Up"}},
    {"zoom_out", "Automap: zoom out", {"-", "Wheel Down", "Pad Down"}},
    {"quick_save", "Quick save", {"F6"}},
    {"quick_load", "Quick load", {"F9"}},
    {"help", "List the keys", {"F1"}},
    {"slow_motion", "Redraw in slow motion", {"F2"}},
    {"statistics", "Frame times", {"F3"}},
    {"vsync", "Vsync", {"F4"}},
    {"fullscreen", "Fullscreen", {"F11"}},
    {"screenshot", "Screenshot", {"F12"}},
    {"buffers", "Tile the buffers", {"F5"}},
}};

/// By Action.
using Bindings = std::array<std::vector<KeyName>, slot(Action::count)>;

Bindings default_bindings();

/// For a game's own actions, by their names.
using GameBindings = std::map<std::string, std::vector<KeyName>>;

/// Takes the key from every action.
void unbind(Bindings& bindings, const KeyName& key);

/// The key takes the place of the others of its kind (a controller's, or not).
void replace_key(std::vector<KeyName>& keys, const KeyName& key);

/// Does both of those.
void rebind(Bindings& bindings, Action action, const KeyName& key);

bool is_pad_key(std::string_view key);

/// As it is properly spelled; nothing if there is no such key. Letter case does not count.
std::optional<KeyName> find_key(std::string_view name);

// By SDL's numbers. Each is empty for one without a name.
KeyName name_of_scancode(int scancode);
KeyName name_of_mouse_button(int button);
KeyName name_of_pad_button(int button);

constexpr std::array<std::string_view, 2> wheel_keys{"Wheel Up", "Wheel Down"};
constexpr std::array<std::string_view, 2> trigger_keys{"Pad Left Trigger", "Pad Right Trigger"};

} // namespace lintel
