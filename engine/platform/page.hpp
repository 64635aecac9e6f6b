// What the window needs from its page, when it is in a browser.
#pragma once

#include "asset/image.hpp"

#include <functional>

namespace lintel::page {

/// If this is false, the rest is not defined.
#ifdef __EMSCRIPTEN__
constexpr bool exists = true;
#else
constexpr bool exists = false;
#endif

/// Returns at once. The browser calls `frame` for each of the screen's, until it gives false.
void run_frames(std::function<bool()> frame);

/// It changes the picture's bytes.
void show(Image& picture);

/// Says whether the game wants all of the mouse's motion, or a finger's.
void hold_pointer(bool holds);

/// The browser may refuse, and its user may come and go by other means.
void set_fullscreen(bool is_full);
bool is_fullscreen();

/// Whether the player uses a finger rather than a mouse.
bool is_touched();

} // namespace lintel::page
