// Draws the statistics, help and error overlays. Sizes are in dots of the font.
#include "overlay.hpp"

#include "asset/draw.hpp"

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
    constexpr int graph_height = 20;
    const int dot = dot_size(canvas);
    const std::string text =
        fmt::format("{:.2f} ms to draw, {:.0f} frames a second\n{}", times.mean_render_ms(),
                    times.frames_per_second(), details);
    const int text_height =
        text_line_height * (1 + static_cast<int>(std::ranges::count(text, '\n')));
    const int width = std::max(text_width(text), static_cast<int>(FrameTimes::kept));
    const int inset = 2 * panel_padding * dot;
    fill_rect(canvas,
              {panel_padding * dot, panel_padding * dot, width * dot + inset,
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

std::string keys_text(const std::vector<KeyName>& keys, bool of_pad) {
    std::string text;
    for (const KeyName& key : keys) {
        if (is_pad_key(key) == of_pad) {
            text.append(text.empty() ? "" : ", ").append(of_pad ? key.substr(4) : key);
        }
    }
    return text;
}

KeyHints key_hints(const Bindings& bindings) {
    KeyHints hints;
    for (std::size_t action = 0; action < bindings.size(); ++action) {
        const std::vector<KeyName>& keys = bindings[action];
        hints[std::string(action_infos[action].key)] =
            keys.empty() ? fmt::format("[{}: no key]", action_infos[action].label)
                         : std::string(key_cap(std::ranges::min(keys, {}, is_pad_key)));
    }
    return hints;
}

void draw_progress(const Canvas& canvas, std::string_view level, double fraction) {
    const int dot = dot_size(canvas);
    const Rect bar{canvas.width / 2 - 100 * dot, canvas.height / 2, 200 * dot, 3 * dot};
    const auto write = [&](int dots_down, int size, std::string_view text, Pixel color) {
        draw_text(canvas, (canvas.width - text_width(text) * size) / 2, bar.y + dots_down * dot,
                  size, text, color);
    };
    fill_rect(canvas, {0, 0, canvas.width, canvas.height}, panel_color);
    fill_rect(canvas, bar, text_color, 0.15);
    fill_rect(canvas, {bar.x, bar.y, static_cast<int>(bar.width * fraction), bar.height},
              accent_color);
    write(-28, 2 * dot, level, text_color);
    write(12, dot, "Baking the light. This is done only once.",
          blend(panel_color, text_color, 0.6));
}

void draw_help(const Canvas& canvas, const Bindings& bindings) {
    std::vector<std::pair<std::string, std::string_view>> rows{{"Mouse", "Look"}};
    for (std::size_t action = 0; action < bindings.size(); ++action) {
        rows.emplace_back(keys_text(bindings[action], false), action_infos[action].label);
    }
    rows.emplace_back(menu_keys.front(), "Menu");
    int keys_width = 0;
    int labels_width = 0;
    for (const auto& [keys, label] : rows) {
        keys_width = std::max(keys_width, text_width(keys) + 2 * panel_padding);
        labels_width = std::max(labels_width, text_width(label));
    }
    const int dot = dot_size(canvas);
    const int margin = 2 * panel_padding * dot;
    const int width = (keys_width + labels_width) * dot;
    const int height = count_of(rows) * (text_line_height - 1) * dot;
    const int left = (canvas.width - width) / 2;
    int y = (canvas.height - height) / 2;
    fill_rect(canvas, {left - margin, y - margin, width + 2 * margin, height + 3 * margin / 2},
              panel_color, panel_opacity);
    for (const auto& [keys, label] : rows) {
        draw_text(canvas, left, y, dot, keys, accent_color);
        draw_text(canvas, left + keys_width * dot, y, dot, label, text_color);
        y += (text_line_height - 1) * dot;
    }
}

void draw_errors(const Canvas& canvas, std::span<const Message> errors) {
    constexpr std::size_t most_shown = 4;
    constexpr Pixel error_color = 0x701010;
    std::string text;
    for (Message error : errors.first(std::min(errors.size(), most_shown))) {
        error.file = std::filesystem::path(error.file).filename();
        text.append(text.empty() ? "" : "\n").append(to_string(error));
    }
    if (errors.size() > most_shown) {
        text += fmt::format("\nand {} more", errors.size() - most_shown);
    }
    if (!text.empty()) {
        draw_panel(canvas, text, 0, error_color);
    }
}

} // namespace lintel
