// Maps SDL's keys to those that ImGui's text boxes use.
#include "ui/imgui_keys.hpp"

#include <imgui.h>

#include <array>
#include <optional>
#include <utility>

namespace lintel::edit {
namespace {

constexpr std::array<std::pair<ImGuiKey, SDL_Scancode>, 16> editing_keys{{
    {ImGuiKey_Tab, SDL_SCANCODE_TAB},
    {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
    {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
    {ImGuiKey_UpArrow, SDL_SCANCODE_UP},
    {ImGuiKey_DownArrow, SDL_SCANCODE_DOWN},
    {ImGuiKey_PageUp, SDL_SCANCODE_PAGEUP},
    {ImGuiKey_PageDown, SDL_SCANCODE_PAGEDOWN},
    {ImGuiKey_Home, SDL_SCANCODE_HOME},
    {ImGuiKey_End, SDL_SCANCODE_END},
    {ImGuiKey_Insert, SDL_SCANCODE_INSERT},
    {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
    {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
    {ImGuiKey_Space, SDL_SCANCODE_SPACE},
    {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
    {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
    {ImGuiKey_Enter, SDL_SCANCODE_KP_ENTER},
}};

/// For Ctrl+C and the like.
constexpr std::array<std::pair<ImGuiKey, char>, 6> shortcut_letters{{
    {ImGuiKey_A, 'a'},
    {ImGuiKey_C, 'c'},
    {ImGuiKey_V, 'v'},
    {ImGuiKey_X, 'x'},
    {ImGuiKey_Y, 'y'},
    {ImGuiKey_Z, 'z'},
}};

std::optional<ImGuiKey> imgui_key_of(SDL_Scancode scancode) {
    for (const auto& [key, own] : editing_keys) {
        if (own == scancode) {
            return key;
        }
    }
    for (const auto& [key, letter] : shortcut_letters) {
        // A layout without the letter, such as a Cyrillic one, uses its place on a US keyboard.
        const int labelled = SDL_GetScancodeFromKey(letter);
        const int on_us_keyboard = SDL_SCANCODE_A + (letter - 'a');
        if (scancode == (labelled != SDL_SCANCODE_UNKNOWN ? labelled : on_us_keyboard)) {
            return key;
        }
    }
    return std::nullopt;
}

} // namespace

void set_up_imgui_keys() {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
    for (int key = 0; key < ImGuiKey_COUNT; ++key) {
        io.KeyMap[key] = key;
    }
#else
    io.ConfigInputTrickleEventQueue = false; // The window already gives one event to a frame.
#endif
}

void give_key_to_imgui(const SDL_KeyboardEvent& event, bool is_typing) {
    ImGuiIO& io = ImGui::GetIO();
    const auto has = [&](unsigned modifier) { return (event.keysym.mod & modifier) != 0; };
    const std::optional<ImGuiKey> key = imgui_key_of(event.keysym.scancode);
    const bool is_down = event.state == SDL_PRESSED && is_typing;
#if IMGUI_VERSION_NUM < 18700
    io.KeyCtrl = has(KMOD_CTRL);
    io.KeyShift = has(KMOD_SHIFT);
    io.KeyAlt = has(KMOD_ALT);
    if (key) {
        io.KeysDown[*key] = is_down;
    }
#else
    io.AddKeyEvent(ImGuiMod_Ctrl, has(KMOD_CTRL));
    io.AddKeyEvent(ImGuiMod_Shift, has(KMOD_SHIFT));
    io.AddKeyEvent(ImGuiMod_Alt, has(KMOD_ALT));
    if (key) {
        io.AddKeyEvent(*key, is_down);
    }
#endif
}

} // namespace lintel::edit
