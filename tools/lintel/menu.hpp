// The pause menu: settings, and key bindings.
#pragma once

#include "asset/draw.hpp"
#include "platform/controls.hpp"
#include "platform/settings.hpp"

#include <functional>

namespace lintel {

class Menu {
public:
    enum class Outcome { stay, resume, quit };

    /// The menu edits `settings` in place.
    explicit Menu(Settings& settings) : settings_(settings) {}

    Outcome handle(const WindowEvents& events);
    void draw(const Canvas& canvas);

private:
    struct Row {
        std::string label;
        std::string value;
        std::string pad_value;
        std::function<void(int step)> work; ///< A step is 1 or -1.
        bool is_adjustable = false;
    };

    [[nodiscard]] std::vector<Row> rows();
    [[nodiscard]] std::vector<Row> main_rows();
    [[nodiscard]] std::vector<Row> key_rows();
    void turn_page();
    void point_at(Vec2 pointer);
    void press(const KeyName& key);

    Settings& settings_;
    Outcome outcome_ = Outcome::stay;
    bool shows_keys_ = false;
    std::optional<Action> awaited_; ///< The next key is bound to it.
    int row_ = 0;
    int first_row_ = 0;

    // As it was last drawn, for the pointer.
    Vec2 canvas_size_;
    Rect list_;
    int row_height_ = 1;
    int less_before_ = 0;         ///< A click left of this, on a value, takes a step back.
    std::optional<Vec2> pointer_; ///< In pixels, while it is on a row.
};

} // namespace lintel
