// Lays out UTF-8 text from left to right, and draws it.
#pragma once

#include "asset/font.hpp"
#include "asset/image.hpp"

namespace lintel {

struct TextStyle {
    double size = 16; ///< Of an em, in pixels.
    Pixel color = 0xffffff;
    const Font* font = &Font::regular(); ///< Letters that it lacks come from the built-in one.
    double opacity = 1;
    double alignment = 0; ///< Of each line within the block: 0 is left, 0.5 centred and 1 right.
    bool has_shadow = false;

    [[nodiscard]] double line_height() const { return 1.3 * size; }
};

/// The width of the widest line, and the height of them all.
Vec2 text_size(std::string_view text, const TextStyle& style);

/// Breaks lines, between words where it can, so that none is wider than `width`.
std::string wrapped(std::string_view text, const TextStyle& style, double width);

/// `pivot` is the point of the text's block that is put `at`: (0, 0) for its top left corner, and
/// (1, 1) for its bottom right.
void draw_text(const Canvas& canvas, Vec2 at, std::string_view text, const TextStyle& style,
               Vec2 pivot = {});

/// The letters that would be drawn as boxes, each once.
std::string missing_letters(std::string_view text, const Font& font);

} // namespace lintel
