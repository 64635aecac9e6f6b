// Draws a game's overlay, which its scripts have made, over a frame.
#pragma once

#include "game/director.hpp"
#include "ui/menu.hpp"

namespace lintel {

void draw_hud(const Canvas& canvas, const GameState& play, const Framing& framing,
              double pixel_aspect, const KeyHints& hints = {});

/// For a picture with no window behind it: a script's menu is drawn too.
void draw_hud_and_menu(const Canvas& canvas, const GameState& play, const Framing& framing,
                       double pixel_aspect, const KeyHints& hints = {});

/// The font that the game has chosen for its text; null for the built-in one.
const Font* font_of(const GameState& play);

/// The page for a script's menu. `choose` is given the number of an item, from 1.
MenuPage page_of(const GameState& play, const GameMenu& menu, const KeyHints& hints,
                 const std::function<void(int)>& choose);

} // namespace lintel
