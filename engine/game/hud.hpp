// The HUD: crosshair, health, keys, messages and text panels.
#pragma once

#include "game/director.hpp"

namespace lintel {

/// Panels grow with the canvas, so they read the same on a dense display. This is the side of one
/// dot of the font.
inline int dot_size(const Canvas& canvas) {
    return std::max(1, std::min(canvas.height / 350, canvas.width / 400));
}

constexpr Pixel panel_color = 0x0c0e12;
constexpr double panel_opacity = 0.75;
constexpr Pixel text_color = 0xf0f2f6;
constexpr Pixel accent_color = 0xffd84a;

// In dots.
constexpr int panel_padding = 5;
constexpr int letter_height = 8;

/// Breaks lines, between words where it can, so that none is over `width` dots long.
std::string wrapped(std::string_view text, int width);

/// Draws text on a horizontally centred panel. `fraction` places it from the top (0) to the bottom
/// (1).
void draw_panel(const Canvas& canvas, std::string_view text, double fraction,
                Pixel color = panel_color);

/// For each action, by its name in the settings file, the key that the player has for it.
using KeyHints = std::map<std::string, std::string, std::less<>>;

/// Puts the player's key in place of each action in braces, as in "Press {use}".
std::string with_key_hints(std::string_view text, const KeyHints& hints);

void draw_hud(const Canvas& canvas, const GameState& play, const Framing& framing,
              double pixel_aspect, const KeyHints& hints = {});

} // namespace lintel
