// Draws the HUD, with health and keys at the bottom and messages at the top.
#include "game/hud.hpp"

#include "asset/draw.hpp"
#include "core/angle.hpp"
#include "game/weapons.hpp"

namespace lintel {
namespace {

constexpr Pixel blood_color = 0xc81810;
constexpr std::array<Pixel, 2> portal_colors{0x48b0ff, 0xff9a28};

/// The damage vignette: reddens the edges of the picture.
void draw_damage_vignette(const Canvas& canvas, double strength) {
    constexpr int rings = 24;
    const int width = std::max(canvas.height / 5 / rings, 1);
    for (int ring = 0; ring < rings; ++ring) {
        const double fraction = 1 - 1.0 * ring / rings;
        const int inset = ring * width;
        const int across = canvas.width - 2 * inset;
        const int down = canvas.height - 2 * (inset + width);
        for (const Rect& edge : {Rect{inset, inset, across, width},
                                 Rect{inset, canvas.height - inset - width, across, width},
                                 Rect{inset, inset + width, width, down},
                                 Rect{canvas.width - inset - width, inset + width, width, down}}) {
            fill_rect(canvas, edge, blood_color, 0.6 * strength * fraction * fraction);
        }
    }
}

/// Where the shot would land, as slopes to the right and down. A third-person camera looks in the
/// same direction as the eye, but from behind it.
Vec2 aim_of(const GameState& play, const Framing& framing) {
    if (framing.rig == Rig::first) {
        return {};
    }
    const double range = line_of_fire(play.world, framing.eye).fraction * shot_range;
    const Vec3 boom = ChaseCamera::rest * framing.reach;
    return Vec2{boom.y, boom.z} / std::max(range - boom.x, 1.0);
}

void draw_crosshair(const Canvas& canvas, const GameState& play, Vec2 centre) {
    const double dot = dot_size(canvas);
    const auto stroke = [&](Vec2 from, Vec2 to, Pixel color, double opacity) {
        const Segment line{centre + from * dot, centre + to * dot};
        draw_line(canvas, line, dot + 2, panel_color, opacity);
        draw_line(canvas, line, dot, color, opacity);
    };
    if (play.player.weapon == Weapon::handgun) {
        for (int angle = 0; angle < 360; angle += 90) {
            stroke(direction_of(angle) * 2.5, direction_of(angle) * 5, text_color, 0.85);
        }
        return;
    }
    for (std::size_t end = 0; end < portal_colors.size(); ++end) {
        const auto on_oval = [&](int angle) {
            return Vec2{direction_of(angle).x * (end == 0 ? -6 : 6), direction_of(angle).y * 8};
        };
        for (int angle = -75; angle < 75; angle += 25) {
            const Segment line{centre + on_oval(angle) * dot, centre + on_oval(angle + 25) * dot};
            draw_line(canvas, line, (play.weapons.ends[end].mount ? 2 : 0.8) * dot,
                      portal_colors[end]);
        }
    }
    stroke({}, {}, text_color, 0.85);
}

void draw_health(const Canvas& canvas, const Player& player) {
    constexpr int bar_width = 64;
    const int dot = dot_size(canvas);
    const int pad = panel_padding * dot;
    const int line = letter_height * dot;
    const int top = canvas.height - 3 * pad - line;
    const int bar_left = 3 * pad + text_width("100") * dot;
    const double fraction = player.health / full_health;
    fill_rect(canvas, {2 * pad, top - pad, bar_left + bar_width * dot, line + 2 * pad}, panel_color,
              panel_opacity);
    draw_text(canvas, 3 * pad, top, dot, fmt::format("{}", std::ceil(player.health)), text_color);
    const Rect bar{bar_left + pad, top + dot, bar_width * dot, line - 3 * dot};
    fill_rect(canvas, bar, text_color, 0.18);
    fill_rect(canvas, {bar.x, bar.y, static_cast<int>(std::ceil(bar.width * fraction)), bar.height},
              fraction > 0.3 ? 0x48d070 : 0xf04838);

    int left = bar.x + bar.width + 2 * pad;
    for (const std::string& key : player.keys) {
        const int width = text_width(key) * dot + 2 * pad;
        fill_rect(canvas, {left, top - pad, width, line + 2 * pad}, look_of_key(key).color, 0.9);
        draw_text(canvas, left + pad, top, dot, key, panel_color);
        left += width + pad;
    }
}

void draw_status(const Canvas& canvas, std::string_view text) {
    const int dot = dot_size(canvas);
    const int pad = panel_padding * dot;
    const std::string lines = wrapped(text, canvas.width / dot / 3);
    const int width = text_width(lines) * dot + 2 * pad;
    const int height =
        (letter_height + text_line_height * static_cast<int>(std::ranges::count(lines, '\n'))) *
        dot;
    const int left = canvas.width - width - 2 * pad;
    fill_rect(canvas, {left, 2 * pad, width, height + 2 * pad}, panel_color, panel_opacity);
    draw_text(canvas, left + pad, 3 * pad, dot, lines, accent_color);
}

} // namespace

std::string wrapped(std::string_view text, int width) {
    constexpr std::size_t most_letters = 2000;
    std::string lines;
    std::size_t line_start = 0;
    for (const char letter : text.substr(0, most_letters)) {
        lines += letter;
        if (letter == '\n') {
            line_start = lines.size();
        } else if (text_width(std::string_view(lines).substr(line_start)) > width) {
            const std::size_t space = lines.rfind(' ');
            const bool has_gap = space != std::string::npos && space > line_start;
            lines.replace(has_gap ? space : lines.size() - 1, has_gap ? 1 : 0, "\n");
            line_start = lines.rfind('\n') + 1;
        }
    }
    return lines;
}

void draw_panel(const Canvas& canvas, std::string_view text, double fraction, Pixel color) {
    const int dot = dot_size(canvas);
    const int pad = panel_padding * dot;
    const std::string lines = wrapped(text, canvas.width / dot - 8 * panel_padding);
    const int width = text_width(lines) * dot + 2 * pad;
    const int height =
        (letter_height + text_line_height * static_cast<int>(std::ranges::count(lines, '\n'))) *
            dot +
        2 * pad;
    const Rect panel{(canvas.width - width) / 2,
                     2 * pad + static_cast<int>((canvas.height - height - 4 * pad) * fraction),
                     width, height};
    fill_rect(canvas, panel, color, color == panel_color ? panel_opacity : 1);
    draw_text(canvas, panel.x + pad, panel.y + pad, dot, lines, text_color);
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

void draw_hud(const Canvas& canvas, const GameState& play, const Framing& framing,
              double pixel_aspect, const KeyHints& hints) {
    const Player& player = play.player;
    const double pain = player.is_alive() ? 1 - play.ticks_since_hurt / 30.0 : 1;
    if (pain > 0) {
        draw_damage_vignette(canvas, pain);
    }
    if (player.is_alive() && (framing.rig == Rig::first || framing.rig == Rig::third)) {
        const Vec2 half = direction_of(framing.fov / 2);
        const Vec2 aim = aim_of(play, framing) * (canvas.width * half.x / (2 * half.y));
        draw_crosshair(canvas, play,
                       {canvas.width / 2.0 + aim.x, canvas.height / 2.0 + aim.y * pixel_aspect});
    }
    if (framing.rig) {
        draw_health(canvas, player);
    }
    if (!play.status.empty()) {
        draw_status(canvas, with_key_hints(play.status, hints));
    }
    if (play.hud_message.ticks_left > 0) {
        draw_panel(canvas, with_key_hints(play.hud_message.text, hints), 0.12);
    }
    if (!player.is_alive()) {
        draw_panel(canvas, with_key_hints("You have died. Press {fire} to try again.", hints),
                   0.45);
    }
}

} // namespace lintel
