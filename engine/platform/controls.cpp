// Turns SDL input events into key presses and stick positions. SDL sends an event for each
// controller that is present at start-up, and closes them all when it quits.
#include "platform/controls.hpp"

#include "platform/page.hpp"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

Vec2 past_dead_zone(Vec2 stick) {
    constexpr double dead_zone = 0.2;
    const double push = length(stick);
    return push <= dead_zone
               ? Vec2{}
               : stick * (std::min((push - dead_zone) / (0.95 - dead_zone), 1.0) / push);
}

} // namespace

bool WindowEvents::has_any(std::span<const std::string_view> names) const {
    return std::ranges::find_first_of(keys, names) != keys.end();
}

Controls::Controls() {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Controls::set(const KeyName& key, bool is_down, WindowEvents& events) {
    if (!is_down || key.empty()) {
        held_.erase(key);
        return;
    }
    held_.insert(key);
    was_pad_last_ = is_pad_key(key);
    events.keys.push_back(key);
    for (std::size_t action = 0; action < bindings.size(); ++action) {
        events.pressed[action] =
            events.pressed[action] || std::ranges::count(bindings[action], key) > 0;
    }
}

void Controls::handle_pad(const SDL_Event& event, WindowEvents& events) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(event.cdevice.which);
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
        axes_ = {};
        std::erase_if(held_, is_pad_key);
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
        set(name_of_pad_button(event.cbutton.button), event.cbutton.state == SDL_PRESSED, events);
    } else if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis < axes_.size()) {
        constexpr double pulled = 0.4;
        const double now = event.caxis.value / 32767.0;
        const double before = std::exchange(axes_[event.caxis.axis], now);
        const std::size_t trigger = slot(event.caxis.axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT);
        if (trigger < trigger_keys.size() && (now > pulled) != (before > pulled)) {
            set(KeyName(trigger_keys[trigger]), now > pulled, events);
        }
    }
}

void Controls::handle(const SDL_Event& event, WindowEvents& events) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        // Alt+Tab, Alt+F4 and Alt+Return are desktop shortcuts, not game keys.
        const SDL_Keysym& key = event.key.keysym;
        const bool is_down = event.type == SDL_KEYDOWN;
        const bool is_alt = key.scancode == SDL_SCANCODE_LALT || key.scancode == SDL_SCANCODE_RALT;
        const bool is_desktops =
            (key.mod & unsigned{KMOD_ALT}) != 0 && !is_alt &&
            (key.scancode == SDL_SCANCODE_TAB || key.scancode == SDL_SCANCODE_F4 ||
             key.scancode == SDL_SCANCODE_RETURN);
        if (event.key.repeat != 0) {
            events.repeats.push_back(name_of_scancode(key.scancode));
        } else if (is_down && is_desktops) {
            events.pressed[slot(Action::fullscreen)] = key.scancode == SDL_SCANCODE_RETURN;
        } else {
            set(name_of_scancode(key.scancode), is_down, events);
        }
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        set(name_of_mouse_button(event.button.button), event.button.state == SDL_PRESSED, events);
    } else if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0) {
        const KeyName key(wheel_keys[event.wheel.y > 0 ? 0 : 1]);
        set(key, true, events);
        set(key, false, events);
    } else {
        handle_pad(event, events);
    }
}

Device Controls::device() const {
    if constexpr (page::exists) {
        if (page::is_touched()) {
            return Device::touch;
        }
    }
    return was_pad_last_ ? Device::controller : Device::keyboard;
}

bool Controls::holds_any(std::span<const KeyName> keys) const {
    return std::ranges::any_of(keys, [&](const KeyName& key) { return held_.contains(key); });
}

Vec2 Controls::left_stick() const {
    return past_dead_zone({axes_[SDL_CONTROLLER_AXIS_LEFTX], -axes_[SDL_CONTROLLER_AXIS_LEFTY]});
}

Vec2 Controls::right_stick() const {
    return past_dead_zone({axes_[SDL_CONTROLLER_AXIS_RIGHTX], -axes_[SDL_CONTROLLER_AXIS_RIGHTY]});
}

} // namespace lintel
