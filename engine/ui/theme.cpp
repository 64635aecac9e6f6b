// Draws text panels, and names the player's keys in text.
#include "ui/theme.hpp"

namespace lintel {

void draw_panel(const Canvas& canvas, std::string_view text, double fraction, Pixel color) {
    constexpr std::size_t most_bytes = 2000;
    const double point = point_size(canvas);
    const double pad = 10 * point;
    const TextStyle style{18 * point, text_color};
    const std::string lines = wrapped(text.substr(0, most_bytes), style, canvas.width - 8 * pad);
    const Vec2 size = text_size(lines, style) + Vec2{3 * pad, 2 * pad};
    const Vec2 corner{(canvas.width - size.x) / 2,
                      2 * pad + (canvas.height - size.y - 4 * pad) * fraction};
    fill_box(canvas, {corner, corner + size}, pad / 2, color,
             color == panel_color ? panel_opacity : 1);
    draw_text(canvas, corner + Vec2{1.5 * pad, pad}, lines, style);
}

std::string with_key_hints(std::string_view text, const KeyHints& hints) {
    std::string result;
    while (!text.empty()) {
        const auto hint = std::ranges::find_if(hints, [&](const auto& entry) {
            return text.front() == '{' && text.substr(1).starts_with(entry.first + '}');
        });
        result += hint == hints.end() ? text.substr(0, 1) : hint->second;
        text.remove_prefix(hint == hints.end() ? 1 : hint->first.size() + 2);
    }
    return result;
}

} // namespace lintel
