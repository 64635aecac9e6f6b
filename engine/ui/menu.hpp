// A menu: a list of rows that works by mouse, keys and controller. Its keys are fixed, so that no
// choice of bindings can lock the player out.
#pragma once

#include "ui/theme.hpp"

#include <functional>

namespace lintel {

struct MenuRow {
    std::string label;
    std::function<void(int step)> work; ///< A step is 1 or -1. A row without it is greyed out.
    std::string value;
    std::string note;           ///< At the far right.
    bool is_adjustable = false; ///< Its value has arrows.
    const Image* picture =
        nullptr; ///< With one, the row is tall, and its value is under its label.
};

enum class MenuLayout : std::uint8_t {
    panel,
    wide_panel,
    title,   ///< Large, at the left, with no panel.
    dialogue ///< At the bottom, with the speaker's name for a heading.
};

struct MenuPage {
    std::string heading;
    std::vector<MenuRow> rows;
    MenuLayout layout = MenuLayout::panel;
    std::string text; ///< Between the heading and the rows.
    std::string hint; ///< Under the rows.
    const Font* font = nullptr;
};

/// Keeps the chosen row and the scrolling. The page is made afresh whenever it is needed.
class Menu {
public:
    /// `pointer` is in fractions of the canvas.
    void point_at(const MenuPage& page, Vec2 pointer);

    /// Acts on a key, by its name in the settings file.
    void choose(int row) { row_ = row; }
    void press(const MenuPage& page, std::string_view key);

    void draw(const Canvas& canvas, const MenuPage& page);

    /// Whether holding the key should repeat it.
    static bool repeats(std::string_view key);

private:
    /// Moves on to a row that works.
    void settle(const MenuPage& page, int direction);
    void draw_row(const Canvas& canvas, const MenuPage& page, int number, const Box& box) const;

    int row_ = 0;
    int first_row_ = 0;

    // As it was last drawn, for the pointer.
    Vec2 canvas_size_;
    Box list_;
    double row_height_ = 1;
    std::optional<Vec2> pointer_; ///< In pixels, while it is on a row.
    int pointed_row_ = 0;
    std::optional<Vec2> first_pointer_;
};

} // namespace lintel
