// The SDL window, renderer and streaming texture that the game and the editor both use.
#pragma once

#include "asset/image.hpp"
#include "core/function_ref.hpp"

#include <SDL.h>

#include <chrono>
#include <memory>

namespace lintel {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

struct WindowOptions;

/// SDL, a window, and the renderer that copies pictures to it.
class Display {
public:
    Display() = default;
    ~Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

    /// On failure, sets `cause`.
    bool open(const WindowOptions& options, std::string& cause);

    [[nodiscard]] SDL_Window* window() const { return window_.get(); }
    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }
    void set_vsync(bool vsync);

    /// The seconds for which the screen shows one frame.
    [[nodiscard]] double period() const;

    void present();

private:
    Owned<SDL_Window> window_{nullptr, SDL_DestroyWindow};
    Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
    bool vsync_ = true;
    std::chrono::steady_clock::time_point last_present_;
};

/// A texture that is drawn into in place. It must not outlive its display.
class Screen {
public:
    /// Lets `draw` fill every pixel. On failure returns false, and SDL_GetError says why.
    bool fill(const Display& display, int width, int height, FunctionRef<void(const Canvas&)> draw);

    [[nodiscard]] SDL_Texture* texture() const { return texture_.get(); }

private:
    Owned<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
    int width_ = 0;
    int height_ = 0;
};

} // namespace lintel
