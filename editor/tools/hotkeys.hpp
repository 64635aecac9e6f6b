// The hotkeys that hints mention. The command tables bind the same constants, so the two agree,
// even after the user has changed a key.
#pragma once

#include "platform/menu_keys.hpp"

#include <string_view>

namespace lintel::edit {

struct Hotkey {
    /// Its name in the preferences. Without one, a command is known by its label.
    std::string_view id;
    std::string_view keys; ///< The defaults, as in "Ctrl+Y|Ctrl+Shift+Z".

    constexpr Hotkey() = default;
    constexpr Hotkey(const char* defaults) : keys(defaults) {}
    constexpr Hotkey(std::string_view name, std::string_view defaults) : id(name), keys(defaults) {}
};

/// The first of a command's keys, as it is printed on the keyboard.
constexpr std::string_view first_key_of(std::string_view keys) {
    return key_cap(keys.substr(0, keys.find('|')));
}

namespace hotkey {

constexpr Hotkey cancel{"cancel", "Escape"};
constexpr Hotkey finish{"finish", "Return|Keypad Enter"};
constexpr Hotkey step_back{"step_back", "Backspace"};
constexpr Hotkey remove{"delete", "Delete"};
constexpr Hotkey disconnect{"disconnect", "Shift+P"};
constexpr Hotkey rectangle{"draw_a_rectangle", "R"};
constexpr Hotkey connect{"connect", "P"};
constexpr Hotkey stairs{"stairs", "W"};
constexpr Hotkey arch{"arch", "Shift+K"};
constexpr Hotkey things{"browse_things", "Shift+N"};
constexpr Hotkey transform{"turn_and_scale", "E"};
constexpr Hotkey turn_left{"turn_left", ","};
constexpr Hotkey turn_right{"turn_right", "."};
constexpr Hotkey mirror{"mirror", "H"};
constexpr Hotkey group{"group", "Ctrl+G"};
constexpr Hotkey play{"play", "F5"};
constexpr Hotkey help{"keys", "F1"};
constexpr Hotkey commands{"commands", "Ctrl+P"};
constexpr Hotkey view_3d{"view_3d", "Tab"};
constexpr Hotkey camera_to_cursor{"camera_to_the_cursor", "C"};
constexpr Hotkey isolate{"isolate", "I"};
constexpr Hotkey storey_up{"storey_above", "PageUp"};
constexpr Hotkey storey_down{"storey_below", "PageDown"};
constexpr Hotkey walk{"walk", "G"};
constexpr Hotkey paste_in_3d{"paste_in_3d", "Ctrl+V"};

constexpr Hotkey gizmo_move{"gizmo_move", "1"};
constexpr Hotkey gizmo_turn{"gizmo_turn", "2"};
constexpr Hotkey gizmo_scale{"gizmo_scale", "3"};
constexpr Hotkey local_axes{"local_axes", "L"};
constexpr Hotkey gizmo_snap{"gizmo_snap", "N"};
constexpr Hotkey edit_model{"edit_the_model", "E"};
constexpr Hotkey model_vertices{"model_vertices", "V"};
constexpr Hotkey model_triangles{"model_triangles", "T"};
constexpr Hotkey model_meshes{"model_meshes", "P"};
constexpr Hotkey add_vertex{"add_a_vertex", "B|Insert"};
constexpr Hotkey add_triangle{"add_a_triangle", "K"};
constexpr Hotkey flip{"flip_triangles", "H"};
constexpr Hotkey merge{"merge_meshes", "J"};

} // namespace hotkey

} // namespace lintel::edit
