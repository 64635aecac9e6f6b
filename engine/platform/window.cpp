// Implements the game window. It handles mouse motion itself, and passes buttons and keys to
// Controls.
#include "platform/window.hpp"

#include "platform/display.hpp"
#include "platform/page.hpp"
#include "render/frame/scene.hpp"

#include <algorithm>

namespace lintel {

struct GameWindow::State {
    Display display;
    Screen screen;
    Image picture; ///< In place of that, in a page.

    Controls controls;

    void handle(const SDL_Event& event, WindowEvents& events) {
        if (event.type == SDL_QUIT) {
            events.is_closed = true;
        } else if (event.type == SDL_MOUSEMOTION && SDL_GetRelativeMouseMode() == SDL_TRUE) {
            events.mouse = events.mouse + Vec2{1.0 * event.motion.xrel, 1.0 * event.motion.yrel};
        } else if (event.type == SDL_MOUSEMOTION) {
            int width = 1;
            int height = 1;
            SDL_GetWindowSize(display.window(), &width, &height);
            events.pointer = {(event.motion.x + 0.5) / width, (event.motion.y + 0.5) / height};
        } else if (event.type == SDL_APP_WILLENTERBACKGROUND) {
            events.is_left = true;
        } else if (event.type == SDL_RENDER_DEVICE_RESET) {
            screen = {};
        } else {
            controls.handle(event, events);
        }
    }
};

GameWindow::GameWindow(std::unique_ptr<State> state) : state_(std::move(state)) {}
GameWindow::~GameWindow() = default;
GameWindow::GameWindow(GameWindow&& other) noexcept = default;
GameWindow& GameWindow::operator=(GameWindow&& other) noexcept = default;

std::optional<GameWindow> GameWindow::open(const WindowOptions& options, std::string& cause) {
    SDL_SetHint(SDL_HINT_MOUSE_RELATIVE_SCALING, "0");
    auto state = std::make_unique<State>();
    if (!state->display.open(options, cause)) {
        return std::nullopt;
    }
    SDL_StopTextInput(); // Or an input method would swallow the movement keys.
    GameWindow window(std::move(state));
    window.hold_mouse(true);
    return window;
}

WindowEvents GameWindow::poll() {
    WindowEvents events;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        state_->handle(event, events);
    }
    return events;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
bool GameWindow::is_closing() const {
    SDL_PumpEvents();
    SDL_FlushEvent(SDL_MOUSEMOTION);
    return SDL_HasEvent(SDL_QUIT) == SDL_TRUE;
}

Controls& GameWindow::controls() const {
    return state_->controls;
}

double GameWindow::period() const {
    return state_->display.period();
}

void GameWindow::hold_mouse(bool holds) {
    SDL_SetRelativeMouseMode(holds ? SDL_TRUE : SDL_FALSE);
    if constexpr (page::exists) {
        page::hold_pointer(holds);
    }
}

void GameWindow::set_fullscreen(bool is_full) {
    if constexpr (page::exists) {
        return page::set_fullscreen(is_full);
    }
    SDL_SetWindowFullscreen(state_->display.window(),
                            is_full ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0);
}

void GameWindow::set_vsync(bool vsync) {
    state_->display.set_vsync(vsync);
}

void GameWindow::set_title(const std::string& title) {
    SDL_SetWindowTitle(state_->display.window(), title.c_str());
}

void run_frames(std::function<bool()> frame) {
    if constexpr (page::exists) {
        return page::run_frames(std::move(frame));
    }
    while (frame()) {
    }
}

bool GameWindow::present(FunctionRef<void(const Canvas&)> draw, std::string& cause) {
    Display& display = state_->display;
    int width = 0;
    int height = 0;
    if constexpr (page::exists) {
        SDL_GetWindowSize(display.window(), &width, &height);
        Image& picture = state_->picture;
        width = std::clamp(width, 1, max_frame_side);
        height = std::clamp(height, 1, max_frame_side);
        if (picture.canvas().width != width || picture.canvas().height != height) {
            picture = Image(width, height);
        }
        draw(picture.canvas());
        page::show(picture);
        return true;
    }
    SDL_GetRendererOutputSize(display.renderer(), &width, &height);
    if (!state_->screen.fill(display, std::clamp(width, 1, max_frame_side),
                             std::clamp(height, 1, max_frame_side), draw)) {
        cause = SDL_GetError();
        return false;
    }
    SDL_RenderCopy(display.renderer(), state_->screen.texture(), nullptr, nullptr);
    display.present();
    return true;
}

} // namespace lintel
