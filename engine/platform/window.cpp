// Turns SDL's events into the game's actions.
#include "platform/window.hpp"

#include "platform/display.hpp"
#include "render/scene.hpp"

#include <algorithm>

namespace lintel {
namespace {

struct Binding {
    SDL_Scancode key; ///< A place on the keyboard, so WASD is the same shape in every layout.
    Action action;
};

constexpr std::array bindings{
    Binding{SDL_SCANCODE_W, Action::forward},
    Binding{SDL_SCANCODE_UP, Action::forward},
    Binding{SDL_SCANCODE_S, Action::back},
    Binding{SDL_SCANCODE_DOWN, Action::back},
    Binding{SDL_SCANCODE_A, Action::left},
    Binding{SDL_SCANCODE_D, Action::right},
    Binding{SDL_SCANCODE_LEFT, Action::turn_left},
    Binding{SDL_SCANCODE_RIGHT, Action::turn_right},
    Binding{SDL_SCANCODE_PAGEUP, Action::look_up},
    Binding{SDL_SCANCODE_PAGEDOWN, Action::look_down},
    Binding{SDL_SCANCODE_LSHIFT, Action::run},
    Binding{SDL_SCANCODE_RSHIFT, Action::run},
    Binding{SDL_SCANCODE_SPACE, Action::jump},
    Binding{SDL_SCANCODE_C, Action::crouch},
    Binding{SDL_SCANCODE_LCTRL, Action::crouch},
    Binding{SDL_SCANCODE_E, Action::use},
    Binding{SDL_SCANCODE_F, Action::flashlight},
    Binding{SDL_SCANCODE_TAB, Action::automap},
    Binding{SDL_SCANCODE_EQUALS, Action::zoom_in},
    Binding{SDL_SCANCODE_MINUS, Action::zoom_out},
    Binding{SDL_SCANCODE_F1, Action::help},
    Binding{SDL_SCANCODE_F2, Action::slow_motion},
    Binding{SDL_SCANCODE_F3, Action::statistics},
    Binding{SDL_SCANCODE_F4, Action::vsync},
    Binding{SDL_SCANCODE_F11, Action::fullscreen},
    Binding{SDL_SCANCODE_F12, Action::screenshot},
};

} // namespace

struct GameWindow::State {
    Display display;
    Screen screen;

    void press(const SDL_Keysym& key, WindowEvents& events) const {
        const bool with_alt = (key.mod & unsigned{KMOD_ALT}) != 0;
        if (key.scancode == SDL_SCANCODE_ESCAPE) {
            events.pressed[slot(Action::quit)] = SDL_GetRelativeMouseMode() == SDL_FALSE;
            SDL_SetRelativeMouseMode(SDL_FALSE);
        } else if (with_alt && key.scancode == SDL_SCANCODE_RETURN) {
            events.pressed[slot(Action::fullscreen)] = true;
        }
        for (const Binding& binding : bindings) {
            if (binding.key == key.scancode && !with_alt) {
                events.pressed[slot(binding.action)] = true;
            }
        }
    }

    void handle(const SDL_Event& event, WindowEvents& events) {
        const bool has_mouse = SDL_GetRelativeMouseMode() == SDL_TRUE;
        if (event.type == SDL_QUIT) {
            events.pressed[slot(Action::quit)] = true;
        } else if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
            press(event.key.keysym, events);
        } else if (event.type == SDL_MOUSEMOTION && has_mouse) {
            events.mouse = events.mouse + Vec2{1.0 * event.motion.xrel, 1.0 * event.motion.yrel};
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            events.pressed[slot(Action::fire)] =
                has_mouse && event.button.button == SDL_BUTTON_LEFT;
            SDL_SetRelativeMouseMode(SDL_TRUE);
        } else if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0) {
            events.pressed[slot(event.wheel.y > 0 ? Action::zoom_in : Action::zoom_out)] = true;
        } else if (event.type == SDL_RENDER_DEVICE_RESET) {
            screen = {};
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
    SDL_SetRelativeMouseMode(SDL_TRUE);
    return GameWindow(std::move(state));
}

WindowEvents GameWindow::poll() {
    WindowEvents events;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        state_->handle(event, events);
    }
    if (events.has(Action::fullscreen)) {
        SDL_Window* const window = state_->display.window();
        const bool is_full = (SDL_GetWindowFlags(window) & Uint32{SDL_WINDOW_FULLSCREEN}) != 0;
        SDL_SetWindowFullscreen(window, is_full ? 0 : Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP});
    }
    if (events.has(Action::vsync)) {
        state_->display.set_vsync(!has_vsync());
    }
    return events;
}

bool GameWindow::is_held(Action action) const {
    if (action == Action::fire) {
        return has_mouse() && (SDL_GetMouseState(nullptr, nullptr) & Uint32{SDL_BUTTON_LMASK}) != 0;
    }
    const Uint8* const keys = SDL_GetKeyboardState(nullptr);
    return std::ranges::any_of(bindings, [&](const Binding& binding) {
        return binding.action == action && keys[binding.key] != 0;
    });
}

bool GameWindow::has_mouse() const {
    return SDL_GetRelativeMouseMode() == SDL_TRUE;
}

bool GameWindow::has_vsync() const {
    return state_->display.has_vsync();
}

bool GameWindow::present(FunctionRef<void(const Canvas&)> draw, std::string& cause) {
    Display& display = state_->display;
    int width = 0;
    int height = 0;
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
