// Text is not hinted, so it has the same proportions at every size. Only its baseline is put on a
// whole pixel.
#include "asset/draw_text.hpp"

#include "core/utf8.hpp"

namespace lintel {
namespace {

const Font& font_for(char32_t letter, const Font& wanted) {
    return &wanted == &Font::regular() || wanted.has(letter) ? wanted : Font::regular();
}
const Font& font_for(char32_t, const Font&&) = delete;

/// Visits each letter of a line, with its bytes and its advance in ems.
template <class Visit>
void for_each_letter(std::string_view line, const Font& wanted, const Visit& visit) {
    while (!line.empty()) {
        const Letter letter = first_letter(line);
        const std::string_view rest = line.substr(letter.length);
        const char32_t shown = letter.code < ' ' ? U' ' : letter.code;
        const Font& font = font_for(shown, wanted);
        visit(shown, line.substr(0, letter.length),
              font.advance(shown, rest.empty() ? U' ' : first_letter(rest).code));
        line = rest;
    }
}

template <class Visit>
void for_each_line(std::string_view text, const Visit& visit) {
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        visit(text.substr(start, end - start));
        start = end + 1;
    }
}

double width_of(std::string_view line, const TextStyle& style) {
    double ems = 0;
    for_each_letter(line, *style.font,
                    [&](char32_t, std::string_view, double advance) { ems += advance; });
    return ems * style.size;
}

void blend_mask(const Canvas& canvas, const GlyphMask& mask, int left, int top, Pixel color,
                double opacity) {
    const unsigned weight = weight_of(opacity);
    const int end = std::min(left + mask.width, canvas.width);
    for (int y = std::max(top, 0); y < std::min(top + mask.height, canvas.height); ++y) {
        Pixel* const row = canvas.row(y);
        for (int x = std::max(left, 0); x < end; ++x) {
            if (const unsigned cover =
                    mask.coverage[slot(y - top) * slot(mask.width) + slot(x - left)]) {
                row[x] = mixed(row[x], color, cover * weight / 255);
            }
        }
    }
}

void draw_letters(const Canvas& canvas, Vec2 pen, std::string_view line, const TextStyle& style) {
    const double margin = 3 * style.size;
    if (pen.y < -margin || pen.y > canvas.height + margin) {
        return;
    }
    for_each_letter(line, *style.font, [&](char32_t letter, std::string_view, double advance) {
        if (letter != ' ' && pen.x > -margin && pen.x < canvas.width + margin) {
            const double x = std::floor(pen.x);
            const auto mask = font_for(letter, *style.font).mask(letter, style.size, pen.x - x);
            blend_mask(canvas, *mask, static_cast<int>(x) + mask->left,
                       static_cast<int>(std::lround(pen.y)) + mask->top, style.color,
                       style.opacity);
        }
        pen.x += advance * style.size;
    });
}

} // namespace

Vec2 text_size(std::string_view text, const TextStyle& style) {
    Vec2 size;
    for_each_line(text, [&](std::string_view line) {
        size = {std::max(size.x, width_of(line, style)), size.y + style.line_height()};
    });
    return size;
}

std::string wrapped(std::string_view text, const TextStyle& style, double width) {
    std::string lines;
    for_each_line(text, [&](std::string_view line) {
        double used = 0;
        double word = 0;
        std::size_t space = std::string::npos;
        for_each_letter(line, *style.font,
                        [&](char32_t letter, std::string_view bytes, double ems) {
                            const double advance = ems * style.size;
                            if (letter != ' ' && used > 0 && used + advance > width) {
                                const bool has_space = space != std::string::npos;
                                (has_space ? lines[space] : lines.append(" ").back()) = '\n';
                                used = word = has_space ? word : 0;
                                space = std::string::npos;
                            }
                            space = letter == ' ' ? lines.size() : space;
                            word = letter == ' ' ? 0 : word + advance;
                            used += advance;
                            lines += bytes;
                        });
        lines += '\n';
    });
    lines.pop_back();
    return lines;
}

void draw_text(const Canvas& canvas, Vec2 at, std::string_view text, const TextStyle& style,
               Vec2 pivot) {
    // This centres capitals in their line.
    constexpr double baseline = 1.015;
    if (style.has_shadow) {
        const double drop = std::max(std::round(style.size / 14), 1.0);
        draw_text(canvas, at + Vec2{drop, drop}, text,
                  {style.size, 0, style.font, 0.7 * style.opacity, style.alignment}, pivot);
    }
    const Vec2 size = text_size(text, style);
    Vec2 pen{at.x - size.x * pivot.x, at.y - size.y * pivot.y + baseline * style.size};
    for_each_line(text, [&](std::string_view line) {
        const double indent =
            style.alignment > 0 ? (size.x - width_of(line, style)) * style.alignment : 0;
        draw_letters(canvas, pen + Vec2{indent, 0}, line, style);
        pen.y += style.line_height();
    });
}

std::string missing_letters(std::string_view text, const Font& font) {
    std::string missing;
    for_each_letter(text, font, [&](char32_t letter, std::string_view bytes, double) {
        if (!font_for(letter, font).has(letter) && missing.find(bytes) == std::string::npos) {
            missing += bytes;
        }
    });
    return missing;
}

} // namespace lintel
