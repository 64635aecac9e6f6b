// The keys that are held to move a view. They go by their place on the keyboard, in any layout.
#pragma once

#include <SDL.h>

#include <array>
#include <span>
#include <string>

namespace lintel::edit {

namespace steering_keys {

constexpr SDL_Scancode forward = SDL_SCANCODE_W;
constexpr SDL_Scancode left = SDL_SCANCODE_A;
constexpr SDL_Scancode back = SDL_SCANCODE_S;
constexpr SDL_Scancode right = SDL_SCANCODE_D;
constexpr SDL_Scancode up = SDL_SCANCODE_SPACE;
constexpr SDL_Scancode down = SDL_SCANCODE_C;
constexpr SDL_Scancode pan = SDL_SCANCODE_SPACE;
inline constexpr std::array move{forward, left, back, right};

} // namespace steering_keys

/// As the user's layout labels them: "WASD", or "ZQSD" on a French keyboard.
inline std::string key_labels(std::span<const SDL_Scancode> keys, std::string_view separator) {
    std::string labels;
    for (const SDL_Scancode key : keys) {
        labels.append(labels.empty() ? "" : separator)
            .append(SDL_GetKeyName(SDL_GetKeyFromScancode(key)));
    }
    return labels;
}

} // namespace lintel::edit
