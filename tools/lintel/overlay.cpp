// Draws the statistics, help and error overlays. Lengths are in points.
#include "overlay.hpp"

#include "platform/menu_keys.hpp"

#include <algorithm>
#include <numeric>

namespace lintel {

void FrameTimes::add(double render_ms, double interval_ms) {
    render_[count_ % kept] = render_ms;
    interval_[count_ % kept] = interval_ms;
    ++count_;
}

double FrameTimes::mean_render_ms() const {
    const auto frames = static_cast<double>(std::clamp<std::size_t>(count_, 1, kept));
    return std::accumulate(render_.begin(), render_.end(), 0.0) / frames;
}

double FrameTimes::frames_per_second() const {
    const double total_ms = std::accumulate(interval_.begin(), interval_.end(), 0.0);
    return total_ms > 0 ? 1000 * static_cast<double>(std::min(count_, kept)) / total_ms : 0;
}

void draw_statistics(const Canvas& canvas, const FrameTimes& times, std::string_view details) {
    const double point = point_size(canvas);
    const double pad = 10 * point;
    const double bar_width = 2 * point;
    const double graph_height = 40 * point;
    const TextStyle style{15 * point, text_color};
    const std::string text =
        fmt::format("{:.2f} ms to draw, {:.0f} frames a second\n{}", times.mean_render_ms(),
                    times.frames_per_second(), details);
    const Vec2 size = text_size(text, style);
    const double base = 2 * pad + size.y + graph_height;
    fill_box(canvas,
             {{pad, pad}, {3 * pad + std::max(size.x, FrameTimes::kept * bar_width), base + pad}},
             pad / 2, panel_color, panel_opacity);
    draw_text(canvas, {2 * pad, 2 * pad}, text, style);

    const double full_scale = std::max(2 * times.mean_render_ms(), 0.001);
    for (std::size_t age = 0; age < FrameTimes::kept; ++age) {
        const double left = 2 * pad + static_cast<double>(age) * bar_width;
        fill_box(canvas,
                 {{left, base - std::min(times.render_ms(age) / full_scale, 1.0) * graph_height},
                  {left + bar_width, base}},
                 0, accent_color);
    }
}

void draw_progress(const Canvas& canvas, std::string_view level, double fraction) {
    const double point = point_size(canvas);
    const Vec2 middle{canvas.width / 2.0, canvas.height / 2.0};
    const Vec2 corner = middle - Vec2{200, 0} * point;
    fill_rect(canvas, {0, 0, canvas.width, canvas.height}, panel_color);
    fill_box(canvas, {corner, corner + Vec2{400, 6} * point}, 3 * point, text_color, 0.15);
    fill_box(canvas, {corner, corner + Vec2{400 * fraction, 6} * point}, 3 * point, accent_color);
    draw_text(canvas, middle - Vec2{0, 20} * point, level, {34 * point, text_color, &Font::bold()},
              {0.5, 1});
    draw_text(canvas, middle + Vec2{0, 24} * point, "Baking the light. This is done only once.",
              {17 * point, faint_color}, {0.5, 0});
}

void draw_help(const Canvas& canvas, std::span<const ListedAction> actions) {
    std::string keys = "Mouse";
    std::string labels = "Look";
    for (const ListedAction& action : actions) {
        keys += '\n' + keys_text(action.keys, false);
        labels += '\n' + action.label;
    }
    keys += fmt::format("\n{}", key_cap(menu_keys.front()));
    labels += "\nMenu";
    const double point = point_size(canvas);
    const double pad = 20 * point;
    TextStyle style{std::min(17 * point, canvas.height / (1.45 * (count_of(actions) + 3))),
                    accent_color};
    const double column = text_size(keys, style).x + pad;
    const Vec2 size = text_size(labels, style) + Vec2{column, 0};
    const Vec2 corner = (Vec2{1.0 * canvas.width, 1.0 * canvas.height} - size) / 2;
    fill_box(canvas, {corner - Vec2{pad, pad}, corner + size + Vec2{pad, pad}}, pad / 2,
             panel_color, 0.88);
    draw_text(canvas, corner, keys, style);
    style.color = text_color;
    draw_text(canvas, corner + Vec2{column, 0}, labels, style);
}

void draw_errors(const Canvas& canvas, std::span<const Message> errors, std::string_view advice) {
    constexpr std::size_t most_shown = 4;
    constexpr Pixel error_color = 0x701010;
    std::string text;
    for (Message error : errors.first(std::min(errors.size(), most_shown))) {
        error.file = std::filesystem::path(error.file).filename().string();
        text.append(text.empty() ? "" : "\n").append(to_string(error));
    }
    if (errors.size() > most_shown) {
        text += fmt::format("\nand {} more", errors.size() - most_shown);
    }
    if (!text.empty()) {
        draw_panel(canvas, advice.empty() ? text : fmt::format("{}\n{}", text, advice), 0,
                   error_color);
    }
}

} // namespace lintel
