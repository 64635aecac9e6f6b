// The bridge to tools/ports/web/page.js. The page's touch controls arrive as a controller's events.
#include "platform/page.hpp"

#include "export/parcel.hpp"

#include <SDL.h>
#include <emscripten.h>

// clang-format off
EM_JS(void, page_show, (const void* pixels, int width, int height),
      { Module.page.show(new Uint8Array(wasmMemory.buffer, pixels >>> 0, 4 * width * height), width, height); })
EM_JS(void, page_hold_pointer, (bool holds), { Module.page.holdPointer(Boolean(holds)); })
EM_JS(void, page_set_fullscreen, (bool is_full), { Module.page.setFullscreen(is_full); })
EM_JS(bool, page_is_fullscreen, (), { return Module.page.isFullscreen(); })
EM_JS(bool, page_is_touched, (), { return Module.page.isTouched(); })
EM_JS(void, page_end, (), { Module.page.end(); })
EM_JS_DEPS(what_sdl_calls, "$dynCall,$autoResumeAudioContext")
// clang-format on

namespace lintel::page {
namespace {

std::function<bool()>& running_frame() {
    static std::function<bool()> frame;
    return frame;
}

void run_one_frame() {
    if (running_frame() && !running_frame()()) {
        emscripten_cancel_main_loop();
        running_frame() = nullptr;
        page_end();
    }
}

void send(SDL_Event event) {
    SDL_PushEvent(&event);
}

} // namespace

void run_frames(std::function<bool()> frame) {
    running_frame() = std::move(frame);
    emscripten_set_main_loop(run_one_frame, 0, false);
}

void show(Image& picture) {
    const Canvas canvas = picture.canvas();
    for (Pixel& pixel :
         std::span(canvas.row(0), static_cast<std::size_t>(canvas.width * canvas.height))) {
        pixel = 0xff000000U | (pixel >> 16U & 0xffU) | (pixel & 0xff00U) | (pixel & 0xffU) << 16U;
    }
    page_show(canvas.row(0), canvas.width, canvas.height);
}

void hold_pointer(bool holds) {
    page_hold_pointer(holds);
}

void set_fullscreen(bool is_full) {
    page_set_fullscreen(is_full);
}

bool is_fullscreen() {
    return page_is_fullscreen();
}

bool is_touched() {
    return page_is_touched();
}

extern "C" {

/// Unpacks /game.zip as /game.
EMSCRIPTEN_KEEPALIVE bool lintel_unpack() {
    std::vector<Message> ignored;
    const std::optional<Parcel> files = read_zip("/game.zip");
    return files && write_parcel(*files, "/game", Report(ignored, ""));
}

/// A hidden page gets no frames, so this runs one.
EMSCRIPTEN_KEEPALIVE void lintel_pause() {
    send({.type = SDL_APP_WILLENTERBACKGROUND});
    run_one_frame();
}

EMSCRIPTEN_KEEPALIVE void lintel_axis(Uint8 axis, double push) {
    send({.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                    .axis = axis,
                    .value = static_cast<Sint16>(push * SDL_JOYSTICK_AXIS_MAX)}});
}

EMSCRIPTEN_KEEPALIVE void lintel_button(Uint8 button, bool is_down) {
    send({.cbutton = {.type = is_down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                      .button = button,
                      .state = is_down ? Uint8{SDL_PRESSED} : Uint8{SDL_RELEASED}}});
}

EMSCRIPTEN_KEEPALIVE void lintel_look(int right, int down) {
    send({.motion = {.type = SDL_MOUSEMOTION, .xrel = right, .yrel = down}});
}
}

} // namespace lintel::page
