// Panels grow with the canvas, so they read the same on a dense display.
#include "overlay.hpp"

#include "asset/draw.hpp"

#include <algorithm>
#include <numeric>

namespace lintel {
namespace {

constexpr Pixel panel_color = 0x0c0e12;
constexpr double panel_opacity = 0.75;
constexpr Pixel text_color = 0xf0f2f6;
constexpr Pixel accent_color = 0xffd84a;

// In dots of the font.
constexpr int padding = 5;
constexpr int letter_height = 8;

int dot_size(const Canvas& canvas) {
    return std::max(1, std::min(canvas.height / 350, canvas.width / 400));
}

} // namespace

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
    constexpr int graph_height = 20;
    const int dot = dot_size(canvas);
    const std::string text =
        fmt::format("{:.2f} ms to draw, {:.0f} frames a second\n{}", times.mean_render_ms(),
                    times.frames_per_second(), details);
    const int text_height =
        text_line_height * (1 + static_cast<int>(std::ranges::count(text, '\n')));
    const int width = std::max(text_width(text), static_cast<int>(FrameTimes::kept));
    const int inset = 2 * padding * dot;
    fill_rect(canvas,
              {padding * dot, padding * dot, width * dot + inset,
               (text_height + graph_height) * dot + inset},
              panel_color, panel_opacity);
    draw_text(canvas, inset, inset, dot, text, text_color);

    const int base = inset + (text_height + graph_height) * dot;
    const double full_scale = std::max(2 * times.mean_render_ms(), 0.001);
    for (std::size_t age = 0; age < FrameTimes::kept; ++age) {
        const int bar =
            static_cast<int>(std::min(times.render_ms(age) / full_scale, 1.0) * graph_height * dot);
        fill_rect(canvas, {inset + static_cast<int>(age) * dot, base - bar, dot, bar},
                  accent_color);
    }
}

void draw_help(const Canvas& canvas) {
    constexpr std::array<std::array<std::string_view, 2>, 15> rows{{
        {"W A S D", "walk"},
        {"Mouse", "look (or arrows, Page Up, Page Down)"},
        {"Shift", "run"},
        {"Space", "jump"},
        {"C or Ctrl", "crouch"},
        {"E", "work a door, or a lamp's switch"},
        {"F", "flashlight"},
        {"Tab", "automap (wheel, + and - zoom)"},
        {"F1", "this help"},
        {"F2", "redraw this frame in slow motion"},
        {"F3", "frame times"},
        {"F4", "vsync"},
        {"F11", "fullscreen"},
        {"F12", "screenshot"},
        {"Esc", "free the mouse; again to quit"},
    }};
    constexpr int keys_width = 64;
    const int dot = dot_size(canvas);
    const int width = (keys_width + text_width(rows[1][1])) * dot;
    const int height = count_of(rows) * text_line_height * dot;
    const int left = (canvas.width - width) / 2;
    int y = (canvas.height - height) / 2;
    const int margin = 2 * padding * dot;
    fill_rect(canvas, {left - margin, y - margin, width + 2 * margin, height + 3 * margin / 2},
              panel_color, panel_opacity);
    for (const auto& [keys, effect] : rows) {
        draw_text(canvas, left, y, dot, keys, accent_color);
        draw_text(canvas, left + keys_width * dot, y, dot, effect, text_color);
        y += text_line_height * dot;
    }
}

void draw_caption(const Canvas& canvas, std::string_view text) {
    const int dot = dot_size(canvas);
    const int width = (text_width(text) + 2 * padding) * dot;
    const int height = (letter_height + 2 * padding) * dot;
    const Rect panel{(canvas.width - width) / 2, canvas.height - height - 2 * padding * dot, width,
                     height};
    fill_rect(canvas, panel, panel_color, panel_opacity);
    draw_text(canvas, panel.x + padding * dot, panel.y + padding * dot, dot, text, text_color);
}

} // namespace lintel
