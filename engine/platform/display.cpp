// Opens the SDL window and presents frames. Frames are drawn straight into a streaming texture,
// which SDL only copies to the screen.
#include "platform/display.hpp"

#include "platform/page.hpp"
#include "platform/window.hpp"

#include <algorithm>
#include <thread>

namespace lintel {
namespace {

/// With no display, SDL falls back on a driver that shows nothing. That is fine only if asked for.
bool is_invisible() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") == nullptr && (driver == "offscreen" || driver == "dummy");
}

} // namespace

Display::~Display() {
    renderer_.reset();
    window_.reset();
    SDL_Quit();
}

bool Display::open(const WindowOptions& options, std::string& cause) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_AWARENESS, "permonitorv2");
    const bool is_ready = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!is_ready || is_invisible()) {
        cause = is_ready ? "there is no display" : SDL_GetError();
        return false;
    }
    // A phone has more pixels than its processor can fill.
    Uint32 flags =
        Uint32{SDL_WINDOW_RESIZABLE} | (page::exists ? 0 : Uint32{SDL_WINDOW_ALLOW_HIGHDPI});
    flags |= options.fullscreen && !page::exists ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0;
    window_.reset(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                   SDL_WINDOWPOS_CENTERED, options.width, options.height, flags));
    if (window_ && page::exists) {
        return true; // The page shows the pictures.
    }
    if (window_) {
        const Uint32 sync = options.vsync ? Uint32{SDL_RENDERER_PRESENTVSYNC} : 0;
        renderer_.reset(SDL_CreateRenderer(window(), -1, sync));
    }
    if (!renderer_) {
        cause = SDL_GetError();
        return false;
    }
    vsync_ = options.vsync;
    return true;
}

void Display::set_vsync(bool vsync) {
    vsync_ = vsync;
    SDL_RenderSetVSync(renderer(), vsync ? 1 : 0);
}

double Display::period() const {
    constexpr int default_rate = 60;
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window()), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : default_rate);
}

void Display::present() {
    SDL_RenderPresent(renderer());

    // Some drivers accept vsync and then do not wait, as do all when the window is hidden.
    if (vsync_) {
        std::this_thread::sleep_until(
            last_present_ + std::chrono::duration<double>(0.9 * std::min(period(), 1.0 / 60)));
    }
    last_present_ = std::chrono::steady_clock::now();
}

bool Screen::fill(const Display& display, int width, int height,
                  FunctionRef<void(const Canvas&)> draw) {
    if (!texture_ || width != width_ || height != height_) {
        texture_.reset(SDL_CreateTexture(display.renderer(), SDL_PIXELFORMAT_XRGB8888,
                                         SDL_TEXTUREACCESS_STREAMING, width, height));
        width_ = width;
        height_ = height;
    }
    void* pixels = nullptr;
    int pitch = 0;
    if (!texture_ || SDL_LockTexture(texture(), nullptr, &pixels, &pitch) != 0) {
        return false;
    }
    draw({static_cast<Pixel*>(pixels), width, height, pitch / static_cast<int>(sizeof(Pixel))});
    SDL_UnlockTexture(texture());
    return true;
}

} // namespace lintel
