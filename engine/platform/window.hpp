// The game window: a surface to draw on, and the controls.
#pragma once

#include "asset/image.hpp"
#include "core/function_ref.hpp"
#include "platform/controls.hpp"

#include <functional>
#include <memory>

namespace lintel {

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

    WindowEvents poll();

    /// Whether the next poll() will say that it is closed. It drops the mouse's motion, and leaves
    /// other events.
    [[nodiscard]] bool is_closing() const;

    [[nodiscard]] Controls& controls() const;

    /// The seconds for which the screen shows one frame.
    [[nodiscard]] double period() const;

    /// Hides the pointer, and takes all of the mouse's motion.
    void hold_mouse(bool holds);
    void set_fullscreen(bool is_full);
    void set_vsync(bool vsync);
    void set_title(const std::string& title);

    /// Lets `draw` fill a canvas with one pixel for each of the window's, and shows it. On
    /// failure, sets `cause`.
    bool present(FunctionRef<void(const Canvas&)> draw, std::string& cause);

private:
    struct State;
    explicit GameWindow(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// Calls `frame` until it gives false. In a browser it returns at once, so `frame` must own all
/// that it uses.
void run_frames(std::function<bool()> frame);

} // namespace lintel
