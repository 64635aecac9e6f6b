// The colours and the scale that the HUD, the menus and the overlays share.
#pragma once

#include "asset/draw.hpp"
#include "asset/draw_text.hpp"

#include <map>

namespace lintel {

constexpr Pixel panel_color = 0x0c0e12;
constexpr double panel_opacity = 0.75;
constexpr Pixel text_color = 0xf0f2f6;
constexpr Pixel faint_color = 0x9aa2b0;
constexpr Pixel accent_color = 0xffd84a;

/// The screen is at least this large in points, and as large in one direction.
constexpr Vec2 least_screen{960, 720};

/// Pixels to a point. Everything grows with the canvas, so it reads the same on a dense display.
inline double point_size(const Canvas& canvas) {
    return std::min(canvas.width / least_screen.x, canvas.height / least_screen.y);
}

/// Draws text on a horizontally centred panel. `fraction` places it from the top (0) to the bottom
/// (1).
void draw_panel(const Canvas& canvas, std::string_view text, double fraction,
                Pixel color = panel_color);

/// For each action, by its name in the settings file, the key that the player has for it.
using KeyHints = std::map<std::string, std::string, std::less<>>;

/// Puts the player's key in place of each action in braces, as in "Press {use}".
std::string with_key_hints(std::string_view text, const KeyHints& hints);

} // namespace lintel
