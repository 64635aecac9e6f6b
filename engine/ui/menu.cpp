// Lays a menu out, draws it, and finds the row that a key or the pointer means. Lengths are in
// points.
#include "ui/menu.hpp"

namespace lintel {
namespace {

struct MenuMetrics {
    double width = 0;
    double heading = 0; ///< Sizes of text, as are the next two.
    double text = 0;
    double row = 0;
    Vec2 pivot; ///< Where the menu is on the screen, as fractions of the room that is left.
};

/// By MenuLayout.
constexpr std::array<MenuMetrics, 4> menu_metrics{{{540, 30, 19, 19, {0.5, 0.5}},
                                                   {760, 30, 19, 18, {0.5, 0.5}},
                                                   {720, 64, 22, 26, {0.08, 0.55}},
                                                   {860, 20, 22, 19, {0.5, 0.97}}}};

constexpr double menu_padding = 22;
constexpr double picture_row_height = 92;
constexpr double title_row_width = 320;

/// Where values start, as a fraction of a row.
constexpr double value_column = 0.56;
constexpr double wide_value_column = 0.36;

bool is_among(std::string_view key, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, key) > 0;
}

bool has_pictures(const MenuPage& page) {
    return std::ranges::any_of(page.rows,
                               [](const MenuRow& row) { return row.picture != nullptr; });
}

/// Cuts the text short, with an ellipsis, if it is too wide.
std::string shortened(const std::string& text, const TextStyle& style, double width) {
    const std::string lines = wrapped(text, style, width);
    const std::size_t end = lines.find('\n');
    return end == std::string::npos ? lines : lines.substr(0, end) + "…";
}

} // namespace

bool Menu::repeats(std::string_view key) {
    return is_among(key, {"Up", "Down", "Left", "Right"});
}

void Menu::settle(const MenuPage& page, int direction) {
    const int count = count_of(page.rows);
    row_ = std::clamp(row_, 0, std::max(count - 1, 0));
    for (int tries = 0; tries < count && !page.rows[slot(row_)].work; ++tries) {
        row_ = (row_ + count + direction) % count;
    }
}

void Menu::point_at(const MenuPage& page, Vec2 pointer) {
    const Vec2 at{pointer.x * canvas_size_.x, pointer.y * canvas_size_.y};
    const int row = first_row_ + static_cast<int>((at.y - list_.low.y) / row_height_);
    pointer_.reset();
    if (holds(list_, at) && row < count_of(page.rows) && page.rows[slot(row)].work) {
        pointer_ = at;
        pointed_row_ = row;

        // A pointer is reported as it reappears, though nobody has moved it.
        row_ = first_pointer_.value_or(pointer) != pointer ? row : row_;
    }
    first_pointer_ = first_pointer_.value_or(pointer);
}

void Menu::press(const MenuPage& page, std::string_view key) {
    row_ = key == "Mouse Left" && pointer_ ? pointed_row_ : row_;
    settle(page, 1);
    const int count = count_of(page.rows);
    if (count == 0 || !page.rows[slot(row_)].work) {
        return;
    }
    const MenuRow& row = page.rows[slot(row_)];
    const bool goes_up = is_among(key, {"Up", "W", "Pad Up", "Wheel Up"});
    if (goes_up || is_among(key, {"Down", "S", "Pad Down", "Wheel Down"})) {
        const int direction = goes_up ? -1 : 1;
        row_ = (row_ + count + direction) % count;
        settle(page, direction);
    } else if (is_among(key, {"Return", "Keypad Enter", "Space", "Pad A"}) ||
               (row.is_adjustable && is_among(key, {"Right", "D", "Pad Right"}))) {
        row.work(1);
    } else if (row.is_adjustable && is_among(key, {"Left", "A", "Pad Left"})) {
        row.work(-1);
    } else if (key == "Mouse Left" && pointer_) {
        const double middle = list_.low.x + (list_.high.x - list_.low.x) * (1 + value_column) / 2;
        row.work(row.is_adjustable && pointer_->x < middle ? -1 : 1);
    }
}

void Menu::draw_row(const Canvas& canvas, const MenuPage& page, int number, const Box& box) const {
    const MenuRow& row = page.rows[slot(number)];
    const double point = point_size(canvas);
    const bool is_chosen = number == row_ && row.work;
    const double pad = menu_padding / 2 * point;
    const double middle = centre_of(box).y;
    const TextStyle plain{menu_metrics[slot(page.layout)].row * point, 0,
                          page.font != nullptr ? page.font : &Font::regular(), row.work ? 1 : 0.4};
    const auto write = [&](Vec2 at, const std::string& text, Pixel color, double pivot,
                           double width) {
        TextStyle style = plain;
        style.color = is_chosen ? panel_color : color;
        draw_text(canvas, at, shortened(text, style, width), style, {pivot, 0.5});
    };
    if (is_chosen) {
        fill_box(canvas, box, pad / 2, accent_color);
    }
    const double left = box.low.x + pad;
    const double right = box.high.x - pad;
    if (row.picture != nullptr) {
        const Box frame{box.low + Vec2{pad, pad} / 2,
                        {left + (box.high.y - box.low.y - pad) * 16 / 9, box.high.y - pad / 2}};
        fill_box(canvas, frame, 0, 0x262a32);
        draw_picture(canvas, frame,
                     {row.picture->pixels.data(), row.picture->width, row.picture->height}, {});
        const double x = frame.high.x + 1.5 * pad;
        write({x, middle - 0.7 * plain.size}, row.label, text_color, 0, right - x);
        return write({x, middle + 0.7 * plain.size}, row.value, faint_color, 0, right - x);
    }
    const double column = page.layout == MenuLayout::wide_panel ? wide_value_column : value_column;
    const double values = box.low.x + (box.high.x - box.low.x) * column;
    write({left, middle}, row.label, text_color, 0, (row.value.empty() ? right : values) - left);
    if (row.is_adjustable) {
        write({values + pad, middle}, "‹", faint_color, 0, right - left);
        write({(values + box.high.x) / 2, middle}, row.value, accent_color, 0.5, right - values);
        write({right, middle}, "›", faint_color, 1, right - left);
    } else {
        write({values, middle}, row.value, accent_color, 0, right - values);
        write({right, middle}, row.note, faint_color, 1, right - left);
    }
}

void Menu::draw(const Canvas& canvas, const MenuPage& page) {
    const MenuMetrics& metrics = menu_metrics[slot(page.layout)];
    const bool is_title = page.layout == MenuLayout::title;
    const double point = point_size(canvas);
    const double pad = menu_padding * point;
    const double width = metrics.width * point;
    const Font* const font = page.font != nullptr ? page.font : &Font::regular();
    std::array styles{TextStyle{metrics.heading * point, is_title ? text_color : accent_color,
                                page.font != nullptr ? page.font : &Font::bold()},
                      TextStyle{metrics.text * point, is_title ? accent_color : text_color, font},
                      TextStyle{15 * point, is_title ? text_color : faint_color, font}};
    while (styles[1].size > 6 * point &&
           text_size(wrapped(page.text, styles[1], width - 2 * pad), styles[1]).y >
               0.65 * canvas.height) {
        styles[1].size *= 0.9;
    }
    std::array texts{page.heading, page.text, page.hint};
    std::array<double, 3> heights{};
    for (std::size_t i = 0; i < texts.size(); ++i) {
        texts[i] = wrapped(texts[i], styles[i], width - 2 * pad);
        heights[i] = texts[i].empty() ? 0 : text_size(texts[i], styles[i]).y + pad / 2;
    }
    heights[1] += is_title ? pad : 0;

    settle(page, 1);
    row_height_ = (has_pictures(page) ? picture_row_height : 1.7 * metrics.row) * point;
    const double fixed = heights[0] + heights[1] + heights[2] + 1.6 * pad;
    const int count = count_of(page.rows);
    const int shown =
        std::min(std::max(static_cast<int>((canvas.height - fixed - pad) / row_height_), 1), count);
    first_row_ = std::min(
        std::clamp(first_row_, std::min(std::max(row_ - shown + 1, 0), row_), row_), count - shown);

    canvas_size_ = {1.0 * canvas.width, 1.0 * canvas.height};
    const Vec2 size{width, fixed + shown * row_height_};
    const Vec2 corner{(canvas.width - size.x) * metrics.pivot.x,
                      (canvas.height - size.y) * metrics.pivot.y};
    if (!is_title) {
        fill_box(canvas, {corner, corner + size}, pad / 2, panel_color, 0.92);
    }
    Vec2 pen = corner + Vec2{pad, 0.8 * pad};
    for (std::size_t i = 0; i < 2; ++i) {
        draw_text(canvas, pen, texts[i], styles[i]);
        pen.y += heights[i];
    }
    list_ = {{pen.x - pad / 2, pen.y},
             {is_title ? pen.x + title_row_width * point : corner.x + width - pad / 2,
              pen.y + shown * row_height_}};
    for (int i = 0; i < shown; ++i) {
        const double top = pen.y + i * row_height_;
        draw_row(canvas, page, first_row_ + i,
                 {{list_.low.x, top}, {list_.high.x, top + row_height_}});
    }
    if (shown < count) {
        const auto y_of = [&](int row) { return pen.y + shown * row_height_ * row / count; };
        const double x = list_.high.x + pad / 8;
        fill_box(canvas, {{x, y_of(first_row_)}, {x + pad / 5, y_of(first_row_ + shown)}}, pad,
                 faint_color);
    }
    draw_text(canvas, {pen.x, list_.high.y + pad / 2}, texts[2], styles[2]);
}

} // namespace lintel
