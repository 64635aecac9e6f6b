// The keyboard, the mouse and game controllers, as one set of named keys and two sticks.
#pragma once

#include "core/vec.hpp"
#include "platform/keys.hpp"

#include <set>
#include <span>

union SDL_Event;

namespace lintel {

/// What happened since the last poll.
struct WindowEvents {
    std::array<bool, slot(Action::count)> pressed{};
    std::vector<KeyName> keys;    ///< All that were pressed, bound or not.
    std::vector<KeyName> repeats; ///< Keys that auto-repeated.
    Vec2 mouse; ///< Right and down, in the mouse's own counts, whatever the display's scale.
    std::optional<Vec2> pointer; ///< Where a free mouse has gone, as fractions of the window.
    bool is_closed = false;
    bool is_left = false; ///< The player has turned from its page, and may not come back.

    [[nodiscard]] bool has(Action action) const { return pressed[slot(action)]; }
    [[nodiscard]] bool has_any(std::span<const std::string_view> names) const;
};

/// Controllers may be plugged in and removed at any time.
enum class Device { keyboard, controller, touch };

class Controls {
public:
    Controls();

    void handle(const SDL_Event& event, WindowEvents& events);

    [[nodiscard]] bool holds_any(std::span<const KeyName> keys) const;
    [[nodiscard]] bool is_held(Action action) const { return holds_any(bindings[slot(action)]); }

    /// What the player last pressed something on.
    [[nodiscard]] Device device() const;

    /// Treats every key that is down now as released.
    void release_all() { held_.clear(); }

    // Each is to the right and up, and at most 1 long.
    [[nodiscard]] Vec2 left_stick() const;
    [[nodiscard]] Vec2 right_stick() const;

    Bindings bindings = default_bindings();

private:
    void set(const KeyName& key, bool is_down, WindowEvents& events);
    void handle_pad(const SDL_Event& event, WindowEvents& events);

    std::set<KeyName> held_;
    bool was_pad_last_ = false;
    std::array<double, 6> axes_{}; ///< By SDL_GameControllerAxis, from -1 to 1.
};

} // namespace lintel
