// Default bindings, rebinding and key-name look-up. Keyboard keys have SDL's names.
#include "platform/keys.hpp"

#include "core/text.hpp"

#include <SDL.h>

#include <algorithm>

namespace lintel {
namespace {

/// From SDL_BUTTON_LEFT.
constexpr std::array<std::string_view, 5> mouse_keys{"Mouse Left", "Mouse Middle", "Mouse Right",
                                                     "Mouse 4", "Mouse 5"};

/// By SDL_GameControllerButton.
constexpr std::array<std::string_view, 15> pad_keys{"Pad A",
                                                    "Pad B",
                                                    "Pad X",
                                                    "Pad Y",
                                                    "Pad Back",
                                                    "Pad Guide",
                                                    "Pad Start",
                                                    "Pad Left Stick",
                                                    "Pad Right Stick",
                                                    "Pad Left Shoulder",
                                                    "Pad Right Shoulder",
                                                    "Pad Up",
                                                    "Pad Down",
                                                    "Pad Left",
                                                    "Pad Right"};

} // namespace

Bindings default_bindings() {
    Bindings bindings;
    for (std::size_t action = 0; action < bindings.size(); ++action) {
        for (const std::string_view key : action_infos[action].defaults) {
            if (!key.empty()) {
                bindings[action].emplace_back(key);
            }
        }
    }
    return bindings;
}

bool is_pad_key(std::string_view key) {
    return key.starts_with("Pad ");
}

void unbind(Bindings& bindings, const KeyName& key) {
    for (std::vector<KeyName>& keys : bindings) {
        std::erase(keys, key);
    }
}

void replace_key(std::vector<KeyName>& keys, const KeyName& key) {
    std::erase_if(keys, [&](const KeyName& other) { return is_pad_key(other) == is_pad_key(key); });
    keys.insert(is_pad_key(key) ? keys.end() : keys.begin(), key);
}

void rebind(Bindings& bindings, Action action, const KeyName& key) {
    unbind(bindings, key);
    replace_key(bindings[slot(action)], key);
}

std::optional<KeyName> find_key(std::string_view name) {
    using Names = std::span<const std::string_view>;
    for (const Names names :
         {Names(mouse_keys), Names(pad_keys), Names(wheel_keys), Names(trigger_keys)}) {
        for (const std::string_view known : names) {
            if (lowercase(known) == lowercase(name)) {
                return KeyName(known);
            }
        }
    }
    const SDL_Scancode code = SDL_GetScancodeFromName(std::string(name).c_str());
    return code == SDL_SCANCODE_UNKNOWN ? std::nullopt : std::optional(name_of_scancode(code));
}

KeyName name_of_scancode(int scancode) {
    return SDL_GetScancodeName(static_cast<SDL_Scancode>(scancode));
}

KeyName name_of_mouse_button(int button) {
    const std::size_t index = slot(button - SDL_BUTTON_LEFT);
    return KeyName(index < mouse_keys.size() ? mouse_keys[index] : "");
}

KeyName name_of_pad_button(int button) {
    return KeyName(slot(button) < pad_keys.size() ? pad_keys[slot(button)] : "");
}

} // namespace lintel
