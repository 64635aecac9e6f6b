// The game window: a surface to draw on, keys and a mouse.
#pragma once

#include "asset/image.hpp"
#include "core/function_ref.hpp"
#include "core/vec.hpp"

#include <array>
#include <memory>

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
    flashlight,
    automap,
    zoom_in,
    zoom_out,
    help,
    slow_motion,
    statistics,
    vsync,
    fullscreen,
    screenshot,
    quit,
    count
};

/// What happened since the last poll.
struct WindowEvents {
    std::array<bool, slot(Action::count)> pressed{};
    Vec2 mouse; ///< Right and down, in the mouse's own counts, whatever the display's scale.

    [[nodiscard]] bool has(Action action) const { return pressed[slot(action)]; }
};

struct WindowOptions {
    std::string title;
    int width = 0;
    int height = 0;
    bool fullscreen = false;
    bool vsync = true;
};

class GameWindow {
public:
    /// On failure, sets `cause`.
    static std::optional<GameWindow> open(const WindowOptions& options, std::string& cause);

    ~GameWindow();
    GameWindow(GameWindow&& other) noexcept;
    GameWindow& operator=(GameWindow&& other) noexcept;
    GameWindow(const GameWindow&) = delete;
    GameWindow& operator=(const GameWindow&) = delete;

    /// Also handles the window's own keys: fullscreen, vsync, and letting go of the mouse.
    WindowEvents poll();

    [[nodiscard]] bool is_held(Action action) const;
    [[nodiscard]] bool has_mouse() const;
    [[nodiscard]] bool has_vsync() const;

    /// Lets `draw` fill a canvas with one pixel for each of the window's, and shows it. On
    /// failure, sets `cause`.
    bool present(FunctionRef<void(const Canvas&)> draw, std::string& cause);

private:
    struct State;
    explicit GameWindow(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace lintel
