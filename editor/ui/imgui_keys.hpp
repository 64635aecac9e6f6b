// Passes SDL's keys to Dear ImGui. This hides the difference between Debian 12's version, 1.86,
// which has arrays of key states, and version 1.89 and later, which take events.
#pragma once

#include <SDL.h>

namespace lintel::edit {

/// Call it once the context exists.
void set_up_imgui_keys();

/// ImGui always learns of Ctrl, Shift and Alt. It gets the keys that edit text only if `is_typing`.
void give_key_to_imgui(const SDL_KeyboardEvent& event, bool is_typing);

} // namespace lintel::edit
