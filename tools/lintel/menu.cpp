// Draws the pause menu and handles its input. Its keys are fixed, so that no choice of bindings can
// lock the player out.
#include "menu.hpp"

#include "game/hud.hpp"
#include "overlay.hpp"

#include <utility>

namespace lintel {
namespace {

// In dots.
constexpr int menu_width = 250;
constexpr int keys_menu_width = 360;
constexpr int value_left = 140;
constexpr int menu_row_height = 15;
constexpr int menu_heading = 30;
constexpr int menu_footing = 20;

constexpr Pixel faint_color = 0x9aa2b0;

bool is_among(const KeyName& key, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, key) > 0;
}

/// Automatic comes after the whole size.
std::optional<double> next_render_scale(std::optional<double> scale, int direction) {
    constexpr double steps = 20;
    const double next = (std::round(scale.value_or(1 + 1 / steps) * steps) + direction) / steps;
    return next > 1 ? std::nullopt : std::optional(std::max(next, render_scale_range.low));
}

} // namespace

std::vector<Menu::Row> Menu::main_rows() {
    const auto number = [](std::string label, double& value, double step, Range range, double shown,
                           std::string_view unit) {
        return Row{std::move(label), fmt::format("{:.3g}{}", value * shown, unit), "",
                   [&value, step, range](int direction) {
                       const double stepped = std::round(value / step + direction) * step;
                       value = std::clamp(std::round(stepped * 100) / 100, range.low, range.high);
                   },
                   true};
    };
    const auto flag = [](std::string label, bool& value) {
        return Row{std::move(label), value ? "on" : "off", "", [&value](int) { value = !value; },
                   true};
    };
    const auto choice = [](std::string label, auto& value,
                           std::span<const std::string_view> names) {
        return Row{std::move(label), std::string(names[slot(value)]), "",
                   [&value, count = count_of(names)](int direction) {
                       value = static_cast<std::decay_t<decltype(value)>>(
                           (number_of(value) + direction + count) % count);
                   },
                   true};
    };
    std::optional<double>& scale = settings_.render_scale;
    return {{"Resume", "", "", [this](int) { outcome_ = Outcome::resume; }},
            number("Volume", settings_.volume, 0.1, {0, 1}, 100, "%"),
            number("Sensitivity", settings_.sensitivity, 0.1, {0.1, sensitivity_range.high}, 1, ""),
            flag("Invert looking", settings_.invert),
            number("Field of view", settings_.fov, 5, {30, 150}, 1, ""),
            choice("Camera", settings_.camera, rig_names),
            choice("Shadows", settings_.shadows, shadows_names),
            flag("Fullscreen", settings_.fullscreen),
            flag("Vsync", settings_.vsync),
            number("Brightness", settings_.brightness, 0.1, brightness_setting_range, 100, "%"),
            flag("Smooth textures", settings_.bilinear),
            flag("Smooth edges", settings_.antialias),
            {"Render scale",
             scale ? fmt::format("{:.0f}%", *scale * 100) : std::string(automatic_scale), "",
             [&scale](int direction) { scale = next_render_scale(scale, direction); }, true},
            {"Keys...", "", "", [this](int) { turn_page(); }},
            {"Quit", "", "", [this](int) { outcome_ = Outcome::quit; }}};
}

std::vector<Menu::Row> Menu::key_rows() {
    std::vector<Row> list{{"Back to the menu", "", "", [this](int) { turn_page(); }}};
    for (std::size_t i = 0; i < action_infos.size(); ++i) {
        const auto action = static_cast<Action>(i);
        const bool waits = awaited_ == action;
        list.push_back({std::string(action_infos[i].label),
                        waits ? "Press a key or a button" : keys_text(settings_.keys[i], false),
                        waits ? "" : keys_text(settings_.keys[i], true),
                        [this, action](int) { awaited_ = action; }});
    }
    list.push_back(
        {"Restore them all", "", "", [this](int) { settings_.keys = default_bindings(); }});
    return list;
}

std::vector<Menu::Row> Menu::rows() {
    return shows_keys_ ? key_rows() : main_rows();
}

void Menu::turn_page() {
    shows_keys_ = !shows_keys_;
    row_ = 0;
    first_row_ = 0;
    pointer_.reset();
}

void Menu::point_at(Vec2 pointer) {
    const Vec2 at{pointer.x * canvas_size_.x, pointer.y * canvas_size_.y};
    pointer_.reset();
    if (at.x >= list_.x && at.x < list_.x + list_.width && at.y >= list_.y &&
        at.y < list_.y + list_.height) {
        pointer_ = at;
        row_ = std::min(first_row_ + static_cast<int>(at.y - list_.y) / row_height_,
                        count_of(rows()) - 1);
    }
}

void Menu::press(const KeyName& key) {
    const bool is_menu_key = std::ranges::count(menu_keys, key) > 0;
    if (const std::optional<Action> action = std::exchange(awaited_, {})) {
        if (!is_menu_key) {
            rebind(settings_.keys, *action, key);
        }
        return;
    }
    const std::vector<Row> list = rows();
    const Row& row = list[slot(row_)];
    if ((is_menu_key || key == "Pad B") && shows_keys_) {
        turn_page();
    } else if (is_menu_key || key == "Pad B") {
        outcome_ = Outcome::resume;
    } else if (key == menu_quit_key && !shows_keys_) {
        outcome_ = Outcome::quit;
    } else if (is_among(key, {"Up", "W", "Pad Up", "Wheel Up"})) {
        row_ = (row_ + count_of(list) - 1) % count_of(list);
    } else if (is_among(key, {"Down", "S", "Pad Down", "Wheel Down"})) {
        row_ = (row_ + 1) % count_of(list);
    } else if (is_among(key, {menu_choose_key, "Keypad Enter", "Space", "Pad A"}) ||
               (row.is_adjustable && is_among(key, {"Right", "D", "Pad Right"}))) {
        row.work(1);
    } else if (row.is_adjustable && is_among(key, {"Left", "A", "Pad Left"})) {
        row.work(-1);
    } else if (key == "Mouse Left" && pointer_) {
        row.work(row.is_adjustable && pointer_->x < less_before_ ? -1 : 1);
    }
}

Menu::Outcome Menu::handle(const WindowEvents& events) {
    if (events.pointer && !awaited_) {
        point_at(*events.pointer);
    }
    for (const KeyName& key : events.keys) {
        if (outcome_ == Outcome::stay) {
            press(key);
        }
    }
    for (const KeyName& key : events.repeats) {
        if (!awaited_ && is_among(key, {"Up", "Down", "Left", "Right"})) {
            press(key);
        }
    }
    return outcome_;
}

void Menu::draw(const Canvas& canvas) {
    const std::vector<Row> list = rows();
    const int dot = dot_size(canvas);
    const int pad = 2 * panel_padding * dot;
    const int room = canvas.height / dot - menu_heading - menu_footing - 4 * panel_padding;
    const int shown = std::clamp(room / menu_row_height, 1, count_of(list));
    first_row_ = std::clamp(first_row_, std::max(row_ - shown + 1, 0), row_);
    first_row_ = std::min(first_row_, count_of(list) - shown);

    const int width = (shows_keys_ ? keys_menu_width : menu_width) * dot;
    row_height_ = menu_row_height * dot;
    canvas_size_ = {1.0 * canvas.width, 1.0 * canvas.height};
    list_ = {(canvas.width - width) / 2,
             (canvas.height - shown * row_height_ + (menu_heading - menu_footing) * dot) / 2, width,
             shown * row_height_};
    const int values = list_.x + (shows_keys_ ? value_left - 10 : value_left) * dot;
    const int value_width = list_.x + width - pad - values;
    less_before_ = values + value_width / 2;

    fill_rect(canvas,
              {list_.x, list_.y - menu_heading * dot, width,
               list_.height + (menu_heading + menu_footing) * dot},
              panel_color, 0.88);
    draw_text(canvas, list_.x + pad, list_.y - (menu_heading - 7) * dot, 2 * dot,
              shows_keys_ ? "Keys" : "Paused", accent_color);
    for (int i = 0; i < shown; ++i) {
        const Row& row = list[slot(first_row_ + i)];
        const bool is_chosen = first_row_ + i == row_;
        const int top = list_.y + i * row_height_;
        const auto write = [&](int x, std::string_view text, Pixel color) {
            draw_text(canvas, x, top + 4 * dot, dot, text, is_chosen ? panel_color : color);
        };
        if (is_chosen) {
            fill_rect(canvas, {list_.x, top, width, row_height_}, accent_color);
        }
        write(list_.x + pad, row.label, text_color);
        if (row.is_adjustable) {
            write(values, "<", faint_color);
            write(less_before_ - text_width(row.value) * dot / 2, row.value, accent_color);
            write(values + value_width - text_width(">") * dot, ">", faint_color);
        } else {
            write(values, row.value, accent_color);
            write(values + value_width - text_width(row.pad_value) * dot, row.pad_value,
                  faint_color);
        }
    }
    const std::string hint =
        shows_keys_
            ? fmt::format("{} changes one. {} goes back.{}", key_cap(menu_choose_key),
                          key_cap(menu_keys.front()),
                          first_row_ + shown < count_of(list) ? " More below." : "")
            : fmt::format("{} resumes. {} quits.", key_cap(menu_keys.front()), menu_quit_key);
    draw_text(canvas, list_.x + pad, list_.y + list_.height + 6 * dot, dot, hint, faint_color);
}

} // namespace lintel
