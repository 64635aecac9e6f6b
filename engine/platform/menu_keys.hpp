// The pause menu's fixed keys that hints name. The key that opens it is the first of menu_keys.
#pragma once

#include "platform/keys.hpp"

namespace lintel {

constexpr std::string_view menu_quit_key = "Q";
constexpr std::string_view menu_choose_key = "Return";

/// As it is printed on the key, where that is not SDL's name for it.
constexpr std::string_view key_cap(std::string_view key) {
    if (key == "Return") {
        return "Enter";
    }
    return key == "Escape" ? "Esc" : key;
}

} // namespace lintel
